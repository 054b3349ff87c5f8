/* Ripples over a picture, on the processor: the drawing of Scott Scriven's "Water" effect.
 *
 * The grid is stretched over the picture, with z running down it. With dx = h(x, z) - h(x+1, z) and
 * dz = h(x, z) - h(x, z+1), the place (x, z) shows the picture at (x + dx * bend, z + dz * bend),
 * in cells, times (128 - dx * light) / 128. Slopes and colours are interpolated bilinearly, and
 * both are clamped at the borders. Flat water gives back the picture exactly.
 *
 * The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_REFRACTION_H
#define TARN_REFRACTION_H

#include "grid.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_PICTURE_MAX_SIDE 16384

typedef struct tarn_refraction_def {
    int width; /* of both pictures, in pixels: 1 to TARN_PICTURE_MAX_SIDE */
    int height;
    size_t source_stride; /* bytes from one row to the next, at least 4 * width */
    size_t target_stride;
    float bend;  /* cells per unit of slope, -1000 to 1000 */
    float light; /* -1000 to 1000; 0 for no shading */
    /* Optional: a grid of the heights' size. No slope is taken between its water and its walls. */
    const tarn_grid *walls;
    /* Optional: a byte for each pixel, with no gaps between rows, that scales its slopes. 255 is
     * the full effect, and a pixel with 0 stays exactly as it is. */
    const uint8_t *strengths;
    uint32_t reserved[16 - 2 * sizeof(void *) / sizeof(uint32_t)];
    tarn_runtime runtime;
} tarn_refraction_def;

/* For pictures of this size with no gaps between rows: bend 1/8, light 1. */
TARN_API tarn_refraction_def tarn_refraction_default_def(int width, int height);

/* Draws `source` as seen through `heights` into `target`, which must not overlap it. A pixel is
 * four bytes: three colours, then straight alpha, which moves with them but is not shaded. The
 * result is the same for every instruction set and thread count. Allocates nothing.
 * Errors: TARN_ERROR_SIMD. */
TARN_API tarn_result tarn_refract(const tarn_refraction_def *def, tarn_heights heights,
                                  const uint8_t *source, uint8_t *target);

#ifdef __cplusplus
}
#endif

#endif
