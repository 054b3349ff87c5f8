/* Another program, with a pipe to its input. */
#ifndef TARN_IO_OS_PROCESS_H
#define TARN_IO_OS_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct child {
    intptr_t process; /* its number or its handle; 0 when there is none */
    int input;
    FILE *messages;
};

/* Starts arguments[0], found on the PATH, with no shell. This and the next set errno on failure. */
bool process_spawn(struct child *child, const char *const *arguments);
bool process_write(struct child *child, const uint8_t *data, size_t size);

/* Runs a program that lies beside this one in its place, with this one's arguments. Returns only on
 * failure, with errno set. */
void process_hand_over(const char *name, char **arguments);

/* Closes its input and waits, killing it if asked to or on Ctrl-C. Gives the start of what it
 * printed, and returns whether it exited with 0. */
bool process_wait(struct child *child, bool kill_it, char *messages, size_t size);

#endif
