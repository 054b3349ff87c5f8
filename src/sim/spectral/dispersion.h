/* How fast waves of each length swing: w^2 = (g k + t k^3) tanh(k depth). */
#ifndef TARN_SIM_SPECTRAL_DISPERSION_H
#define TARN_SIM_SPECTRAL_DISPERSION_H

#include "../vector.h"

#define TARN_TAU 6.28318530717958647692
#define TARN_TENSION 7.4e-5 /* clean water's surface tension over its density, in m^3/s^2 */

/* tanh(k depth) */
static inline double tarn_shoaling(double k, double depth)
{
    const double fall = k * depth < 18 ? tarn_exp(-2 * k * depth) : 0;
    return (1 - fall) / (1 + fall);
}

/* What pulls the surface back: gravity, and for short waves its tension. */
static inline double tarn_restoring(double k)
{
    return TARN_GRAVITY + TARN_TENSION * k * k;
}

static inline double tarn_frequency(double k, double depth)
{
    return sqrt(tarn_restoring(k) * k * tarn_shoaling(k, depth));
}

/* dw/dk, for a positive k. */
static inline double tarn_group_speed(double k, double depth)
{
    const double shoaling = tarn_shoaling(k, depth);
    return ((TARN_GRAVITY + 3 * TARN_TENSION * k * k) * shoaling +
            tarn_restoring(k) * k * depth * (1 - shoaling * shoaling)) /
           (2 * sqrt(tarn_restoring(k) * k * shoaling));
}

#endif
