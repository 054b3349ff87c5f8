#include "app/desktop/desktop.h"

void events_update_overlay(struct desktop *desktop)
{
    struct viewer *viewer = &desktop->viewer;
    struct hud hud;
    viewer_hud(viewer, &hud);
    overlay_update(desktop->overlay,
                   &(struct overlay_content){hud.status, hud.keys, hud.message,
                                             viewer->panel ? desktop : NULL,
                                             toolbox_of(viewer->session->scene) ? desktop : NULL});
    viewer->over_panel = overlay_wants_mouse(desktop->overlay);
    viewer->panel_width = overlay_panel_width(desktop->overlay);
    viewer->dirty |= viewer->bar_height != overlay_bar_height(desktop->overlay);
    viewer->bar_height = overlay_bar_height(desktop->overlay);
    viewer->point = overlay_density(desktop->overlay);
}

bool events_overlay_is_live(const struct desktop *desktop)
{
    return desktop->viewer.panel || toolbox_of(desktop->viewer.session->scene);
}

static void send_to_overlay(struct desktop *desktop, struct overlay_event event)
{
    overlay_handle_event(desktop->overlay, event);
    desktop->viewer.dirty = true;
    if (events_overlay_is_live(desktop) && event.kind != OVERLAY_CURSOR)
        events_update_overlay(desktop);
}

static void send_to_viewer(GLFWwindow *window, struct event event)
{
    viewer_event(&((struct desktop *)glfwGetWindowUserPointer(window))->viewer, event);
}

/* The cursor is in window units, which differ from framebuffer pixels on a high-DPI display.
 * Normalised coordinates are the same in both. */
static void on_cursor(GLFWwindow *window, double x, double y)
{
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    if (width <= 0 || height <= 0)
        return;
    const vec2s position = {{(float)((x + 0.5) / width), (float)((y + 0.5) / height)}};
    send_to_overlay(glfwGetWindowUserPointer(window),
                    (struct overlay_event){OVERLAY_CURSOR, position.x, position.y});
    send_to_viewer(window, (struct event){EVENT_MOVE, position});
}

static struct event with_modifiers(struct event event, int modifiers)
{
    event.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
    event.control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0;
    return event;
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    static const enum mouse_button buttons[] = {[GLFW_MOUSE_BUTTON_LEFT] = MOUSE_LEFT,
                                                [GLFW_MOUSE_BUTTON_RIGHT] = MOUSE_RIGHT,
                                                [GLFW_MOUSE_BUTTON_MIDDLE] = MOUSE_MIDDLE};
    struct desktop *desktop = glfwGetWindowUserPointer(window);
    const bool down = action == GLFW_PRESS;
    if (down && !desktop->viewer.input.mouse.placed) {
        double x, y;
        glfwGetCursorPos(window, &x, &y);
        on_cursor(window, x, y);
    }
    send_to_overlay(desktop, (struct overlay_event){OVERLAY_BUTTON, .code = button, .down = down});
    if (button < (int)COUNT_OF(buttons))
        send_to_viewer(
            window,
            with_modifiers((struct event){EVENT_BUTTON, .button = buttons[button], .down = down},
                           modifiers));
}

static void on_enter(GLFWwindow *window, int entered)
{
    send_to_viewer(window, (struct event){entered ? EVENT_EXPOSE : EVENT_LEAVE});
}

static void on_scroll(GLFWwindow *window, double x_offset, double y_offset)
{
    (void)x_offset;
    send_to_overlay(glfwGetWindowUserPointer(window),
                    (struct overlay_event){OVERLAY_WHEEL, .y = (float)y_offset});
    send_to_viewer(window, (struct event){EVENT_WHEEL, .notches = (float)y_offset});
}

static bool is_typing(const struct desktop *desktop)
{
    return events_overlay_is_live(desktop) && overlay_wants_keys(desktop->overlay);
}

