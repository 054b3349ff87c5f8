/* The tools that mark a photo's water and its horizon. */
#include "scenes/lake/lake.h"

enum { TOOL_STIR, TOOL_BRUSH, TOOL_OUTLINE, TOOL_ERASER, TOOL_HORIZON };
enum { DRAG_LINE, DRAG_END };

static const float handle_offset = 0.4f; /* the horizon's handles, in widths from the centre */

static const struct marks *marks_in(const struct scene *scene)
{
    return &const_lake_of(scene)->marks;
}

static size_t open_vertex_count(const struct scene *scene)
{
    return marks_in(scene)->count - marks_open_outline(marks_in(scene));
}

/* The pointer's cell, rounded to a tenth, and snapped to the picture's edges within
 * `snap_distance`. */
static vec2s pointer_on_picture(const struct scene *scene, float snap_distance)
{
    vec2s cell = scene->tool_state.cell;
    for (int axis = 0; axis < 2; axis++) {
        const float last = (float)(axis ? scene->grid.height : scene->grid.width) - 0.5f,
                    at = cell.raw[axis];
        cell.raw[axis] = at < snap_distance - 0.5f   ? -0.5f
                         : at > last - snap_distance ? last
                                                     : roundf(10 * at) / 10 + 0;
    }
    return cell;
}

/* The horizon's cell, at a fraction of the width from the centre. */
static vec2s horizon_at(const struct scene *scene, const struct frame *frame, float fraction)
{
    const vec2s tilt = direction_of_heading(setting(scene->settings, LAKE_TILT)),
                spacing = frame->grid.spacing;
    const float across = fraction * (float)scene->grid.width;
    return xy((float)(scene->grid.width - 1) / 2 + across,
              lake_horizon(scene) * (float)scene->grid.height - 0.5f -
                  across * spacing.x / spacing.y * tilt.x / tilt.y);
}

static bool has_mask(const struct scene *scene)
{
    return layout_mask(&const_sheet_of(scene)->layout)->pixels != NULL;
}

/* With no mask, everything under the horizon ripples, so the eraser starts from that region. */
static void mark_all_under_horizon(const struct scene *scene, const struct frame *frame,
                                   struct command_lines *lines)
{
    const vec2s left = horizon_at(scene, frame, -0.5f), right = horizon_at(scene, frame, 0.5f);
    const float bottom = (float)scene->grid.height;
    command_lines_add(lines, "outline %.1f %.1f", left.x, fmaxf(left.y, -bottom));
    command_lines_add(lines, "outline %.1f %.1f again", right.x, fmaxf(right.y, -bottom));
    command_lines_add(lines, "outline %.1f %g again", right.x, bottom);
    command_lines_add(lines, "outline %.1f %g again", left.x, bottom);
    command_lines_add(lines, "fill water");
}

static void use_brush(struct scene *scene, enum pointer_phase phase, struct command_lines *lines)
{
    struct tool_state *state = &scene->tool_state;
    const float radius = setting_float(scene->settings, LAKE_MARKING_RADIUS);
    const vec2s cell = pointer_on_picture(scene, 0),
                from = phase == POINTER_DOWN ? cell : state->offset;
    if (phase != POINTER_DOWN &&
        glms_vec2_distance(from, cell) <= (phase == POINTER_DRAG ? fminf(radius / 4, 1.5f) : 0))
        return;
    command_lines_add(lines, "%s %g %g %g %g %g", state->tool == TOOL_BRUSH ? "water" : "land",
                      from.x, from.y, cell.x, cell.y, radius);
    state->offset = cell;
}

/* Clicks make corners and drags trace. Coming back to the first corner fills it. */
static void use_outline(struct scene *scene, enum pointer_phase phase, struct command_lines *lines)
{
    struct tool_state *state = &scene->tool_state;
    const vec2s cell = pointer_on_picture(scene, state->reach);
    const bool closes_outline =
        open_vertex_count(scene) >= 3 &&
        glms_vec2_distance(marks_in(scene)->items[marks_open_outline(marks_in(scene))].line.from,
                           cell) < state->reach;
    if (phase == POINTER_UP && closes_outline && (state->has_acted || open_vertex_count(scene) > 8))
        command_lines_add(lines, "fill water");
    if (phase == POINTER_DOWN)
        state->has_acted = closes_outline;
    if (phase == POINTER_UP || state->has_acted ||
        (phase == POINTER_DRAG && glms_vec2_distance(state->offset, cell) < state->reach / 2))
        return;
    command_lines_add(lines, "outline %g %g%s", cell.x, cell.y,
                      phase == POINTER_DRAG ? " again" : "");
    state->offset = cell;
}

