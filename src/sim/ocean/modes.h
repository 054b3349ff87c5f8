/* A cascade's Fourier modes. */
#ifndef TARN_SIM_OCEAN_MODES_H
#define TARN_SIM_OCEAN_MODES_H

#include "../kernels.h"

#include <tarn/ocean.h>

enum {
    TARN_BAND = TARN_OCEAN_MODES / 2, /* the band limit: every mode's |index| is below this */
    TARN_MODE_COUNT = TARN_OCEAN_MODES * TARN_OCEAN_MODES
};

/* Caps linear theory's coth(k depth), which in shallow water would fold every crest. */
#define TARN_MAX_DISPLACEMENT 3

/* One mode, as generated from the spectrum. */
typedef struct tarn_mode {
    float parts[TARN_MODE_PARTS];
    uint32_t cycles; /* periods in one loop of the ocean */
} tarn_mode;

/* Variances, summed over a cascade's modes. */
typedef struct tarn_mode_sums {
    float height_variance, slope_variance;
    float jacobian_variance; /* as measured by central differences of the cells */
} tarn_mode_sums;

typedef void tarn_mode_callback(void *context, int index, const tarn_mode *mode);

float tarn_cascade_length(const tarn_ocean_def *def, int cascade);

static inline double tarn_ocean_loop(const tarn_ocean_def *def)
{
    return def->loop > 0 ? def->loop : TARN_OCEAN_LONGEST_LOOP;
}

/* Calls `callback` for some of a cascade's modes, and adds them to `sums`. The pieces from 0 on
 * take about equal times, and make up all the modes. */
enum { TARN_PLAN_PIECES = 4 };
void tarn_plan_modes(const tarn_ocean_def *def, int cascade, int piece,
                     tarn_mode_callback *callback, void *context, tarn_mode_sums *sums);

/* The cubic B-spline's frequency response: the fraction of a mode's amplitude left after
 * sampling. */
double tarn_spline_gain(int mode);

#endif
