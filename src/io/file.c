#include "io/file.h"

#include "io/os/path.h"
#include "io/os/stream.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Reads to the end, or until past the limit. Pipes don't tell their size beforehand. */
static unsigned char *read_stream(FILE *stream, size_t expected, size_t limit, size_t *size)
{
    unsigned char *data = NULL;
    *size = 0;
    for (size_t capacity = expected + 4096;;
         capacity = capacity > limit / 2 ? limit + 1 : capacity * 2) {
        unsigned char *grown = realloc(data, capacity + 1);
        if (!grown)
            break;
        data = grown;
        *size += fread(data + *size, 1, capacity - *size, stream);
        if (ferror(stream) || *size > limit)
            break;
        if (feof(stream)) {
            data[*size] = '\0';
            return data;
        }
    }
    const int cause = errno;
    free(data);
    errno = cause;
    return NULL;
}

unsigned char *file_read(const char *path, size_t limit, size_t *size, struct failure *failure)
{
    *size = 0;
    FILE *stream = fopen(path, "rb");
    unsigned char *data = NULL;
    if (stream && (*size = (size_t)stream_size(stream)) <= limit)
        data = read_stream(stream, *size, limit, size);
    if (*size > limit)
        failure_set(failure, ERROR_USAGE, "%s: the file is over the limit of %zu MiB", path,
                    limit >> 20);
    else if (!data)
        failure_set(failure, ERROR_RUNTIME, "cannot read %s: %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    return data;
}

bool output_failed(const struct output *output, struct failure *failure)
{
    const char *hint = errno == ENOENT ? " (make its folder first)" : "";
    return fail(failure, "cannot write %s: %s%s", output->name, strerror(errno), hint);
}

bool output_open(struct output *output, const char *path, struct failure *failure)
{
    snprintf(output->name, sizeof output->name, "%s", path);
    const bool opened = staged_open(&output->staged, path);
    output->stream = output->staged.stream;
    return opened || output_failed(output, failure);
}

bool output_try(struct output *output, const char *path, struct failure *failure)
{
    const bool opened = output_open(output, path, failure);
    if (!output->staged.direct)
        output_close(output);
    return opened;
}

bool output_commit(struct output *output, struct failure *failure)
{
    return staged_commit(&output->staged) || output_failed(output, failure);
}

void output_close(struct output *output)
{
    staged_close(&output->staged);
    output->stream = NULL;
}

/* Finds the last %d or %0Nd. The name is never used as a format itself. */
static const char *find_placeholder(const char *name, int *digits, size_t *length)
{
    const char *found = NULL;
    for (const char *at = strchr(name, '%'); at; at = strchr(at + 1, '%')) {
        const bool padded = at[1] == '0' && at[2] >= '1' && at[2] <= '9' && at[3] == 'd';
        if (padded || at[1] == 'd') {
            found = at;
            *digits = padded ? at[2] - '0' : 1;
            *length = padded ? 4 : 2;
        }
    }
    return found;
}

bool sequence_is_pattern(const char *name)
{
    int digits;
    size_t length;
    return find_placeholder(name, &digits, &length) != NULL;
}

void sequence_name(const char *pattern, uint64_t number, char name[PATH_LIMIT])
{
    int digits = 0;
    size_t length = 0;
    const char *placeholder = find_placeholder(pattern, &digits, &length);
    if (placeholder)
        snprintf(name, PATH_LIMIT, "%.*s%0*" PRIu64 "%s", (int)(placeholder - pattern), pattern,
                 digits, number, placeholder + length);
    else
        snprintf(name, PATH_LIMIT, "%s", pattern);
}

uint64_t sequence_number_of(const char *pattern, const char *path)
{
    for (const char *at = path; sequence_is_pattern(pattern) && *at; at++) {
        uint64_t number = 0;
        for (const char *digit = at; *digit >= '0' && *digit <= '9' && digit < at + 19; digit++) {
            char name[PATH_LIMIT];
            number = 10 * number + (uint64_t)(*digit - '0');
            sequence_name(pattern, number, name);
            if (number > 0 && path_same_file(path, name))
                return number;
        }
    }
    return 0;
}
