/* The looks depth, speed and waves: the map from above, with a legend. They need no OpenGL. */
#include "kit/plots/lettering.h"
#include "scenes/site/site.h"

#include <stdlib.h>

enum { STOPS = 5 };

static const uint8_t backdrop[4] = {16, 19, 26, 255};
static const struct ink ink = {226, 229, 235, 255};
static const vec3s low_land = {{150, 150, 138}}, high_land = {{232, 226, 208}};

/* The palettes darken monotonically, so they read in greyscale and with any kind of colour
 * blindness. */
static const vec3s palettes[3][STOPS] = {
    {{{178, 232, 238}}, {{92, 186, 222}}, {{40, 126, 196}}, {{26, 68, 154}}, {{16, 22, 86}}},
    {{{252, 238, 164}}, {{250, 174, 76}}, {{224, 92, 66}}, {{150, 38, 106}}, {{52, 16, 92}}},
    {{{232, 246, 196}}, {{138, 210, 160}}, {{46, 158, 160}}, {{44, 94, 150}}, {{58, 20, 96}}}};
static const char *const titles[] = {"depth, m", "speed, m/s", "wave height, m"};

struct chart {
    const struct site *site;
    tarn_heights bed;
    const float *depths, *values; /* for each of the land's cells */
    int palette;
    float range, film;
};

static vec3s colour_of(const struct chart *chart, float value)
{
    const float along = glm_clamp(value / chart->range, 0, 0.9999f) * (STOPS - 1);
    const vec3s *stops = palettes[chart->palette] + (int)along;
    return glms_vec3_lerp(stops[0], stops[1], along - floorf(along));
}

/* The smallest of 1, 2, 4 or 6 times a power of ten that covers 98% of the wet cells. */
static float auto_range(const struct chart *chart)
{
    enum { RANGES = 32 };
    size_t counts[RANGES] = {0}, remaining = 0;
    float ranges[RANGES] = {1e-3f};
    for (int i = 1; i < RANGES; i++)
        ranges[i] = i % 4 ? ranges[i - i % 4] * (float)(2 * (i % 4)) : 10 * ranges[i - 4];
    for (size_t cell = 0; cell < land_cells(&chart->site->land); cell++) {
        if (chart->depths[cell] <= chart->film)
            continue;
        int i = 0;
        while (i < RANGES - 1 && chart->values[cell] > ranges[i])
            i++;
        counts[i]++;
        remaining++;
    }
    const size_t outliers = remaining / 50;
    int i = 0;
    for (remaining -= counts[0]; remaining > outliers; remaining -= counts[i])
        i++;
    return i > 0 ? ranges[i] : 1;
}

static void put_pixel(uint8_t *pixel, vec3s colour)
{
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)glm_clamp(colour.raw[i] + 0.5f, 0, 255);
}

/* Hillshading, lit from the north-west as on a printed map. */
static vec3s pixel_at(const struct chart *chart, vec2s cell, float shading_gain)
{
    const tarn_heights *view = &chart->bed;
    const struct land *land = &chart->site->land;
    const int x = int_min((int)cell.x, view->width - 2), z = int_min((int)cell.y, view->height - 2);
    const float fx = cell.x - (float)x, fz = cell.y - (float)z;
    float bed = 0, gradient = 0, level = 0, depth = 0, value = 0, wet = 0;
    for (int i = 0; i < 4; i++) {
        const ptrdiff_t at = (z + i / 2) * view->stride + x + i % 2,
                        dense = (z + i / 2) * view->width + x + i % 2;
        const float weight = (i % 2 ? fx : 1 - fx) * (i / 2 ? fz : 1 - fz);
        bed += weight * view->cells[at];
        gradient += weight * (view->cells[at + 1] - view->cells[at - 1] +
                              view->cells[at + view->stride] - view->cells[at - view->stride]);
        if (chart->depths[dense] > chart->film) {
            wet += weight;
            level += weight * (view->cells[at] + chart->depths[dense]);
            depth += weight * chart->depths[dense];
            value += weight * chart->values[dense];
        }
    }
    const float shade = gradient * shading_gain;
    const vec3s ground = glms_vec3_scale(
        glms_vec3_lerp(low_land, high_land,
                       glm_clamp_zo((bed - land->low) / fmaxf(land->high - land->low, 1e-6f))),
        0.88f + 0.3f * shade / (1 + fabsf(shade)));
    if (wet == 0)
        return ground;
    /* A lake's shore is where its level meets the ground, not at a cell's border. */
    const float shown = wet > 0.999f ? depth : fminf(level / wet - bed, 4 * depth * wet);
    return glms_vec3_lerp(ground, colour_of(chart, value / wet),
                          glm_smoothstep(0, 2 * chart->film + 0.15f * depth / wet, shown));
}

