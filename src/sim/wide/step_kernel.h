/* The grid's update rules. Every lane does the same single-precision operations in the same order,
 * with none fused, so heights don't depend on the instruction set. */
#ifndef TARN_SIM_WIDE_STEP_KERNEL_H
#define TARN_SIM_WIDE_STEP_KERNEL_H

#include "../runtime.h"
#include "surface_kernels.h"

enum { PREFETCH_BYTES = 4096 }; /* bytes */

/* The coupling between two cells is the product of their wave speeds. It is symmetric, so volume
 * and energy are conserved, and it gives h'' = div(c^2 grad h), as over a bed of varying depth.
 * Across a closed link a cell sees its own height: a zero-flux (Neumann) boundary. */
SPECIALISED wide across_link(neighbourhood at, ptrdiff_t offset, wide link)
{
    link = wide_mul(link, wide_load(at.open));
    return wide_add(wide_mul(wide_load(at.here + offset), link),
                    wide_mul(wide_load(at.here), wide_sub(wide_set(1.0f), link)));
}

SPECIALISED wide side_neighbour(bool walled, neighbourhood at, ptrdiff_t offset)
{
    return walled ? across_link(at, offset, wide_load(at.open + offset))
                  : wide_load(at.here + offset);
}

SPECIALISED wide diagonal_neighbour(bool walled, neighbourhood at, ptrdiff_t across, ptrdiff_t down)
{
    if (!walled)
        return wide_load(at.here + across + down);
    const wide path_open =
        is_water(wide_max(wide_load(at.open + across), wide_load(at.open + down)));
    return across_link(at, across + down, wide_mul(wide_load(at.open + across + down), path_open));
}

SPECIALISED wide next_heights(tarn_rule rule, bool walled, neighbourhood at, wide previous,
                              wide damping, wide rate)
{
    const ptrdiff_t stride = at.stride;
    const wide now = wide_load(at.here);
    if (rule == TARN_RULE_FOAM)
        return wide_mul(now, damping);

    const wide left = side_neighbour(walled, at, -1), right = side_neighbour(walled, at, 1),
               up = side_neighbour(walled, at, -stride), down = side_neighbour(walled, at, stride);
    if (rule == TARN_RULE_SHALLOW) {
        /* As differences, what one cell gains is exactly what its neighbour loses. */
        const wide inflow = wide_add(wide_add(wide_sub(left, now), wide_sub(right, now)),
                                     wide_add(wide_sub(up, now), wide_sub(down, now)));
        return wide_add(
            now, wide_add(wide_mul(wide_sub(now, previous), damping), wide_mul(inflow, rate)));
    }

    /* The wave equation's leapfrog step at the largest stable Courant number, 1 / sqrt(2), where
     * the centre's weight vanishes. */
    wide sum = wide_add(wide_add(wide_add(left, right), up), down);
    if (rule == TARN_RULE_WAVE)
        return wide_mul(wide_sub(wide_mul(sum, wide_set(0.5f)), previous), damping);

    const wide above = wide_add(diagonal_neighbour(walled, at, -1, -stride),
                                diagonal_neighbour(walled, at, 1, -stride));
    const wide below = wide_add(diagonal_neighbour(walled, at, -1, stride),
                                diagonal_neighbour(walled, at, 1, stride));
    sum = wide_add(sum, wide_add(above, below));
    return wide_mul(wide_sub(wide_mul(sum, wide_set(0.25f)), previous), damping);
}

enum { PLAIN = 0, LIMITED = 1, WALLED = 2, ABSORBING = 4 };

/* The update is memory-bound and the normals are compute-bound, so fusing the loops overlaps
 * them. */
