/* A step of Tessendorf's eWave (2014). With K = k tanh(k depth), a mode of the height h and the
 * potential p obeys h' = K p and p' = -(w^2 / K) h, so a step is an exact rotation through w dt:
 *
 *     h <- h cos + p (K / w) sin        p <- p cos - h (w / K) sin
 *
 * Both fields are real, so one complex FFT transforms Z = h + i p, and they are separated using
 * Z(k) and Z(-k). The rim (a sponge layer) and the land are applied in space, between steps.
 *
 * With land, the quadrature q = p K / w replaces p. A mode of h + i q simply rotates, and energy is
 * defined per cell, so the shores' images can be kept from adding any. */
#include "../spectral/dispersion.h"
#include "ripples.h"

#include <string.h>

static const double viscosity = 1e-6; /* water's, in m^2/s: a wave fades at 2 v k^2 */
/* Damping per radian of phase for the shortest waves, which would otherwise show the grid's
 * axes. */
static const double grid_damping = 0.35;
static const double rim_absorption = 9; /* nepers, for one crossing by the rim's longest wave */
static const float foam_seconds = 5, min_foam = 0.004f;
static const float min_amplitude = 1e-7f; /* metres: calmer water takes no work */

/* Leaves the modes of wave numbers from `max_k` up as they are. */
static void tune(tarn_ripples *ripples, double max_k)
{
    const tarn_ripples_def *def = &ripples->def;
    const int size = def->size, half = size / 2;
    const double min_k = TARN_TAU / (size * (double)def->cell_size), seconds = def->step_seconds;
    /* Scale the potential to match the height at a mid-range k, so that neither is lost in the
     * other's rounding error. */
    const double typical_k = 0.1 * min_k * size,
                 scale = ripples->potential_scale =
                     (float)sqrt(typical_k / tarn_effective_gravity(typical_k));
    for (int z = 0; z <= half; z++) {
        float *keep = ripples->propagator + (ptrdiff_t)3 * z * size, *turn = keep + size,
              *swap = turn + size;
        for (int x = 0; x <= half && min_k * sqrt(x * x + z * z) < max_k; x++) {
            const double square = (double)(x * x + z * z) / (half * half),
                         k = min_k * sqrt(x * x + z * z), w = tarn_frequency(k, def->depth);
            const double rate =
                def->damping + 2 * viscosity * k * k + grid_damping * w * square * square;
            const double gain = tarn_exp(-rate * seconds) / (size * size);
            const double sin_over_w = gain * (k > 0 ? tarn_sin(w * seconds) / w : seconds);
            const double h_to_p = sin_over_w * scale * tarn_effective_gravity(k),
                         p_to_h = sin_over_w / scale * k * tarn_tanh_kh(k, def->depth);
            const int mirror = (size - x) % size;
            keep[x] = keep[mirror] = (float)(gain * tarn_cos(w * seconds));
            turn[x] = turn[mirror] = (float)((h_to_p + p_to_h) / 2);
            swap[x] = swap[mirror] = (float)((h_to_p - p_to_h) / 2);
            if (!ripples->has_land)
                continue;
            turn[x] = turn[mirror] = (float)(sin_over_w * w);
            swap[x] = swap[mirror] =
                k > 0 ? (float)(scale * tarn_effective_gravity(k) / w) : 0; /* p / q */
        }
    }
    /* The sponge layer damps height and potential equally, which matches the water's impedance and
     * so reflects little. */
    const double width = def->rim * (double)size, metres = width * def->cell_size;
    const double mean_damping =
        rim_absorption * tarn_group_speed(TARN_TAU / metres, def->depth) / metres;
    for (int i = 0; i < size; i++) {
        const double penetration = fmax(1 - tarn_min(i, size - 1 - i) / width, 0);
        ripples->rim_decay[i] =
            (float)tarn_exp(-3 * mean_damping * penetration * penetration * seconds);
    }
}

void tarn_ripples_tune(tarn_ripples *ripples)
{
    tune(ripples, HUGE_VAL);
}

void tarn_ripples_set_depth(tarn_ripples *ripples, float depth)
{
    const float shallower = minf(ripples->def.depth, depth);
    ripples->def.depth = depth;
    tune(ripples, (TARN_DEEP_KH + 1.0) / shallower);
}

