/* GIF and TGA, through stb_image. */
#include "io/image/image_formats.h"

#include <stb_image.h>
#include <string.h>

/* stb reads zeros past the end and carries on, so reading goes through here to notice that. */
struct source {
    struct bytes left;
    bool overrun;
};

static void skip_bytes(void *context, int count)
{
    struct source *source = context;
    const size_t step =
        count < 0 || (size_t)count > source->left.size ? source->left.size : (size_t)count;
    source->left.data += step;
    source->left.size -= step;
}

static int read_bytes(void *context, char *into, int wanted)
{
    struct source *source = context;
    const int count = (size_t)wanted < source->left.size ? wanted : (int)source->left.size;
    source->overrun |= count == 0;
    memcpy(into, source->left.data, (size_t)count);
    skip_bytes(source, count);
    return count;
}

static int at_end(void *context)
{
    return ((const struct source *)context)->left.size == 0;
}

/* The caller has created `image` at the header's size, which checks the size limits. */
static bool read_pixels(struct image *image, struct bytes bytes, const char *format,
                        struct failure *failure)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    struct source source = {bytes, false};
    int width = 0, height = 0, channels;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4);
    const bool read = pixels && !source.overrun && width == image->width && height == image->height;
    if (read)
        memcpy(image->pixels, pixels, image_pixel_count(image) * 4);
    stbi_image_free(pixels);
    const char *reason = stbi_failure_reason(); /* not every failure sets one */
    return read || fail(failure, "the %s is damaged or of an unsupported kind: %s", format,
                        source.overrun ? "the file is cut short"
                        : pixels       ? "its sizes disagree"
                        : reason       ? reason
                                       : "no reason given");
}

bool decode_gif(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                struct failure *failure)
{
    (void)meaning;
    if (bytes.size < 13)
        return fail_cut_short(failure, "GIF");
    return image_create(image, little_endian(bytes.data + 6, 2), little_endian(bytes.data + 8, 2),
                        failure) &&
           read_pixels(image, bytes, "GIF", failure);
}

enum { TGA_HEADER = 18, TGA_RUN_LENGTH = 8, TGA_RIGHT_TO_LEFT = 16 };

bool looks_like_tga(struct bytes bytes)
{
    if (bytes.size < TGA_HEADER)
        return false;
    const int has_palette = bytes.data[1], kind = bytes.data[2] & ~TGA_RUN_LENGTH,
              bits = bytes.data[16];
    return kind >= 1 && kind <= 3 && has_palette == (kind == 1) &&
           (bits == 15 || (bits % 8 == 0 && bits >= 8 && bits <= 32));
}

static void mirror(struct image *image)
{
    for (int y = 0; y < image->height; y++) {
        for (uint8_t *left = image_row(image, y), *right = left + 4 * (image->width - 1);
             left < right; left += 4, right -= 4) {
            uint8_t swap[4];
            memcpy(swap, left, 4);
            memcpy(left, right, 4);
            memcpy(right, swap, 4);
        }
    }
}

bool decode_tga(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                struct failure *failure)
{
    (void)meaning;
    const unsigned char *header = bytes.data;
    if (!image_create(image, little_endian(header + 12, 2), little_endian(header + 14, 2), failure))
        return false;
    /* Uncompressed rows are read whole, and a short one isn't an overrun. */
    const size_t plain_size =
        (size_t)TGA_HEADER + header[0] + image_pixel_count(image) * ((header[16] + 7U) / 8);
    if (!(header[2] & TGA_RUN_LENGTH) && bytes.size < plain_size)
        return fail_cut_short(failure, "TGA");
    if (!read_pixels(image, bytes, "TGA", failure))
        return false;
    if (header[17] & TGA_RIGHT_TO_LEFT)
        mirror(image);
    return true;
}
