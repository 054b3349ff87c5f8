#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool path_absolute(const char *folder, const char *path, char absolute[PATH_LIMIT])
{
    char working[PATH_LIMIT];
    if (path[0] == '/')
        return snprintf(absolute, PATH_LIMIT, "%s", path) < PATH_LIMIT;
    if (!folder)
        folder = getcwd(working, sizeof working);
    return folder && snprintf(absolute, PATH_LIMIT, "%s/%s", folder, path) < PATH_LIMIT;
}

bool path_make_temporary(char path[PATH_LIMIT])
{
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_LIMIT, "%s/tarn-XXXXXX", folder && *folder == '/' ? folder : "/tmp");
    const int file = mkstemp(path);
    return file >= 0 && close(file) == 0;
}
