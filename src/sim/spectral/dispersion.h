/* The dispersion relation of gravity-capillary waves: w^2 = (g k + t k^3) tanh(k depth). */
#ifndef TARN_SIM_SPECTRAL_DISPERSION_H
#define TARN_SIM_SPECTRAL_DISPERSION_H

#include "../vector.h"

#define TARN_TAU 6.28318530717958647692
#define TARN_DEEP_KH 18     /* from here on, tanh is 1 to a double's precision */
#define TARN_TENSION 7.4e-5 /* clean water's surface tension over its density, in m^3/s^2 */

static inline double tarn_tanh_kh(double k, double depth)
{
    const double decay = k * depth < TARN_DEEP_KH ? tarn_exp(-2 * k * depth) : 0;
    return (1 - decay) / (1 + decay);
}

/* Effective gravity, g + t k^2: surface tension adds to the restoring force on short waves. */
static inline double tarn_effective_gravity(double k)
{
    return TARN_GRAVITY + TARN_TENSION * k * k;
}

static inline double tarn_frequency(double k, double depth)
{
    return sqrt(tarn_effective_gravity(k) * k * tarn_tanh_kh(k, depth));
}

/* dw/dk, for a positive k. */
static inline double tarn_group_speed(double k, double depth)
{
    const double tanh_kh = tarn_tanh_kh(k, depth);
    return ((TARN_GRAVITY + 3 * TARN_TENSION * k * k) * tanh_kh +
            tarn_effective_gravity(k) * k * depth * (1 - tanh_kh * tanh_kh)) /
           (2 * sqrt(tarn_effective_gravity(k) * k * tanh_kh));
}

#endif
