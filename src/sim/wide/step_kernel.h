/* The rules. Every lane does the same single-precision operations in the same order, with none
 * fused, which is why heights don't depend on the instruction set. */
#ifndef TARN_SIM_WIDE_STEP_KERNEL_H
#define TARN_SIM_WIDE_STEP_KERNEL_H

#include "surface_kernels.h"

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
    if (rule == TARN_RULE_WAVE)
        return wide_mul(wide_sub(wide_mul(sum, wide_set(0.5f)), previous), damping);

    const wide above = wide_add(wide_load(here - stride - 1), wide_load(here - stride + 1));
    const wide below = wide_add(wide_load(here + stride - 1), wide_load(here + stride + 1));
    sum = wide_add(sum, wide_add(above, below));
    const wide next = wide_mul(wide_sub(wide_mul(sum, wide_set(0.25f)), previous), damping);
    return wide_min(wide_max(next, wide_set(-TARN_GRID_MAX_AMOUNT)),
                    wide_set(TARN_GRID_MAX_AMOUNT));
}

/* The rule waits on memory and the normals on arithmetic, so in one loop each hides the other. */
SPECIALISED void step_rows(tarn_rule rule, tarn_normals kind, bool streaming,
                           const tarn_stencil *stencil, tarn_rows rows,
                           const float *restrict current, float *restrict previous,
                           uint32_t *restrict normals)
{
    const wide damping = wide_set(stencil->damping);
    const wide least = wide_set(TARN_LEAST_HEIGHT);
    const ptrdiff_t stride = rows.stride, lag = TARN_NORMALS_LAG * stride;
    for (ptrdiff_t start = 0; start < rows.count * stride; start += stride) {
        const ptrdiff_t end = start + rows.width;
        ptrdiff_t i = start;
        UNROLLED
        for (; i < end; i += LANES) {
            const wide next = wide_flush(
                next_heights(rule, current + i, stride, wide_load(previous + i), damping), least);
            wide_store(previous + i, next);
            if (kind != TARN_NORMALS_NONE)
                put_normals(streaming, normals + i - lag,
                            normals_at(kind, previous + i - lag, stride));
        }
        if (i > end) /* the last vector ran over the ring */
            wide_store(previous + end, wide_set(0.0f));
    }
    if (streaming)
        bits_end_streaming();
}

SPECIALISED void step_by_rule(tarn_rule rule, const tarn_stencil *stencil, tarn_rows rows,
                              const float *current, float *previous, tarn_normal_rows out)
{
    const tarn_normals corner = TARN_NORMALS_CORNER, averaged = TARN_NORMALS_AVERAGED;
    if (out.kind == TARN_NORMALS_NONE)
        step_rows(rule, TARN_NORMALS_NONE, false, stencil, rows, current, previous, NULL);
    else if (out.kind == corner && out.streaming)
        step_rows(rule, corner, true, stencil, rows, current, previous, out.normals);
    else if (out.kind == corner)
        step_rows(rule, corner, false, stencil, rows, current, previous, out.normals);
    else if (out.streaming)
        step_rows(rule, averaged, true, stencil, rows, current, previous, out.normals);
    else
        step_rows(rule, averaged, false, stencil, rows, current, previous, out.normals);
}

static void step_kernel(const tarn_stencil *stencil, tarn_rows rows, const float *current,
                        float *previous, tarn_normal_rows above)
{
    switch (stencil->rule) {
    case TARN_RULE_WAVE:
        step_by_rule(TARN_RULE_WAVE, stencil, rows, current, previous, above);
        break;
    case TARN_RULE_RIPPLE:
        step_by_rule(TARN_RULE_RIPPLE, stencil, rows, current, previous, above);
        break;
    case TARN_RULE_FOAM:
        step_by_rule(TARN_RULE_FOAM, stencil, rows, current, previous, above);
        break;
    }
}

#endif
