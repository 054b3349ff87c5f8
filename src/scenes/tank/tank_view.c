/* Sketches sources, instruments and handles, wherever the frame shows their cells. */
#include "scenes/tank/tank.h"

#include "kit/plots/plot.h"

static const struct ink handle_ink = {0, 114, 178, 255};

struct overlay {
    const struct scene *scene;
    const struct frame *frame;
    struct sketch *sketch;
};

static bool project_cell(struct overlay overlay, vec2s cell, vec2s *pixel)
{
    const bool shown = frame_show(overlay.frame, cell, pixel) && glms_vec2_norm(*pixel) < 50;
    *pixel = glms_vec2_mul(*pixel,
                           xy((float)overlay.frame->size.width, (float)overlay.frame->size.height));
    return shown;
}

static void draw_line(struct overlay overlay, vec2s from, vec2s to, float width, bool dashed,
                      struct ink ink)
{
    if (project_cell(overlay, from, &from) && project_cell(overlay, to, &to))
        (dashed ? sketch_dashes : sketch_line)(overlay.sketch, from, to, width, ink);
}

/* The size of one screen point in cells, near a cell. */
static float cells_per_point(struct overlay overlay, vec2s cell)
{
    vec2s here, there;
    return project_cell(overlay, cell, &here) &&
                   project_cell(overlay, glms_vec2_add(cell, xy(1, 0)), &there)
               ? overlay.sketch->point / fmaxf(glms_vec2_distance(here, there), 0.01f)
               : 1;
}

static void draw_label(struct overlay overlay, vec2s cell, const char *text)
{
    if (project_cell(overlay, cell, &cell))
        lettering_label(overlay.sketch, text, cell);
}

static void draw_source(struct overlay overlay, const struct piece *source, double moment)
{
    const size_t first = overlay.sketch->count;
    const struct source_state state = source_at(overlay.scene, source, moment);
    vec2s pixel;
    if (source->values[SOURCE_SPEED] > 0) {
        draw_line(overlay, source->from,
                  glms_vec2_muladds(direction_of_heading(source->values[SOURCE_HEADING]),
                                    source_track(source, overlay.scene->grid), source->from),
                  1, true, (struct ink){128, 134, 146, 255});
        if (project_cell(overlay, source->from, &pixel))
            sketch_ring(overlay.sketch, pixel, 5 * overlay.sketch->point, 1.5f,
                        (struct ink){128, 134, 146, 255});
    }
    const size_t body = source->values[SOURCE_SPEED] > 0 ? overlay.sketch->count : first;
    draw_line(overlay, state.position, piece_is_point(source) ? state.position : source->to,
              piece_length(source) > 0 ? 3 : 9, false, INK_BLACK);
    sketch_rim(overlay.sketch, body, INK_WHITE);
}

static struct rect viewport_of(struct overlay overlay)
{
    const struct box box = overlay.frame->picture.pixels ? const_sheet_of(overlay.scene)->chart.box
                                                         : (struct box){0, 0, overlay.frame->size};
    return (struct rect){
        xy((float)box.left, (float)box.top),
        xy((float)(box.left + box.size.width), (float)(box.top + box.size.height))};
}

static void draw_badge(struct overlay overlay, const struct piece *piece, size_t index)
{
    vec2s cell;
    char number[8] = "";
    text_append(number, sizeof number, "%zu", index + 1);
    if (!project_cell(overlay, piece->from, &cell))
        return;
    struct rect viewport = viewport_of(overlay);
    const float half = 10 * overlay.sketch->point, legend_height = 24 * overlay.sketch->point;
    if (!piece_is_point(piece))
        viewport.high.y -= legend_height;
    cell = glms_vec2_minv(glms_vec2_maxv(cell, glms_vec2_adds(viewport.low, half)),
                          glms_vec2_subs(viewport.high, half));
    sketch_disc(overlay.sketch, cell, 19, INK_BLACK);
    sketch_disc(overlay.sketch, cell, 16, plot_ink(index));
    lettering_draw(overlay.sketch, number, cell, (struct lettering){9, 0.5f, INK_BLACK});
}

static void draw_ruler(struct overlay overlay, const struct piece *ruler)
{
    const size_t first = overlay.sketch->count;
    const float point = cells_per_point(overlay, piece_middle(ruler)), length = piece_length(ruler),
                step = plot_round_up(fmaxf(5 * point, length / 400));
    const vec2s direction = piece_direction(ruler),
                normal = glms_vec2_scale(turned_left(direction), point);
    draw_line(overlay, ruler->from, ruler->to, 1.5f, false, INK_WHITE);
    for (int i = 0; (float)(i - 1) * step < length; i++) {
        const vec2s cell =
            glms_vec2_muladds(direction, fminf((float)i * step, length), ruler->from);
        const bool is_end = i == 0 || (float)i * step >= length;
        draw_line(overlay, glms_vec2_muladds(normal, is_end ? -9 : 0, cell),
                  glms_vec2_muladds(normal,
                                    is_end  ? 9
                                    : i % 5 ? 3.5f
                                            : 7,
                                    cell),
                  1.2f, false, INK_WHITE);
    }
    sketch_rim(overlay.sketch, first, INK_BLACK);
    char text[32] = "";
    text_append(text, sizeof text, "%.1f cm", length);
    draw_label(overlay,
               glms_vec2_muladds(normal, -18 - 22 * fabsf(direction.y), piece_middle(ruler)), text);
}

