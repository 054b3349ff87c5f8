/* Generates Fourier modes from a spectrum. Each amplitude comes exactly from the spectrum's
 * variance, and only the phase is random, so the wave height does not depend on the seed. */
#include "modes.h"
#include "../definitions.h"

#include "../fingerprint.h"
#include "../spectral/dispersion.h"
#include "spectrum.h"

#include <tarn/random.h>

static const double max_cycles =
    0x1p24; /* the limit of exact float integers: a wave of about 2 mm */
static const double min_variance = 1e-24;

float tarn_cascade_length(const tarn_ocean_def *def, int cascade)
{
    /* Unless the ocean must tile, no two lengths are near a simple ratio, so their sum never
     * repeats. */
    static const float fractions[2][TARN_OCEAN_CASCADES] = {{1, 0.131276f, 0.0168034f, 0.00213541f},
                                                            {1, 1.0f / 8, 1.0f / 64, 1.0f / 512}};
    return def->length * fractions[def->tiles][cascade];
}

double tarn_spline_gain(int mode)
{
    const double half_angle = TARN_TAU / 2 * mode / TARN_OCEAN_CELLS,
                 sinc = mode == 0 ? 1 : tarn_sin(half_angle) / half_angle;
    return sinc * sinc * sinc * sinc;
}

typedef struct planner {
    const tarn_ocean_def *def;
    tarn_spectrum spectrum;
    uint64_t seed;
    double spacing;    /* in k */
    double min_radius; /* in modes: longer waves belong to the cascade before */
    double gains[TARN_BAND + 1], derivative_gains[TARN_BAND + 1];
    tarn_mode_sums sums;
    tarn_mode_callback *callback;
    void *context;
} planner;

/* Mode (a, b), where a >= b, has eight symmetric images, which differ only in direction. Images i
 * and i ^ 3 are opposite. */
enum { IMAGES = TARN_DIRECTIONS };

static void image_of(int image, double a, double b, double *x, double *z)
{
    *x = (image & 4 ? b : a) * (image & 1 ? -1 : 1);
    *z = (image & 4 ? a : b) * (image & 2 ? -1 : 1);
}

/* Integrates the spectrum over each image's cell in k. Near k = 0 it varies too fast for one
 * sample. */
static void integrate(const planner *plan, int a, int b, double variances[IMAGES])
{
    const int samples = a <= 4 ? 12 : a <= 12 ? 5 : a <= 24 ? 2 : 1;
    const double area = plan->spacing * plan->spacing / (samples * samples);
    for (int row = 0; row < samples; row++) {
        for (int column = 0; column < samples; column++) {
            const double u = a + (column + 0.5) / samples - 0.5,
                         v = b + (row + 0.5) / samples - 0.5, radius = sqrt(u * u + v * v);
            if (radius < plan->min_radius)
                continue;
            tarn_directions directions;
            double densities[IMAGES];
            for (int image = 0; image < IMAGES; image++)
                image_of(image, u / radius, v / radius, &directions.x[image], &directions.z[image]);
            tarn_spectrum_densities(&plan->spectrum, radius * plan->spacing, &directions,
                                    densities);
            for (int image = 0; image < IMAGES; image++)
                variances[image] += area * densities[image];
        }
    }
}

static int index_of(int x, int z)
{
    return (z + TARN_BAND) * TARN_OCEAN_MODES + x + TARN_BAND;
}

/* The complex amplitude, with a random phase, of the wave that travels along a mode's k. This is
 * half of the wave; its conjugate is at -k. */
static void random_amplitude(const planner *plan, int index, double variance, double *re,
                             double *im)
{
    tarn_random random = tarn_random_seeded(tarn_fingerprint(plan->seed, (uint64_t)index));
    const double magnitude = variance > min_variance ? sqrt(variance / 2) : 0,
                 phase = tarn_random_bits(&random) * (TARN_TAU / 4294967296.0);
    *re = magnitude * tarn_cos(phase);
    *im = magnitude * tarn_sin(phase);
}

