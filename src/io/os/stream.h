/* Open files. */
#ifndef TARN_IO_OS_STREAM_H
#define TARN_IO_OS_STREAM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call first. The standard streams then carry UTF-8, unchanged. */
void stream_set_up_standard(void);

/* A file with no name, to write and read, that goes when it is closed. Sets errno on failure. */
FILE *stream_temporary(void);

bool stream_truncate(FILE *stream, uint64_t size);

bool stream_is_terminal(FILE *stream);

/* In bytes; 0 for what is not an ordinary file, such as a pipe. */
uint64_t stream_size(FILE *stream);

#endif
