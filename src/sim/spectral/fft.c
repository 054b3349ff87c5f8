#include "fft.h"

#include "dispersion.h"

#include <assert.h>

enum { STRIP = 16 }; /* floats in a cache line */

void tarn_fft_prepare(tarn_fft *fft, int size, const tarn_runtime *runtime)
{
    assert(size >= TARN_FFT_MIN && size <= TARN_FFT_MAX && (size & (size - 1)) == 0);
    tarn_fft_plan *plan = &fft->plan;
    fft->runtime = runtime;
    fft->kernels = tarn_spectral_kernels_for(runtime->simd);
    plan->size = size;
    plan->stride = size + STRIP; /* padded, or a column would map to only a few cache sets */
    plan->reversed[0] = 0;
    for (int i = 0; i < size; i++) {
        plan->roots[i][0] = (float)tarn_cos(TARN_TAU * i / size);
        plan->roots[i][1] = (float)tarn_sin(TARN_TAU * i / size);
        plan->reversed[i] = (uint16_t)(plan->reversed[i / 2] / 2 + i % 2 * size / 2);
    }
}

typedef struct pass {
    const tarn_fft *fft;
    tarn_complex_plane plane;
    int band, pieces;
} pass;

static void transform_columns(void *context, size_t index)
{
    const pass *work = context;
    const tarn_fft_plan *plan = &work->fft->plan;
    const int strips = 2 * work->band / STRIP;
    for (int strip = tarn_piece_start(strips, work->pieces, (int)index);
         strip < tarn_piece_start(strips, work->pieces, (int)index + 1); strip++) {
        const int first = (plan->size - work->band + strip * STRIP) % plan->size;
        work->fft->kernels->transform_columns(plan, work->plane, first, first + STRIP);
    }
}

static void transform_rows(void *context, size_t index)
{
    const pass *work = context;
    const int strips = work->fft->plan.size / STRIP;
    work->fft->kernels->transform_rows(
        &work->fft->plan, work->plane, STRIP * tarn_piece_start(strips, work->pieces, (int)index),
        STRIP * tarn_piece_start(strips, work->pieces, (int)index + 1));
}

void tarn_fft_inverse(const tarn_fft *fft, tarn_complex_plane plane, int band)
{
    assert(band > 0 && band % STRIP == 0 && 2 * band <= fft->plan.size);
    pass work = {fft, plane, band, tarn_pieces_for(fft->runtime, 2 * tarn_fft_floats(fft))};
    tarn_parallel_for(fft->runtime, transform_columns, &work, work.pieces);
    tarn_parallel_for(fft->runtime, transform_rows, &work, work.pieces);
}