static void use_horizon(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                        struct command_lines *lines)
{
    struct tool_state *state = &scene->tool_state;
    const float fraction = (state->cell.x + 0.5f) / (float)scene->grid.width - 0.5f;
    if (phase == POINTER_UP)
        return;
    if (phase == POINTER_DOWN)
        state->grip =
            glms_vec2_distance(horizon_at(scene, frame, copysignf(handle_offset, fraction)),
                               state->cell) < state->reach
                ? DRAG_END
                : DRAG_LINE;
    const char *again = phase == POINTER_DOWN ? "" : " again";
    if (state->grip == DRAG_END) {
        const vec2s arm = glms_vec2_mul(glms_vec2_sub(state->cell, horizon_at(scene, frame, 0)),
                                        frame->grid.spacing);
        command_lines_add(
            lines, "change tilt %.1f%s",
            glm_clamp(heading_of_direction(xy(arm.x < 0 ? arm.y : -arm.y, fabsf(arm.x))), -45, 45),
            again);
    } else {
        const float shift =
            (state->cell.y - horizon_at(scene, frame, fraction).y) / (float)scene->grid.height;
        command_lines_add(lines, "change horizon %.3f%s",
                          glm_clamp(lake_horizon(scene) + shift, -5, 1), again);
    }
}

static bool use(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                struct command_lines *lines)
{
    if (scene->tool_state.tool == TOOL_ERASER && phase == POINTER_DOWN && !has_mask(scene))
        mark_all_under_horizon(scene, frame, lines);
    switch (scene->tool_state.tool) {
    case TOOL_STIR: return false;
    case TOOL_OUTLINE: use_outline(scene, phase, lines); break;
    case TOOL_HORIZON: use_horizon(scene, frame, phase, lines); break;
    default: use_brush(scene, phase, lines);
    }
    return true;
}

static vec2s pixel_of(const struct frame *frame, vec2s cell)
{
    return glms_vec2_muladd(cell, frame->grid.spacing, frame->grid.origin);
}

static void sketch_outline(struct scene *scene, const struct frame *frame)
{
    const struct marks *marks = marks_in(scene);
    struct sketch *sketch = &scene->host->sketch;
    for (size_t first = marks_open_outline(marks), i = first; i < marks->count; i++) {
        const vec2s corner = pixel_of(frame, marks->items[i].line.from);
        if (i == first || !marks->items[i].grouped)
            sketch_disc(sketch, corner, i == first ? 13 : 6, INK_WHITE);
        if (i + 1 < marks->count)
            sketch_line(sketch, corner, pixel_of(frame, marks->items[i + 1].line.from), 2,
                        INK_WHITE);
        else
            sketch_dashes(sketch, corner,
                          pixel_of(frame, scene->tool_state.over ? scene->tool_state.cell
                                                                 : marks->items[first].line.from),
                          1.5f, INK_WHITE);
    }
}

/* Hoops a metre wide lie on the water, to show its scale. */
static void sketch_horizon(struct scene *scene, const struct frame *frame)
{
    struct sketch *sketch = &scene->host->sketch;
    const struct frame_perspective *view = &frame->lake.perspective;
    sketch_line(sketch, pixel_of(frame, horizon_at(scene, frame, -0.5f)),
                pixel_of(frame, horizon_at(scene, frame, 0.5f)), 2, INK_WHITE);
    for (int side = -1; side <= 1; side += 2)
        sketch_disc(sketch, pixel_of(frame, horizon_at(scene, frame, (float)side * handle_offset)),
                    14, INK_WHITE);
    for (int row = 1; row <= 3; row++) {
        enum { SIDES = 32 };
        const float top = fmaxf(lake_horizon(scene), 0),
                    down = glm_lerp(top, 1, 0.25f * (float)row);
        const vec2s middle = perspective_place(
            view, glms_vec2_muladd(xy(0.5f, down), frame->lake.size, frame->lake.corner), 1e5f);
        for (int i = 0; i < SIDES; i++) {
            vec2s from, to;
            if (perspective_pixel(
                    view, glms_vec2_muladds(direction_of_heading(360.0 * i / SIDES), 0.5f, middle),
                    &from) &&
                perspective_pixel(
                    view,
                    glms_vec2_muladds(direction_of_heading(360.0 * (i + 1) / SIDES), 0.5f, middle),
                    &to))
                sketch_line(sketch, from, to, 1.2f, INK_WHITE);
        }
    }
}

