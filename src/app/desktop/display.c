#include "app/desktop/display.h"

#include <glad/gl.h>
#include <stdlib.h>
#include <string.h>

/* No error callback is set: GLFW also reports things that do no harm, such as a feature that
 * Wayland lacks. Only a call that fails counts, and then its error is asked for. */
static bool fail_with_cause(const char *what, struct failure *failure)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    return fail(failure, "%s (%s)", what, cause ? cause : "no reason given");
}

static bool is_wayland(void)
{
#ifdef GLFW_PLATFORM_WAYLAND
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    /* Built with 3.3, but perhaps running with 3.4, which has both and prefers Wayland. */
    const char *version = glfwGetVersionString();
    return strstr(version, "Wayland") && (!strstr(version, "X11") || getenv("WAYLAND_DISPLAY"));
#endif
}

/* Shrinks a size, if need be, to fit the main monitor along with a title bar and borders. */
static struct extent fit_to_monitor(struct extent size)
{
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    struct extent work_area = {0, 0};
    float scale = 1; /* on Wayland, a monitor is measured in pixels and a window is not */
    if (monitor)
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &work_area.width, &work_area.height);
    if (monitor && is_wayland())
        glfwGetMonitorContentScale(monitor, &scale, NULL);
    double fraction =
        0.9 * fmin((double)work_area.width / size.width, (double)work_area.height / size.height) /
        scale;
    fraction = fraction > 0 ? fmin(fraction, 1) : 1;
    return (struct extent){(int)ceil(fraction * size.width), (int)ceil(fraction * size.height)};
}

/* On Wayland, Mesa's first buffer and GLFW's borders are sized before the compositor configures the
 * window, and a kiosk compositor disconnects a window that is larger than its screen. So start at a
 * size that fits, with sides divisible by every buffer scale. */
static struct extent initial_size(struct extent size)
{
    enum { UNIT = 12 };
    if (!is_wayland())
        return size;
    size = fit_to_monitor(size);
    return (struct extent){(size.width + UNIT - 1) / UNIT * UNIT,
                           (size.height + UNIT - 1) / UNIT * UNIT};
}

static void select_eye(enum eye eye)
{
    glDrawBuffer(eye == EYE_BOTH ? GL_BACK : eye == EYE_LEFT ? GL_BACK_LEFT : GL_BACK_RIGHT);
}

static void set_context_hints(void)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    if (renderer_wants_es()) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
        return;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

bool display_open(struct display *display, struct extent size, bool quad_buffer,
                  struct failure *failure)
{
    *display = (struct display){0};
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE); /* paths start where the user is */
    if (!glfwInit())
        return fail_with_cause("cannot reach a display", failure);
    set_context_hints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Tarn");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "tarn");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "tarn"); /* which finds the desktop entry */
#endif
    const struct extent first = initial_size(size);
    for (int stereo = quad_buffer; stereo >= 0 && !display->window; stereo--) {
        glfwWindowHint(GLFW_STEREO, stereo);
        display->window = glfwCreateWindow(first.width, first.height, "Tarn", NULL, NULL);
        quad_buffer = stereo;
    }
    if (!display->window)
        return fail_with_cause(
            "cannot open a window with OpenGL 3.3; the graphics driver may be too old", failure);
    glfwMakeContextCurrent(display->window);
    display->size = size;
    /* On Wayland, vsync waits for a frame callback, which a hidden window never gets. */
    display->vsync = !is_wayland();
    glfwSwapInterval(display->vsync);

    struct render_error error;
    display->renderer = renderer_create(glfwGetProcAddress, &error);
    if (display->renderer && quad_buffer)
        renderer_set_quad_buffer(display->renderer, select_eye);
    return display->renderer || fail(failure, "%s", error.message);
}

/* GLFW reports a broken connection as a request to close, which it repeats at every poll. */
bool display_is_lost(struct display *display)
{
    if (!glfwWindowShouldClose(display->window))
        return false;
    glfwSetWindowShouldClose(display->window, GLFW_FALSE);
    glfwPollEvents();
    return glfwWindowShouldClose(display->window);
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

void display_show(struct display *display, bool fit_monitor)
{
    GLFWwindow *window = display->window;
    if (is_wayland())
        glfwShowWindow(window);
    struct extent now;
    glfwGetWindowSize(window, &now.width, &now.height);
    const bool compositor_chose = is_wayland() && !extent_equal(now, initial_size(display->size));
    struct extent size = is_wayland() ? display->size : now;
    if (fit_monitor)
        size = fit_to_monitor(size);
    if (!compositor_chose && !extent_equal(size, now))
        glfwSetWindowSize(window, size.width, size.height);
    if (is_wayland())
        glfwSwapBuffers(window); /* discards the initially sized buffer */
    else
        glfwShowWindow(window);
}

double display_frame_interval(const struct display *display)
{
    GLFWmonitor *monitor = find_monitor(display);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    const double period = 1.0 / (mode && mode->refreshRate > 0 ? mode->refreshRate : 60);
    return display->vsync ? 0.8 * period : period;
}
