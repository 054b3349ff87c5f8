/* Turns mouse input into commands. Only what concerns the window itself is handled directly. */
#include "viewer/input.h"

#include <assert.h>

static const float drag_threshold = 1.0f / 160; /* in window heights */
static const float degrees_per_window = 180;    /* dragging across the window's height */
static const float arrow_degrees_per_second = 70;
static const double zoom_per_notch = 0.9;

static bool has_camera(const struct viewer *viewer)
{
    return viewer->session->scene->type->has_camera;
}

bool input_mouse_has_moved(const struct viewer *viewer)
{
    const struct input *input = &viewer->input;
    return (input->mouse.was_hovering || viewer->session->scene->tool_state.down) &&
           !glms_vec2_eqv(input->last_sent_position, input_position_in_frame(viewer));
}

void input_follow_mouse(struct viewer *viewer, float fraction, int steps)
{
    const struct session *session = viewer->session;
    const struct scene *scene = session->scene;
    struct input *input = &viewer->input;
    const bool on_screen = viewer->frame_scene == scene->type;
    if (session->steps == 0) /* a recording keeps step 0 for its set-up */
        return;
    if (fraction >= 1)
        tools_follow_mouse(viewer, POINTER_DRAG);
    if (viewer->paused && !input->mouse.placed && !input->mouse.was_hovering)
        return;
    struct mouse mouse = input->mouse;
    mouse.position = input_position_in_frame(viewer);
    if ((mouse.was_hovering || scene->tool_state.down) && fraction < 1)
        mouse.position = glms_vec2_lerp(input->last_sent_position, mouse.position, fraction);
    if (on_screen)
        tools_hold(viewer, mouse.position, steps);
    const bool turning_camera =
        has_camera(viewer) && (input->middle || (mouse.right && input->right_dragged));
    mouse.placed &=
        on_screen && !turning_camera && !scene->tool_state.down && !input_is_over_panel(viewer);
    mouse.paused = viewer->paused;
    mouse.steps = steps;
    mouse.scripted = timeline_next_step(&session->timeline, &session->playhead) != UINT64_MAX;
    struct command_lines lines = {0};
    scene->type->follow_mouse(scene, &viewer->frame, mouse, &lines);
    input->last_sent_position = mouse.position;
    input->mouse.was_hovering = mouse.placed;
    input->mouse.was_left = mouse.left;
    input->mouse.was_right = mouse.right;
    input->mouse.was_stick = mouse.stick;
    viewer_run(viewer, &lines);
}

/* From one place in the window to another, in window heights. */
static vec2s window_delta(const struct viewer *viewer, vec2s from, vec2s to)
{
    const float aspect = (float)viewer->size.width / (float)viewer->size.height;
    return (vec2s){{(to.x - from.x) * aspect, to.y - from.y}};
}

static void handle_move(struct viewer *viewer, vec2s position)
{
    struct input *input = &viewer->input;
    vec2s moved = window_delta(viewer, input->mouse.position, position);
    const vec2s since_press = window_delta(viewer, input->right_start, position);
    if (input->mouse.right && !input->right_dragged &&
        glms_vec2_norm(since_press) > fmaxf(drag_threshold, 4 / (float)viewer->size.height)) {
        input->right_dragged = true;
        moved = since_press;
    }
    if (input->middle || (input->mouse.right && input->right_dragged)) {
        input->turn.x -= moved.x * degrees_per_window;
        input->turn.y += moved.y * degrees_per_window;
    }
    input->mouse.placed = true;
    input->mouse.position = position;
}

/* Returns whether the panel, the probe or a tool consumed the press, so that the scene must not get
 * it. */
