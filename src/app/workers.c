#include "app/workers.h"

#if TARN_WITH_PTHREADPOOL
#include <pthreadpool.h>

static void parallel_for(tarn_task *task, void *job, size_t count, void *pool)
{
    /* Without the flag, idle workers spin for milliseconds and starve the graphics driver. */
    pthreadpool_parallelize_1d(pool, task, job, count, PTHREADPOOL_FLAG_YIELD_WORKERS);
}

tarn_tasks workers_start(int threads)
{
    pthreadpool_t pool = threads > 1 ? pthreadpool_create((size_t)threads) : NULL;
    return pool ? (tarn_tasks){parallel_for, pool, threads} : (tarn_tasks){.workers = 1};
}

void workers_stop(tarn_tasks tasks)
{
    pthreadpool_destroy(tasks.context);
}
#else
tarn_tasks workers_start(int threads)
{
    (void)threads;
    return (tarn_tasks){.workers = 1};
}

void workers_stop(tarn_tasks tasks)
{
    (void)tasks;
}
#endif
