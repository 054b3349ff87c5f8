/* Reads whole files, and writes files atomically: they appear complete or not at all. */
#ifndef TARN_IO_FILE_H
#define TARN_IO_FILE_H

#include "io/os/staged_file.h"

struct bytes {
    const unsigned char *data;
    size_t size;
};

static inline uint32_t little_endian(const unsigned char *at, int bytes)
{
    uint32_t value = 0;
    while (bytes-- > 0)
        value = value << 8 | at[bytes];
    return value;
}

/* Returns the content, followed by a zero, to free(); or null. A file over `limit` is refused. */
unsigned char *file_read(const char *path, size_t limit, size_t *size, struct failure *failure);

struct output {
    FILE *stream;
    char name[PATH_LIMIT];
    struct staged_file staged;
};

bool output_open(struct output *output, const char *path, struct failure *failure);

/* Checks early that a file can be written, leaving nothing on disk. A device or a pipe stays open;
 * any other file needs output_open before it is written. */
bool output_try(struct output *output, const char *path, struct failure *failure);

/* Renames the temporary file over the target. The stream stays open for more. */
bool output_commit(struct output *output, struct failure *failure);

/* Closes the output. What was not published is dropped. Safe on a zeroed or closed one. */
void output_close(struct output *output);

/* Reports errno as the reason why the output could not be written. Returns false. */
bool output_failed(const struct output *output, struct failure *failure);

/* Whether a name has a placeholder for a frame number, such as %04d. */
bool sequence_is_pattern(const char *name);
void sequence_name(const char *pattern, uint64_t number, char name[PATH_LIMIT]);

/* The number of the frame whose name is the same file as `path`, or 0. */
uint64_t sequence_number_of(const char *pattern, const char *path);

#endif
