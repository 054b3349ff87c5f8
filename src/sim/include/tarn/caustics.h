/* The light that a water surface focuses on a level bed, found by following rays through it.
 *
 * The rules in base.h about errors, pointers and threads apply here.
 */
#ifndef TARN_CAUSTICS_H
#define TARN_CAUSTICS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_CAUSTICS_MAX_SIDE 2048

typedef struct tarn_caustics_def {
    int width; /* samples along x and z: 2 to TARN_CAUSTICS_MAX_SIDE */
    int height;
    float spacing; /* between samples */
    float depth;   /* in the same unit */
    tarn_vec3 sun; /* toward it; y must be positive */
    float index;   /* of refraction, 1 to 3 */
    int rays;      /* along each side of a sample, 1 to 8 */
    uint32_t reserved[8];
} tarn_caustics_def;

/* One sample of the surface. */
typedef struct tarn_facet {
    float slope_x, slope_z; /* rise over run */
    float height;           /* not used for caustics, but handy in the same texture */
    float light;            /* how much enters here: 1 in the sun, 0 in shadow or on land */
} tarn_facet;

/* 256 by 256 samples 4 cm apart, 2 m deep, the sun overhead, index 1.333, 2 by 2 rays. */
TARN_API tarn_caustics_def tarn_caustics_default_def(void);

/* Fills `light`, which like `surface` has width * height values in rows. Flat water gives 1. A
 * value is for the place on the bed that flat water would light through that sample, so look it up
 * by following the refracted sun back to the surface. Allocates nothing. */
TARN_API tarn_result tarn_cast_caustics(const tarn_caustics_def *def, const tarn_facet *surface,
                                        float *light);

#ifdef __cplusplus
}
#endif

#endif
