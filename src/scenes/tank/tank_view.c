/* Sketches sources, instruments and handles, wherever the frame shows their cells. */
#include "scenes/tank/tank.h"

#include "kit/plots/plot.h"

static const struct ink handle_ink = {0, 114, 178, 255};

struct easel {
    const struct scene *scene;
    const struct frame *frame;
    struct sketch *sketch;
};

static bool find_pixel(struct easel easel, vec2s cell, vec2s *pixel)
{
    const bool shown = frame_show(easel.frame, cell, pixel) && glms_vec2_norm(*pixel) < 50;
    *pixel =
        glms_vec2_mul(*pixel, xy((float)easel.frame->size.width, (float)easel.frame->size.height));
    return shown;
}

static void draw_line(struct easel easel, vec2s from, vec2s to, float width, bool dashed,
                      struct ink ink)
{
    if (find_pixel(easel, from, &from) && find_pixel(easel, to, &to))
        (dashed ? sketch_dashes : sketch_line)(easel.sketch, from, to, width, ink);
}

/* Cells in a point, round a place. */
static float cells_per_point(struct easel easel, vec2s cell)
{
    vec2s here, there;
    return find_pixel(easel, cell, &here) &&
                   find_pixel(easel, glms_vec2_add(cell, xy(1, 0)), &there)
               ? easel.sketch->point / fmaxf(glms_vec2_distance(here, there), 0.01f)
               : 1;
}

static void draw_label(struct easel easel, vec2s cell, const char *text)
{
    if (find_pixel(easel, cell, &cell))
        lettering_label(easel.sketch, text, cell);
}

static void draw_source(struct easel easel, const struct piece *source, double moment)
{
    const size_t first = easel.sketch->count;
    const struct source_state state = source_at(easel.scene, source, moment);
    vec2s pixel;
    if (source->values[SOURCE_SPEED] > 0) {
        draw_line(easel, source->from,
                  glms_vec2_muladds(way_of_heading(source->values[SOURCE_HEADING]),
                                    source_track(source, easel.scene->grid), source->from),
                  1, true, (struct ink){128, 134, 146, 255});
        if (find_pixel(easel, source->from, &pixel))
            sketch_ring(easel.sketch, pixel, 5 * easel.sketch->point, 1.5f,
                        (struct ink){128, 134, 146, 255});
    }
    const size_t body = source->values[SOURCE_SPEED] > 0 ? easel.sketch->count : first;
    draw_line(easel, state.place, piece_is_point(source) ? state.place : source->to,
              piece_length(source) > 0 ? 3 : 9, false, INK_BLACK);
    sketch_rim(easel.sketch, body, INK_WHITE);
}

static struct rect room_of(struct easel easel)
{
    const struct box box = easel.frame->picture.pixels ? const_sheet_of(easel.scene)->chart.box
                                                       : (struct box){0, 0, easel.frame->size};
    return (struct rect){
        xy((float)box.left, (float)box.top),
        xy((float)(box.left + box.size.width), (float)(box.top + box.size.height))};
}

static void draw_badge(struct easel easel, vec2s cell, size_t index)
{
    char number[8] = "";
    text_append(number, sizeof number, "%zu", index + 1);
    if (!find_pixel(easel, cell, &cell))
        return;
    const struct rect room = room_of(easel);
    const float half = 10 * easel.sketch->point;
    cell = glms_vec2_minv(glms_vec2_maxv(cell, glms_vec2_adds(room.low, half)),
                          glms_vec2_subs(room.high, half));
    sketch_disc(easel.sketch, cell, 19, INK_BLACK);
    sketch_disc(easel.sketch, cell, 16, plot_ink(index));
    lettering_draw(easel.sketch, number, cell, (struct lettering){9, 0.5f, INK_BLACK});
}

static void draw_ruler(struct easel easel, const struct piece *ruler)
{
    const size_t first = easel.sketch->count;
    const float point = cells_per_point(easel, piece_middle(ruler)), length = piece_length(ruler),
                step = plot_round_up(fmaxf(5 * point, length / 400));
    const vec2s way = piece_way(ruler), aside = glms_vec2_scale(turned_left(way), point);
    draw_line(easel, ruler->from, ruler->to, 1.5f, false, INK_WHITE);
    for (int i = 0; (float)(i - 1) * step < length; i++) {
        const vec2s cell = glms_vec2_muladds(way, fminf((float)i * step, length), ruler->from);
        const bool is_end = i == 0 || (float)i * step >= length;
        draw_line(easel, glms_vec2_muladds(aside, is_end ? -9 : 0, cell),
                  glms_vec2_muladds(aside,
                                    is_end  ? 9
                                    : i % 5 ? 3.5f
                                            : 7,
                                    cell),
                  1.2f, false, INK_WHITE);
    }
    sketch_rim(easel.sketch, first, INK_BLACK);
    char text[32] = "";
    text_append(text, sizeof text, "%.1f cm", length);
    draw_label(easel, glms_vec2_muladds(aside, -18 - 22 * fabsf(way.y), piece_middle(ruler)), text);
}

