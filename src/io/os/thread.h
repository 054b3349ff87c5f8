/* Work on other threads. */
#ifndef TARN_IO_OS_THREAD_H
#define TARN_IO_OS_THREAD_H

/* The cores that this process may use. */
int thread_core_count(void);

/* Embed this as the first member of the struct that holds the job's data. */
struct thread_job {
    void (*run)(struct thread_job *self);
    struct thread *thread;
};

/* If no thread can be created, the job runs synchronously. Join it before starting it again. */
void thread_start(struct thread_job *job);
void thread_join(struct thread_job *job);

#endif
