#ifndef TARN_IO_OS_UTF16_H
#define TARN_IO_OS_UTF16_H

#include <stddef.h>

/* Converts text that starts with a byte-order mark. `out` must hold size / 2 * 3 + 1 bytes. Returns
 * the output's length, or -1 if the text is not UTF-16. */
ptrdiff_t utf16_to_utf8(const unsigned char *bytes, size_t size, char *out);

#endif
