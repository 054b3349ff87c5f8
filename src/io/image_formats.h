/* The decoders behind image_decode. On failure they may leave an image for the caller to free. */
#ifndef TARN_IO_IMAGE_FORMATS_H
#define TARN_IO_IMAGE_FORMATS_H

#include "io/image.h"

typedef bool image_decoder(struct image *image, struct bytes bytes, struct failure *failure);

image_decoder decode_png, decode_jpeg, decode_webp, decode_bmp, decode_gif, decode_tga;

/* Chooses among those. */
image_decoder decode_any;

/* Gives a PNG as 16 bits of grey in each pixel's first two bytes, high byte first. */
image_decoder decode_png_grey;

/* TGA has no signature, so this goes by whether the header makes sense. */
bool looks_like_tga(struct bytes bytes);

/* Turns the image as an EXIF block says, which may start with "Exif". */
bool turn_upright(struct image *image, struct bytes exif, struct failure *failure);

#define fail_cut_short(failure, format) \
    fail(failure, "the " format " is damaged: the file is cut short")

#endif
