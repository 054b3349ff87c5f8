/* A row of the coast's waves: the particles' filter, and the swell. */
#ifndef TARN_SIM_WIDE_SWELL_KERNEL_H
#define TARN_SIM_WIDE_SWELL_KERNEL_H

static void filter_kernel(const float *taps, int reach, const float *from, ptrdiff_t step,
                          int count, float *to)
{
    enum { RUN = 4 }; /* vectors whose sums don't wait on each other */
    int x = 0;
    for (; x + RUN * LANES <= count; x += RUN * LANES) {
        wide sums[RUN];
        for (int i = 0; i < RUN; i++)
            sums[i] = wide_mul(wide_set(taps[0]), wide_load(from + x + i * LANES));
        for (int tap = 1; tap <= reach; tap++) {
            const float *before = from + x - tap * step, *after = from + x + tap * step;
            for (int i = 0; i < RUN; i++)
                sums[i] = wide_add(
                    sums[i], wide_mul(wide_set(taps[tap]), wide_add(wide_load(before + i * LANES),
                                                                    wide_load(after + i * LANES))));
        }
        for (int i = 0; i < RUN; i++)
            wide_store(to + x + i * LANES, sums[i]);
    }
    for (; x < count; x++) {
        float sum = taps[0] * from[x];
        for (int tap = 1; tap <= reach; tap++)
            sum += taps[tap] * (from[x - tap * step] + from[x + tap * step]);
        to[x] = sum;
    }
}

static void swell_kernel(const float *parts, const float weights[2 * TARN_SWELLS],
                         const float *fractions, int count, float *values)
{
    const float *partners = parts + TARN_SWELLS * count;
    wide spread[2 * TARN_SWELLS];
    for (int i = 0; i < 2 * TARN_SWELLS; i++)
        spread[i] = wide_set(weights[i]);
    int x = 0;
    for (; x + LANES <= count; x += LANES) {
        wide sum = wide_set(0);
        for (int i = 0; i < TARN_SWELLS; i++)
            sum = wide_add(sum, wide_add(wide_mul(wide_load(parts + i * count + x), spread[i]),
                                         wide_mul(wide_load(partners + i * count + x),
                                                  spread[TARN_SWELLS + i])));
        wide_store(values + x,
                   wide_add(wide_load(values + x), wide_mul(sum, wide_load(fractions + x))));
    }
    for (; x < count; x++) {
        float sum = 0;
        for (int i = 0; i < TARN_SWELLS; i++)
            sum += parts[i * count + x] * weights[i] +
                   partners[i * count + x] * weights[TARN_SWELLS + i];
        values[x] += sum * fractions[x];
    }
}

#endif
