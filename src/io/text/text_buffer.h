/* Text that grows as it is written. Start with zeros. */
#ifndef TARN_IO_TEXT_TEXT_BUFFER_H
#define TARN_IO_TEXT_TEXT_BUFFER_H

#include "io/failure.h"

#include <stddef.h>

struct text_buffer {
    char *text; /* null until something is written */
    size_t length, capacity;
    bool failed; /* memory ran out, so the text is not whole */
};

void text_buffer_printf(struct text_buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void text_buffer_free(struct text_buffer *buffer);

static inline const char *text_buffer_text(const struct text_buffer *buffer)
{
    return buffer->text ? buffer->text : "";
}

#endif
