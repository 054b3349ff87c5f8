#include "app/workers.h"

#ifndef _WIN32
#include <pthreadpool.h>
#include <stdlib.h>

/* New threads spin for a while, so they are not started until there is work for them. */
struct workers {
    size_t count;
    bool started;
    pthreadpool_t pool; /* with none, pthreadpool runs the tasks on the calling thread */
};

static void parallel_for(tarn_task *task, void *job, size_t count, void *context)
{
    struct workers *workers = context;
    if (!workers->started)
        workers->pool = pthreadpool_create(workers->count);
    workers->started = true;
    /* Without the flag, idle workers spin for milliseconds and starve the graphics driver. */
    pthreadpool_parallelize_1d(workers->pool, task, job, count, PTHREADPOOL_FLAG_YIELD_WORKERS);
}

tarn_tasks workers_start(int threads)
{
    struct workers *workers = threads > 1 ? calloc(1, sizeof *workers) : NULL;
    if (!workers)
        return (tarn_tasks){.workers = 1};
    workers->count = (size_t)threads;
    return (tarn_tasks){parallel_for, workers, threads};
}

void workers_stop(tarn_tasks tasks)
{
    struct workers *workers = tasks.context;
    if (workers)
        pthreadpool_destroy(workers->pool);
    free(workers);
}

#else
#include "io/os/windows/pool.h"

tarn_tasks workers_start(int threads)
{
    return pool_tasks(threads);
}

void workers_stop(tarn_tasks tasks)
{
    (void)tasks;
}
#endif
