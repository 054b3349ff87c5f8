/* The viewer in a GLFW window, with its overlay. */
#ifndef TARN_APP_DESKTOP_DESKTOP_H
#define TARN_APP_DESKTOP_DESKTOP_H

#include "app/desktop/display.h"
#include "app/desktop/overlay.h"
#include "viewer/viewer.h"

struct desktop {
    struct viewer viewer;
    struct display display;
    struct overlay *overlay;
    struct extent grabbed_size; /* the grid's size when its slider was grabbed */
    double seconds_per_frame;   /* a moving average of the drawing time */
};

/* events.c: passes GLFW's events to the panel or the viewer. */
void events_attach(struct desktop *desktop);
void events_poll_gamepad(struct desktop *desktop);

/* Lays the overlay out. An open panel acts as it is laid out, so this may run commands. */
void events_update_overlay(struct desktop *desktop);

/* Whether the overlay has a panel or a toolbar, and so takes input. */
bool events_overlay_is_live(const struct desktop *desktop);

/* save_files.c: each writes a timestamped file in the working folder, and tells the user. */
void save_screenshot(struct viewer *viewer);
void save_settings(struct viewer *viewer);
void save_layer(struct viewer *viewer, const char *name);
void toggle_recording(struct viewer *viewer); /* starts or stops */

/* panel_params.c: rows for the scene's featured parameters, and sections for the rest. */
void panel_featured_params(struct desktop *desktop);
void panel_other_params(struct desktop *desktop);

#endif
