/* Draws walls and shallows for a chart. They come from their own shapes, not from the grid's cells,
 * so that curves are smooth.
 *
 * Until the last pass, a pixel's channels hold wall coverage, slowness and outline strength. */
#include "scenes/tank/tank.h"

#include <string.h>

enum { WALL, SLOWNESS, OUTLINE };

/* The minimum drawn radius of a wall, as a fraction of the chart's width. */
static const float min_wall_radius = 1.0f / 330;

static void blend(uint8_t *byte, float target_value, float coverage)
{
    *byte = (uint8_t)(glm_lerp(*byte, target_value, glm_clamp_zo(coverage)) + 0.5f);
}

static float slowness_of(float speed)
{
    return speed < 0.001f ? 255 : 250 * (1 - speed);
}

static void draw_maps(const struct sheet *sheet, const struct image *plan)
{
    const struct image *mask = layout_mask(&sheet->layout);
    const struct grey_map *speeds = &sheet->layout.speeds;
    for (int y = 0; (mask->pixels || speeds->greys) && y < plan->height; y++) {
        const float down =
            ((float)(sheet->kind->flipped ? plan->height - 1 - y : y) + 0.5f) / (float)plan->height;
        uint8_t *pixel = image_row(plan, y);
        for (int x = 0; x < plan->width; x++, pixel += 4) {
            const vec2s fraction = xy(((float)x + 0.5f) / (float)plan->width, down);
            if (mask->pixels)
                blend(pixel + WALL, 255,
                      0.5f + (0.5f - mask_at(mask, fraction)) *
                                 fmaxf((float)plan->width / (float)mask->width, 4));
            if (speeds->greys)
                blend(pixel + SLOWNESS,
                      slowness_of(speeds->greys[(ptrdiff_t)(fraction.y * (float)speeds->height) *
                                                    speeds->width +
                                                (int)(fraction.x * (float)speeds->width)]),
                      1);
        }
    }
}

static int clamp_pixel(float pixel, int count)
{
    return (int)glm_clamp(pixel, 0, (float)count);
}

/* An antialiased capsule. Wall coverage combines by max, so joints between lines leave no bead. */
static void draw_line(const struct image *plan, struct line line, float radius, int channel,
                      float target)
{
    const int end = clamp_pixel(fmaxf(line.from.y, line.to.y) + radius + 2, plan->height);
    for (int y = clamp_pixel(fminf(line.from.y, line.to.y) - radius - 1, plan->height); y < end;
         y++) {
        float outer[2], inner[2] = {INFINITY, -INFINITY};
        if (!line_scanline_span(line, radius + 0.5f, (float)y + 0.5f, outer))
            continue;
        if (radius > 1)
            line_scanline_span(line, radius - 0.5f, (float)y + 0.5f, inner);
        for (int x = clamp_pixel(outer[0], plan->width),
                 last = clamp_pixel(outer[1] + 1, plan->width);
             x < last; x++) {
            const vec2s position = xy((float)x + 0.5f, (float)y + 0.5f);
            const float coverage = position.x > inner[0] && position.x < inner[1]
                                       ? 1
                                       : radius + 0.5f - line_distance(line, position);
            uint8_t *byte = image_row(plan, y) + 4 * x + channel;
            if (channel == WALL && target > 0)
                *byte = (uint8_t)glm_max(*byte, target * glm_clamp_zo(coverage));
            else
                blend(byte, target, coverage);
        }
    }
}

static void fill_polygon(const struct image *plan, const struct figure *figure, float slowness)
{
    for (int y = 0; y < plan->height; y++) {
        float crossings[MAX_LINES];
        const size_t count =
            polygon_crossings(figure->lines, (size_t)figure->count, (float)y + 0.5f, crossings);
        for (size_t i = 0; i + 1 < count; i += 2)
            for (int x = clamp_pixel(crossings[i] + 0.5f, plan->width);
                 x < clamp_pixel(crossings[i + 1] + 0.5f, plan->width); x++)
                image_row(plan, y)[4 * x + SLOWNESS] = (uint8_t)slowness;
    }
}

