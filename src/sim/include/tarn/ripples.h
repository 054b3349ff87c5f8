/* The waves that things make on open water, each at its own speed. A drop spreads into a train of
 * rings, and a hull leaves Kelvin's wake.
 *
 * They live in a square window, which its owner moves about and whose rim absorbs them. Outside it
 * the water is flat. Units are metres and seconds. The rules in base.h about errors, pointers and
 * threads apply to every function here.
 */
#ifndef TARN_RIPPLES_H
#define TARN_RIPPLES_H

#include "water.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tarn_ripples tarn_ripples;

typedef struct tarn_ripples_def {
    int size;           /* cells along a side: a power of two from 32 to 1024 */
    float cell_size;    /* 0.0005 to 100; waves under 4 cells long soon die */
    float depth;        /* 0.001 to TARN_WATER_DEEP */
    float step_seconds; /* 0.0001 to 0.1 */
    float damping;      /* the rate at which all waves fade, 0 to 100 a second */
    float rim;          /* the share of the side that absorbs at each edge, 0.02 to 0.4 */
    tarn_runtime runtime;
    uint32_t reserved[12];
} tarn_ripples_def;

/* Where there is land. Its cells are the ripples' own: the first is at first_x and first_z times
 * the cell size. All beyond it is water. */
typedef struct tarn_land_mask {
    const uint8_t
        *land;         /* in rows along z: land is over half the highest value, such as 255 or 1 */
    int width, height; /* 1 to 8192 */
    int32_t first_x, first_z;
    uint32_t reserved[6];
} tarn_land_mask;

/* The window's cells. Cell (x, z) of the endless water lies at (x, z) * cell_size and is kept at
 * [(z mod size) * stride + (x mod size)], so a texture that repeats shows it with no copying. The
 * surface is the cubic B-spline through the heights. */
typedef struct tarn_ripples_view {
    const float *heights, *previous_heights;
    const float *foam; /* 1 is solid */
    ptrdiff_t stride;
    int size;
    float cell_size;
    int64_t first_x, first_z; /* the window's least cell */
    uint32_t reserved[8];
} tarn_ripples_view;

/* 256 cells of half a metre, in deep water, at 60 steps a second, with damping 0.02 and rim 0.12.
 */
TARN_API tarn_ripples_def tarn_ripples_default_def(void);

/* Makes still water, with the window about the origin. On failure *ripples is null.
 * Errors: TARN_ERROR_GRID_SIZE, TARN_ERROR_SIMD, TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_ripples_create(const tarn_ripples_def *def, tarn_ripples **ripples);

/* Null is allowed. */
TARN_API void tarn_ripples_destroy(tarn_ripples *ripples);

/* Moves the window's middle to the cell nearest a place. The waves stay where they are. */
TARN_API tarn_result tarn_ripples_follow(tarn_ripples *ripples, double x, double z);

/* Raises the water by `amount`, up to 1000 either way, in a bell with a trough round it that holds
 * as much. It crosses the still level at `radius`, which is taken as at least 1.5 cells. A
 * large, steep one leaves foam.
 * Errors: TARN_ERROR_OUTSIDE beyond the window. */
TARN_API tarn_result tarn_ripples_drop(tarn_ripples *ripples, double x, double z, float amount,
                                       float radius);

/* Copies a mask, or with null takes the land away. Shores return waves as walls do, and
 * make a step about twice as slow. On land a sample is dry, an ocean's too, and the view's heights
 * mirror the water's. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_ripples_set_land(tarn_ripples *ripples, const tarn_land_mask *mask);

/* Advances the waves, by two Fourier transforms a step, or none while all is still. Allocates
 * nothing. */
TARN_API tarn_result tarn_ripples_step(tarn_ripples *ripples, int steps);

/* Its view for water.h and floating.h. Hulls make waves and foam through tarn_water_push. */
TARN_API tarn_water *tarn_ripples_water(tarn_ripples *ripples);

/* Good until the ripples next change. */
TARN_API tarn_ripples_view tarn_ripples_describe(const tarn_ripples *ripples);

#ifdef __cplusplus
}
#endif

#endif
