/* Goes through a timeline without running it, so that errors come before the first step. */
#ifndef TARN_SCENES_REHEARSAL_H
#define TARN_SCENES_REHEARSAL_H

#include "scenes/outputs.h"
#include "scenes/scene.h"
#include "scenes/timeline.h"

#define NO_END UINT64_MAX

/* Starts from a scene that has its step-0 settings, and every scene's settings. Sets `end` to the
 * step of the first `end` line, or NO_END. */
bool rehearse(const struct timeline *timeline, const struct scene_type *type, struct extent grid,
              const struct settings settings[SCENE_COUNT], struct outputs *outputs, uint64_t *end,
              struct failure *failure);

/* Tries one command that names no cell, on a scene that is not running. */
bool rehearse_command(const struct scene_type *type, const struct settings settings[SCENE_COUNT],
                      const struct command *command, struct failure *failure);

/* Refuses a command that is out of place, inside or outside a `setup`. */
bool check_setup_order(bool setting_up, enum verb verb, struct failure *failure);

/* Whether a line is one of the step-0 settings, which are all taken before the scene is made. */
static inline bool is_set_up(const struct cue *cue, const struct command *command)
{
    const enum verb verb = command->verb;
    return cue->step == 0 && (verb == VERB_SET || verb == VERB_SCENE || verb == VERB_SEED);
}

#endif
