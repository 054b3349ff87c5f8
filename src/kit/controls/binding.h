/* Key bindings. A key press becomes commands with absolute values, never "next" or "toggle", so a
 * recording still means the same when a later version adds a choice to a cycle. */
#ifndef TARN_KIT_CONTROLS_BINDING_H
#define TARN_KIT_CONTROLS_BINDING_H

#include "kit/controls/command.h"

enum action {
    ACTION_NONE,      /* only listed in the help */
    ACTION_STEER,     /* help only; its letters are US key positions that drive `mouse.stick` */
    ACTION_RUN,       /* runs `text`: commands separated by semicolons */
    ACTION_CYCLE,     /* moves `param` on to its next word, or back if `amount` is negative */
    ACTION_INCREMENT, /* adds `amount` to `param`, within its range; repeats while the key is held
                       */
    ACTION_FLAG,      /* toggles bit number `amount` of `param` */
    ACTION_CALL,      /* calls `call` */
};

struct binding {
    const char *key; /* "i", "S" (with Shift), "space", "F3", "right-click"; null if only listed */
    const char *shown; /* how the help writes it, each key as a word; null to leave it out */
    const char *help;
    enum action action;
    const char *text;
    size_t param;
    double amount;
    void (*call)(const struct scene *scene, struct command_lines *lines);
    bool (*applies)(const struct scene *scene); /* optional: false while it would do nothing */
    /* The button's label. If null, an action on a parameter uses the parameter's label, and
     * ACTION_CALL has no button. */
    const char *label;
    /* Optional, for the button: whether it is switched on; text for the current value of what it
     * changes; and whether it is one of the few that are always visible. */
    bool (*is_on)(const struct scene *scene);
    void (*append_state)(const struct scene *scene, char *buffer, size_t size);
    bool featured;
};

/* A table of bindings ends with one that has neither `key` nor `shown`. */
static inline bool binding_is_end(const struct binding *binding)
{
    return !binding->key && !binding->shown;
}

/* Whether the binding has an effect now or, if `scene` is null, ever. */
bool binding_applies(const struct binding *binding, const struct scene_type *type,
                     const struct scene *scene);

/* A letter with no exact match falls back to the other case. Returns null if the key is unbound. */
const struct binding *binding_find(const struct scene_type *type, const char *key);

bool binding_any_steers(const struct scene_type *type);

/* A binding's on/off state. One that sets a choice is on while that choice is selected. */
enum binding_switch { BINDING_OFF, BINDING_ON, BINDING_NO_SWITCH };
enum binding_switch binding_switch(const struct binding *binding, const struct scene *scene);

/* Adds the command that moves a parameter on to its next word. */
void binding_cycle(const struct scene *scene, size_t param, bool back, struct command_lines *lines);

/* Adds the commands that a key calls for, if any. */
void binding_press(const struct scene *scene, const char *key, bool repeated,
                   struct command_lines *lines);

#endif
