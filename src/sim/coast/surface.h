/* The sea's water: wave particles, the wind's waves and foam, over a bed. */
#ifndef TARN_SIM_COAST_SURFACE_H
#define TARN_SIM_COAST_SURFACE_H

#include "../spectral/spline.h"
#include "../water/wetting.h"
#include "terrain.h"
#include "waves.h"

#include <tarn/ocean.h>

/* The waves' way from one wind to another. Each change is finished before the next begins, so this
 * is all that a snapshot needs of it. */
typedef struct tarn_wind_change {
    float from, to; /* the same if there is none */
    uint64_t first_step;
} tarn_wind_change;

typedef struct tarn_sea_surface {
    tarn_water water;
    tarn_runtime runtime;
    tarn_waves *waves;
    tarn_terrain terrain;
    tarn_shore shore;
    float *land, *distances; /* the storage for `terrain` and `shore` */
    uint64_t land_fingerprint;
    float wind;
    tarn_wind_change wind_change;
    uint64_t steps;

    ptrdiff_t stride;
    float *planes; /* the storage behind the next six, which point at cell (0, 0) */
    float *current, *previous, *foam;
    float *potential;     /* as in water/cells.h, in metre seconds */
    float *depths;        /* still water's, at each cell */
    float *exposure;      /* how much of the wind's waves each cell gets */
    float exposed_height; /* the significant height that `exposure` is for */
    bool has_foam;

    tarn_ocean *offshore; /* where the wind's waves come from */
    tarn_spline_taps *column_taps;
    float *resampled_rows;
} tarn_sea_surface;

static inline tarn_heights tarn_sea_view(const tarn_sea_surface *sea, const float *plane)
{
    return (tarn_heights){plane, sea->stride, sea->waves->def.width, sea->waves->def.height};
}

/* surface.c. Builds the rest of a surface whose `waves` is set. Release it even on failure. */
bool tarn_sea_surface_build(tarn_sea_surface *sea, const tarn_sea_def *def);
void tarn_sea_surface_release(tarn_sea_surface *sea);
void tarn_sea_surface_advance(tarn_sea_surface *sea);
tarn_sea_sample tarn_sea_surface_at(const tarn_sea_surface *sea, float x, float z);

/* wake.c */
void tarn_sea_surface_add_foam(tarn_water *water, tarn_vec3 at, float radius, float amount);
void tarn_sea_surface_push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake);

/* wind_waves.c */
bool tarn_wind_waves_create(tarn_sea_surface *sea);
void tarn_wind_waves_release(tarn_sea_surface *sea);
void tarn_wind_waves_set_wind(tarn_sea_surface *sea, float wind);
void tarn_wind_waves_step(tarn_sea_surface *sea);
/* Brings the offshore ocean to the sea's step count, and as far through a change as that is. */
void tarn_wind_waves_restore(tarn_sea_surface *sea, tarn_wind_change change);
/* Adds the wind waves, times `scale`, to the current heights. */
void tarn_wind_waves_add(tarn_sea_surface *sea, float scale);

#endif
