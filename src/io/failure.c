#include "io/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void failure_set(struct failure *failure, enum error_kind error_kind, const char *format, ...)
{
    failure->error_kind = error_kind;
    failure->located = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
}

void failure_prefix(struct failure *failure, const char *format, ...)
{
    const struct failure before = *failure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure_append(failure, "%s", before.message);
}

void failure_append(struct failure *failure, const char *format, ...)
{
    const size_t used = strlen(failure->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message + used, sizeof failure->message - used, format, arguments);
    va_end(arguments);
}
