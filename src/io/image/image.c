#include "io/image/image.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include TARN_STB_RESIZE_HEADER

bool image_create(struct image *image, int64_t width, int64_t height, struct failure *failure)
{
    *image = (struct image){0};
    if (width < 1 || height < 1)
        return fail(failure, "the image has no pixels");
    if (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT ||
        width * height > (int64_t)IMAGE_MEGAPIXEL_LIMIT << 20)
        return fail(failure,
                    "%" PRId64 "x%" PRId64 " pixels is over the limit of %d on a side and %d "
                    "megapixels; scale the image down",
                    width, height, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
    uint8_t *pixels = calloc((size_t)(width * height), 4);
    if (!pixels)
        return fail_memory(failure);
    *image = (struct image){(int)width, (int)height, pixels};
    return true;
}

void image_free(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}

bool image_is_opaque(const struct image *image)
{
    const size_t count = image_pixel_count(image);
    for (size_t i = 0; i < count; i++)
        if (image->pixels[4 * i + 3] != 255)
            return false;
    return true;
}

void image_fill(const struct image *image, const uint8_t colour[4])
{
    for (size_t i = 0; i < image_pixel_count(image); i++)
        memcpy(image->pixels + 4 * i, colour, 4);
}

void image_unpremultiply(const struct image *image)
{
    for (uint8_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel += 4)
        for (int i = 0; i < 3 && pixel[3] > 0 && pixel[3] < 255; i++)
            pixel[i] =
                (uint8_t)(pixel[i] < pixel[3] ? (255 * pixel[i] + pixel[3] / 2) / pixel[3] : 255);
}

void flip_rows(uint8_t *rows, size_t row_bytes, int count)
{
    for (size_t y = 0; y < (size_t)count / 2; y++) {
        uint8_t *restrict upper = rows + y * row_bytes, *restrict lower =
                                                            rows +
                                                            ((size_t)count - 1 - y) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            const uint8_t swap = upper[i];
            upper[i] = lower[i];
            lower[i] = swap;
        }
    }
}

bool image_scale(const struct image *image, int width, int height, struct image *scaled,
                 struct failure *failure)
{
    if (!image_create(scaled, width, height, failure))
        return false;
#ifdef STBIR_INCLUDE_STB_IMAGE_RESIZE2_H
    if (stbir_resize(image->pixels, image->width, image->height, 0, scaled->pixels, width, height,
                     0, STBIR_RGBA, STBIR_TYPE_UINT8, STBIR_EDGE_CLAMP, STBIR_FILTER_CATMULLROM))
        return true;
#else
    if (stbir_resize_uint8_generic(image->pixels, image->width, image->height, 0, scaled->pixels,
                                   width, height, 0, 4, 3, 0, STBIR_EDGE_CLAMP,
                                   STBIR_FILTER_CATMULLROM, STBIR_COLORSPACE_LINEAR, NULL))
        return true;
#endif
    image_free(scaled);
    return fail_memory(failure);
}
