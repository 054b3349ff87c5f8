/* The directional wave spectrum: a JONSWAP/TMA wind sea plus a Gaussian swell. */
#ifndef TARN_SIM_OCEAN_SPECTRUM_H
#define TARN_SIM_OCEAN_SPECTRUM_H

#include "../elementary.h"

#include <tarn/ocean.h>

typedef struct tarn_spectrum {
    double depth;
    double alpha, peak; /* JONSWAP's; alpha is 0 with no wind */
    double swell_variance, swell_peak;
    double wind_x, wind_z, swell_x, swell_z; /* unit vectors */
} tarn_spectrum;

enum { TARN_DIRECTIONS = TARN_POW_BATCH };

/* Unit vectors. */
typedef struct tarn_directions {
    double x[TARN_DIRECTIONS], z[TARN_DIRECTIONS];
} tarn_directions;

tarn_spectrum tarn_spectrum_of(const tarn_ocean_def *def);

/* The variance density in k, for waves that travel in each direction. */
void tarn_spectrum_densities(const tarn_spectrum *spectrum, double k,
                             const tarn_directions *directions, double densities[TARN_DIRECTIONS]);

#endif
