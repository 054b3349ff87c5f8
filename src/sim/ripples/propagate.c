/* A step of Tessendorf's eWave (2014). With K = k tanh(k depth), a mode of the height h and the
 * potential p obeys h' = K p and p' = -(w^2 / K) h, so in a step it turns exactly through w dt:
 *
 *     h <- h cos + p (K / w) sin        p <- p cos - h (w / K) sin
 *
 * Both are real in space, so one transform takes Z = h + i p. Each is then found from Z(k) and
 * Z(-k). The rim and the land act in space, between steps. */
#include "../spectral/dispersion.h"
#include "ripples.h"

#include <string.h>

static const double viscosity = 1e-6; /* water's, in m^2/s: a wave fades at 2 v k^2 */
/* The grid's shortest waves would show its axes, so they lose this much for each radian. */
static const double grid_damping = 0.35;
static const double rim_absorption = 9; /* nepers, for its longest wave to cross it once */
static const float foam_seconds = 5, least_foam = 0.004f;
static const float stillness = 1e-12f; /* metres */

void tarn_ripples_tune(tarn_ripples *ripples)
{
    const tarn_ripples_def *def = &ripples->def;
    const int size = def->size, half = size / 2;
    const double lowest = TARN_TAU / (size * (double)def->cell_size), seconds = def->step_seconds;
    /* Scaled to be as large as the height for a middling wave, so neither drowns in the other's
     * rounding. */
    const double middling = 0.1 * lowest * size,
                 scale = ripples->potential_scale =
                     (float)sqrt(middling / tarn_restoring(middling));
    for (int z = 0; z <= half; z++) {
        float *keep = ripples->propagator + (ptrdiff_t)3 * z * size, *turn = keep + size,
              *swap = turn + size;
        for (int x = 0; x <= half; x++) {
            const double square = (double)(x * x + z * z) / (half * half),
                         k = lowest * sqrt(x * x + z * z), w = tarn_frequency(k, def->depth);
            const double rate =
                def->damping + 2 * viscosity * k * k + grid_damping * w * square * square;
            const double kept = tarn_exp(-rate * seconds) / (size * size);
            const double swing = kept * (k > 0 ? tarn_sin(w * seconds) / w : seconds);
            const double pull = swing * scale * tarn_restoring(k),
                         rise = swing / scale * k * tarn_shoaling(k, def->depth);
            const int mirror = (size - x) % size;
            keep[x] = keep[mirror] = (float)(kept * tarn_cos(w * seconds));
            turn[x] = turn[mirror] = (float)((pull + rise) / 2);
            swap[x] = swap[mirror] = (float)((pull - rise) / 2);
        }
    }
    /* Height and potential fade alike, which matches the water's impedance and so reflects little.
     */
    const double width = def->rim * (double)size, metres = width * def->cell_size;
    const double fastest =
        rim_absorption * tarn_group_speed(TARN_TAU / metres, def->depth) / metres;
    for (int i = 0; i < size; i++) {
        const double inward = fmax(1 - tarn_min(i, size - 1 - i) / width, 0);
        ripples->rim_kept[i] = (float)tarn_exp(-3 * fastest * inward * inward * seconds);
    }
}

static void copy_reversed(float *restrict to, const float *restrict from, int size)
{
    to[0] = from[0];
    for (int x = 1; x < size; x++)
        to[x] = from[size - x];
}

static void turn_modes(tarn_ripples *ripples)
{
    const int size = ripples->def.size;
    float opposites[2][2][TARN_FFT_MOST];
    for (int z = 0; z <= size / 2; z++) {
        const ptrdiff_t rows[] = {tarn_ripples_cell(ripples, 0, z),
                                  tarn_ripples_cell(ripples, 0, -z)};
        const int count = rows[0] == rows[1] ? 1 : 2;
        const float *keep = ripples->propagator + (ptrdiff_t)3 * z * size, *turn = keep + size;
        for (int i = 0; i < count; i++) {
            copy_reversed(opposites[i][0], ripples->height + rows[1 - i], size);
            copy_reversed(opposites[i][1], ripples->potential + rows[1 - i], size);
        }
        for (int i = 0; i < count; i++)
            ripples->fft.kernels->propagate(
                (tarn_propagator){keep, turn, turn + size},
                (tarn_complex_plane){ripples->height + rows[i], ripples->potential + rows[i]},
                (tarn_complex_plane){opposites[i][0], opposites[i][1]}, size);
    }
}

/* Foam fades everywhere, and goes with the waves at the rim. */
static void absorb(tarn_ripples *ripples)
{
    const int size = ripples->def.size;
    const float seconds = ripples->def.step_seconds, foam_kept = tarn_expf(-seconds / foam_seconds);
    float kept[TARN_FFT_MOST], highest = 0, foamiest = 0;
    for (int i = 0; i < size; i++)
        kept[tarn_ripples_cell(ripples, ripples->first_x + i, 0)] = ripples->rim_kept[i];
    for (int i = 0; i < size; i++) {
        const tarn_kernels *kernels = ripples->fft.kernels;
        const ptrdiff_t row = tarn_ripples_cell(ripples, 0, ripples->first_z + i);
        const tarn_fading waves = {ripples->rim_kept[i], 0, -TARN_RIPPLES_HIGHEST,
                                   TARN_RIPPLES_HIGHEST},
                          foam = {ripples->rim_kept[i] * foam_kept, least_foam * seconds, 0, 2};
        if (ripples->stirred) {
            highest = greater(kernels->fade(ripples->height + row, kept, size, waves), highest);
            highest = greater(kernels->fade(ripples->potential + row, kept, size, waves), highest);
        }
        if (ripples->foamy)
            foamiest = greater(kernels->fade(ripples->foam + row, kept, size, foam), foamiest);
    }
    if (ripples->stirred && highest < stillness) /* rather than sink into subnormal numbers */
        memset(ripples->planes, 0, 3 * tarn_fft_floats(&ripples->fft) * sizeof(float));
    ripples->stirred = highest >= stillness;
    ripples->foamy = foamiest > 0;
}

/* Holding the land's height at 0 can only take energy out, so it is stable for any outline. */
static void hold_land(tarn_ripples *ripples)
{
    const tarn_land_mask *mask = &ripples->mask;
    for (int64_t z = ripples->first_z; z < ripples->first_z + ripples->def.size; z++) {
        const int64_t row = z - mask->first_z;
        if (row < 0 || row >= mask->height)
            continue;
        for (int64_t x = ripples->first_x; x < ripples->first_x + ripples->def.size; x++) {
            const int64_t column = x - mask->first_x;
            if (column >= 0 && column < mask->width)
                ripples->height[tarn_ripples_cell(ripples, x, z)] *=
                    (float)(255 - mask->land[row * mask->width + column]) / 255;
        }
    }
}

void tarn_ripples_advance(tarn_ripples *ripples)
{
    if (ripples->stirred) {
        const tarn_complex_plane both = {ripples->height, ripples->potential};
        memcpy(ripples->previous, ripples->height, tarn_fft_floats(&ripples->fft) * sizeof(float));
        tarn_fft_forward(&ripples->fft, both);
        turn_modes(ripples);
        tarn_fft_inverse(&ripples->fft, both, ripples->def.size / 2);
        hold_land(ripples);
    }
    absorb(ripples);
}
