/* What went wrong, in words for the user. Functions that can fail fill one in and return false. */
#ifndef TARN_IO_FAILURE_H
#define TARN_IO_FAILURE_H

#include <stdbool.h>

#if defined(__MINGW32__) /* whose own printf we use, not Microsoft's */
#define PRINTF_LIKE(format_index) \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

/* The values are the program's exit statuses. */
enum error_kind {
    ERROR_RUNTIME = 1, /* a file, the display, memory */
    ERROR_USAGE = 2    /* an option, a parameter, a script line */
};

struct failure {
    enum error_kind error_kind;
    bool located; /* the message starts with FILE:LINE: */
    char message[2048];
};

void failure_set(struct failure *failure, enum error_kind error_kind, const char *format, ...)
    PRINTF_LIKE(3);
void failure_prefix(struct failure *failure, const char *format, ...) PRINTF_LIKE(2);
void failure_append(struct failure *failure, const char *format, ...) PRINTF_LIKE(2);

/* For `return fail(...)`. As macros, their value is plain to the compiler and the analyser. */
#define fail(failure, ...) (failure_set(failure, ERROR_RUNTIME, __VA_ARGS__), false)
#define fail_usage(failure, ...) (failure_set(failure, ERROR_USAGE, __VA_ARGS__), false)
#define fail_memory(failure) fail(failure, "out of memory")

#endif
