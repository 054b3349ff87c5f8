/* A GLFW window with a renderer in it. */
#ifndef TARN_APP_DESKTOP_DISPLAY_H
#define TARN_APP_DESKTOP_DISPLAY_H

#include "io/failure.h"
#include "render/renderer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct display {
    GLFWwindow *window;
    struct renderer *renderer;
    bool vsync;
    /* The requested window geometry; later, the geometry to restore after full screen. */
    int x, y;
    struct extent size;
};

/* The window starts hidden, and its size is multiplied by the monitor's scale. `quad_buffer` is
 * only a request, which the driver may not grant. Call display_close afterwards either way. */
bool display_open(struct display *display, struct extent size, bool quad_buffer,
                  struct failure *failure);
void display_show(struct display *display, bool fit_monitor);
void display_close(struct display *display);

/* Whether the window closed because the display connection was lost, not at the user's request. */
bool display_is_lost(struct display *display);

void display_toggle_full_screen(struct display *display);

/* In pixels, which on a high-DPI display are not the mouse's units. Zero while minimised. */
struct extent display_pixels(const struct display *display);

/* The minimum frame interval, in seconds: the refresh period, or a little less with vsync. */
double display_frame_interval(const struct display *display);

#endif