void lake_sketch_tools(struct scene *scene, struct frame *frame)
{
    const struct tool_state *state = &scene->tool_state;
    struct sketch *sketch = &scene->host->sketch;
    frame->lake.shows_water = state->tool != TOOL_STIR && state->tool != TOOL_HORIZON &&
                              layout_mask(&sheet_of(scene)->layout)->pixels;
    if (state->tool == TOOL_OUTLINE)
        sketch_outline(scene, frame);
    else if (state->tool == TOOL_HORIZON)
        sketch_horizon(scene, frame);
    else if (state->tool != TOOL_STIR && state->over)
        sketch_ring(sketch, pixel_of(frame, state->cell),
                    setting_float(scene->settings, LAKE_MARKING_RADIUS) * frame->grid.spacing.x,
                    1.5f, INK_WHITE);
    sketch_rim(sketch, 0, INK_BLACK);
}

static size_t find_knobs(const struct scene *scene, struct knob knobs[MAX_KNOBS])
{
    size_t count = 0;
    switch (scene->tool_state.tool) {
    case TOOL_STIR:
        knobs[count++] = knob_for_param(scene, LAKE_WIND, 0, 8, 0.1);
        knobs[count++] = knob_for_param(scene, LAKE_RAINFALL, 0, 20, 0.1);
        knobs[count++] = knob_for_param(scene, LAKE_RING_SIZE, 0.3, 4, 0.05);
        break;
    case TOOL_HORIZON:
        knobs[count] = knob_for_param(scene, LAKE_HORIZON, -1.5, 1, 0.005);
        knobs[count++].value = lake_horizon(scene);
        knobs[count++] = knob_for_param(scene, LAKE_EYE_HEIGHT, 0.3, 12, 0.1);
        knobs[count++] = knob_for_param(scene, LAKE_FIELD_OF_VIEW, 15, 110, 1);
        break;
    default:
        if (scene->tool_state.tool != TOOL_OUTLINE)
            knobs[count++] = knob_for_param(scene, LAKE_MARKING_RADIUS, 0.5, 40, 0.5);
        knobs[count++] = knob_for_param(scene, LAKE_SOFT_EDGE, 0, 30, 0.5);
    }
    return count;
}

static bool can_fill(const struct scene *scene)
{
    return scene->tool_state.tool == TOOL_OUTLINE && open_vertex_count(scene) >= 3;
}

static void deselect(const struct scene *scene, struct command_lines *lines)
{
    if (can_fill(scene))
        command_lines_add(lines, "fill water");
}

static bool has_marks(const struct scene *scene)
{
    return marks_first(marks_in(scene)) < marks_in(scene)->count;
}

static const struct tool tools[] = {
    [TOOL_STIR] = {"Stir", "Touch the water. In your own photo, mark it with Brush or Outline."},
    [TOOL_BRUSH] = {"Brush", "Paint over the water."},
    [TOOL_OUTLINE] = {"Outline", "Click or trace round the water, and end where you began."},
    [TOOL_ERASER] = {"Eraser", "Rub out the land, boats and reeds."},
    [TOOL_HORIZON] =
        {"Horizon",
         "Drag the line to the horizon, and its ends to tilt it. The hoops are a metre wide."},
    {"Fill", "Close the outline.", .text = "fill water", .applies = can_fill},
    HISTORY_TOOLS,
    {"Clear", "Take away all the marks.", .text = "unmark", .applies = has_marks},
    {"Save the mask", "As PNG.", .layer = "mask", .applies = has_mask},
    {"Flat", "Go back to ripples that lie flat on the picture.", .text = "set look picture"},
    {0},
};

const struct toolbox lake_toolbox = {tools, lake_is_shown, use, find_knobs, .deselect = deselect};
