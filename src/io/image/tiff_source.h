/* Gives libtiff a file that is in memory. */
#ifndef TARN_IO_IMAGE_TIFF_SOURCE_H
#define TARN_IO_IMAGE_TIFF_SOURCE_H

#include "io/file.h"

#include <tiffio.h>

struct tiff_source {
    struct bytes bytes;
    toff_t at;
};

/* Null on failure. The source must last until TIFFClose. */
TIFF *tiff_open(struct tiff_source *source, struct failure *failure);

#endif