/* Returns whether the key went to one of the panel's fields or lists. */
static bool offer_to_panel(struct desktop *desktop, int key, int action)
{
    const bool typed = is_typing(desktop) && !(key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25);
    const bool modifier = key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER;
    if (action == GLFW_REPEAT && typed)
        send_to_overlay(desktop, (struct overlay_event){OVERLAY_KEY, .code = key, .down = false});
    if (typed || modifier || action == GLFW_RELEASE)
        send_to_overlay(desktop, (struct overlay_event){OVERLAY_KEY, .code = key,
                                                        .down = action != GLFW_RELEASE});
    return typed;
}

/* Returns 0 for a key that the viewer doesn't use. For printable keys, GLFW's codes are already the
 * viewer's: physical positions, named as on a US keyboard. */
static int translate_key(int key)
{
    switch (key) {
    case GLFW_KEY_ESCAPE: return KEY_ESCAPE;
    case GLFW_KEY_TAB: return KEY_TAB;
    case GLFW_KEY_BACKSPACE: return KEY_BACKSPACE;
    case GLFW_KEY_DELETE: return KEY_DELETE;
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return KEY_SHIFT;
    case GLFW_KEY_LEFT: return KEY_LEFT;
    case GLFW_KEY_RIGHT: return KEY_RIGHT;
    case GLFW_KEY_UP: return KEY_UP;
    case GLFW_KEY_DOWN: return KEY_DOWN;
    default: break;
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
        return KEY_F1 + key - GLFW_KEY_F1;
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return '0' + key - GLFW_KEY_KP_0;
    return key > 0 && key < KEYMAP_PHYSICAL_KEYS ? key : 0;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    const bool typed = offer_to_panel(glfwGetWindowUserPointer(window), key, action);
    const struct event event = {EVENT_KEY, .key = translate_key(key),
                                .down = action != GLFW_RELEASE, .repeated = action == GLFW_REPEAT};
    if (event.key && !(typed && event.down))
        send_to_viewer(window, with_modifiers(event, modifiers));
}

static void on_character(GLFWwindow *window, unsigned character)
{
    struct desktop *desktop = glfwGetWindowUserPointer(window);
    if (is_typing(desktop))
        send_to_overlay(desktop, (struct overlay_event){OVERLAY_CHARACTER, .code = (int)character});
}

static void on_drop(GLFWwindow *window, int count, const char **paths)
{
    for (int i = 0; i < count; i++)
        send_to_viewer(window, (struct event){EVENT_FILE, .path = paths[i]});
}

static void on_refresh(GLFWwindow *window)
{
    send_to_viewer(window, (struct event){EVENT_EXPOSE});
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)width;
    (void)height;
    on_refresh(window);
}

void events_attach(struct desktop *desktop)
{
    GLFWwindow *window = desktop->display.window;
    glfwSetWindowUserPointer(window, desktop);
    glfwSetKeyCallback(window, on_key);
    glfwSetCharCallback(window, on_character);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetCursorEnterCallback(window, on_enter);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetDropCallback(window, on_drop);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetFramebufferSizeCallback(window, on_resize);
}

/* Polls the first connected gamepad. */
void events_poll_gamepad(struct desktop *desktop)
{
    struct event event = {EVENT_GAMEPAD};
    GLFWgamepadstate pad;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
        if (!glfwGetGamepadState(joystick, &pad))
            continue;
        const float *axes = pad.axes;
        event.gamepad.stick = (vec3s){
            {axes[GLFW_GAMEPAD_AXIS_LEFT_X], -axes[GLFW_GAMEPAD_AXIS_LEFT_Y],
             (axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] - axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]) / 2}};
        for (int i = 0; i < GAMEPAD_BUTTONS; i++)
            event.gamepad.buttons[i] = pad.buttons[GLFW_GAMEPAD_BUTTON_A + i];
        break;
    }
    viewer_event(&desktop->viewer, event);
}
