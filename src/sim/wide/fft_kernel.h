/* The Cooley-Tukey FFT: radix 4, decimation in time.
 *
 * Each SIMD lane transforms its own row or column, so every value goes through the same operations
 * in the same order at any vector width. One vector of rows or columns is copied to the stack,
 * where it stays in the L1 cache for all the stages. */
#ifndef TARN_SIM_WIDE_FFT_KERNEL_H
#define TARN_SIM_WIDE_FFT_KERNEL_H

typedef struct wide_complex {
    wide re, im;
} wide_complex;

static inline wide_complex complex_add(wide_complex a, wide_complex b)
{
    return (wide_complex){wide_add(a.re, b.re), wide_add(a.im, b.im)};
}

static inline wide_complex complex_sub(wide_complex a, wide_complex b)
{
    return (wide_complex){wide_sub(a.re, b.re), wide_sub(a.im, b.im)};
}

static inline wide_complex complex_mul(wide_complex a, wide_complex b)
{
    return (wide_complex){wide_sub(wide_mul(a.re, b.re), wide_mul(a.im, b.im)),
                          wide_add(wide_mul(a.re, b.im), wide_mul(a.im, b.re))};
}

static inline wide_complex complex_load(tarn_complex_plane plane, ptrdiff_t at)
{
    return (wide_complex){wide_load(plane.re + at), wide_load(plane.im + at)};
}

static inline void complex_store(tarn_complex_plane plane, ptrdiff_t at, wide_complex value)
{
    wide_store(plane.re + at, value.re);
    wide_store(plane.im + at, value.im);
}

static inline wide_complex root_of_unity(const tarn_fft_plan *plan, int index)
{
    return (wide_complex){wide_set(plan->roots[index][0]), wide_set(plan->roots[index][1])};
}

/* A radix-4 butterfly. The inputs are in bit-reversed order, and the outputs are `span` apart. */
SPECIALISED void butterfly(wide_complex a, wide_complex b, wide_complex c, wide_complex d,
                           wide_complex *out, ptrdiff_t span)
{
    const wide_complex even = complex_add(a, b), odd = complex_add(c, d);
    const wide_complex even_diff = complex_sub(a, b), odd_diff = complex_sub(c, d);
    out[0] = complex_add(even, odd);
    out[span] =
        (wide_complex){wide_sub(even_diff.re, odd_diff.im), wide_add(even_diff.im, odd_diff.re)};
    out[2 * span] = complex_sub(even, odd);
    out[3 * span] =
        (wide_complex){wide_add(even_diff.re, odd_diff.im), wide_sub(even_diff.im, odd_diff.re)};
}

/* Combines transforms of length 4 until one is left. An odd power of two ends with a radix-2
 * stage. */
static void combine_stages(const tarn_fft_plan *plan, wide_complex *line)
{
    const int size = plan->size;
    int length = 4;
    for (; 4 * length <= size; length *= 4) {
        const int step = size / (4 * length);
        for (int j = 0; j < length; j++) {
            const wide_complex twiddle1 = root_of_unity(plan, j * step),
                               twiddle2 = root_of_unity(plan, 2 * j * step),
                               twiddle3 = root_of_unity(plan, 3 * j * step);
            const ptrdiff_t span = length;
            for (wide_complex *at = line + j; at < line + size; at += 4 * span)
                butterfly(at[0], complex_mul(at[span], twiddle2),
                          complex_mul(at[2 * span], twiddle1), complex_mul(at[3 * span], twiddle3),
                          at, span);
        }
    }
    for (int j = 0; j < size - length; j++) {
        const wide_complex odd = complex_mul(line[j + length], root_of_unity(plan, j));
        line[j + length] = complex_sub(line[j], odd);
        line[j] = complex_add(line[j], odd);
    }
}

static void transform_columns_kernel(const tarn_fft_plan *plan, tarn_complex_plane plane, int first,
                                     int end)
{
    wide_complex line[TARN_FFT_MAX];
    const ptrdiff_t stride = plan->stride, quarter = plan->size / 4 * stride;
    for (int x = first; x < end; x += LANES) {
        for (int z = 0; z < plan->size / 4; z++) {
            const ptrdiff_t at = z * stride + x;
            butterfly(complex_load(plane, at), complex_load(plane, at + 2 * quarter),
                      complex_load(plane, at + quarter), complex_load(plane, at + 3 * quarter),
                      line + plan->reversed[z], 1);
        }
        combine_stages(plan, line);
        for (int z = 0, size = plan->size; z < size; z++)
            complex_store(plane, z * stride + x, line[z]);
    }
}

SPECIALISED void load_transposed(const float *corner, ptrdiff_t stride, wide tile[LANES])
{
    for (int i = 0; i < LANES; i++)
        tile[i] = wide_load(corner + i * stride);
    wide_transpose(tile);
}

SPECIALISED void store_transposed(float *corner, ptrdiff_t stride, wide tile[LANES])
{
    wide_transpose(tile);
    for (int i = 0; i < LANES; i++)
        wide_store(corner + i * stride, tile[i]);
}

static void transform_rows_kernel(const tarn_fft_plan *plan, tarn_complex_plane plane, int first,
                                  int end)
{
    wide_complex line[TARN_FFT_MAX];
    wide tile[LANES];
    const ptrdiff_t stride = plan->stride;
    const int size = plan->size;
    for (int z = first; z < end; z += LANES) {
        for (int x = 0; x < size; x += LANES) {
            load_transposed(plane.re + z * stride + x, stride, tile);
            for (int i = 0; i < LANES; i++)
                line[plan->reversed[x + i]].re = tile[i];
            load_transposed(plane.im + z * stride + x, stride, tile);
            for (int i = 0; i < LANES; i++)
                line[plan->reversed[x + i]].im = tile[i];
        }
        for (wide_complex *at = line; at < line + size; at += 4)
            butterfly(at[0], at[1], at[2], at[3], at, 1);
        combine_stages(plan, line);
        for (int x = 0; x < size; x += LANES) {
            for (int i = 0; i < LANES; i++)
                tile[i] = line[x + i].re;
            store_transposed(plane.re + z * stride + x, stride, tile);
            for (int i = 0; i < LANES; i++)
                tile[i] = line[x + i].im;
            store_transposed(plane.im + z * stride + x, stride, tile);
        }
    }
}

#endif