SPECIALISED void step_rows(tarn_rule rule, unsigned medium, tarn_normals kind, bool streaming,
                           const tarn_stencil *stencil, tarn_rows rows,
                           const float *restrict current, float *restrict previous,
                           uint32_t *restrict normals)
{
    const bool walled = medium & WALLED, absorbing = medium & ABSORBING;
    const wide damping = wide_set(stencil->damping), rate = wide_set(stencil->rate);
    const wide minimum = wide_set(TARN_MIN_HEIGHT);
    const ptrdiff_t stride = rows.stride, lag = TARN_NORMALS_LAG * stride;
    for (ptrdiff_t start = 0; start < rows.count * stride; start += stride) {
        const ptrdiff_t end = start + rows.width;
        ptrdiff_t i = start;
        UNROLLED
        for (; i < end; i += LANES) {
            const neighbourhood at = {current + i, walled ? rows.open + i : NULL, stride};
            if (rows.uncached) {
                tarn_fetch_ahead(current + i + stride, PREFETCH_BYTES);
                tarn_fetch_ahead(previous + i, PREFETCH_BYTES);
            }
            if (rows.pace)
                tarn_fetch_ahead(previous, rows.ahead + (size_t)i * rows.pace);
            wide before = wide_load(previous + i);
            if (absorbing)
                before = wide_mul(before, wide_load(rows.sponge + i));
            wide next = next_heights(rule, walled, at, before, damping, rate);
            if (absorbing)
                next = wide_mul(next, wide_load(rows.sponge + i));
            /* Brushes that set heights, and dams that come and go, can pump in energy. */
            if (medium & (WALLED | LIMITED) || rule == TARN_RULE_RIPPLE)
                next = wide_min(wide_max(next, wide_set(-TARN_GRID_MAX_AMOUNT)),
                                wide_set(TARN_GRID_MAX_AMOUNT));
            if (walled)
                next = wide_mul(next, is_water(wide_load(at.open)));
            wide_store(previous + i, wide_flush(next, minimum));
            if (kind != TARN_NORMALS_NONE)
                store_normals(
                    streaming, normals + i - lag,
                    normals_at(kind, false, (neighbourhood){previous + i - lag, NULL, stride}));
        }
        if (i > end) /* the last vector overran into the ghost cells */
            wide_store(previous + end, wide_set(0.0f));
    }
    if (streaming)
        bits_end_streaming();
}

SPECIALISED void step_by_rule(tarn_rule rule, const tarn_stencil *stencil, tarn_rows rows,
                              const float *current, float *previous, tarn_normal_rows out)
{
    const tarn_normals cornered = TARN_NORMALS_CORNER, averaged = TARN_NORMALS_AVERAGED;
    if (rows.sponge && rows.open)
        step_rows(rule, WALLED | ABSORBING, TARN_NORMALS_NONE, false, stencil, rows, current,
                  previous, NULL);
    else if (rows.sponge)
        step_rows(rule, ABSORBING, TARN_NORMALS_NONE, false, stencil, rows, current, previous,
                  NULL);
    else if (rows.open)
        step_rows(rule, WALLED, TARN_NORMALS_NONE, false, stencil, rows, current, previous, NULL);
    else if (rows.limited && rule != TARN_RULE_RIPPLE)
        step_rows(rule, LIMITED, TARN_NORMALS_NONE, false, stencil, rows, current, previous, NULL);
    else if (out.kind == TARN_NORMALS_NONE || !HAS_VIEWER_KERNELS)
        step_rows(rule, PLAIN, TARN_NORMALS_NONE, false, stencil, rows, current, previous, NULL);
    else if (out.kind == cornered && out.streaming)
        step_rows(rule, PLAIN, cornered, true, stencil, rows, current, previous, out.normals);
    else if (out.kind == cornered)
        step_rows(rule, PLAIN, cornered, false, stencil, rows, current, previous, out.normals);
    else if (out.streaming)
        step_rows(rule, PLAIN, averaged, true, stencil, rows, current, previous, out.normals);
    else
        step_rows(rule, PLAIN, averaged, false, stencil, rows, current, previous, out.normals);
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
    case TARN_RULE_SHALLOW:
        step_by_rule(TARN_RULE_SHALLOW, stencil, rows, current, previous, above);
        break;
    case TARN_RULE_FOAM:
        step_by_rule(TARN_RULE_FOAM, stencil, rows, current, previous, above);
        break;
    }
}

#endif
