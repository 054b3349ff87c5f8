/* Row kernels for the coast: the wave particles' filter, and the resampling of wind waves. */
#ifndef TARN_SIM_WIDE_COAST_KERNELS_H
#define TARN_SIM_WIDE_COAST_KERNELS_H

static void filter_kernel(const float *taps, int radius, const float *from, ptrdiff_t step,
                          int count, float *to)
{
    enum { UNROLL = 4 }; /* independent accumulators, to hide latency */
    int x = 0;
    for (; x + UNROLL * LANES <= count; x += UNROLL * LANES) {
        wide sums[UNROLL];
        for (int i = 0; i < UNROLL; i++)
            sums[i] = wide_mul(wide_set(taps[0]), wide_load(from + x + i * LANES));
        for (int tap = 1; tap <= radius; tap++) {
            const float *before = from + x - tap * step, *after = from + x + tap * step;
            for (int i = 0; i < UNROLL; i++)
                sums[i] = wide_add(
                    sums[i], wide_mul(wide_set(taps[tap]), wide_add(wide_load(before + i * LANES),
                                                                    wide_load(after + i * LANES))));
        }
        for (int i = 0; i < UNROLL; i++)
            wide_store(to + x + i * LANES, sums[i]);
    }
    for (; x < count; x++) {
        float sum = taps[0] * from[x];
        for (int tap = 1; tap <= radius; tap++)
            sum += taps[tap] * (from[x - tap * step] + from[x + tap * step]);
        to[x] = sum;
    }
}

static void add_rows_kernel(const float *const rows[4], const float weights[4],
                            const float *fractions, int count, float *values)
{
    int x = 0;
    for (; x + LANES <= count; x += LANES) {
        wide sum = wide_set(0);
        for (int i = 0; i < 4; i++)
            sum = wide_add(sum, wide_mul(wide_load(rows[i] + x), wide_set(weights[i])));
        wide_store(values + x,
                   wide_add(wide_load(values + x), wide_mul(sum, wide_load(fractions + x))));
    }
    for (; x < count; x++) {
        float sum = 0;
        for (int i = 0; i < 4; i++)
            sum += rows[i][x] * weights[i];
        values[x] += sum * fractions[x];
    }
}

#endif
