/* A GLFW window with a renderer in it. */
#ifndef TARN_APP_DISPLAY_H
#define TARN_APP_DISPLAY_H

#include "io/failure.h"
#include "render/renderer.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

struct display {
    GLFWwindow *window;
    struct renderer *renderer;
    bool quad_buffer;
    /* Where the window was before it went full screen. */
    int x, y;
    struct extent size;
};

/* The window starts hidden. A quad buffer is only asked for: see whether there is one. Call
 * display_close afterwards either way. */
bool display_open(struct display *display, struct extent size, bool quad_buffer,
                  struct failure *failure);
void display_close(struct display *display);

void display_toggle_full_screen(struct display *display);

/* In pixels, which on a high-DPI display are not the mouse's units. Zero while minimised. */
struct extent display_pixels(const struct display *display);

double display_refresh_rate(const struct display *display);

#endif
