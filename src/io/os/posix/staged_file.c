#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/os/staged_file.h"

#include "io/os/path.h"
#include <assert.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *open_beside_target(struct staged_file *file)
{
    static atomic_uint attempt; /* shared, so that two threads never choose one name */
    const int folder = (int)(path_base_name(file->target) - file->target);
    FILE *stream;
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.tarn-%ld-%u.part", folder,
                 file->target, (long)getpid(), attempt++);
        stream = fopen(file->temporary, "wbxe");
    } while (!stream && errno == EEXIST);
    if (!stream)
        file->temporary[0] = '\0';
    return stream;
}

bool staged_open(struct staged_file *file, const char *target)
{
    *file = (struct staged_file){0};
    struct stat existing;
    const bool exists = stat(target, &existing) == 0;
    if (exists ? access(target, W_OK) != 0 : errno != ENOENT || !*target)
        return false;
    file->direct = exists && !S_ISREG(existing.st_mode);

    /* A link is followed, not replaced. */
    char *resolved = exists && !file->direct ? realpath(target, NULL) : NULL;
    snprintf(file->target, sizeof file->target, "%s", resolved ? resolved : target);
    free(resolved);

    file->stream = file->direct ? fopen(target, "wbe") : open_beside_target(file);
    if (file->stream && exists && !file->direct)
        fchmod(fileno(file->stream), existing.st_mode & 0777);
    return file->stream != NULL;
}

bool staged_commit(struct staged_file *file)
{
    assert(file->stream);
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        (file->temporary[0] && rename(file->temporary, file->target) != 0))
        return false;
    file->temporary[0] = '\0';
    return true;
}

void staged_close(struct staged_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary[0])
        unlink(file->temporary);
    file->stream = NULL;
    file->temporary[0] = '\0';
}
