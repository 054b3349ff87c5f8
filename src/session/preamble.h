/* What scripts say at step 0, before there is a scene. */
#ifndef TARN_SESSION_PREAMBLE_H
#define TARN_SESSION_PREAMBLE_H

#include "kit/scene.h"
#include "session/timeline.h"

/* Finds the scene that the scripts name, if any. They must agree with each other, and with *type
 * unless it is null. */
bool preamble_scene(const struct timeline *timeline, const struct scene_type **type,
                    struct failure *failure);

/* Applies the scripts' step-0 `set` and `seed` lines to `settings` and `seed`. */
bool preamble_settings(const struct timeline *timeline, const struct scene_type *type,
                       struct settings *settings, uint64_t *seed, struct failure *failure);

#endif
