/* Ctrl-C and other termination signals. */
#ifndef TARN_IO_OS_SIGNALS_H
#define TARN_IO_OS_SIGNALS_H

#include <stdbool.h>

/* From now on Ctrl-C only sets a flag, and a closed pipe or a size limit fails the write. */
void signals_watch(void);
bool signals_interrupted(void);

#endif
