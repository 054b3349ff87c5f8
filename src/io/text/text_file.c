#include "io/text/text_file.h"

#include "io/os/utf16.h"

#include <stdlib.h>
#include <string.h>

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
    const ptrdiff_t length =
        utf16 ? utf16_to_utf8(bytes.data, bytes.size, text) : (ptrdiff_t)(bytes.size - mark);
    if (!utf16)
        memcpy(text, bytes.data + mark, (size_t)length);
    text[length > 0 ? length : 0] = '\0';
    if ((ptrdiff_t)strlen(text) == length)
        return text;
    free(text);
    (void)fail_usage(failure, "this is not a text file; save it as UTF-8");
    return NULL;
}
