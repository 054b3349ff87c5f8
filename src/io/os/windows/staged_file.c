#include "io/os/staged_file.h"

#include "io/os/path.h"
#include "io/os/windows/win32.h"

#include <assert.h>

static FILE *open_beside_target(struct staged_file *file)
{
    static volatile LONG attempt; /* shared, so that two threads never choose one name */
    const int folder = (int)(path_base_name(file->target) - file->target);
    FILE *stream;
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.tarn-%lu-%ld.part", folder,
                 file->target, GetCurrentProcessId(), InterlockedIncrement(&attempt));
        stream = win32_open(file->temporary, false, CREATE_NEW, 0);
    } while (!stream && errno == EEXIST);
    if (!stream)
        file->temporary[0] = '\0';
    return stream;
}

bool staged_open(struct staged_file *file, const char *target)
{
    *file = (struct staged_file){0};
    snprintf(file->target, sizeof file->target, "%s", target);
    /* This changes nothing, and fails if the file is read-only or another program holds it. */
    FILE *earlier = win32_open(target, false, OPEN_EXISTING, 0);
    if (!earlier && (errno != ENOENT || !*target))
        return false;
    file->direct = earlier && GetFileType(win32_handle(earlier)) != FILE_TYPE_DISK;
    if (earlier && !file->direct) {
        char resolved[PATH_LIMIT]; /* a link is followed, not replaced */
        if (GetFileAttributesA(target) & FILE_ATTRIBUTE_REPARSE_POINT &&
            GetFinalPathNameByHandleA(win32_handle(earlier), resolved, PATH_LIMIT, 0) - 1 <
                PATH_LIMIT - 1)
            snprintf(file->target, sizeof file->target, "%s", resolved);
        fclose(earlier);
    }
    file->stream = file->direct ? earlier : open_beside_target(file);
    return file->stream != NULL;
}

bool staged_commit(struct staged_file *file)
{
    assert(file->stream);
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return false;
    if (file->temporary[0] &&
        !MoveFileExA(file->temporary, file->target, MOVEFILE_REPLACE_EXISTING))
        return win32_failed();
    file->temporary[0] = '\0';
    return true;
}

void staged_close(struct staged_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary[0])
        DeleteFileA(file->temporary);
    file->stream = NULL;
    file->temporary[0] = '\0';
}
