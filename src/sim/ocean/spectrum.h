/* The directional wave spectrum: a JONSWAP/TMA wind sea plus a Gaussian swell. */
#ifndef TARN_SIM_OCEAN_SPECTRUM_H
#define TARN_SIM_OCEAN_SPECTRUM_H

#include <tarn/ocean.h>

typedef struct tarn_spectrum {
    double depth;
    double alpha, peak; /* JONSWAP's; alpha is 0 with no wind */
    double swell_variance, swell_peak;
    double wind_x, wind_z, swell_x, swell_z; /* unit vectors */
} tarn_spectrum;

/* The part of the spectrum that depends only on |k|. */
typedef struct tarn_spectrum_ring {
    double wind, swell; /* variance density in k, along the mean direction */
    double spread;      /* the wind sea's spreading exponent, s */
} tarn_spectrum_ring;

tarn_spectrum tarn_spectrum_of(const tarn_ocean_def *def);
tarn_spectrum_ring tarn_spectrum_ring_at(const tarn_spectrum *spectrum, double k);

/* The variance density in k, for waves that travel along the unit vector (x, z). */
double tarn_spectrum_density(const tarn_spectrum *spectrum, const tarn_spectrum_ring *ring,
                             double x, double z);

#endif
