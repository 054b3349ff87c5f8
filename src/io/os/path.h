/* Paths. No other file knows the platform's separators. */
#ifndef TARN_IO_OS_PATH_H
#define TARN_IO_OS_PATH_H

#include "io/text/text.h"

#include <string.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\:"
#define PATH_NOWHERE "NUL"
#else
#define PATH_SEPARATORS "/"
#define PATH_NOWHERE "/dev/null"
#endif

/* What follows the last separator. All before it is the folder. */
static inline const char *path_base_name(const char *path)
{
    for (const char *next; (next = strpbrk(path, PATH_SEPARATORS));)
        path = next + 1;
    return path;
}

/* Makes `path` absolute, starting from `folder`, or from the working folder if that is null. */
bool path_absolute(const char *folder, const char *path, char absolute[PATH_LIMIT]);

/* Makes an empty file that only this user can read, to remove(). */
bool path_make_temporary(char path[PATH_LIMIT]);

bool path_exists(const char *path);

/* Whether both exist and are one ordinary file, by whatever names. */
bool path_same_file(const char *first, const char *second);

#endif