static void draw_protractor(struct easel easel, const struct piece *protractor)
{
    enum { SIDES = 24 };
    const size_t first = easel.sketch->count;
    const vec2s corner = protractor->from, way = piece_way(protractor);
    const float point = cells_per_point(easel, corner), length = piece_length(protractor),
                degrees = (float)protractor->values[PIECE_SIZE],
                radius = fminf(0.55f * length, 70 * point);
    for (int i = 0; i < SIDES; i++)
        draw_line(
            easel, glms_vec2_muladds(way_turned(way, degrees * (float)i / SIDES), radius, corner),
            glms_vec2_muladds(way_turned(way, degrees * (float)(i + 1) / SIDES), radius, corner),
            1.2f, false, INK_WHITE);
    for (int i = 0; i < 2; i++)
        draw_line(easel, corner,
                  glms_vec2_muladds(way_turned(way, i ? degrees : 0), length, corner), 1.5f, false,
                  INK_WHITE);
    sketch_rim(easel.sketch, first, INK_BLACK);
    char text[32] = "";
    text_append(text, sizeof text, "%.1f" DEGREES, fabsf(degrees));
    draw_label(easel, glms_vec2_muladds(way_turned(way, degrees / 2), radius + 28 * point, corner),
               text);
}

static void draw_instrument(struct easel easel, const struct piece *piece, size_t index)
{
    const size_t first = easel.sketch->count;
    if (piece->kind == PIECE_RULER) {
        draw_ruler(easel, piece);
    } else if (piece->kind == PIECE_PROTRACTOR) {
        draw_protractor(easel, piece);
    } else {
        draw_line(easel, piece->from, piece->to, 2, true, plot_ink(index));
        sketch_rim(easel.sketch, first, INK_BLACK);
        draw_badge(easel, piece->from, index);
    }
}

static void draw_foci(struct easel easel, const struct piece *piece)
{
    const size_t first = easel.sketch->count;
    vec2s foci[2], pixel;
    for (int i = piece_foci(piece, foci); i-- > 0;) {
        for (int arm = -1; arm <= 1 && find_pixel(easel, foci[i], &pixel); arm += 2) {
            const vec2s reach = glms_vec2_scale(xy(3, 3 * (float)arm), easel.sketch->point);
            sketch_line(easel.sketch, glms_vec2_sub(pixel, reach), glms_vec2_add(pixel, reach),
                        1.2f, INK_BLACK);
        }
    }
    sketch_rim(easel.sketch, first, INK_WHITE);
}

static void draw_handles(struct easel easel, const struct piece *piece)
{
    const size_t first = easel.sketch->count;
    vec2s cell, pixel;
    if (piece_is_point(piece) && find_pixel(easel, piece->from, &pixel))
        sketch_ring(easel.sketch, pixel, 14 * easel.sketch->point, 2, handle_ink);
    for (enum grip grip = 0; grip < GRIPS; grip++) {
        if (!tank_grip(piece, grip, easel.scene->tool_state.reach, &cell) ||
            !find_pixel(easel, cell, &pixel))
            continue;
        if (grip == GRIP_TURN) {
            draw_line(easel, piece->to, cell, 1.2f, false, handle_ink);
            sketch_ring(easel.sketch, pixel, 6 * easel.sketch->point, 2.5f, handle_ink);
        } else {
            (grip == GRIP_SIZE ? sketch_square : sketch_disc)(easel.sketch, pixel, 12, handle_ink);
        }
    }
    sketch_rim(easel.sketch, first, INK_WHITE);
}

static void draw_stopwatch(struct easel easel)
{
    const struct sheet *sheet = const_sheet_of(easel.scene);
    const struct rect room = room_of(easel);
    char text[32] = "";
    text_append(text, sizeof text, "%.2f s",
                (double)sheet->instruments.timed_steps / easel.scene->type->steps_per_second);
    const float point = easel.sketch->point;
    const vec2s corner = xy(room.high.x - 5 * point, room.low.y + 5 * point);
    sketch_panel(easel.sketch,
                 (struct rect){xy(corner.x - (lettering_width(text, 14) + 20) * point, corner.y),
                               xy(corner.x, corner.y + 30 * point)},
                 6, INK_BLACK);
    lettering_draw(easel.sketch, text, glms_vec2_muladds(xy(-10, 15), point, corner),
                   (struct lettering){14, 1, INK_WHITE});
}

bool tank_describe(struct scene *scene, struct view view, const struct frame *frame,
                   struct failure *failure)
{
    const struct sheet *sheet = sheet_of(scene);
    const struct layout *layout = &sheet->layout;
    const struct easel easel = {scene, frame, &scene->host->sketch};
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
                draw_instrument(easel, piece, drawn[piece->kind]++);
            else if (family == FAMILY_SOURCES && (sheet_is_chart(scene) || view_shows_tools(view)))
                draw_source(easel, piece, sheet_moment(scene, view.blend));
            else if (sheet_is_chart(scene))
                draw_foci(easel, piece);
        }
    }
    if (view_shows_tools(view) && tank_selected(scene))
        draw_handles(easel, tank_selected(scene));
    if (sheet->instruments.stopwatch != STOPWATCH_HIDDEN)
        draw_stopwatch(easel);
    tank_sketch_plots(scene, frame);
    return true;
}
