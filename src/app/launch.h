/* What the program and its benchmarks both do from the command line to the exit status. */
#ifndef TARN_APP_LAUNCH_H
#define TARN_APP_LAUNCH_H

#include "app/options.h"

typedef bool launch_task(struct options *options, struct failure *failure);

/* Parses the arguments, runs the task, and prints any failure. Returns the exit status. */
int launch(int argc, char **argv, launch_task *task);

/* Runs a task with the instruction set and the threads that were asked for. */
bool launch_with_threads(struct options *options, launch_task *task, struct failure *failure);

#endif
