/* libpng, libjpeg and libtiff would be a quarter of the page's first download, so they are a module
 * of their own that is fetched with the first file. This is what passes between it and the viewer.
 */
#ifndef TARN_APP_WEB_CODECS_RELAY_H
#define TARN_APP_WEB_CODECS_RELAY_H

#include "io/elevation/elevation_formats.h"
#include "io/image/image_formats.h"

enum codec_job { DECODE_PNG, DECODE_PNG_GREY, DECODE_JPEG, ENCODE_PNG, DECODE_GEOTIFF };

/* site/engine.js copies this between the two modules' memories, using `size` as its length. */
struct codec_reply {
    size_t size; /* in bytes, including `data` */
    bool done;
    struct failure failure;
    int width;
    int height;
    uint8_t data[]; /* pixels, a file, or a struct elevation and its values */
};

#endif
