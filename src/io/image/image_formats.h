/* The decoders behind image_decode. On failure they may leave an image for the caller to free. */
#ifndef TARN_IO_IMAGE_IMAGE_FORMATS_H
#define TARN_IO_IMAGE_IMAGE_FORMATS_H

#include "io/image/image.h"

/* Colours are brought to sRGB. A mask's or a map's numbers stay as they are stored. */
enum pixel_meaning { AS_COLOURS, AS_NUMBERS };

typedef bool image_decoder(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                           struct failure *failure);

image_decoder decode_png, decode_jpeg, decode_webp, decode_heif, decode_tiff, decode_bmp,
    decode_gif, decode_tga;

/* Detects the format and calls its decoder. */
image_decoder decode_any;

/* Gives a PNG as 16 bits of grey in each pixel's first two bytes, high byte first. */
bool decode_png_grey(struct image *image, struct bytes bytes, struct failure *failure);

/* TGA has no signature, so this goes by whether the header makes sense. */
bool looks_like_tga(struct bytes bytes);

/* Applies the orientation in an EXIF block, which may start with "Exif". */
bool turn_upright(struct image *image, struct bytes exif, struct failure *failure);

/* The same for an orientation, which is 1 to 8 in both EXIF and TIFF. */
bool turn_by_orientation(struct image *image, int orientation, struct failure *failure);

bool image_is_recognised(struct bytes bytes);

/* Reads a file and decodes it. Messages start with the path. */
bool image_load_as(struct image *image, const char *path, enum pixel_meaning meaning,
                   struct failure *failure);

#define fail_cut_short(failure, format) \
    fail(failure, "the " format " is damaged: the file is cut short")

#endif
