/* Writes a run as a script that replays by itself. */
#ifndef TARN_SESSION_RECORDING_H
#define TARN_SESSION_RECORDING_H

#include "io/file.h"
#include "session/command_text.h"

/* Writes the version, the scene, the seed, every setting, and whatever else the user has set up.
 * That much alone is a file of saved settings. The file gets its final name at once, and then grows
 * a whole line at a time, so that a killed run's recording replays up to where it stopped. */
bool recording_start(struct output *output, const struct scene *scene, uint64_t seed,
                     struct failure *failure);
bool recording_add(struct output *output, uint64_t step, const struct scene_type *type,
                   const struct command *command, struct failure *failure);

bool recording_add_lines(struct output *output, uint64_t step, const struct text_buffer *lines,
                         struct failure *failure);

#endif
