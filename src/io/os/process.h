/* Another program, with a pipe to its input. */
#ifndef TARN_IO_OS_PROCESS_H
#define TARN_IO_OS_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct child {
    intptr_t process; /* its pid or handle; 0 when there is none */
    int input;
    FILE *messages;
};

/* Starts arguments[0], found on the PATH, with no shell. This and the next set errno on failure. */
bool process_spawn(struct child *child, const char *const *arguments);
bool process_write(struct child *child, const uint8_t *data, size_t size);

/* Like exec: replaces this process with the program `name` from the same folder, passing on the
 * arguments. Returns only on failure, with errno set. */
void process_exec(const char *name, char **arguments);

/* Closes the child's input and waits, killing the child if asked to or on Ctrl-C. `messages` gets
 * the start of its output. Returns whether it exited with 0. */
bool process_wait(struct child *child, bool kill_it, char *messages, size_t size);

#endif
