/* Time evolution of Fourier modes, for the ocean and the ripples. */
#ifndef TARN_SIM_WIDE_MODE_KERNELS_H
#define TARN_SIM_WIDE_MODE_KERNELS_H

#include "fft_kernel.h"

static inline wide horner(const float terms[6], wide square)
{
    wide sum = wide_set(terms[5]);
    for (int i = 4; i >= 0; i--)
        sum = wide_add(wide_mul(sum, square), wide_set(terms[i]));
    return sum;
}

/* exp(2 pi i turns), within 1e-6, as the square of Taylor's series at half the angle. */
static inline wide_complex phasor(wide turns)
{
    static const float even[] = {1,           -1.0f / 2,    1.0f / 24,
                                 -1.0f / 720, 1.0f / 40320, -1.0f / 3628800};
    static const float odd[] = {
        1, -1.0f / 6, 1.0f / 120, -1.0f / 5040, 1.0f / 362880, -1 / 39916800.0f};
    const wide angle = wide_mul(turns, wide_set(3.14159265f)), square = wide_mul(angle, angle);
    const wide_complex half = {horner(even, square), wide_mul(angle, horner(odd, square))};
    return complex_mul(half, half);
}

static void evolve_modes_kernel(const tarn_mode_run *run, tarn_complex_plane height,
                                tarn_complex_plane displacement)
{
    const wide blend = wide_set(run->blend);
    for (int x = 0; x < run->count; x += LANES) {
        wide parts[TARN_MODE_PARTS];
        for (int i = 0; i < TARN_MODE_PARTS; i++) {
            const wide from = wide_load(run->from + i * run->part_stride + x),
                       to = wide_load(run->to + i * run->part_stride + x);
            parts[i] = wide_add(from, wide_mul(wide_sub(to, from), blend));
        }
        const wide_complex rotation = phasor(wide_load(run->turns + x));
        const wide_complex mode = {wide_add(wide_mul(parts[TARN_COS_RE], rotation.re),
                                            wide_mul(parts[TARN_SIN_RE], rotation.im)),
                                   wide_add(wide_mul(parts[TARN_COS_IM], rotation.re),
                                            wide_mul(parts[TARN_SIN_IM], rotation.im))};
        const wide_complex to_displacement = {wide_sub(wide_set(0), parts[TARN_DISPLACEMENT_Z]),
                                              parts[TARN_DISPLACEMENT_X]};
        complex_store(height, x, mode);
        complex_store(displacement, x, complex_mul(mode, to_displacement));
    }
}

static void propagate_kernel(tarn_propagator propagator, tarn_complex_plane row,
                             tarn_complex_plane opposite, int count)
{
    for (int x = 0; x < count; x += LANES) {
        const wide_complex own = complex_load(row, x), other = complex_load(opposite, x);
        const wide keep = wide_load(propagator.keep + x), turn = wide_load(propagator.turn + x),
                   swap = wide_load(propagator.swap + x);
        const wide re = wide_add(wide_mul(turn, own.re), wide_mul(swap, other.re)),
                   im = wide_sub(wide_mul(turn, own.im), wide_mul(swap, other.im));
        complex_store(row, x,
                      (wide_complex){wide_add(wide_mul(keep, own.re), im),
                                     wide_sub(wide_mul(keep, own.im), re)});
    }
}

static float fade_kernel(float *values, const float *sponge, int count, tarn_fading fading)
{
    const wide fraction = wide_set(fading.fraction), decrement = wide_set(fading.lost),
               low = wide_set(fading.low), high = wide_set(fading.high);
    wide minimum = wide_set(0), maximum = minimum;
    for (int x = 0; x < count; x += LANES) {
        const wide faded = wide_sub(
            wide_mul(wide_load(values + x), wide_mul(wide_load(sponge + x), fraction)), decrement);
        const wide value = wide_min(wide_max(faded, low), high);
        wide_store(values + x, value);
        minimum = wide_min(value, minimum);
        maximum = wide_max(value, maximum);
    }
    float lanes[LANES], largest = 0;
    wide_store(lanes, wide_max(maximum, wide_sub(wide_set(0), minimum)));
    for (int i = 0; i < LANES; i++)
        largest = lanes[i] > largest ? lanes[i] : largest;
    return largest;
}

#endif
