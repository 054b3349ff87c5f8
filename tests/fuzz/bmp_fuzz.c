/* BMP files, run-length coded or not. */
#include "fuzz.h"

#include "io/image/image.h"

#include <string.h>

static int64_t side_at(const uint8_t *bytes, size_t width)
{
    int32_t side = 0;
    memcpy(&side, bytes, width);
    return llabs(side);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 26 || memcmp(data, "BM", 2) != 0)
        return 0;
    /* Large images that are within the limits would only spend the time on filling pixels. */
    const size_t width = data[14] == 12 ? 2 : 4;
    const int64_t pixels = side_at(data + 18, width) * side_at(data + 18 + width, width);
    if (pixels > 1 << 16 && pixels <= (int64_t)IMAGE_MEGAPIXEL_LIMIT << 20)
        return 0;

    struct image image;
    struct failure failure;
    if (image_decode(&image, "file", (struct bytes){data, size}, &failure))
        require(image.pixels && (int64_t)image_pixel_count(&image) == pixels);
    else
        require(!image.pixels && failure.message[0]);
    image_free(&image);
    return 0;
}
