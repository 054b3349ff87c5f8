/* How a weather shares the heights' variance among waves. */
#ifndef TARN_SIM_OCEAN_SPECTRUM_H
#define TARN_SIM_OCEAN_SPECTRUM_H

#include <tarn/ocean.h>

typedef struct tarn_spectrum {
    double depth;
    double alpha, peak; /* JONSWAP's; alpha is 0 with no wind */
    double swell_variance, swell_peak;
    double wind_x, wind_z, swell_x, swell_z; /* unit vectors */
} tarn_spectrum;

/* What all the waves of one length share. */
typedef struct tarn_spectrum_ring {
    double wind, swell; /* variance for each unit of area in k, straight down the direction */
    double spread;      /* the wind sea's exponent */
} tarn_spectrum_ring;

tarn_spectrum tarn_spectrum_of(const tarn_ocean_def *def);
tarn_spectrum_ring tarn_spectrum_ring_at(const tarn_spectrum *spectrum, double k);

/* The variance for each unit of area in k, of waves that go the way of a unit vector. */
double tarn_spectrum_toward(const tarn_spectrum *spectrum, const tarn_spectrum_ring *ring, double x,
                            double z);

#endif
