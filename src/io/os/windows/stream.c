#include "io/os/stream.h"

#include "io/os/windows/win32.h"

#include <stdlib.h>

static UINT consoles_code_page; /* which outlasts the program */

static void restore_console(void)
{
    SetConsoleOutputCP(consoles_code_page);
}

void stream_set_up_standard(void)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    consoles_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
}

/* The C library's tmpfile wants the root of the drive. */
FILE *stream_temporary(void)
{
    char folder[MAX_PATH + 1], path[MAX_PATH];
    if (GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "trn", 0, path))
        return win32_open(path, true, CREATE_ALWAYS,
                          FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    win32_failed();
    return NULL;
}

bool stream_truncate(FILE *stream, uint64_t size)
{
    return _chsize_s(_fileno(stream), (long long)size) == 0;
}

bool stream_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(win32_handle(stream), &mode);
}

uint64_t stream_size(FILE *stream)
{
    LARGE_INTEGER size;
    return GetFileType(win32_handle(stream)) == FILE_TYPE_DISK &&
                   GetFileSizeEx(win32_handle(stream), &size)
               ? (uint64_t)size.QuadPart
               : 0;
}
