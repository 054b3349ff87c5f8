/* Words and numbers as users type them. Nothing here depends on the locale. */
#ifndef TARN_IO_TEXT_TEXT_H
#define TARN_IO_TEXT_TEXT_H

#include "io/failure.h"

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { PATH_LIMIT = 4096 }; /* bytes in a path, with its terminator */

/* Equal but for letter case. */
bool text_is(const char *text, const char *word);
bool text_ends_with(const char *text, const char *ending);

/* A copy to free(), or null. */
char *text_copy(const char *text);

/* Adds to the text in a buffer, cutting it short if it must. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);

/* Each reads all of `text`, and refuses it with the reason. */
bool text_to_number(const char *text, double *number, struct failure *failure);
bool text_to_count(const char *text, uint64_t maximum, uint64_t *count, struct failure *failure);

/* Numbers joined by x, as in 640x480. Returns how many, or 0 if the text is anything else. */
size_t text_to_dimensions(const char *text, double *numbers, size_t maximum);

/* Appends the shortest usual form that reads back as the same number. */
void text_append_number(char *buffer, size_t size, double number);

/* Finds the name that a mistyped one was meant to be: offer each, then advise. */
struct suggestion {
    const char *typed;
    const char *nearest;
    size_t distance;
    char offered[1024];
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

/* Ends a message with the nearest name or, when none is near, with all of them. */
void suggestion_advise(const struct suggestion *suggestion, struct failure *failure);

#endif
