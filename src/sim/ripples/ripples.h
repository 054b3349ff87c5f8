/* Ripples from the inside. */
#ifndef TARN_SIM_RIPPLES_RIPPLES_H
#define TARN_SIM_RIPPLES_RIPPLES_H

#include "../spectral/fft.h"
#include "../water/wetting.h"

#include <tarn/ripples.h>

#define TARN_RIPPLES_HIGHEST 1e6f /* heights and potentials are held within this */

struct tarn_ripples {
    tarn_water water;
    tarn_ripples_def def;
    tarn_fft fft;
    int64_t first_x, first_z;
    bool stirred, foamy; /* false while those planes are all zeros */

    float *planes; /* the storage behind the next five */
    float *height, *previous, *foam;
    float *potential;  /* of the velocity at the surface, times potential_scale */
    float *propagator; /* keep, turn and swap, for each row of modes up to the middle one */
    float potential_scale;
    float rim_kept[TARN_FFT_MOST]; /* by a step, from the window's first cell to its last */

    tarn_land_mask mask;
    uint8_t *land; /* the storage behind that */
};

static inline ptrdiff_t tarn_ripples_cell(const tarn_ripples *ripples, int64_t x, int64_t z)
{
    const uint64_t last = (uint64_t)ripples->def.size - 1;
    return (ptrdiff_t)((uint64_t)z & last) * ripples->fft.plan.stride +
           (ptrdiff_t)((uint64_t)x & last);
}

/* Whether a place, in cells, is at least `margin` inside the window. */
static inline bool tarn_ripples_hold(const tarn_ripples *ripples, double x, double z, double margin)
{
    const double half = (ripples->def.size - 1) / 2.0;
    return fabs(x - (double)ripples->first_x - half) <= half - margin &&
           fabs(z - (double)ripples->first_z - half) <= half - margin;
}

/* ripples.c */
tarn_result tarn_ripples_check(const tarn_ripples_def *def);

/* propagate.c. Call tarn_ripples_tune when the definition is new. */
void tarn_ripples_tune(tarn_ripples *ripples);
void tarn_ripples_advance(tarn_ripples *ripples);

/* surface.c. Flat outside the window. */
typedef struct tarn_ripples_point {
    float height, slope_x, slope_z, foam;
    tarn_vec3 velocity;
} tarn_ripples_point;
tarn_ripples_point tarn_ripples_at(const tarn_ripples *ripples, double x, double z, bool moving);
extern const tarn_water_kind tarn_ripples_kind;

/* hulls.c */
void tarn_ripples_push(tarn_ripples *ripples, const tarn_wetting *wetting);

#endif
