/* Keys and the mouse become commands here. Only what concerns the window itself stays behind. */
#include "app/viewer.h"

#include <string.h>

static const float click_slack = 4;          /* how far a click may wander */
static const float degrees_per_window = 180; /* dragging across the window's height */
static const float arrow_degrees_per_second = 70;
static const double zoom_per_notch = 0.9;

static struct viewer *viewer_of(GLFWwindow *window)
{
    struct viewer *viewer = glfwGetWindowUserPointer(window);
    viewer->dirty = true;
    return viewer;
}

static void run_lines(struct viewer *viewer, const struct command_lines *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        struct failure failure;
        if (!session_run_line(viewer->session, lines->line[i], &failure))
            viewer_complain(viewer, &failure);
        viewer->dirty = true;
    }
}

static bool has_camera(const struct viewer *viewer)
{
    return viewer->session->scene->type->has_camera;
}

static void follow_mouse(struct viewer *viewer)
{
    const struct scene *scene = viewer->session->scene;
    struct input *input = &viewer->input;
    if (viewer->frame_scene != scene->type)
        return;
    struct mouse mouse = input->mouse;
    if (has_camera(viewer) && (input->middle || (mouse.right && input->right_dragged)))
        mouse.placed = false; /* it is busy turning the camera */
    struct command_lines lines = {0};
    scene->type->follow_mouse(scene, &viewer->frame, mouse, &lines);
    input->mouse.was_left = mouse.left;
    input->mouse.was_right = mouse.right;
    input->mouse.was_stick = mouse.stick;
    run_lines(viewer, &lines);
}

/* A key's name in the bindings. Letters follow the keyboard's layout, if it is a Latin one. */
static void name_key(int key, int modifiers, char name[16])
{
    const char *printed = glfwGetKeyName(key, 0);
    name[0] = name[1] = '\0';
    if (key == GLFW_KEY_SPACE)
        text_append(name, 16, "space");
    else if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25)
        text_append(name, 16, "F%d", key - GLFW_KEY_F1 + 1);
    else if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9)
        name[0] = (char)key;
    else if (printed && strlen(printed) == 1)
        name[0] = printed[0];
    else if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        name[0] = (char)(key - GLFW_KEY_A + 'a');
    if ((modifiers & GLFW_MOD_SHIFT) && !name[1] && name[0] >= 'a' && name[0] <= 'z')
        name[0] = (char)(name[0] - 'a' + 'A');
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    struct viewer *viewer = viewer_of(window);
    if (action == GLFW_RELEASE || key == GLFW_KEY_UNKNOWN ||
        (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)))
        return;
    char name[16];
    name_key(key, modifiers, name);
    if (text_is(name, ".") ||
        (key == GLFW_KEY_PERIOD && !strchr("abcdefghijklmnopqrstuvwxyz", name[0] | ' '))) {
        viewer->paused = true;
        viewer->single_steps++;
        return;
    }

    struct command_lines lines = {0};
    const struct scene *scene = viewer->session->scene;
    if (action == GLFW_REPEAT) {
        binding_press(scene, name, true, &lines);
        run_lines(viewer, &lines);
        return;
    }
    const size_t onward = modifiers & GLFW_MOD_SHIFT ? SCENE_COUNT - 1 : 1;
    switch (key) {
    case GLFW_KEY_TAB:
        command_lines_add(&lines, "scene %s",
                          scene_types[(scene_index(scene->type) + onward) % SCENE_COUNT]->name);
        break;
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    case GLFW_KEY_BACKSPACE: command_lines_add(&lines, "reset"); break;
    case GLFW_KEY_F1:
        viewer->help = !viewer->help;
        viewer->knows_help = true;
        break;
    case GLFW_KEY_F11: display_toggle_full_screen(&viewer->display); break;
    case GLFW_KEY_F12: viewer->wants_screenshot = true; break;
    case GLFW_KEY_LEFT: viewer->input.arrowed.x = -1; break;
    case GLFW_KEY_RIGHT: viewer->input.arrowed.x = 1; break;
    case GLFW_KEY_DOWN: viewer->input.arrowed.y = -1; break;
    case GLFW_KEY_UP: viewer->input.arrowed.y = 1; break;
    default:
        if (text_is(name, "p"))
            viewer->paused = !viewer->paused;
        else
            binding_press(scene, name, false, &lines);
    }
    run_lines(viewer, &lines);
}

/* The cursor is in the window's units, not the framebuffer's pixels: on a high-DPI display they
 * differ. Scenes get a share of the window, which is the same in both. */
