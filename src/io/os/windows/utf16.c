#include "io/os/utf16.h"

#include "io/os/windows/win32.h"

#include <stdlib.h>
#include <string.h>

ptrdiff_t utf16_to_utf8(const unsigned char *bytes, size_t size, char *out)
{
    const int count = (int)(size / 2) - 1;
    WCHAR *units = malloc(size);
    if (units && bytes[0] == 0xFE)
        _swab((char *)bytes + 2, (char *)units, 2 * count);
    else if (units)
        memcpy(units, bytes + 2, 2 * (size_t)count);
    const int length = units ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, out,
                                                   3 * count, NULL, NULL)
                             : 0;
    free(units);
    return length > 0 || count == 0 ? length : -1;
}
