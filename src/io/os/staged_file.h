/* A file that is written beside its target, and then renamed over it. */
#ifndef TARN_IO_OS_STAGED_FILE_H
#define TARN_IO_OS_STAGED_FILE_H

#include "io/text/text.h"
#include <stdio.h>

struct staged_file {
    FILE *stream;
    bool direct; /* the target is a device or a pipe, which is written as it is */
    char target[PATH_LIMIT];
    char temporary[PATH_LIMIT + 64]; /* empty if direct, and once it is published */
};

/* These two set errno when they fail. Publishing leaves the stream open. */
bool staged_open(struct staged_file *file, const char *target);
bool staged_commit(struct staged_file *file);

/* Closes the stream, and removes the file unless it was published. */
void staged_close(struct staged_file *file);

/* The name under which another program can write it. */
static inline const char *staged_path(const struct staged_file *file)
{
    return file->temporary[0] ? file->temporary : file->target;
}

#endif