static void plan_images(planner *plan, int a, int b)
{
    const tarn_ocean_def *def = plan->def;
    const double radius = sqrt(a * a + b * b), k = radius * plan->spacing;
    double variances[IMAGES] = {0}, re[IMAGES], im[IMAGES], x[IMAGES], z[IMAGES];
    integrate(plan, a, b, variances);
    for (int i = 0; i < IMAGES; i++) {
        image_of(i, a, b, &x[i], &z[i]);
        random_amplitude(plan, index_of((int)x[i], (int)z[i]), variances[i], &re[i], &im[i]);
    }
    /* Quantise the frequency to whole cycles per loop, which keeps phases exact for ever. At least
     * one cycle, so that no wave stands still. */
    const double exact = tarn_frequency(k, def->depth) * tarn_ocean_loop(def) / TARN_TAU,
                 cycles = fmin(fmax(floor(exact + 0.5), 1), max_cycles);
    const double horizontal =
        def->choppiness * fmin(1 / tarn_tanh_kh(k, def->depth), TARN_MAX_DISPLACEMENT) / radius;
    const double jacobian_gain = horizontal *
                                 (a * plan->derivative_gains[a] + b * plan->derivative_gains[b]) /
                                 (plan->gains[a] * plan->gains[b]);
    for (int i = 0; i < IMAGES; i++) {
        if ((b == 0 && i & (i & 4 ? 1 : 2)) || (a == b && i & 4))
            continue; /* the same mode as another image */
        const int j = b == 0 ? i ^ (i & 4 ? 2 : 1) : i ^ 3;
        /* h exp(-i w t) + conj(h') exp(i w t), where h' is the opposite wave. */
        const tarn_mode mode = {{(float)(re[i] + re[j]), (float)(im[i] - im[j]),
                                 (float)(im[i] + im[j]), (float)(re[j] - re[i]),
                                 (float)(horizontal * x[i]), (float)(horizontal * z[i])},
                                (uint32_t)cycles};
        plan->callback(plan->context, index_of((int)x[i], (int)z[i]), &mode);
        const double variance = 2 * (re[i] * re[i] + im[i] * im[i]);
        plan->sums.height_variance += (float)variance;
        plan->sums.slope_variance += (float)(variance * k * k);
        plan->sums.jacobian_variance += (float)(variance * jacobian_gain * jacobian_gain);
    }
}

void tarn_plan_modes(const tarn_ocean_def *def, int cascade, int piece,
                     tarn_mode_callback *callback, void *context, tarn_mode_sums *sums)
{
    static const int first_rings[TARN_PLAN_PIECES + 1] = {1, 10, 22, 42, TARN_BAND};
    const double length = tarn_cascade_length(def, cascade);
    planner plan = {
        .def = def,
        .spectrum = tarn_spectrum_of(def),
        .seed = tarn_fingerprint(tarn_fingerprint(0, def->seed), (uint64_t)cascade),
        .spacing = TARN_TAU / length,
        .min_radius = cascade > 0 ? TARN_BAND * length / tarn_cascade_length(def, cascade - 1) : 0,
        .sums = *sums,
        .callback = callback,
        .context = context};
    for (int i = 0; i <= TARN_BAND; i++) {
        plan.gains[i] = tarn_spline_gain(i);
        plan.derivative_gains[i] =
            tarn_sin(TARN_TAU * i / TARN_OCEAN_CELLS) * TARN_OCEAN_CELLS / length;
    }
    for (int z = -TARN_BAND; z < TARN_BAND && piece == 0; z++)
        for (int x = -TARN_BAND; x < TARN_BAND; x++)
            if (x * x + z * z >= TARN_BAND * TARN_BAND || (x == 0 && z == 0))
                callback(context, index_of(x, z), &(tarn_mode){{0}});
    for (int a = first_rings[piece]; a < first_rings[piece + 1]; a++)
        for (int b = 0; b <= a && a * a + b * b < TARN_BAND * TARN_BAND; b++)
            plan_images(&plan, a, b);
    *sums = plan.sums;
}

static void export_mode(void *modes, int index, const tarn_mode *mode)
{
    ((tarn_ocean_mode *)modes)[index] =
        (tarn_ocean_mode){mode->parts[TARN_COS_RE], mode->parts[TARN_COS_IM],
                          mode->parts[TARN_SIN_RE], mode->parts[TARN_SIN_IM], (float)mode->cycles};
}

tarn_result tarn_ocean_plan_modes(const tarn_ocean_def *def, int cascade, tarn_ocean_mode *modes)
{
    if (!tarn_ocean_waves_are_valid(def) || cascade < 0 || cascade >= TARN_OCEAN_CASCADES || !modes)
        return TARN_ERROR_ARGUMENT;
    for (int piece = 0; piece < TARN_PLAN_PIECES; piece++)
        tarn_plan_modes(def, cascade, piece, export_mode, modes, &(tarn_mode_sums){0});
    return TARN_OK;
}
