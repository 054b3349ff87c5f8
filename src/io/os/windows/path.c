#include "io/os/path.h"

#include "io/os/windows/win32.h"

bool path_exists(const char *path)
{
    return GetFileAttributesA(path) != INVALID_FILE_ATTRIBUTES;
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *identity)
{
    const HANDLE file = CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const bool known =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, identity);
    CloseHandle(file);
    return known;
}

bool path_same_file(const char *first, const char *second)
{
    BY_HANDLE_FILE_INFORMATION a, b;
    return identify(first, &a) && identify(second, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

bool path_absolute(const char *folder, const char *path, char absolute[PATH_LIMIT])
{
    char joined[PATH_LIMIT];
    const bool rooted = path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
    if (folder && !rooted) {
        if (snprintf(joined, sizeof joined, "%s\\%s", folder, path) >= PATH_LIMIT)
            return false;
        path = joined;
    }
    const DWORD length = GetFullPathNameA(path, PATH_LIMIT, absolute, NULL);
    return length > 0 && length < PATH_LIMIT;
}

bool path_make_temporary(char path[PATH_LIMIT])
{
    char folder[MAX_PATH + 1];
    return GetTempPathA(sizeof folder, folder) > 0 && GetTempFileNameA(folder, "trn", 0, path) != 0;
}
