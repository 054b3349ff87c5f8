#include "io/os/utf16.h"

#ifdef __EMSCRIPTEN__ /* whose iconv would be a quarter of the download */
#include <emscripten.h>

// clang-format off
EM_JS(ptrdiff_t, decode_in_browser, (const unsigned char *bytes, size_t size, char *out), {
    const text = new TextDecoder(HEAPU8[bytes] == 0xFE ? "utf-16be" : "utf-16le").decode(HEAPU8.subarray(bytes, bytes + size));
    return new TextEncoder().encodeInto(text, HEAPU8.subarray(out, out + (size >> 1) * 3)).written;
})
// clang-format on

ptrdiff_t utf16_to_utf8(const unsigned char *bytes, size_t size, char *out)
{
    return decode_in_browser(bytes, size, out);
}
#else
#include <iconv.h>

ptrdiff_t utf16_to_utf8(const unsigned char *bytes, size_t size, char *out)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    char *from = (char *)bytes, *to = out;
    size_t capacity = size / 2 * 3;
    const size_t result = iconv(converter, &from, &size, &to, &capacity);
    iconv_close(converter);
    return result == (size_t)-1 ? -1 : to - out;
}
#endif
