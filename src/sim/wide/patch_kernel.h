/* Bicubic B-spline sampling of cells of four floats. A 4 x 4 patch is filtered across its rows
 * first, since each row is 16 contiguous floats. */
#ifndef TARN_SIM_WIDE_PATCH_KERNEL_H
#define TARN_SIM_WIDE_PATCH_KERNEL_H

#include "../runtime.h"
#include "../spectral/spline.h"

enum { PATCH_ROW = 16 };
#define WEIGHT_STRIDE ((ptrdiff_t)TARN_PATCH_SAMPLES) /* between a patch's four weights */

static inline void filter_rows(const float *first, ptrdiff_t stride, const float *weights,
                               float line[PATCH_ROW])
{
    for (int x = 0; x < PATCH_ROW; x += LANES) {
        wide terms[4];
        for (int j = 0; j < 4; j++)
            terms[j] =
                wide_mul(wide_load(first + j * stride + x), wide_set(weights[j * WEIGHT_STRIDE]));
        wide_store(line + x, wide_add(wide_add(terms[0], terms[1]), wide_add(terms[2], terms[3])));
    }
}

static inline void filter_cells(const float *restrict line, const float *restrict weights,
                                float scale, float *restrict sum)
{
    for (int i = 0; i < 4; i++)
        sum[i] = scale * ((line[i] * weights[0] + line[4 + i] * weights[WEIGHT_STRIDE]) +
                          (line[8 + i] * weights[2 * WEIGHT_STRIDE] +
                           line[12 + i] * weights[3 * WEIGHT_STRIDE]));
}

static inline void prefetch_patch(const float *first, ptrdiff_t stride)
{
    for (int j = 0; j < 4; j++) {
        tarn_fetch_ahead(first + j * stride, 0);
        tarn_fetch_ahead(first + j * stride, (PATCH_ROW - 1) * sizeof(float));
    }
}

/* tarn_spline_at, vectorised. */
static void splines_at(const float *t, int count, float *weights, float *slopes)
{
    for (int i = 0; i < count; i += LANES) {
        const wide at = wide_load(t + i);
        for (int j = 0; j < 4; j++) {
            const wide cubic = wide_mul(at, wide_set(tarn_spline_powers[3][j])),
                       linear = wide_set(tarn_spline_powers[1][j]);
            const wide inner = wide_add(cubic, wide_set(tarn_spline_powers[2][j])),
                       outer = wide_add(wide_mul(inner, at), linear);
            wide_store(weights + j * WEIGHT_STRIDE + i,
                       wide_add(wide_mul(outer, at), wide_set(tarn_spline_powers[0][j])));
            wide_store(slopes + j * WEIGHT_STRIDE + i,
                       wide_add(wide_mul(wide_add(inner, cubic), at), outer));
        }
    }
}

static void read_patches_kernel(const tarn_patch_sample_source *source,
                                const tarn_patch_samples *requests)
{
    enum { PREFETCH_PATCHES = 6 };
    const ptrdiff_t stride = 4 * source->stride;
    const float *cells = source->cells, *previous = source->previous;
    const float per_metre = source->per_metre;
    const int count = requests->count;
    float across[4 * TARN_PATCH_SAMPLES], across_slopes[4 * TARN_PATCH_SAMPLES];
    float down[4 * TARN_PATCH_SAMPLES], down_slopes[4 * TARN_PATCH_SAMPLES];
    splines_at(requests->across, count, across, across_slopes);
    splines_at(requests->down, count, down, down_slopes);
    for (int i = -PREFETCH_PATCHES; i < count; i++) {
        if (previous && i + PREFETCH_PATCHES < count) {
            prefetch_patch(cells + 4 * requests->first[i + PREFETCH_PATCHES], stride);
            prefetch_patch(previous + 4 * requests->first[i + PREFETCH_PATCHES], stride);
        }
        if (i < 0)
            continue;
        tarn_patch_sample *reading = requests->results[i];
        float line[PATCH_ROW], other_line[PATCH_ROW];
        filter_rows(cells + 4 * requests->first[i], stride, down + i, line);
        filter_rows(cells + 4 * requests->first[i], stride, down_slopes + i, other_line);
        filter_cells(line, across + i, 1, reading->now.value);
        filter_cells(line, across_slopes + i, per_metre, reading->now.along_x);
        filter_cells(other_line, across + i, per_metre, reading->now.along_z);
        if (!previous)
            continue;
        filter_rows(previous + 4 * requests->first[i], stride, down + i, other_line);
        for (int x = 0; x < PATCH_ROW; x += LANES)
            wide_store(line + x, wide_sub(wide_load(line + x), wide_load(other_line + x)));
        filter_cells(line, across + i, 1, reading->moved);
    }
}

#endif
