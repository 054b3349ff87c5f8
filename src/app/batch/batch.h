/* `tarn render` and `tarn export`: a run with no window, as fast as it will go. */
#ifndef TARN_APP_BATCH_BATCH_H
#define TARN_APP_BATCH_BATCH_H

#include "app/batch/run.h"

/* Prepares the run, takes its steps, and writes its output. */
bool batch_run(struct run *run, struct failure *failure);

#endif