static void copy_reversed(float *restrict to, const float *restrict from, int size)
{
    to[0] = from[0];
    for (int x = 1; x < size; x++)
        to[x] = from[size - x];
}

static void rotate_modes(tarn_ripples *ripples)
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

/* Applies the sponge layer to waves and foam. Foam also decays everywhere. */
static void absorb(tarn_ripples *ripples)
{
    const int size = ripples->def.size;
    const float seconds = ripples->def.step_seconds,
                foam_decay = tarn_expf(-seconds / foam_seconds);
    float column_decay[TARN_FFT_MAX], max_amplitude = 0, max_foam = 0;
    for (int i = 0; i < size; i++)
        column_decay[tarn_ripples_cell(ripples, ripples->first_x + i, 0)] = ripples->rim_decay[i];
    for (int i = 0; i < size; i++) {
        const tarn_kernels *kernels = ripples->fft.kernels;
        const ptrdiff_t row = tarn_ripples_cell(ripples, 0, ripples->first_z + i);
        const tarn_fading waves = {ripples->rim_decay[i], 0, -TARN_RIPPLES_MAX_VALUE,
                                   TARN_RIPPLES_MAX_VALUE},
                          foam = {ripples->rim_decay[i] * foam_decay, min_foam * seconds, 0, 2};
        if (ripples->has_waves) {
            max_amplitude = maxf(kernels->fade(ripples->height + row, column_decay, size, waves),
                                 max_amplitude);
            max_amplitude = maxf(kernels->fade(ripples->potential + row, column_decay, size, waves),
                                 max_amplitude);
            if (ripples->has_land)
                kernels->fade(ripples->land.quadrature + row, column_decay, size, waves);
        }
        if (ripples->has_foam)
            max_foam = maxf(kernels->fade(ripples->foam + row, column_decay, size, foam), max_foam);
    }
    if (ripples->has_waves &&
        max_amplitude < min_amplitude) { /* flush to zero, to avoid subnormals */
        const size_t bytes = tarn_fft_floats(&ripples->fft) * sizeof(float);
        memset(ripples->planes, 0, 3 * bytes);
        if (ripples->has_land)
            memset(ripples->land.quadrature, 0, bytes);
    }
    ripples->has_waves = max_amplitude >= min_amplitude;
    ripples->has_foam = max_foam > 0;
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

static void propagate_with_land(tarn_ripples *ripples)
{
    const int size = ripples->def.size;
    const tarn_complex_plane waves = {ripples->height, ripples->land.quadrature},
                             derived = {ripples->land.scratch, ripples->potential};
    const double energy_before = tarn_ripples_mirror_shores(ripples);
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
            const float rotated = re[x] * cosine[x] + im[x] * sine[x];
            im[x] = im[x] * cosine[x] - re[x] * sine[x];
            re[x] = rotated;
            derived_re[x] = re[x] * to_potential[x];
            derived_im[x] = im[x] * to_potential[x];
        }
    }
    tarn_fft_inverse(&ripples->fft, waves, size / 2);
    tarn_fft_inverse(&ripples->fft, derived, size / 2);
    /* Images are exact only for a straight shore. Rescale to remove any energy that a ragged one
     * adds. */
    const double energy_after = tarn_ripples_mirror_shores(ripples),
                 max_energy = energy_before *
                              tarn_exp(-2.0 * ripples->def.damping * ripples->def.step_seconds);
    const float scale = energy_after > max_energy ? (float)sqrt(max_energy / energy_after) : 1;
    for (size_t i = 0; scale < 1 && i < tarn_fft_floats(&ripples->fft); i++) {
        waves.re[i] *= scale;
        waves.im[i] *= scale;
    }
}

void tarn_ripples_advance(tarn_ripples *ripples)
{
    if (!ripples->has_waves && !ripples->has_foam)
        return;
    if (ripples->has_waves && ripples->has_land) {
        propagate_with_land(ripples);
    } else if (ripples->has_waves) {
        const tarn_complex_plane both = {ripples->height, ripples->potential};
        memcpy(ripples->previous, ripples->height, tarn_fft_floats(&ripples->fft) * sizeof(float));
        tarn_fft_forward(&ripples->fft, both);
        rotate_modes(ripples);
        tarn_fft_inverse(&ripples->fft, both, ripples->def.size / 2);
    }
    absorb(ripples);
    ripples->revision++;
}