static bool intercept_press(struct viewer *viewer, struct event press)
{
    struct input *input = &viewer->input;
    const struct scene *scene = viewer->session->scene;
    vec2s cell;
    if (input_is_over_panel(viewer) || (scene->tool_state.down && press.button != MOUSE_MIDDLE))
        return true;
    if (input->mouse.left || input->mouse.right || press.button == MOUSE_MIDDLE)
        return false;
    if (press.control && viewer->panel && press.button == MOUSE_LEFT) {
        if (viewer->frame_scene == scene->type &&
            frame_pick(&viewer->frame, input_position_in_frame(viewer), &cell))
            probe_move(&viewer->probe, scene, cell);
        return true;
    }
    return tools_press(viewer, press.shift, press.button == MOUSE_RIGHT);
}

static void handle_button(struct viewer *viewer, struct event event)
{
    struct input *input = &viewer->input;
    const struct tool_state *state = &viewer->session->scene->tool_state;
    if (event.down)
        viewer_end_setup(viewer);
    if (!event.down && state->down &&
        event.button == (state->is_secondary ? MOUSE_RIGHT : MOUSE_LEFT)) {
        tools_follow_mouse(viewer, POINTER_DRAG);
        tools_follow_mouse(viewer, POINTER_UP);
    }
    if (event.down && intercept_press(viewer, event))
        return;
    struct command_lines lines = {0};
    switch (event.button) {
    case MOUSE_LEFT: input->mouse.left = event.down; break;
    case MOUSE_MIDDLE: input->middle = event.down; break;
    case MOUSE_RIGHT:
        if (!event.down && input->mouse.right && !input->right_dragged)
            binding_press(viewer->session->scene, "right-click", false, &lines);
        input->mouse.right = event.down;
        input->right_start = input->mouse.position;
        input->right_dragged = false;
    }
    viewer_run(viewer, &lines);
    input_follow_mouse(viewer, 1, 0);
}

static void handle_wheel(struct viewer *viewer, float notches)
{
    struct command_lines lines = {0};
    if (has_camera(viewer) && notches != 0 && !input_is_over_panel(viewer))
        command_lines_add(&lines, "zoom %.4f", pow(zoom_per_notch, glm_clamp(notches, -20, 20)));
    viewer_run(viewer, &lines);
}

void viewer_event(struct viewer *viewer, struct event event)
{
    assert(viewer->session);
    struct mouse *mouse = &viewer->input.mouse;
    struct failure failure;
    viewer->dirty |= event.kind != EVENT_GAMEPAD; /* gamepad events arrive every frame */
    switch (event.kind) {
    case EVENT_EXPOSE: break;
    case EVENT_MOVE: handle_move(viewer, event.position); break;
    case EVENT_LEAVE:
        mouse->placed &= mouse->left || mouse->right || viewer->session->scene->tool_state.down;
        break;
    case EVENT_BUTTON: handle_button(viewer, event); break;
    case EVENT_WHEEL: handle_wheel(viewer, event.notches); break;
    case EVENT_KEY: keyboard_handle_key(viewer, event); break;
    case EVENT_GAMEPAD: keyboard_handle_gamepad(viewer, event.gamepad); break;
    case EVENT_FILE:
        if (!session_open_file(viewer->session, event.path, &failure))
            viewer_show_failure(viewer, &failure);
    }
}

bool input_update(struct viewer *viewer, double seconds)
{
    struct input *input = &viewer->input;
    const float degrees = arrow_degrees_per_second * glm_clamp((float)seconds, 0.002f, 0.25f);
    const vec2s turn = glms_vec2_muladds(keyboard_arrows(viewer), degrees, input->turn);
    input->turn = glms_vec2_zero();
    input->mouse.stick = keyboard_stick(viewer);

    struct command_lines lines = {0};
    const bool turning = has_camera(viewer) && (turn.x != 0 || turn.y != 0);
    if (turning)
        command_lines_add(&lines, "orbit %.2f %.2f", remainderf(turn.x, 360),
                          glm_clamp(turn.y, -180, 180));
    viewer_run(viewer, &lines);
    return turning;
}
