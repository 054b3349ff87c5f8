/* Fourier transforms of squares, with the same bits on every platform. */
#ifndef TARN_SIM_SPECTRAL_FFT_H
#define TARN_SIM_SPECTRAL_FFT_H

#include "../kernels.h"
#include "../runtime.h"

typedef struct tarn_fft {
    tarn_fft_plan plan;
    const tarn_runtime *runtime;
    const tarn_kernels *kernels;
} tarn_fft;

/* `size` is a power of two from TARN_FFT_MIN to TARN_FFT_MAX. The runtime is kept. */
void tarn_fft_prepare(tarn_fft *fft, int size, const tarn_runtime *runtime);

/* The floats in one part of a plane, whose rows are plan.stride apart. */
static inline size_t tarn_fft_floats(const tarn_fft *fft)
{
    return (size_t)fft->plan.stride * (size_t)fft->plan.size + 16;
}

/* From modes to places, in place. `band` is a multiple of 16, up to half the size: the columns from
 * there to size - band must be zero. */
void tarn_fft_inverse(const tarn_fft *fft, tarn_complex_plane plane, int band);

/* The other way. One after the other multiplies by the size squared. */
static inline void tarn_fft_forward(const tarn_fft *fft, tarn_complex_plane plane)
{
    tarn_fft_inverse(fft, (tarn_complex_plane){plane.im, plane.re}, fft->plan.size / 2);
}

#endif
