/* 2D FFTs of square grids, bit-identical on every platform. */
#ifndef TARN_SIM_SPECTRAL_FFT_H
#define TARN_SIM_SPECTRAL_FFT_H

#include "../kernels.h"
#include "../runtime.h"

typedef struct tarn_fft {
    tarn_fft_plan plan;
    const tarn_runtime *runtime;
    const tarn_kernels *kernels;
} tarn_fft;

/* `size` is a power of two from TARN_FFT_MIN to TARN_FFT_MAX. The pointer to `runtime` is kept. */
void tarn_fft_prepare(tarn_fft *fft, int size, const tarn_runtime *runtime);

/* The number of floats in the real or the imaginary part of a plane. Rows are plan.stride apart. */
static inline size_t tarn_fft_floats(const tarn_fft *fft)
{
    return (size_t)fft->plan.stride * (size_t)fft->plan.size + 16;
}

/* The inverse transform, in place, of a band-limited spectrum: columns `band` to size - `band` must
 * be zero. `band` is a multiple of 16, up to half the size. */
void tarn_fft_inverse(const tarn_fft *fft, tarn_complex_plane plane, int band);

/* The forward transform. Neither is normalised, so a round trip multiplies by the size squared. */
static inline void tarn_fft_forward(const tarn_fft *fft, tarn_complex_plane plane)
{
    tarn_fft_inverse(fft, (tarn_complex_plane){plane.im, plane.re}, fft->plan.size / 2);
}

#endif
