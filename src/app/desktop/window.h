/* The interactive run. */
#ifndef TARN_APP_DESKTOP_WINDOW_H
#define TARN_APP_DESKTOP_WINDOW_H

#include "app/batch/run.h"

/* Prepares the run, shows it until the user quits or --steps is reached, and writes its output. */
bool window_run(struct run *run, struct failure *failure);

#endif
