/* Tools for building something in a scene with the pointer. The window and the page both make a bar
 * from a toolbox's rows. Like keys, tools act only through commands. */
#ifndef TARN_KIT_TOOLS_TOOLBOX_H
#define TARN_KIT_TOOLS_TOOLBOX_H

#include "kit/controls/command.h"

/* A tool with no `text`, `call` or `layer` is a held tool: selecting it decides what a drag does.
 * The others are buttons. */
struct tool {
    const char *label; /* null ends the table */
    const char *help;
    const char *menu; /* optional: consecutive tools with the same menu share a drop-down */
    int use;          /* the scene's own identifier for a held tool */
    const char *text; /* commands separated by semicolons */
    void (*call)(const struct scene *scene, struct command_lines *lines);
    const char *layer;                          /* a layer for the host to export */
    bool (*applies)(const struct scene *scene); /* optional: false while it would do nothing */
    bool (*is_on)(const struct scene *scene);   /* optional, for a switch */
    bool occasional; /* hidden, rather than disabled, while it does not apply */
};

/* A slider, which sends its command with a number after it. */
struct knob {
    const char *label, *unit;
    char command[48];
    double value, low, high;
    double step;
    bool coalesces; /* while it is held, later commands end with `again` */
    double reading; /* optional: what it shows, in `unit`, in place of the value */
};

enum { MAX_KNOBS = 6 };

/* The current tool, the pointer and the selection. It is no part of the simulation, or of a
 * recording. */
struct tool_state {
    size_t tool; /* index in the toolbox; 0 is the scene's default mouse action */
    bool over;   /* the pointer is over the picture */
    vec2s cell;
    float reach;        /* the pick radius, in cells */
    bool down, dragged; /* a tool has taken a press; the pointer has since left `start` */
    vec2s start;
    const struct toolbox *user; /* the toolbox that has taken the press */
    bool is_secondary;          /* the press was of the right button */
    vec2s position;             /* in the frame, from (0, 0) at the top left to (1, 1) */
    int steps;                  /* with POINTER_HOLD: the steps about to run */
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
    const char *(*caption)(const struct scene *scene); /* the text that `caption` set */
    void (*deselect)(const struct scene *scene, struct command_lines *lines); /* on a tool change */
    bool needs_shift;   /* it takes either button, but only while Shift is held */
    bool is_continuous; /* it aims by `position`, and gets POINTER_HOLD before each run of steps */
};

/* The toolbox whose bar the scene shows now, or null. */
const struct toolbox *toolbox_of(const struct scene *scene);

/* The toolbox that a press would go to, or null. */
const struct toolbox *toolbox_for_press(const struct scene *scene, bool shift);

static inline bool tool_is_held(const struct tool *tool)
{
    return !tool->text && !tool->call && !tool->layer;
}

bool tool_applies(const struct tool *tool, const struct scene *scene);
bool tool_is_on(const struct tool *tool, const struct scene *scene);

/* Selects a held tool, or adds a button's commands. */
void tool_choose(const struct tool *tool, struct scene *scene, struct command_lines *lines);

static inline double knob_reading(const struct knob *knob)
{
    return knob->reading != 0 ? knob->reading : knob->value;
}

/* A knob for one of the scene's parameters, over the useful part of its range. */
struct knob knob_for_param(const struct scene *scene, size_t param, double low, double high,
                           double step);

/* Adds the knob's command, with `value` snapped to its step and clamped to its range. */
void knob_turn(const struct knob *knob, double value, bool held, struct command_lines *lines);

#endif
