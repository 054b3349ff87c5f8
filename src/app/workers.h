/* The thread pool on which the library runs its tasks. */
#ifndef TARN_APP_WORKERS_H
#define TARN_APP_WORKERS_H

#include <tarn/base.h>

/* Without a thread pool in the build, or if it can't start, all work stays on the calling thread.
 */
tarn_tasks workers_start(int threads);
void workers_stop(tarn_tasks tasks);

#endif