static void on_cursor(GLFWwindow *window, double x, double y)
{
    struct viewer *viewer = viewer_of(window);
    struct input *input = &viewer->input;
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    if (width <= 0 || height <= 0)
        return;
    const vec2s cursor = {{(float)x, (float)y}};
    vec2s moved = glms_vec2_sub(cursor, input->cursor);
    if (input->mouse.right && !input->right_dragged &&
        glms_vec2_distance(cursor, input->right_start) > click_slack) {
        input->right_dragged = true;
        moved = glms_vec2_sub(cursor, input->right_start);
    }
    if (input->middle || (input->mouse.right && input->right_dragged)) {
        input->turn.x -= moved.x * degrees_per_window / (float)height;
        input->turn.y += moved.y * degrees_per_window / (float)height;
    }
    input->cursor = cursor;
    input->mouse.placed = true;
    input->mouse.place =
        (vec2s){{(cursor.x + 0.5f) / (float)width, (cursor.y + 0.5f) / (float)height}};
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    struct viewer *viewer = viewer_of(window);
    struct input *input = &viewer->input;
    const bool down = action == GLFW_PRESS;
    if (down && !input->mouse.placed) {
        double x, y;
        glfwGetCursorPos(window, &x, &y);
        on_cursor(window, x, y);
    }
    struct command_lines lines = {0};
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        input->mouse.left = down;
    } else if (button == GLFW_MOUSE_BUTTON_MIDDLE) {
        input->middle = down;
    } else if (button == GLFW_MOUSE_BUTTON_RIGHT) {
        if (!down && input->mouse.right && !input->right_dragged)
            binding_press(viewer->session->scene, "right-click", false, &lines);
        input->mouse.right = down;
        input->right_start = input->cursor;
        input->right_dragged = false;
    }
    run_lines(viewer, &lines);
    follow_mouse(viewer);
}

static void on_enter(GLFWwindow *window, int entered)
{
    struct input *input = &viewer_of(window)->input;
    if (!entered && !input->mouse.left && !input->mouse.right)
        input->mouse.placed = false;
}

static void on_scroll(GLFWwindow *window, double across, double along)
{
    (void)across;
    struct viewer *viewer = viewer_of(window);
    struct command_lines lines = {0};
    if (has_camera(viewer) && along != 0)
        command_lines_add(&lines, "zoom %.4f", pow(zoom_per_notch, fmin(fmax(along, -20), 20)));
    run_lines(viewer, &lines);
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    struct viewer *viewer = viewer_of(window);
    for (int i = 0; i < count; i++) {
        struct failure failure;
        if (!session_open_file(viewer->session, paths[i], &failure))
            viewer_complain(viewer, &failure);
    }
}

static void on_refresh(GLFWwindow *window)
{
    viewer_of(window);
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width;
    (void)height;
    viewer_of(window);
}

void input_attach(struct viewer *viewer)
{
    GLFWwindow *window = viewer->display.window;
    glfwSetWindowUserPointer(window, viewer);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetDropCallback(window, on_drop);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
}

static float held_axis(GLFWwindow *window, int less, int more, float tapped)
{
    const int held =
        (glfwGetKey(window, more) == GLFW_PRESS) - (glfwGetKey(window, less) == GLFW_PRESS);
    return held ? (float)held : tapped;
}

/* In steps of a tenth, so that a resting thumb doesn't fill the recording. */
static float coarse(float axis)
{
    return fabsf(axis) < 0.15f ? 0 : roundf(axis * 10) / 10;
}

/* The first gamepad's buttons stand for keys. Returns its stick and triggers. */
static vec3s read_gamepad(struct viewer *viewer, struct command_lines *lines)
{
    static const char *const keys[] = {[GLFW_GAMEPAD_BUTTON_A] = "space",
                                       [GLFW_GAMEPAD_BUTTON_B] = "h",
                                       [GLFW_GAMEPAD_BUTTON_X] = "c",
                                       [GLFW_GAMEPAD_BUTTON_Y] = "v"};
    GLFWgamepadstate pad;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
        if (!glfwGetGamepadState(joystick, &pad))
            continue;
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            if (pad.buttons[i] && !viewer->input.pad_buttons[i])
                binding_press(viewer->session->scene, keys[i], false, lines);
            viewer->input.pad_buttons[i] = pad.buttons[i];
        }
        return (vec3s){{coarse(pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X]),
                        coarse(-pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]),
                        coarse((pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] -
                                pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]) /
                               2)}};
    }
    return GLMS_VEC3_ZERO;
}

bool input_update(struct viewer *viewer, double seconds)
{
    struct input *input = &viewer->input;
    GLFWwindow *window = viewer->display.window;
    const vec2s arrows = {{held_axis(window, GLFW_KEY_LEFT, GLFW_KEY_RIGHT, input->arrowed.x),
                           held_axis(window, GLFW_KEY_DOWN, GLFW_KEY_UP, input->arrowed.y)}};
    const float degrees = arrow_degrees_per_second * glm_clamp((float)seconds, 0.002f, 0.25f);
    const vec2s turn = glms_vec2_muladds(arrows, degrees, input->turn);
    input->turn = input->arrowed = glms_vec2_zero();

    struct command_lines lines = {0};
    const vec3s pad = read_gamepad(viewer, &lines);
    const bool turning = has_camera(viewer) && (turn.x != 0 || turn.y != 0);
    if (turning)
        command_lines_add(&lines, "orbit %.2f %.2f", remainderf(turn.x, 360),
                          glm_clamp(turn.y, -180, 180));
    run_lines(viewer, &lines);
    input->mouse.stick = (vec3s){{held_axis(window, GLFW_KEY_A, GLFW_KEY_D, pad.x),
                                  held_axis(window, GLFW_KEY_S, GLFW_KEY_W, pad.y),
                                  held_axis(window, GLFW_KEY_F, GLFW_KEY_R, pad.z)}};
    follow_mouse(viewer);
    return turning;
}
