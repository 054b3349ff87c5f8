#include "io/text_file.h"

#include <stdlib.h>
#include <string.h>

static char *put_utf8(char *end, uint32_t code)
{
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *end++ = (char)(leads[trailing] | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; i--)
        *end++ = (char)(0x80 | ((code >> (6 * i)) & 0x3F));
    return end;
}

static uint32_t utf16_unit(const unsigned char *at, bool big_endian)
{
    return big_endian ? (uint32_t)(at[0] << 8 | at[1]) : (uint32_t)(at[1] << 8 | at[0]);
}

static char *put_utf16(char *end, struct bytes bytes)
{
    const bool big_endian = bytes.data[0] == 0xFE;
    for (size_t i = 2; i + 1 < bytes.size; i += 2) {
        uint32_t code = utf16_unit(bytes.data + i, big_endian);
        const uint32_t next = i + 3 < bytes.size ? utf16_unit(bytes.data + i + 2, big_endian) : 0;
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10) + (next & 0x3FF);
            i += 2;
        }
        end = put_utf8(end, code);
    }
    return end;
}

char *text_decode(struct bytes bytes, struct failure *failure)
{
    const bool utf16 = bytes.size >= 2 && (memcmp(bytes.data, "\xFF\xFE", 2) == 0 ||
                                           memcmp(bytes.data, "\xFE\xFF", 2) == 0);
    const size_t mark = bytes.size >= 3 && memcmp(bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = malloc((utf16 ? bytes.size / 2 * 3 : bytes.size) + 1);
    if (!text) {
        (void)fail_memory(failure);
        return NULL;
    }
    size_t length = bytes.size - mark;
    if (utf16)
        length = (size_t)(put_utf16(text, bytes) - text);
    else
        memcpy(text, bytes.data + mark, length);
    text[length] = '\0';
    if (strlen(text) == length)
        return text;
    free(text);
    (void)refuse(failure, "this is not a text file; save it as UTF-8");
    return NULL;
}
