#include "app/display.h"

#include <stdlib.h>

/* No error callback is set: GLFW also reports things that do no harm, such as a feature that
 * Wayland lacks. Only a call that fails counts, and then its error is asked for. */
static bool fail_with_cause(const char *what, struct failure *failure)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return fail(failure, "%s (%s)", what, cause ? cause : "no reason given");
}

bool display_open(struct display *display, struct extent size, bool quad_buffer,
                  struct failure *failure)
{
    *display = (struct display){0};
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE); /* paths start where the user is */
    if (!glfwInit())
        return fail_with_cause("cannot reach a display", failure);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Tarn");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "tarn");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "tarn"); /* which finds the desktop entry */
#endif
    for (int stereo = quad_buffer; stereo >= 0 && !display->window; stereo--) {
        glfwWindowHint(GLFW_STEREO, stereo);
        display->window = glfwCreateWindow(size.width, size.height, "Tarn", NULL, NULL);
        display->quad_buffer = stereo;
    }
    if (!display->window)
        return fail_with_cause(
            "cannot open a window with OpenGL 3.3; the graphics driver may be too old", failure);
    glfwMakeContextCurrent(display->window);
    glfwSwapInterval(1);

    struct render_error error;
    display->renderer = renderer_create(glfwGetProcAddress, &error);
    return display->renderer || fail(failure, "%s", error.message);
}

void display_close(struct display *display)
{
    renderer_destroy(display->renderer);
    glfwTerminate();
    *display = (struct display){0};
}

/* The monitor under the window's middle. */
static GLFWmonitor *find_monitor(const struct display *display)
{
    int x = 0, y = 0, width, height, count = 0;
    glfwGetWindowPos(display->window, &x, &y);
    glfwGetWindowSize(display->window, &width, &height);
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        const int across = x + width / 2 - left, down = y + height / 2 - top;
        if (mode && across >= 0 && across < mode->width && down >= 0 && down < mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void display_toggle_full_screen(struct display *display)
{
    if (glfwGetWindowMonitor(display->window)) {
        glfwSetWindowMonitor(display->window, NULL, display->x, display->y, display->size.width,
                             display->size.height, GLFW_DONT_CARE);
        return;
    }
    GLFWmonitor *monitor = find_monitor(display);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode)
        return;
    glfwGetWindowPos(display->window, &display->x, &display->y);
    glfwGetWindowSize(display->window, &display->size.width, &display->size.height);
    glfwSetWindowMonitor(display->window, monitor, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
}

struct extent display_pixels(const struct display *display)
{
    struct extent size = {0, 0};
    if (!glfwGetWindowAttrib(display->window, GLFW_ICONIFIED))
        glfwGetFramebufferSize(display->window, &size.width, &size.height);
    return size.width > 0 && size.height > 0 ? size : (struct extent){0, 0};
}

double display_refresh_rate(const struct display *display)
{
    GLFWmonitor *monitor = find_monitor(display);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    return mode && mode->refreshRate > 0 ? mode->refreshRate : 60;
}
