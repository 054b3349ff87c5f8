/* A session that someone is watching: their input becomes commands, and time becomes steps.
 *
 * The viewer knows no window system, and never waits. Its host opens it, passes on events, asks for
 * a frame whenever it can show one, and closes it:
 *
 *     viewer_open(&viewer, &def);
 *     ... viewer_event(&viewer, event);
 *     ... viewer_frame(&viewer, now, size, &outcome, &failure);
 *     viewer_close(&viewer, &failure);
 */
#ifndef TARN_VIEWER_VIEWER_H
#define TARN_VIEWER_VIEWER_H

#include "render/renderer.h"
#include "session/session.h"
#include "viewer/event.h"
#include "viewer/headroom.h"
#include "viewer/keymap.h"
#include "viewer/pace.h"
#include "viewer/probe.h"

struct viewer_def {
    struct session *session; /* begun, and at step 0 */
    struct renderer *renderer;
    keyboard_layout *layout; /* null for a US one */
    uint64_t last_step;      /* or NO_END */
    bool has_panel;
    bool paused;    /* start paused, at step 0 */
    bool by_shader; /* as in struct view */
};

/* What the user has asked for that only the host can do. The host clears each as it acts. */
struct viewer_requests {
    bool quit;
    bool full_screen;
    bool screenshot;
    bool recording;
};

struct input {
    struct mouse mouse;       /* its place is in fractions of the window */
    vec2s last_sent_position; /* in the frame, as last passed to the scene */
    vec2s right_start;        /* where the right button went down */
    bool right_dragged;
    bool middle;
    bool held[KEY_COUNT];
    struct gamepad gamepad;
    vec2s turn;       /* degrees of orbit that are not yet a command */
    vec2s arrow_taps; /* arrow keys pressed since the last frame, however briefly */
};

struct viewer {
    struct session *session;
    struct renderer *renderer;
    keyboard_layout *layout;
    uint64_t last_step;
    bool has_panel;
    bool by_shader;

    /* The host keeps these up to date. */
    int panel_width;                /* in pixels, at the right, while it is open */
    int bar_height;                 /* likewise, at the top, while the scene shows its tools */
    bool hides_tools;               /* as in struct view */
    bool paints_walls;              /* a tool for it is chosen, in place of Shift */
    bool over_panel;                /* the panel or the bar has captured the mouse */
    float point;                    /* pixels in one of the display's points */
    float reach;                    /* the pick radius of the mouse or a finger, in points */
    enum frame_quality max_quality; /* that this device can keep up with */
    struct viewer_requests requests;

    struct extent size; /* the window's, in pixels */
    struct frame frame; /* the one on screen; its values are valid, but its pointers are stale */
    const struct scene_type *frame_scene;
    vec2s frame_fraction; /* how much of the window it fills, from the bottom left */
    double frame_time;    /* when the last frame was requested */
    bool idle;

    struct input input;
    struct pace pace;
    struct headroom headroom;
    bool quality_is_chosen; /* the user has had another than the default */
    struct probe probe;
    int single_steps;
    bool paused;
    bool dirty; /* something happened that a paused window should show */

    bool panel, help, knows_help, hides_status;
    char notice[512];
    double notice_until;
};

enum viewer_outcome {
    VIEWER_UNCHANGED, /* nothing was drawn, since nothing has changed */
    VIEWER_DRAWN,
    VIEWER_POSTPONED /* see renderer_allow_postponing */
};

/* viewer.c. Unless it is paused, opening takes the first step, since a recording keeps step 0 for
 * its set-up. */
void viewer_open(struct viewer *viewer, const struct viewer_def *def);
bool viewer_close(struct viewer *viewer, struct failure *failure);

/* Takes the steps that are due at `now`, in seconds, and draws to the window. A size of zero means
 * that it is hidden, and stops time. Afterwards `idle` says whether only an event can change
 * things. */
bool viewer_frame(struct viewer *viewer, double now, struct extent size,
                  enum viewer_outcome *outcome, struct failure *failure);

/* Draws the present moment again. */
bool viewer_draw(struct viewer *viewer, struct failure *failure);

/* The time and the size that the window shows, without subtracting the panel. */
struct view viewer_view(const struct viewer *viewer);

static inline bool viewer_has_ended(const struct viewer *viewer)
{
    return viewer->requests.quit || viewer->session->steps >= viewer->last_step;
}

/* Shows a message for a few seconds. */
void viewer_notify(struct viewer *viewer, const char *format, ...) PRINTF_LIKE(2);

/* The same for a failure that the viewer survives, and on standard error too. */
void viewer_show_failure(struct viewer *viewer, const struct failure *failure);

/* Step 0 is only for setting up, so the user's first act takes a step if none has been taken. */
void viewer_end_setup(struct viewer *viewer);

/* Runs commands. A failure is shown, and the viewer carries on. */
void viewer_run(struct viewer *viewer, const struct command_lines *lines);
/* A glide takes steps, so a paused camera would never reach the mode just chosen. */
void viewer_cut_if_paused(struct viewer *viewer);

/* input.c */
void viewer_event(struct viewer *viewer, struct event event);

/* tools.c. Selects one of the scene's tools, or runs its commands. */
void viewer_choose_tool(struct viewer *viewer, const struct tool *tool);

/* hud.c: the text that goes over the picture. The first two are lines of "label\tvalue\n". */
struct hud {
    char status[1024];
    char keys[4096];
    const char *message;
};

void viewer_hud(const struct viewer *viewer, struct hud *hud);

#endif
