/* OpenEXR images, through tinyexr. */
#ifndef TARN_IO_IMAGE_EXR_H
#define TARN_IO_IMAGE_EXR_H

#include "io/file.h"
#include "io/floats.h"

/* Writes 32-bit R, G and B, which are alike if there is one channel. */
bool exr_write(struct output *output, struct floats floats, struct failure *failure);

#endif
