/* Tools for building something in a scene with the pointer. The window and the page both make a bar
 * from a toolbox's rows. Like keys, tools act only through commands. */
#ifndef TARN_KIT_TOOLS_TOOLBOX_H
#define TARN_KIT_TOOLS_TOOLBOX_H

#include "kit/controls/command.h"

/* A row with none of `text`, `call` and `layer` is picked up, and is then what a drag does. */
struct tool {
    const char *label; /* null ends the table */
    const char *help;
    const char *menu; /* optional: rows that follow each other with the same one share a list */
    int use;          /* for the scene to tell apart those that are picked up */
    const char *text; /* commands parted by semicolons */
    void (*call)(const struct scene *scene, struct command_lines *lines);
    const char *layer;                          /* one of the scene's, which the host saves */
    bool (*applies)(const struct scene *scene); /* optional: false while it would do nothing */
    bool (*is_on)(const struct scene *scene);   /* optional, for a switch */
    bool occasional; /* it is hidden while it does not apply, where others keep their places */
};

/* A slider, which sends its command with a number after it. */
struct knob {
    const char *label, *unit;
    char command[48];
    double value, low, high;
    double step;
    bool repeats;   /* while it is held, later commands end with `again` */
    double reading; /* optional: what it shows, in `unit`, in place of the value */
};

enum { MAX_KNOBS = 6 };

/* The current tool, the pointer and the selection. It is no part of the simulation, or of a
 * recording. */
struct tool_state {
    size_t tool; /* its row; the first is the scene's usual mouse */
    bool over;   /* the picture */
    vec2s cell;
    float reach;        /* how many cells away something may be, and still be under it */
    bool down, dragged; /* a tool has taken a press; and it has since left `start` */
    vec2s start;
    const struct toolbox *user; /* the one that has taken the press */
    bool is_secondary;          /* that was of the right button */
    vec2s place;                /* in the frame, from (0, 0) at the top left to (1, 1) */
    int steps;                  /* with POINTER_HOLD: that are about to be taken */
    bool paused;

    /* For the scene's own use. */
    size_t selected;
    int grip;
    vec2s offset;
    bool has_acted;
};

enum pointer_phase { POINTER_DOWN, POINTER_DRAG, POINTER_HOLD, POINTER_UP };

struct toolbox {
    const struct tool *tools; /* null for one with no bar, whose tool is chosen some other way */
    bool (*shown)(const struct scene *scene); /* optional */
    /* Changes nothing of the scene but its tool state. For a press, returns whether the tool takes
     * it. */
    bool (*use)(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                struct command_lines *lines);
    size_t (*knobs)(const struct scene *scene, struct knob knobs[MAX_KNOBS]);
    /* These are optional. */
    const char *(*caption)(const struct scene *scene); /* what the command `caption` set */
    void (*put_down)(const struct scene *scene, struct command_lines *lines); /* the current tool */
    bool needs_shift;   /* it takes either button, but only while Shift is held */
    bool is_continuous; /* it aims by `place`, and gets POINTER_HOLD before each run of steps */
};

/* The one whose bar the scene shows now, or null. */
const struct toolbox *toolbox_of(const struct scene *scene);

/* The one that a press would go to, or null. */
const struct toolbox *toolbox_for_press(const struct scene *scene, bool shift);

static inline bool tool_is_held(const struct tool *tool)
{
    return !tool->text && !tool->call && !tool->layer;
}

bool tool_applies(const struct tool *tool, const struct scene *scene);
bool tool_is_on(const struct tool *tool, const struct scene *scene);

/* Picks a tool up, or adds its commands. */
void tool_choose(const struct tool *tool, struct scene *scene, struct command_lines *lines);

static inline double knob_reading(const struct knob *knob)
{
    return knob->reading != 0 ? knob->reading : knob->value;
}

/* A knob for one of the scene's parameters, over the useful part of its range. */
struct knob knob_for_param(const struct scene *scene, size_t param, double low, double high,
                           double step);

/* Adds the command for the value that is nearest to a knob's steps. */
void knob_turn(const struct knob *knob, double value, bool held, struct command_lines *lines);

#endif
