/* The rules. Every lane does the same single-precision operations in the same order, with none
 * fused, which is why heights don't depend on the instruction set. */
#ifndef TARN_SIM_WIDE_STEP_KERNEL_H
#define TARN_SIM_WIDE_STEP_KERNEL_H

SPECIALISED wide next_heights(tarn_rule rule, const float *here, ptrdiff_t stride, wide previous,
                              wide damping)
{
    if (rule == TARN_RULE_FOAM)
        return wide_mul(wide_load(here), damping);

    /* The wave equation's leapfrog step at the largest stable Courant number, 1 / sqrt(2), where
     * the centre's weight vanishes. */
    wide sum = wide_add(wide_load(here - 1), wide_load(here + 1));
    sum = wide_add(sum, wide_load(here - stride));
    sum = wide_add(sum, wide_load(here + stride));
    return wide_mul(wide_sub(wide_mul(sum, wide_set(0.5f)), previous), damping);
}

SPECIALISED void step_rows(tarn_rule rule, const tarn_stencil *stencil, tarn_rows rows,
                           const float *restrict current, float *restrict previous)
{
    const wide damping = wide_set(stencil->damping);
    const wide least = wide_set(TARN_LEAST_HEIGHT);
    for (int row = 0; row < rows.count; row++) {
        ptrdiff_t x = 0;
        for (; x < rows.width; x += LANES) {
            const wide next =
                next_heights(rule, current + x, rows.stride, wide_load(previous + x), damping);
            wide_store(previous + x, wide_flush(next, least));
        }
        if (x > rows.width) /* the last vector ran over the ring */
            wide_store(previous + rows.width, wide_set(0.0f));
        current += rows.stride;
        previous += rows.stride;
    }
}

static void step_kernel(const tarn_stencil *stencil, tarn_rows rows, const float *current,
                        float *previous)
{
    switch (stencil->rule) {
    case TARN_RULE_WAVE: step_rows(TARN_RULE_WAVE, stencil, rows, current, previous); break;
    case TARN_RULE_FOAM: step_rows(TARN_RULE_FOAM, stencil, rows, current, previous); break;
    }
}

#endif
