/* Keeps a run from writing over the files that it reads. */
#ifndef TARN_SESSION_OUTPUTS_H
#define TARN_SESSION_OUTPUTS_H

#include "io/file.h"

/* Any name may be null. */
struct outputs {
    const char *export_job, *recording, *report;
    uint64_t taken_frame; /* the first of a sequence that is also an input, or 0 */
};

/* Refuses an input that is one of the outputs, under any name, or whose other files have one. A
 * null one passes. */
bool outputs_spare(struct outputs *outputs, const char *input, struct failure *failure);

/* Call after that has seen every input, once the sequence's length is known. */
bool outputs_check_frames(const struct outputs *outputs, uint64_t frames, struct failure *failure);

#endif
