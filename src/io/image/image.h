/* Images in memory, and the one loader for every place that takes an image. */
#ifndef TARN_IO_IMAGE_IMAGE_H
#define TARN_IO_IMAGE_IMAGE_H

#include "io/file.h"

/* Enough for the largest image allowed, uncompressed at 16 bits a channel. */
#define IMAGE_FILE_LIMIT ((size_t)1100 << 20)

enum { IMAGE_SIDE_LIMIT = 16384, IMAGE_MEGAPIXEL_LIMIT = 128 };

struct image {
    int width;
    int height;
    uint8_t *pixels; /* red, green, blue and straight alpha; rows from the top, without padding */
};

/* Allocates transparent black. Refuses a size that is over the limits. */
bool image_create(struct image *image, int64_t width, int64_t height, struct failure *failure);
void image_free(struct image *image);

static inline size_t image_pixel_count(const struct image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static inline uint8_t *image_row(const struct image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width * 4;
}

bool image_is_opaque(const struct image *image);

void image_fill(const struct image *image, const uint8_t colour[4]);

/* For an image whose colours have been multiplied by their alpha. */
void image_unpremultiply(const struct image *image);

/* Turns any array of rows upside down. */
void flip_rows(uint8_t *rows, size_t row_bytes, int count);

/* Makes `scaled` a copy of another size. */
bool image_scale(const struct image *image, int width, int height, struct image *scaled,
                 struct failure *failure);

/* The format is chosen by content, and the result is upright and in sRGB. Messages start with the
 * name. */
bool image_load(struct image *image, const char *path, struct failure *failure);
bool image_decode(struct image *image, const char *name, struct bytes bytes,
                  struct failure *failure);

/* Loads an image as one byte a pixel. Values of 128 and up are inside the mask. */
bool image_load_mask(struct image *mask, const char *path, struct failure *failure);

struct grey_map {
    int width;
    int height;
    float *greys; /* from 0 to 1, to free() */
};

/* Loads an image as grey levels. A PNG keeps its 16 bits, and alpha is ignored. */
bool image_load_greys(struct grey_map *map, const char *path, struct failure *failure);
bool image_decode_greys(struct grey_map *map, struct bytes bytes, struct failure *failure);

bool image_write_png(struct output *output, const struct image *image, struct failure *failure);

/* Writes a 16-bit PNG with one text chunk. The image holds big-endian samples: with one channel, in
 * the first 2 bytes of each 4-byte pixel; with three, in the first 6 bytes of each pixel pair. */
bool image_write_deep_png(struct output *output, const struct image *image, int channels,
                          const char *key, const char *text, struct failure *failure);

#endif
