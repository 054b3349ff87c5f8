#include "spectrum.h"

#include "../spectral/dispersion.h"

static const double gravity = TARN_GRAVITY;
static const double min_wind = 1e-3;
static const double swell_width = 0.07;  /* standard deviation of frequency, over the mean */
static const double breaker_index = 0.6; /* the largest significant height per metre of depth */
static const double swell_spread = 60;   /* Goda's figure for swell is 25 to 75 */

tarn_spectrum tarn_spectrum_of(const tarn_ocean_def *def)
{
    const double wind_angle = def->wind_direction * (TARN_TAU / 360),
                 swell_angle = def->swell_direction * (TARN_TAU / 360), wind = def->wind,
                 swell = fmin(def->swell, breaker_index * def->depth);
    tarn_spectrum spectrum = {.depth = def->depth,
                              .swell_variance = swell * swell / 16,
                              .swell_peak = TARN_TAU / def->swell_period,
                              .wind_x = tarn_sin(wind_angle),
                              .wind_z = tarn_cos(wind_angle),
                              .swell_x = tarn_sin(swell_angle),
                              .swell_z = tarn_cos(swell_angle)};
    if (wind >= min_wind) {
        /* JONSWAP (Hasselmann and others, 1973). The fetch is capped where the sea is fully
         * developed. */
        const double fetch = fmin(1000.0 * def->fetch, 17000 * wind * wind / gravity);
        spectrum.alpha = 0.076 * tarn_pow(wind * wind / (fetch * gravity), 0.22);
        spectrum.peak = 22 * tarn_pow(gravity * gravity / (wind * fetch), 1.0 / 3);
    }
    return spectrum;
}

static double jonswap(const tarn_spectrum *spectrum, double w)
{
    const double ratio = spectrum->peak / w, sigma = w < spectrum->peak ? 0.07 : 0.09;
    const double z_score = (w - spectrum->peak) / (sigma * spectrum->peak),
                 log_gamma = 1.1939224685;
    const double tail = spectrum->alpha * gravity * gravity / (w * w * w * w * w);
    const double log_cutoff = -1.25 * ratio * ratio * ratio * ratio;
    const double log_peak_enhancement = log_gamma * tarn_exp(-z_score * z_score / 2);
    return tail * tarn_exp(log_cutoff + log_peak_enhancement);
}

/* The TMA depth factor (Bouws and others, 1985), in Kitaigorodskii's exact form. It is a function
 * of frequency, written here in terms of the corresponding wave number. */
static double depth_factor(double k, double depth)
{
    const double tanh_kh = tarn_tanh_kh(k, depth);
    return tanh_kh * tanh_kh / (1 + k * depth * (1 - tanh_kh * tanh_kh) / tanh_kh);
}

/* Normalises the spreading function cos(angle / 2)^(2 s) over the circle: G(s + 1) / (2 sqrt(pi)
 * G(s + 1/2)), where G is the gamma function. The asymptotic series is good to 1e-5 for s >= 8, so
 * s is first raised by recurrence. */
static double normaliser(double s)
{
    double factor = 1 / sqrt(2 * TARN_TAU);
    for (int i = 0; i < 8; i++) {
        factor *= (s + 0.5) / (s + 1);
        s += 1;
    }
    return factor * sqrt(s) * (1 + 1 / (8 * s) + 1 / (128 * s * s));
}

/* The part of the spectrum that depends only on |k|. */
typedef struct spectrum_ring {
    double wind, swell; /* variance density in k, along the mean direction */
    double spread;      /* the wind sea's spreading exponent, s */
} spectrum_ring;

static spectrum_ring ring_at(const tarn_spectrum *spectrum, double k)
{
    const double w = tarn_frequency(k, spectrum->depth),
                 to_k_density = tarn_group_speed(k, spectrum->depth) / k;
    spectrum_ring ring = {0};
    if (spectrum->alpha > 0) {
        /* Mitsuyasu's spreading (1975), with Goda's peak exponent for a wind sea. The minimum keeps
         * short waves steeper along the wind than across it, as Cox and Munk found. */
        const double peak_spread = 10, min_spread = 2.5, ratio = w / spectrum->peak;
        ring.spread = fmax(peak_spread * tarn_pow(ratio, ratio < 1 ? 5 : -2.5), min_spread);
        ring.wind = jonswap(spectrum, w) * depth_factor(k, spectrum->depth) * to_k_density *
                    normaliser(ring.spread);
    }
    const double deviation = swell_width * spectrum->swell_peak,
                 z_score = (w - spectrum->swell_peak) / deviation;
    if (fabs(z_score) < 5)
        ring.swell = spectrum->swell_variance * tarn_exp(-z_score * z_score / 2) /
                     (deviation * sqrt(TARN_TAU)) * to_k_density * normaliser(swell_spread);
    return ring;
}

/* Adds `peak` times the spreading function about a mean direction. */
static void add_spread(double peak, double exponent, double mean_x, double mean_z,
                       const tarn_directions *directions, double *densities)
{
    if (!(peak > 0))
        return;
    double weights[TARN_DIRECTIONS];
    for (int i = 0; i < TARN_DIRECTIONS; i++) {
        const double cosine = directions->x[i] * mean_x + directions->z[i] * mean_z;
        weights[i] = cosine > -1 ? (1 + cosine) / 2 : 0;
    }
    tarn_pow_batch(weights, exponent);
    for (int i = 0; i < TARN_DIRECTIONS; i++)
        densities[i] += peak * weights[i];
}

void tarn_spectrum_densities(const tarn_spectrum *spectrum, double k,
                             const tarn_directions *directions, double densities[TARN_DIRECTIONS])
{
    const spectrum_ring ring = ring_at(spectrum, k);
    for (int i = 0; i < TARN_DIRECTIONS; i++)
        densities[i] = 0;
    add_spread(ring.wind, ring.spread, spectrum->wind_x, spectrum->wind_z, directions, densities);
    add_spread(ring.swell, swell_spread, spectrum->swell_x, spectrum->swell_z, directions,
               densities);
}
