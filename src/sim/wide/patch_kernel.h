/* Reading cells of four floats through their cubic B-spline. A patch's rows are weighed first,
 * since each is 16 floats side by side. */
#ifndef TARN_SIM_WIDE_PATCH_KERNEL_H
#define TARN_SIM_WIDE_PATCH_KERNEL_H

#include "../runtime.h"
#include "../spectral/spline.h"

enum { PATCH_ROW = 16 };
#define APART ((ptrdiff_t)TARN_READINGS) /* a patch's four weights */

static inline void weigh_rows(const float *first, ptrdiff_t stride, const float *weights,
                              float line[PATCH_ROW])
{
    for (int x = 0; x < PATCH_ROW; x += LANES) {
        wide terms[4];
        for (int j = 0; j < 4; j++)
            terms[j] = wide_mul(wide_load(first + j * stride + x), wide_set(weights[j * APART]));
        wide_store(line + x, wide_add(wide_add(terms[0], terms[1]), wide_add(terms[2], terms[3])));
    }
}

static inline void weigh_cells(const float *restrict line, const float *restrict weights,
                               float scale, float *restrict sum)
{
    for (int i = 0; i < 4; i++)
        sum[i] = scale * ((line[i] * weights[0] + line[4 + i] * weights[APART]) +
                          (line[8 + i] * weights[2 * APART] + line[12 + i] * weights[3 * APART]));
}

static inline void fetch_patch(const float *first, ptrdiff_t stride)
{
    for (int j = 0; j < 4; j++) {
        tarn_fetch_ahead(first + j * stride, 0);
        tarn_fetch_ahead(first + j * stride, (PATCH_ROW - 1) * sizeof(float));
    }
}

/* As tarn_spline_at, for many. */
static void splines_at(const float *t, int count, float *weights, float *slopes)
{
    for (int i = 0; i < count; i += LANES) {
        const wide at = wide_load(t + i);
        for (int j = 0; j < 4; j++) {
            const wide cubic = wide_mul(at, wide_set(tarn_spline_powers[3][j])),
                       linear = wide_set(tarn_spline_powers[1][j]);
            const wide inner = wide_add(cubic, wide_set(tarn_spline_powers[2][j])),
                       outer = wide_add(wide_mul(inner, at), linear);
            wide_store(weights + j * APART + i,
                       wide_add(wide_mul(outer, at), wide_set(tarn_spline_powers[0][j])));
            wide_store(slopes + j * APART + i,
                       wide_add(wide_mul(wide_add(inner, cubic), at), outer));
        }
    }
}

static void read_patches_kernel(const tarn_reading_source *source, const tarn_readings *wanted)
{
    enum { AHEAD = 6 };
    const ptrdiff_t stride = 4 * source->stride;
    const float *cells = source->cells, *previous = source->previous;
    const float per_metre = source->per_metre;
    const int count = wanted->count;
    float across[4 * TARN_READINGS], across_slopes[4 * TARN_READINGS];
    float down[4 * TARN_READINGS], down_slopes[4 * TARN_READINGS];
    splines_at(wanted->across, count, across, across_slopes);
    splines_at(wanted->down, count, down, down_slopes);
    for (int i = -AHEAD; i < count; i++) {
        if (previous && i + AHEAD < count) {
            fetch_patch(cells + 4 * wanted->first[i + AHEAD], stride);
            fetch_patch(previous + 4 * wanted->first[i + AHEAD], stride);
        }
        if (i < 0)
            continue;
        tarn_reading *reading = wanted->results[i];
        float line[PATCH_ROW], sloping[PATCH_ROW];
        weigh_rows(cells + 4 * wanted->first[i], stride, down + i, line);
        weigh_rows(cells + 4 * wanted->first[i], stride, down_slopes + i, sloping);
        weigh_cells(line, across + i, 1, reading->now.value);
        weigh_cells(line, across_slopes + i, per_metre, reading->now.along_x);
        weigh_cells(sloping, across + i, per_metre, reading->now.along_z);
        if (!previous)
            continue;
        weigh_rows(previous + 4 * wanted->first[i], stride, down + i, sloping);
        for (int x = 0; x < PATCH_ROW; x += LANES)
            wide_store(line + x, wide_sub(wide_load(line + x), wide_load(sloping + x)));
        weigh_cells(line, across + i, 1, reading->moved);
    }
}

#endif
