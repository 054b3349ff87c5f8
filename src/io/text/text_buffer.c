#include "io/text/text_buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void text_buffer_printf(struct text_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments),
                 needed = buffer->length + length + 1;
    va_end(arguments);
    if (needed > buffer->capacity) {
        char *grown = realloc(buffer->text, 2 * needed);
        buffer->failed |= !grown;
        if (!grown)
            return;
        buffer->text = grown;
        buffer->capacity = 2 * needed;
    }
    va_start(arguments, format);
    vsnprintf(buffer->text + buffer->length, length + 1, format, arguments);
    va_end(arguments);
    buffer->length += length;
}

void text_buffer_free(struct text_buffer *buffer)
{
    free(buffer->text);
    *buffer = (struct text_buffer){0};
}
