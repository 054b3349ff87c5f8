/* Everything that the viewer needs of the operating system beyond standard C. */
#ifndef TARN_IO_PLATFORM_H
#define TARN_IO_PLATFORM_H

#include "io/text.h"

#include <stdio.h>

#define PLATFORM_NOWHERE "/dev/null"

/* A steady clock. */
double platform_seconds(void);

/* The cores that this process may use. */
int platform_cores(void);

/* From now on Ctrl-C only sets a flag, and a closed pipe or a size limit fails the write. */
void platform_watch_signals(void);
bool platform_interrupted(void);

bool platform_is_terminal(FILE *stream);
bool platform_file_exists(const char *path);

/* Whether both exist and are one ordinary file, by whatever names. */
bool platform_same_file(const char *first, const char *second);

/* Makes `path` absolute, starting from `folder`, or from the working folder if that is null. */
bool platform_absolute_path(const char *folder, const char *path, char absolute[PATH_LIMIT]);

/* A file being written beside its target. Where the system allows, it has no name until it is
 * published, so even a killed process leaves nothing behind. */
struct staged_file {
    FILE *stream;
    bool direct; /* the target is a device or a pipe, which is written as it is */
    char target[PATH_LIMIT];
    char temporary[PATH_LIMIT + 64]; /* empty while it has no name */
};

/* These two set errno when they fail. Publishing leaves the stream open. */
bool platform_stage(struct staged_file *file, const char *target);
bool platform_publish(struct staged_file *file);

/* Closes the stream, and removes the file unless it was published. */
void platform_unstage(struct staged_file *file);

/* Work for another thread. It is the first member of whatever the work needs. */
struct errand {
    void (*run)(struct errand *self);
    struct thread *thread;
};

/* If no thread can be had, the errand is run at once. Wait for it before starting it again. */
void platform_start_errand(struct errand *errand);
void platform_await_errand(struct errand *errand);

/* Another program, with a pipe to its input. */
struct child {
    int process; /* 0 when there is none */
    int input;
    FILE *messages;
};

/* The name under which a child given this file can open it. */
void platform_name_for_child(const struct staged_file *file, char *name, size_t size);

/* Starts arguments[0], found on the PATH, with no shell. This and the next set errno on failure. */
bool platform_spawn(struct child *child, const char *const *arguments,
                    const struct staged_file *file);
bool platform_feed(struct child *child, const uint8_t *data, size_t size);

/* Closes its input and waits, killing it if asked to or on Ctrl-C. Gives the start of what it
 * printed, and returns whether it exited with 0. */
bool platform_reap(struct child *child, bool kill_it, char *messages, size_t size);

#endif
