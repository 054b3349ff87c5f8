/* Passes the mouse to a scene's toolboxes. */
#include "viewer/input.h"

/* A drag that began on the water stays with the water. */
bool input_is_over_panel(const struct viewer *viewer)
{
    return (viewer->panel || toolbox_of(viewer->session->scene)) && viewer->over_panel;
}

vec2s input_position_in_frame(const struct viewer *viewer)
{
    const vec2s position = viewer->input.mouse.position, fraction = viewer->frame_fraction;
    return xy(position.x / fraction.x, (position.y - (1 - fraction.y)) / fraction.y);
}

/* Returns whether the mouse is over the water's plane. */
static bool place_pointer(struct viewer *viewer, struct tool_state *state)
{
    const struct frame *frame = &viewer->frame;
    const vec2s position = input_position_in_frame(viewer);
    const float pick_radius = viewer->reach * viewer->point / (float)frame->size.width;
    vec2s cell, beside;
    if (!frame_pick(frame, position, &cell) ||
        !frame_pick(frame, xy(position.x + pick_radius, position.y), &beside))
        return false;
    state->cell = cell;
    state->reach = glms_vec2_distance(cell, beside);
    return true;
}

static void update_tool_state(struct viewer *viewer, const struct toolbox *toolbox)
{
    struct scene *scene = viewer->session->scene;
    struct tool_state *state = &scene->tool_state;
    state->position = input_position_in_frame(viewer);
    state->paused = viewer->paused;
    state->steps = 0;
    state->over = toolbox && viewer->frame_scene == scene->type && viewer->input.mouse.placed &&
                  (state->down || !input_is_over_panel(viewer)) &&
                  (toolbox->is_continuous || place_pointer(viewer, state));
}

static bool dispatch_pointer(struct viewer *viewer, enum pointer_phase phase)
{
    struct scene *scene = viewer->session->scene;
    struct tool_state *state = &scene->tool_state;
    struct command_lines lines = {0};
    const bool taken = state->user->use(scene, &viewer->frame, phase, &lines);
    state->down = phase == POINTER_DOWN ? taken : phase != POINTER_UP;
    viewer_run(viewer, &lines);
    return taken;
}

bool tools_press(struct viewer *viewer, bool shift, bool is_secondary)
{
    struct scene *scene = viewer->session->scene;
    struct tool_state *state = &scene->tool_state;
    const struct toolbox *toolbox = toolbox_for_press(scene, shift);
    if (!toolbox)
        toolbox = toolbox_for_press(scene, false);
    if (!toolbox || (is_secondary && !toolbox->needs_shift))
        return false;
    update_tool_state(viewer, toolbox);
    state->user = toolbox;
    state->is_secondary = is_secondary;
    state->start = state->cell;
    state->dragged = false;
    return state->over && dispatch_pointer(viewer, POINTER_DOWN);
}

void tools_follow_mouse(struct viewer *viewer, enum pointer_phase phase)
{
    struct scene *scene = viewer->session->scene;
    struct tool_state *state = &scene->tool_state;
    const vec2s before = state->cell;
    /* A key may have put the toolbox away during the drag. */
    state->down = state->down && state->user == toolbox_for_press(scene, state->user->needs_shift);
    update_tool_state(viewer, state->down ? state->user : toolbox_of(scene));
    state->dragged |= glms_vec2_distance(state->start, state->cell) > state->reach / 4;
    if (state->down &&
        (phase == POINTER_UP || (state->dragged && !glms_vec2_eqv(before, state->cell))))
        dispatch_pointer(viewer, phase);
}

void tools_hold(struct viewer *viewer, vec2s position, int steps)
{
    struct tool_state *state = &viewer->session->scene->tool_state;
    if (!state->down || !state->user->is_continuous)
        return;
    state->position = position;
    state->steps = steps;
    dispatch_pointer(viewer, POINTER_HOLD);
}

void viewer_choose_tool(struct viewer *viewer, const struct tool *tool)
{
    struct command_lines lines = {0};
    tool_choose(tool, viewer->session->scene, &lines);
    viewer->dirty = true;
    viewer_run(viewer, &lines);
}
