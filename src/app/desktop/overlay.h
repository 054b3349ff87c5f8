/* Text and the panel, over the picture. overlay_imgui.cpp draws them; without ImGui,
 * overlay_title.c stands in. */
#ifndef TARN_APP_DESKTOP_OVERLAY_H
#define TARN_APP_DESKTOP_OVERLAY_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct GLFWwindow;
struct overlay;
struct desktop;

/* Each text may be empty. The first two are lines of the form "label\tvalue\n". */
struct overlay_content {
    const char *status;
    const char *keys;
    const char *message;
    struct desktop *panel; /* whose panel to show, or null */
    struct desktop *bar;   /* likewise, its tools */
};

/* Returns null on failure. */
struct overlay *overlay_create(struct GLFWwindow *window);
void overlay_destroy(struct overlay *overlay);
bool overlay_has_panel(void);

/* The width in pixels that an open panel takes at the right: at most a third of the window. */
int overlay_panel_width(const struct overlay *overlay);

/* The toolbar's height in pixels at the last layout; and pixels per point. */
int overlay_bar_height(const struct overlay *overlay);
float overlay_density(const struct overlay *overlay);

/* Lays it all out, and lets the panel act on the input so far. */
void overlay_update(struct overlay *overlay, const struct overlay_content *content);
void overlay_draw(struct overlay *overlay);

/* Input, in GLFW's codes. Update after each button and key, or a quick press would be missed. The
 * cursor's position is a fraction of the window's size. */
enum overlay_event_kind {
    OVERLAY_CURSOR,
    OVERLAY_BUTTON,
    OVERLAY_WHEEL,
    OVERLAY_KEY,
    OVERLAY_CHARACTER
};

struct overlay_event {
    enum overlay_event_kind kind;
    float x, y;
    int code;
    bool down;
};

void overlay_handle_event(struct overlay *overlay, struct overlay_event event);

/* As of the last update. */
bool overlay_wants_mouse(const struct overlay *overlay);
bool overlay_wants_keys(const struct overlay *overlay);

#ifdef __cplusplus
}
#endif

#endif
