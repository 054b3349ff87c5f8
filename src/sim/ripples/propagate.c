/* A step of Tessendorf's eWave (2014). With K = k tanh(k depth), a mode of the height h and the
 * potential p obeys h' = K p and p' = -(w^2 / K) h, so in a step it turns exactly through w dt:
 *
 *     h <- h cos + p (K / w) sin        p <- p cos - h (w / K) sin
 *
 * Both are real in space, so one transform takes Z = h + i p. Each is then found from Z(k) and
 * Z(-k). The rim and the land act in space, between steps.
 *
 * With land it steps the quadrature q = p K / w in place of p. A mode of h + i q simply turns, and
 * each cell has its own energy, so that the shores' images can be kept from adding any. */
#include "../spectral/dispersion.h"
#include "ripples.h"

#include <string.h>

static const double viscosity = 1e-6; /* water's, in m^2/s: a wave fades at 2 v k^2 */
/* The grid's shortest waves would show its axes, so they lose this much for each radian. */
static const double grid_damping = 0.35;
static const double rim_absorption = 9; /* nepers, for its longest wave to cross it once */
static const float foam_seconds = 5, min_foam = 0.004f;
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
            if (!ripples->has_land)
                continue;
            turn[x] = turn[mirror] = (float)(swing * w);
            swap[x] = swap[mirror] = k > 0 ? (float)(scale * tarn_restoring(k) / w) : 0; /* p / q */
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
    float opposites[2][2][TARN_FFT_MAX];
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
    float kept[TARN_FFT_MAX], highest = 0, foamiest = 0;
    for (int i = 0; i < size; i++)
        kept[tarn_ripples_cell(ripples, ripples->first_x + i, 0)] = ripples->rim_kept[i];
    for (int i = 0; i < size; i++) {
        const tarn_kernels *kernels = ripples->fft.kernels;
        const ptrdiff_t row = tarn_ripples_cell(ripples, 0, ripples->first_z + i);
        const tarn_fading waves = {ripples->rim_kept[i], 0, -TARN_RIPPLES_HIGHEST,
                                   TARN_RIPPLES_HIGHEST},
                          foam = {ripples->rim_kept[i] * foam_kept, min_foam * seconds, 0, 2};
        if (ripples->stirred) {
            highest = maxf(kernels->fade(ripples->height + row, kept, size, waves), highest);
            highest = maxf(kernels->fade(ripples->potential + row, kept, size, waves), highest);
            if (ripples->has_land)
                kernels->fade(ripples->land.quadrature + row, kept, size, waves);
        }
        if (ripples->foamy)
            foamiest = maxf(kernels->fade(ripples->foam + row, kept, size, foam), foamiest);
    }
    if (ripples->stirred && highest < stillness) { /* rather than sink into subnormal numbers */
        const size_t bytes = tarn_fft_floats(&ripples->fft) * sizeof(float);
        memset(ripples->planes, 0, 3 * bytes);
        if (ripples->has_land)
            memset(ripples->land.quadrature, 0, bytes);
    }
    ripples->stirred = highest >= stillness;
    ripples->foamy = foamiest > 0;
}

static const float *tables_of_row(const tarn_ripples *ripples, int z)
{
    return ripples->propagator +
           (ptrdiff_t)3 * tarn_min(z, ripples->def.size - z) * ripples->def.size;
}

void tarn_ripples_find_quadrature(tarn_ripples *ripples)
{
    const int size = ripples->def.size;
    const size_t bytes = tarn_fft_floats(&ripples->fft) * sizeof(float);
    const tarn_complex_plane modes = {memcpy(ripples->land.quadrature, ripples->potential, bytes),
                                      memset(ripples->land.scratch, 0, bytes)};
    tarn_fft_forward(&ripples->fft, modes);
    for (int z = 0; z < size; z++) {
        const float *to_potential = tables_of_row(ripples, z) + (ptrdiff_t)2 * size;
        for (int x = 0; x < size; x++) {
            const float factor = x || z ? 1 / (to_potential[x] * (float)(size * size)) : 0;
            modes.re[tarn_ripples_cell(ripples, x, z)] *= factor;
            modes.im[tarn_ripples_cell(ripples, x, z)] *= factor;
        }
    }
    tarn_fft_inverse(&ripples->fft, modes, size / 2);
}

static void propagate_by_land(tarn_ripples *ripples)
{
    const int size = ripples->def.size;
    const tarn_complex_plane waves = {ripples->height, ripples->land.quadrature},
                             derived = {ripples->land.scratch, ripples->potential};
    const double before = tarn_ripples_mirror_shores(ripples);
    memcpy(ripples->previous, ripples->height, tarn_fft_floats(&ripples->fft) * sizeof(float));
    tarn_fft_forward(&ripples->fft, waves);
    for (int z = 0; z < size; z++) {
        const float *cosine = tables_of_row(ripples, z), *sine = cosine + size,
                    *to_potential = sine + size;
        const ptrdiff_t row = tarn_ripples_cell(ripples, 0, z);
        float *restrict re = waves.re + row, *restrict im = waves.im + row,
                        *restrict derived_re = derived.re + row,
                        *restrict derived_im = derived.im + row;
        for (int x = 0; x < size; x++) {
            const float turned = re[x] * cosine[x] + im[x] * sine[x];
            im[x] = im[x] * cosine[x] - re[x] * sine[x];
            re[x] = turned;
            derived_re[x] = re[x] * to_potential[x];
            derived_im[x] = im[x] * to_potential[x];
        }
    }
    tarn_fft_inverse(&ripples->fft, waves, size / 2);
    tarn_fft_inverse(&ripples->fft, derived, size / 2);
    /* Images are exact only for a straight shore. What a ragged one would add is taken out. */
    const double after = tarn_ripples_mirror_shores(ripples),
                 allowed =
                     before * tarn_exp(-2.0 * ripples->def.damping * ripples->def.step_seconds);
    const float kept = after > allowed ? (float)sqrt(allowed / after) : 1;
    for (size_t i = 0; kept < 1 && i < tarn_fft_floats(&ripples->fft); i++) {
        waves.re[i] *= kept;
        waves.im[i] *= kept;
    }
}

void tarn_ripples_advance(tarn_ripples *ripples)
{
    if (ripples->stirred && ripples->has_land) {
        propagate_by_land(ripples);
    } else if (ripples->stirred) {
        const tarn_complex_plane both = {ripples->height, ripples->potential};
        memcpy(ripples->previous, ripples->height, tarn_fft_floats(&ripples->fft) * sizeof(float));
        tarn_fft_forward(&ripples->fft, both);
        turn_modes(ripples);
        tarn_fft_inverse(&ripples->fft, both, ripples->def.size / 2);
    }
    absorb(ripples);
}
