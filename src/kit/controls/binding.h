/* What keys do. Each turns into command lines that don't depend on the state they came from, so a
 * recording still means the same when a later version adds a choice to a cycle. */
#ifndef TARN_KIT_CONTROLS_BINDING_H
#define TARN_KIT_CONTROLS_BINDING_H

#include "kit/controls/command.h"

enum action {
    ACTION_NONE,  /* only listed in the help */
    ACTION_STEER, /* likewise; its letters are places on a US keyboard, held for `mouse.stick` */
    ACTION_RUN,   /* runs `text`: commands parted by semicolons */
    ACTION_CYCLE, /* moves `param` on to its next word, or back if `amount` is negative */
    ACTION_NUDGE, /* adds `amount` to `param`, within its range; repeats while the key is held */
    ACTION_FLAG,  /* toggles bit number `amount` of `param` */
    ACTION_CALL,  /* asks `call` */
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
    /* On its button. Without one, an action on a parameter takes that one's, and a call has no
     * button. */
    const char *label;
    /* Optional, for its button: whether it is in force; how what it changes stands; and whether it
     * belongs with the few that are always in sight. */
    bool (*is_on)(const struct scene *scene);
    void (*append_state)(const struct scene *scene, char *buffer, size_t size);
    bool featured;
};

/* A table of bindings ends with one that has neither `key` nor `shown`. */
static inline bool binding_is_end(const struct binding *binding)
{
    return !binding->key && !binding->shown;
}

/* Whether it does anything now or, if `scene` is null, ever. */
bool binding_applies(const struct binding *binding, const struct scene_type *type,
                     const struct scene *scene);

/* A letter with no binding of its own in this case takes the other case's. Null if there is none.
 */
const struct binding *binding_find(const struct scene_type *type, const char *key);

bool binding_any_steers(const struct scene_type *type);

/* Whether a binding is in force, such as one that sets a choice that is now made. */
enum binding_switch { BINDING_OFF, BINDING_ON, BINDING_NO_SWITCH };
enum binding_switch binding_switch(const struct binding *binding, const struct scene *scene);

/* Adds the command that moves a parameter on to its next word. */
void binding_cycle(const struct scene *scene, size_t param, bool back, struct command_lines *lines);

/* Adds the commands that a key calls for, if any. */
void binding_press(const struct scene *scene, const char *key, bool repeated,
                   struct command_lines *lines);

#endif