static void draw_legend(const struct chart *chart, const struct image *image, int top,
                        struct sketch *sketch)
{
    const float size = (float)(image->height - top) / 5;
    const int width = (int)fminf(30 * size, 0.62f * (float)image->width),
              left = (image->width - width) / 2 + (int)(size * (chart->palette == 2 ? 5.0f : 3.0f));
    for (int y = top + (int)size; y < top + (int)(2.2f * size); y++)
        for (int x = 0; x < width && left + x < image->width; x++)
            put_pixel(image_row(image, y) + 4 * (left + x),
                      colour_of(chart, chart->range * (float)x / (float)width));
    lettering_draw(sketch, titles[chart->palette], xy((float)left - size, (float)top + 1.6f * size),
                   (struct lettering){size / sketch->point, 1, ink});
    for (int i = 0; i < STOPS; i++) {
        char number[16] = "";
        text_append(number, sizeof number, "%.4g", chart->range * (float)i / (STOPS - 1));
        lettering_draw(sketch, number,
                       xy((float)left + (float)(width * i) / (STOPS - 1), (float)top + 3.4f * size),
                       (struct lettering){size / sketch->point, 0.5f, ink});
    }
}

static struct chart read_chart(const struct site *site)
{
    const size_t cells = land_cells(&site->land);
    const int look = setting_word(site->scene.settings, VIEW_LOOK);
    float *depths = site->chart_fields, *values = look == SITE_LOOK_DEPTH ? depths : depths + cells;
    site->type->read(site, FIELD_DEPTH, true, depths);
    if (look != SITE_LOOK_DEPTH)
        site->type->read(site, look == SITE_LOOK_SPEED ? FIELD_VELOCITY : FIELD_WAVE_HEIGHT, true,
                         values);
    for (size_t i = 0; look == SITE_LOOK_SPEED && i < cells; i++)
        values[i] = glms_vec2_norm(xy(values[2 * i], values[2 * i + 1]));
    return (struct chart){site,   site->type->bed(site),  depths,
                          values, look - SITE_LOOK_DEPTH, .film = site->dry_threshold};
}

bool site_chart_describe(struct site *site, struct frame *frame, struct failure *failure)
{
    struct scene *scene = &site->scene;
    struct image *image = &site->chart.image;
    if (!extent_equal(frame->size, scene_image_describe(&site->chart).size)) {
        image_free(image);
        if (!image_create(image, frame->size.width, frame->size.height, failure))
            return false;
    }
    const struct land *land = &site->land;
    if (!site->chart_fields && !(site->chart_fields = calloc(land_cells(land), 3 * sizeof(float))))
        return fail_memory(failure);
    struct chart chart = read_chart(site);
    chart.range = setting_word(scene->settings, site->type->colour_range_param) == NO_WORD
                      ? setting_float(scene->settings, site->type->colour_range_param)
                      : auto_range(&chart);

    const int top = image->height - int_min(image->height / 11, image->width / 9);
    const struct box box = letterbox(land->grid, (struct extent){image->width, top});
    const vec2s spacing = {{(float)box.size.width / (float)land->grid.width,
                            (float)box.size.height / (float)land->grid.height}};
    const float shading_gain = 0.06f * (float)int_max(land->grid.width, land->grid.height) /
                               fmaxf(land->high - land->low, land->scale);
    image_fill(image, backdrop);
    for (int y = 0; y < box.size.height; y++)
        for (int x = 0; x < box.size.width; x++)
            put_pixel(image_row(image, box.top + y) + 4 * (box.left + x),
                      pixel_at(&chart,
                               clamp_to_grid((vec2s){{((float)x + 0.5f) / spacing.x - 0.5f,
                                                      ((float)y + 0.5f) / spacing.y - 0.5f}},
                                             land->grid),
                               shading_gain));
    draw_legend(&chart, image, top, &scene->host->sketch);
    site->chart.revision = scene_new_revision(scene);
    frame->picture = scene_image_describe(&site->chart);
    frame->grid = (struct frame_grid){
        {{(float)box.left + spacing.x / 2, (float)box.top + spacing.y / 2}}, spacing};
    return true;
}