static void draw_protractor(struct overlay overlay, const struct piece *protractor)
{
    enum { SIDES = 24 };
    const size_t first = overlay.sketch->count;
    const vec2s corner = protractor->from, direction = piece_direction(protractor);
    const float point = cells_per_point(overlay, corner), length = piece_length(protractor),
                degrees = (float)protractor->values[PIECE_SIZE],
                radius = fminf(0.55f * length, 70 * point);
    for (int i = 0; i < SIDES; i++)
        draw_line(overlay,
                  glms_vec2_muladds(rotate_by_heading(direction, degrees * (float)i / SIDES),
                                    radius, corner),
                  glms_vec2_muladds(rotate_by_heading(direction, degrees * (float)(i + 1) / SIDES),
                                    radius, corner),
                  1.2f, false, INK_WHITE);
    for (int i = 0; i < 2; i++)
        draw_line(overlay, corner,
                  glms_vec2_muladds(rotate_by_heading(direction, i ? degrees : 0), length, corner),
                  1.5f, false, INK_WHITE);
    sketch_rim(overlay.sketch, first, INK_BLACK);
    char text[32] = "";
    text_append(text, sizeof text, "%.1f" DEGREES, fabsf(degrees));
    draw_label(
        overlay,
        glms_vec2_muladds(rotate_by_heading(direction, degrees / 2), radius + 28 * point, corner),
        text);
}

static void draw_instrument(struct overlay overlay, const struct piece *piece, size_t index)
{
    const size_t first = overlay.sketch->count;
    if (piece->kind == PIECE_RULER) {
        draw_ruler(overlay, piece);
    } else if (piece->kind == PIECE_PROTRACTOR) {
        draw_protractor(overlay, piece);
    } else {
        draw_line(overlay, piece->from, piece->to, 2, true, plot_ink(index));
        sketch_rim(overlay.sketch, first, INK_BLACK);
        draw_badge(overlay, piece, index);
    }
}

static void draw_foci(struct overlay overlay, const struct piece *piece)
{
    const size_t first = overlay.sketch->count;
    vec2s foci[2], pixel;
    for (int i = piece_foci(piece, foci); i-- > 0;) {
        for (int arm = -1; arm <= 1 && project_cell(overlay, foci[i], &pixel); arm += 2) {
            const vec2s reach = glms_vec2_scale(xy(3, 3 * (float)arm), overlay.sketch->point);
            sketch_line(overlay.sketch, glms_vec2_sub(pixel, reach), glms_vec2_add(pixel, reach),
                        1.2f, INK_BLACK);
        }
    }
    sketch_rim(overlay.sketch, first, INK_WHITE);
}

static void draw_handles(struct overlay overlay, const struct piece *piece)
{
    const size_t first = overlay.sketch->count;
    vec2s cell, pixel;
    if (piece_is_point(piece) && project_cell(overlay, piece->from, &pixel))
        sketch_ring(overlay.sketch, pixel, 14 * overlay.sketch->point, 2, handle_ink);
    for (enum grip grip = 0; grip < GRIPS; grip++) {
        if (!tank_grip(piece, grip, overlay.scene->tool_state.reach, &cell) ||
            !project_cell(overlay, cell, &pixel))
            continue;
        if (grip == GRIP_TURN) {
            draw_line(overlay, piece->to, cell, 1.2f, false, handle_ink);
            sketch_ring(overlay.sketch, pixel, 6 * overlay.sketch->point, 2.5f, handle_ink);
        } else {
            (grip == GRIP_SIZE ? sketch_square : sketch_disc)(overlay.sketch, pixel, 12,
                                                              handle_ink);
        }
    }
    sketch_rim(overlay.sketch, first, INK_WHITE);
}

static void draw_stopwatch(struct overlay overlay)
{
    const struct sheet *sheet = const_sheet_of(overlay.scene);
    const struct rect viewport = viewport_of(overlay);
    char text[32] = "";
    text_append(text, sizeof text, "%.2f s",
                (double)sheet->instruments.timed_steps / overlay.scene->type->steps_per_second);
    const float point = overlay.sketch->point;
    const vec2s corner = xy(viewport.high.x - 5 * point, viewport.low.y + 5 * point);
    sketch_panel(overlay.sketch,
                 (struct rect){xy(corner.x - (lettering_width(text, 14) + 20) * point, corner.y),
                               xy(corner.x, corner.y + 30 * point)},
                 6, INK_BLACK);
    lettering_draw(overlay.sketch, text, glms_vec2_muladds(xy(-10, 15), point, corner),
                   (struct lettering){14, 1, INK_WHITE});
}

bool tank_describe(struct scene *scene, struct view view, const struct frame *frame,
                   struct failure *failure)
{
    const struct sheet *sheet = sheet_of(scene);
    const struct layout *layout = &sheet->layout;
    const struct overlay overlay = {scene, frame, &scene->host->sketch};
    if (!tank_is_shown(scene) || frame->stereo.mode != STEREO_OFF)
        return true;
    if (!instruments_prepare(scene, failure))
        return false;
    size_t drawn[PIECE_KINDS] = {0};
    for (enum family family = 0; family < FAMILIES; family++) {
        for (size_t i = 0; i < layout->piece_count; i++) {
            const struct piece *piece = &layout->pieces[i];
            if (family_of(piece->kind) != family)
                continue;
            if (family == FAMILY_INSTRUMENTS)
                draw_instrument(overlay, piece, drawn[piece->kind]++);
            else if (family == FAMILY_SOURCES && (sheet_is_chart(scene) || view_shows_tools(view)))
                draw_source(overlay, piece, sheet_frame_time(scene, view.blend));
            else if (sheet_is_chart(scene))
                draw_foci(overlay, piece);
        }
    }
    if (view_shows_tools(view) && tank_selected(scene))
        draw_handles(overlay, tank_selected(scene));
    if (sheet->instruments.stopwatch != STOPWATCH_HIDDEN)
        draw_stopwatch(overlay);
    tank_sketch_plots(scene, frame);
    return true;
}
