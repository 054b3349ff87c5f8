/* Resolves a path through the page's file store, site/file_store.js. */
#include "io/host_files.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
// clang-format off
EM_JS(bool, find_file, (const char *path, enum file_use use, char *found, size_t size), {
    const other = Module.findFile(UTF8ToString(path), use);
    return other ? stringToUTF8(other, found, size) > 0 : false;
})
// clang-format on

const char *host_find_file(const char *path, enum file_use use, char spare[PATH_LIMIT])
{
    return find_file(path, use, spare, PATH_LIMIT) ? spare : path;
}
#endif
