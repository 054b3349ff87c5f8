/* The project's own images, painted by code when the program is built. */
#ifndef TARN_ASSETS_ART_ART_H
#define TARN_ASSETS_ART_ART_H

#include "io/image/image.h"

#include <cglm/struct.h>

typedef bool painter(struct image *image, struct failure *failure);

painter paint_water, paint_pond, paint_lake, paint_plants;

/* Stores a colour whose channels run from 0 to 1. */
static inline void put_pixel(struct image *image, int x, int y, vec3s colour)
{
    uint8_t *pixel = image_row(image, y) + (size_t)x * 4;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lroundf(255 * glm_clamp_zo(colour.raw[i]));
    pixel[3] = 255;
}

#endif
