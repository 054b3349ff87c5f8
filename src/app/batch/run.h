/* Everything that one run of a scene holds, with a window or without. */
#ifndef TARN_APP_BATCH_RUN_H
#define TARN_APP_BATCH_RUN_H

#include "app/batch/export_job.h"

struct run {
    const struct options *options;
    struct session session;
    struct export_job export_job;
    struct output report;
    uint64_t steps; /* NO_END if the user will decide */
    double frame_ms;
};

/* Reads and checks all the inputs, and opens the outputs. Start with zeros and the options, and
 * call run_close afterwards either way. */
bool run_prepare(struct run *run, struct failure *failure);
bool run_report(struct run *run, struct failure *failure);
void run_close(struct run *run);

#endif
