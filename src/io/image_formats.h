/* The decoders behind image_decode. On failure they may leave an image for the caller to free. */
#ifndef TARN_IO_IMAGE_FORMATS_H
#define TARN_IO_IMAGE_FORMATS_H

#include "io/image.h"

typedef bool image_decoder(struct image *image, struct bytes bytes, struct failure *failure);

image_decoder decode_png, decode_jpeg;

#endif
