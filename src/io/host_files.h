/* In the browser, the only files are those the user has dropped on the page, and the browser
 * decodes pictures. So the page resolves each path before it is opened. Elsewhere paths are
 * unchanged. */
#ifndef TARN_IO_HOST_FILES_H
#define TARN_IO_HOST_FILES_H

#include "io/text/text.h"

enum file_use { NAMED_BY_SCRIPT, NAMED_BY_MODEL, READ_AS_COLOURS, READ_AS_NUMBERS };

/* Returns the path to open: `path` itself, or a substitute written to `spare`. */
#ifdef __EMSCRIPTEN__
const char *host_find_file(const char *path, enum file_use use, char spare[PATH_LIMIT]);
#else
static inline const char *host_find_file(const char *path, enum file_use use,
                                         const char spare[PATH_LIMIT])
{
    (void)use;
    (void)spare;
    return path;
}
#endif

#endif
