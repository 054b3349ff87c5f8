/* BMP. stb_image refuses the run-length kinds, and true colour that comes with a palette. */
#include "io/image/image_formats.h"

#include <math.h>
#include <string.h>

enum { FILE_HEADER = 14, OS2_HEADER = 12, WINDOWS_HEADER = 40 };
enum { UNCOMPRESSED, RUN_LENGTH_8, RUN_LENGTH_4, MASKED };

struct bitmap {
    struct image *image;
    bool top_down;
    unsigned bits;
    uint8_t palette[256][4]; /* up to 8 bits */
    uint32_t masks[4];       /* above that: red, green, blue, alpha */
    struct bytes remaining;
};

static const unsigned char *consume(struct bitmap *bitmap, size_t count)
{
    if (count > bitmap->remaining.size)
        return NULL;
    bitmap->remaining.data += count;
    bitmap->remaining.size -= count;
    return bitmap->remaining.data - count;
}

static uint8_t *row_of(const struct bitmap *bitmap, size_t y)
{
    return image_row(bitmap->image, bitmap->top_down ? (int)y : bitmap->image->height - 1 - (int)y);
}

/* Writes `count` pixels from packed palette indices. With `repeat`, all come from the first
 * byte. */
static void write_indexed(const struct bitmap *bitmap, size_t x, size_t y, size_t count,
                          const unsigned char *indices, bool repeat)
{
    const struct image *image = bitmap->image;
    if (y >= (size_t)image->height)
        return;
    uint8_t *row = row_of(bitmap, y);
    for (size_t i = 0; i < count && x + i < (size_t)image->width; i++) {
        const size_t bit = i * bitmap->bits;
        const unsigned index =
            (unsigned)indices[repeat ? 0 : bit / 8] >> (8 - bitmap->bits - bit % 8);
        memcpy(row + 4 * (x + i), bitmap->palette[index & ((1U << bitmap->bits) - 1)], 4);
    }
}

static void write_true_colour(const struct bitmap *bitmap, size_t y, const unsigned char *colours)
{
    uint8_t *row = row_of(bitmap, y);
    const int size = (int)bitmap->bits / 8;
    for (int channel = 0; channel < 4; channel++) {
        const uint32_t mask = bitmap->masks[channel];
        const double scale = mask ? 255.0 / mask : 0;
        for (int x = 0; x < bitmap->image->width; x++)
            row[4 * x + channel] =
                (uint8_t)lround((little_endian(colours + x * size, size) & mask) * scale);
    }
}

/* Most programs leave the fourth byte at zero, and mean no alpha by it. */
static void fill_unused_alpha(struct image *image)
{
    const size_t count = image_pixel_count(image);
    for (size_t i = 0; i < count; i++)
        if (image->pixels[4 * i + 3] != 0)
            return;
    for (size_t i = 0; i < count; i++)
        image->pixels[4 * i + 3] = 255;
}

static bool read_rows(struct bitmap *bitmap)
{
    const size_t width = (size_t)bitmap->image->width, used = (width * bitmap->bits + 7) / 8;
    for (size_t y = 0; y < (size_t)bitmap->image->height; y++) {
        const unsigned char *row =
            y == 0 || consume(bitmap, -used % 4) ? consume(bitmap, used) : NULL;
        if (!row)
            return false;
        if (bitmap->bits > 8)
            write_true_colour(bitmap, y, row);
        else
            write_indexed(bitmap, 0, y, width, row, false);
    }
    fill_unused_alpha(bitmap->image);
    return true;
}

/* Pixels that the runs skip stay transparent. */
static bool read_runs(struct bitmap *bitmap)
{
    enum { END_OF_ROW, END_OF_IMAGE, JUMP };
    const size_t width = (size_t)bitmap->image->width, height = (size_t)bitmap->image->height;
    size_t x = 0, y = 0;
    while (y < height && !(y + 1 == height && x >= width)) {
        const unsigned char *pair = consume(bitmap, 2);
        if (!pair)
            return false;
        if (pair[0] > 0) {
            write_indexed(bitmap, x, y, pair[0], pair + 1, true);
            x += pair[0];
        } else if (pair[1] == END_OF_ROW) {
            x = 0;
            y++;
        } else if (pair[1] == END_OF_IMAGE) {
            break;
        } else {
            const bool jump = pair[1] == JUMP;
            const unsigned char *more =
                consume(bitmap, jump ? 2 : (pair[1] * bitmap->bits + 15) / 16 * 2);
            if (!more)
                return false;
            if (!jump)
                write_indexed(bitmap, x, y, pair[1], more, false);
            x += jump ? more[0] : pair[1];
            y += jump ? more[1] : 0;
        }
    }
    return true;
}

bool decode_bmp(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                struct failure *failure)
{
    (void)meaning;
    if (bytes.size < FILE_HEADER + OS2_HEADER)
        return fail_cut_short(failure, "BMP");
    const unsigned char *header = bytes.data + FILE_HEADER;
    const size_t header_size = little_endian(header, 4), start = little_endian(bytes.data + 10, 4);
    const bool os2 = header_size == OS2_HEADER;
    if ((!os2 && header_size < WINDOWS_HEADER) || start < FILE_HEADER + header_size)
        return fail(failure, "the BMP's header is damaged or of an unsupported kind");
    if (start >= bytes.size)
        return fail_cut_short(failure, "BMP");

    const int64_t width =
        os2 ? little_endian(header + 4, 2) : (int64_t)(int32_t)little_endian(header + 4, 4);
    const int64_t height =
        os2 ? little_endian(header + 6, 2) : (int64_t)(int32_t)little_endian(header + 8, 4);
    const unsigned bits = little_endian(header + (os2 ? 10 : 14), 2);
    const uint32_t compression = os2 ? UNCOMPRESSED : little_endian(header + 16, 4);
    if (!image_create(image, width, height < 0 ? -height : height, failure))
        return false;
    const bool runs =
        (compression == RUN_LENGTH_8 && bits == 8) || (compression == RUN_LENGTH_4 && bits == 4);
    const bool masked =
        compression == MASKED && bits > 8 && start >= FILE_HEADER + WINDOWS_HEADER + 12;
    if (bits == 0 || bits > 32 || (8 % bits != 0 && bits % 8 != 0) ||
        (compression != UNCOMPRESSED && !runs && !masked))
        return fail(failure, "this kind of BMP is not supported; convert it to PNG");

    struct bitmap bitmap = {image, height < 0, bits,
                            .remaining = {bytes.data + start, bytes.size - start}};
    const size_t entry_size = os2 ? 3 : 4,
                 entries = (start - FILE_HEADER - header_size) / entry_size;
    for (size_t i = 0; i < 256; i++) {
        for (size_t channel = 0; channel < 3 && i < entries; channel++)
            bitmap.palette[i][channel] = header[header_size + i * entry_size + 2 - channel];
        bitmap.palette[i][3] = 255;
    }
    static const uint32_t usual_masks[2][4] = {{0x7C00, 0x3E0, 0x1F, 0},
                                               {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
    memcpy(bitmap.masks, usual_masks[bits > 16], sizeof bitmap.masks);
    for (size_t i = 0; masked && i < 4; i++)
        bitmap.masks[i] = i < 3 || header_size >= WINDOWS_HEADER + 16
                              ? little_endian(header + WINDOWS_HEADER + 4 * i, 4)
                              : 0;
    return (runs ? read_runs(&bitmap) : read_rows(&bitmap)) || fail_cut_short(failure, "BMP");
}
