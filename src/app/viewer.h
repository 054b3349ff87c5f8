/* The state that the window's loop and its input share. */
#ifndef TARN_APP_VIEWER_H
#define TARN_APP_VIEWER_H

#include "app/display.h"
#include "app/overlay.h"
#include "app/pace.h"
#include "scenes/session.h"

struct input {
    struct mouse mouse;
    vec2s cursor;      /* in the window's own units */
    vec2s right_start; /* where the right button went down */
    bool right_dragged;
    bool middle;
    bool pad_buttons[4];
    vec2s turn;    /* degrees of orbit that are not yet a command */
    vec2s arrowed; /* arrow keys pressed since the last frame, however briefly */
};

struct viewer {
    struct session *session;
    struct display display;
    struct overlay *overlay;
    struct pace pace;
    struct input input;
    struct frame
        frame; /* the one on screen; only its own fields are still good, not its pointers */
    const struct scene_type *frame_scene;

    bool paused;
    bool help;
    bool knows_help;
    bool wants_screenshot;
    int single_steps;
    bool dirty; /* something happened that a paused window should show */

    char notice[512];
    double notice_until;
};

/* Shows a message for a few seconds. */
void viewer_notify(struct viewer *viewer, const char *format, ...) PRINTF_LIKE(2);

/* The same for a failure that the window survives, and on standard error too. */
void viewer_complain(struct viewer *viewer, const struct failure *failure);

/* input.c: turns GLFW's events into commands. */
void input_attach(struct viewer *viewer);

/* Acts on what is held down, once a frame. Returns whether a key is keeping things moving. */
bool input_update(struct viewer *viewer, double seconds);

/* status.c: draws the status, the help and any notice over the frame. */
void status_draw(struct viewer *viewer);

#endif
