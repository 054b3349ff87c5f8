/* The threads that Python's simulations share. A loop that finds them busy runs on its own thread,
 * and so does every loop in a forked child, which has none of them. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <tarn/base.h>

enum { SPINS = 20000 }; /* a step's loops follow each other more closely than a thread can wake */

static struct pool {
    pthread_mutex_t in_use, sleeping;
    pthread_cond_t has_work;
    int thread_count;
    bool is_forked;
    tarn_task *task;
    void *job;
    atomic_long unclaimed, unfinished;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

static void run_tasks(void)
{
    long count = atomic_load(&pool.unclaimed);
    while (count > 0) {
        if (!atomic_compare_exchange_weak(&pool.unclaimed, &count, count - 1))
            continue;
        pool.task(pool.job, (size_t)count - 1);
        atomic_fetch_sub(&pool.unfinished, 1);
        count = atomic_load(&pool.unclaimed);
    }
}

static void *serve(void *unused)
{
    for (;;) {
        for (int i = 0; i < SPINS && atomic_load(&pool.unclaimed) == 0; i++)
            continue;
        if (atomic_load(&pool.unclaimed) == 0) {
            pthread_mutex_lock(&pool.sleeping);
            while (atomic_load(&pool.unclaimed) == 0)
                pthread_cond_wait(&pool.has_work, &pool.sleeping);
            pthread_mutex_unlock(&pool.sleeping);
        }
        run_tasks();
    }
    return unused;
}

static void note_fork(void)
{
    pool.is_forked = true;
}

/* A tarn_tasks' parallel_for. Its context is the number of threads to use. */
TARN_API void tarn_python_parallel_for(tarn_task *task, void *job, size_t count, void *context);

void tarn_python_parallel_for(tarn_task *task, void *job, size_t count, void *context)
{
    if (pool.is_forked || pthread_mutex_trylock(&pool.in_use) != 0) {
        for (size_t i = 0; i < count; i++)
            task(job, i);
        return;
    }
    if (pool.thread_count == 0)
        pthread_atfork(NULL, NULL, note_fork);
    for (pthread_t thread; pool.thread_count + 1 < (intptr_t)context &&
                           pthread_create(&thread, NULL, serve, NULL) == 0;
         pool.thread_count++)
        pthread_detach(thread);
    pool.task = task;
    pool.job = job;
    atomic_store(&pool.unfinished, (long)count);
    pthread_mutex_lock(&pool.sleeping);
    atomic_store(&pool.unclaimed, (long)count);
    pthread_cond_broadcast(&pool.has_work);
    pthread_mutex_unlock(&pool.sleeping);
    run_tasks();
    while (atomic_load(&pool.unfinished) > 0)
        sched_yield();
    pthread_mutex_unlock(&pool.in_use);
}
