/* Keeps a run from writing over the files that it reads. */
#ifndef TARN_SESSION_OUTPUTS_H
#define TARN_SESSION_OUTPUTS_H

#include "io/file.h"

/* Any name may be null. */
struct outputs {
    const char *export_job, *recording, *report;
    uint64_t first_input_frame; /* the first frame of the output sequence that is an input, or 0 */
};

/* Refuses an input if an output would overwrite it, under any name, or would overwrite one of its
 * companion files. A null input passes. */
bool outputs_check_input(struct outputs *outputs, const char *input, struct failure *failure);

/* Call after outputs_check_input has seen every input, once the sequence's length is known. */
bool outputs_check_frames(const struct outputs *outputs, uint64_t frames, struct failure *failure);

#endif