static void draw_piece(const struct image *plan, const struct piece *piece, struct frame_grid grid)
{
    struct figure figure;
    piece_figure(piece, &figure);
    for (struct line *line = figure.lines; line < figure.lines + figure.count; line++)
        *line = (struct line){glms_vec2_muladd(line->from, grid.spacing, grid.origin),
                              glms_vec2_muladd(line->to, grid.spacing, grid.origin)};
    const bool is_wall = family_of(piece->kind) == FAMILY_WALLS;
    const float target = !is_wall                   ? slowness_of((float)piece->values[PIECE_SPEED])
                         : piece->kind == PIECE_GAP ? 0
                                                    : 255;
    const float radius = figure.filled
                             ? 0.6f
                             : fmaxf(fmaxf(figure.radius, 0.5f) * grid.spacing.x +
                                         (piece->kind == PIECE_GAP ? 0.5f * grid.spacing.x : 0),
                                     is_wall ? min_wall_radius * (float)plan->width : 0);
    if (figure.filled)
        fill_polygon(plan, &figure, target);
    for (int i = 0; i < figure.count; i++)
        draw_line(plan, figure.lines[i], radius, is_wall ? WALL : SLOWNESS, target);
}

/* A step in speed gets an outline. */
static void find_outlines(const struct image *plan)
{
    const ptrdiff_t row = 4 * (ptrdiff_t)plan->width;
    for (int y = 1; y + 1 < plan->height; y++) {
        for (uint8_t *at = image_row(plan, y) + 4 + SLOWNESS; at < image_row(plan, y + 1) - 4;
             at += 4) {
            const int across = at[4] - at[-4], down = at[row] - at[-row],
                      square = across * across + down * down;
            if (square > 100)
                at[OUTLINE - SLOWNESS] = (uint8_t)glm_min(1.9f * sqrtf((float)square), 170);
        }
    }
}

static void tint(vec4s *colour, vec3s paint, float opacity)
{
    *colour = glms_vec4_lerp(*colour, glms_vec4(paint, 255), opacity);
}

static void colour_in(const struct image *plan, bool on_dark)
{
    static const vec3s dark_wall = {{44, 48, 58}}, pale_wall = {{110, 200, 230}},
                       sand = {{196, 164, 74}};
    const vec3s wall = on_dark ? pale_wall : dark_wall;
    uint8_t before[4] = {0}, after[4] = {0};
    for (uint8_t *pixel = plan->pixels; pixel < image_row(plan, plan->height); pixel += 4) {
        if (memcmp(pixel, before, 4) != 0) {
            memcpy(before, pixel, 4);
            vec4s colour = {{0}};
            tint(&colour, on_dark ? pale_wall : sand,
                 (on_dark ? 0.25f : 0.5f) * (float)pixel[SLOWNESS] / 250);
            tint(&colour, wall,
                 pixel[SLOWNESS] > 250 ? 1 : glm_max(pixel[WALL], pixel[OUTLINE]) / 255);
            for (int i = 0; i < 4; i++)
                after[i] = (uint8_t)(colour.raw[i] + 0.5f);
        }
        memcpy(pixel, after, 4);
    }
}

void chart_draw_plan(const struct scene *scene, const struct image *plan)
{
    const struct sheet *sheet = const_sheet_of(scene);
    const vec2s size = xy((float)plan->width, (float)plan->height);
    const int copies = sheet_setting(scene, SHEET_EDGES)->word == TARN_EDGES_WRAP ? 9 : 1;
    memset(plan->pixels, 0, 4 * image_pixel_count(plan));
    draw_maps(sheet, plan);
    for (size_t i = 0; i < sheet->layout.piece_count; i++) {
        for (int copy = 0; copy < copies && piece_is_medium(&sheet->layout.pieces[i]); copy++) {
            struct frame_grid grid =
                sheet_over_box(scene, (struct box){0, 0, {plan->width, plan->height}});
            const int across = (copy + 1) % 3 - 1, down = (copy / 3 + 1) % 3 - 1;
            grid.origin = glms_vec2_muladd(xy((float)across, (float)down), size, grid.origin);
            draw_piece(plan, &sheet->layout.pieces[i], grid);
        }
    }
    find_outlines(plan);
    colour_in(plan, sheet_look_is(scene, "intensity"));
}
