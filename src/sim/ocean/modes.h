/* A cascade's Fourier modes. */
#ifndef TARN_SIM_OCEAN_MODES_H
#define TARN_SIM_OCEAN_MODES_H

#include "../kernels.h"

#include <tarn/ocean.h>

enum {
    TARN_BAND = TARN_OCEAN_MODES / 2, /* modes are nearer to 0 than this */
    TARN_MODE_COUNT = TARN_OCEAN_MODES * TARN_OCEAN_MODES
};

#define TARN_MAX_DISPLACEMENT \
    3 /* in shallows, linear theory's coth(k depth) would fold every crest */

/* One, as it is planned. */
typedef struct tarn_mode {
    float parts[TARN_MODE_PARTS];
    uint32_t cycles; /* in a loop */
} tarn_mode;

/* What is worth knowing of them all. */
typedef struct tarn_mode_sums {
    float height_variance, slope_variance;
    float squeeze_variance; /* of the Jacobian, as differences of the cells measure it */
} tarn_mode_sums;

typedef void tarn_mode_listener(void *context, int index, const tarn_mode *mode);

float tarn_cascade_length(const tarn_ocean_def *def, int cascade);

static inline double tarn_ocean_loop(const tarn_ocean_def *def)
{
    return def->loop > 0 ? def->loop : TARN_OCEAN_LONGEST_LOOP;
}

/* Tells of every mode. */
tarn_mode_sums tarn_plan_modes(const tarn_ocean_def *def, int cascade, tarn_mode_listener *hear,
                               void *context);

/* The share of a wave's height that is left when its cells are read through a cubic B-spline. */
double tarn_spline_gain(int mode);

#endif
