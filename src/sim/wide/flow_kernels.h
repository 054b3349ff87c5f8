/* The shallow-water equations on a staggered grid (Stelling and Duinmeijer 2003):
 *
 *     dh/dt + div(q) = 0,     q = u times the depth upwind
 *     d(hu)/dt + div(q u) = -g h grad(level) - g n^2 u |u| / h^(1/3)
 *
 * The second is divided through by the depth that the first has just given, so momentum is
 * conserved and bores move at the right speed. What is carried upwind is reconstructed to second
 * order, as in van Leer's MUSCL with Hancock's half step.
 */
#ifndef TARN_SIM_WIDE_FLOW_KERNELS_H
#define TARN_SIM_WIDE_FLOW_KERNELS_H

#include "../runtime.h"

#include <tarn/body.h>

/* A row of a block, with a cell more at each end and room for whole vectors. */
enum { FLOW_LINE = TARN_FLOW_BLOCK + 48 };

/* No water moves faster than this many times its own waves. Only the last film at a wet edge comes
 * near it, whose speed would otherwise have no bound. */
#define FLOW_MAX_FROUDE 25.0f

/* Smaller values become zero, so that no product of them is subnormal. */
#define FLOW_MIN_SPEED 1e-9f
#define FLOW_MIN_CARRY 1e-20f
#define FLOW_MIN_FOAM 1e-4f

static inline wide wide_clamp(wide a, wide low, wide high)
{
    return wide_min(wide_max(a, low), high);
}

static inline wide wide_scale(wide a, float factor)
{
    return wide_mul(a, wide_set(factor));
}

static inline wide wide_positive(wide a)
{
    return wide_max(a, wide_set(0));
}

static inline wide wide_negative(wide a)
{
    return wide_min(a, wide_set(0));
}

/* A block's rows are too short for a processor's own prefetching to get going. */
static inline void fetch_below(const float *at, ptrdiff_t stride)
{
    tarn_fetch_ahead(at, 3 * (size_t)stride * sizeof *at);
}

/* From a cell's middle to its face, by the monotonised central limiter. */
static inline wide half_slope(const float *at, ptrdiff_t step)
{
    const wide here = wide_load(at), before = wide_sub(here, wide_load(at - step)),
               after = wide_sub(wide_load(at + step), here);
    return wide_clamp(wide_scale(wide_add(before, after), 0.25f),
                      wide_negative(wide_max(before, after)),
                      wide_positive(wide_min(before, after)));
}

/* a^(-4/3), to 5 digits: a guess at a^(-1/3) from the exponent's bits, and two of Newton's steps.
 */
static inline wide inverse_four_thirds(wide a)
{
    const wide third = wide_scale(a, 1.0f / 3);
    wide root = bits_as_wide(wide_truncate(
        wide_sub(wide_set(0x1.5288c8p30f), wide_scale(bits_to_wide(wide_as_bits(a)), 1.0f / 3))));
    for (int i = 0; i < 2; i++)
        root = wide_mul(root, wide_sub(wide_set(4.0f / 3),
                                       wide_mul(wide_mul(third, root), wide_mul(root, root))));
    root = wide_mul(root, root);
    return wide_mul(root, root);
}

/* What leaves a row of cells by each face. West and north are negative. */
typedef struct outflows {
    float west[FLOW_LINE], east[FLOW_LINE], north[FLOW_LINE], south[FLOW_LINE];
} outflows;

static inline void find_outflows(const tarn_flow_planes *planes, float ratio, ptrdiff_t first,
                                 int count, outflows *restrict out)
{
    const ptrdiff_t stride = planes->stride;
    const float *depth = planes->depth + first, *u = planes->u + first, *v = planes->v + first;
    for (int i = 0; i < count; i += LANES) {
        const wide h = wide_load(depth + i);
        const wide along_x = half_slope(depth + i, 1), along_z = half_slope(depth + i, stride);
        const wide u_west = wide_load(u + i), u_east = wide_load(u + i + 1),
                   v_north = wide_load(v + i), v_south = wide_load(v + i + stride);
        const wide spreading = wide_add(wide_sub(u_east, u_west), wide_sub(v_south, v_north)),
                   carried = wide_add(wide_mul(wide_add(u_west, u_east), along_x),
                                      wide_mul(wide_add(v_north, v_south), along_z));
        const wide midway =
            wide_sub(h, wide_scale(wide_add(wide_mul(h, spreading), carried), ratio / 2));

        const wide west = wide_mul(wide_negative(u_west), wide_positive(wide_sub(midway, along_x))),
                   east = wide_mul(wide_positive(u_east), wide_positive(wide_add(midway, along_x))),
                   north =
                       wide_mul(wide_negative(v_north), wide_positive(wide_sub(midway, along_z))),
                   south =
                       wide_mul(wide_positive(v_south), wide_positive(wide_add(midway, along_z)));
        /* A cell gives no more than it has. */
        const wide asked =
                       wide_scale(wide_add(wide_sub(east, west), wide_sub(south, north)), ratio),
                   fraction = wide_div(h, wide_max(wide_max(asked, h), wide_set(FLOW_MIN_CARRY)));
        fetch_below(depth + i, stride);
        fetch_below(u + i, stride);
        fetch_below(v + i, stride);
        wide_store(out->west + i, wide_mul(west, fraction));
        wide_store(out->east + i, wide_mul(east, fraction));
        wide_store(out->north + i, wide_mul(north, fraction));
        wide_store(out->south + i, wide_mul(south, fraction));
    }
}

static void flow_fluxes_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                               tarn_block block)
{
    outflows lines[2];
    const int whole = (block.width + LANES - 1) / LANES * LANES;
    ptrdiff_t first = (block.z - 1) * planes->stride + block.x;
    for (int row = 0; row <= block.height; row++, first += planes->stride) {
        outflows *here = &lines[row % 2];
        const outflows *above = &lines[1 - row % 2];
        find_outflows(planes, substep->ratio, first - 1, whole + 1, here);
        float *flux_x = planes->flux_x + first, *flux_z = planes->flux_z + first;
        for (int i = 0; row > 0 && i < whole; i += LANES) {
            fetch_below(flux_x + i, planes->stride);
            fetch_below(flux_z + i, planes->stride);
            wide_store(flux_x + i,
                       wide_add(wide_load(here->east + i), wide_load(here->west + i + 1)));
            wide_store(flux_z + i,
                       wide_add(wide_load(above->south + i + 1), wide_load(here->north + i + 1)));
        }
    }
}

/* What a Courant number does to foam along one axis: Lax and Wendroff's step, which keeps streaks,
 * with enough of the upwind one to stop it ringing. */
static inline wide foam_carried(const float *foam, ptrdiff_t step, wide half_courant)
{
    const wide here = wide_load(foam), before = wide_load(foam - step),
               after = wide_load(foam + step), size = wide_abs(half_courant);
    const wide smoothing = wide_mul(size, wide_add(wide_add(size, size), wide_set(0.2f)));
    return wide_sub(wide_mul(smoothing, wide_sub(wide_add(before, after), wide_add(here, here))),
                    wide_mul(half_courant, wide_sub(after, before)));
}

/* Water turns white where it loses a good part of its waves' speed within a cell, which is a bore
 * or a jump, and where it shoots well past that speed, which is a fall. Below about a metre a
 * second it takes in no air, whatever its depth. */
static void flow_foam_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                             tarn_block block)
{
    const float calm_square = 2, jump_starts = 0.14f, jump_gain = 4, fall_starts = 1.1f,
                fall_gain = 0.3f, whitest_fall = 0.55f, thinnest = 0.04f;
    const ptrdiff_t stride = planes->stride;
    const tarn_flow_planes p = *planes;
    const tarn_flow_substep by = *substep;
    for (int row = block.z; row < block.z + block.height; row++) {
        const ptrdiff_t first = row * stride + block.x;
        for (ptrdiff_t i = first; i < first + block.width; i += LANES) {
            const wide h = wide_load(p.depth + i), u_west = wide_load(p.u + i),
                       u_east = wide_load(p.u + i + 1), v_north = wide_load(p.v + i),
                       v_south = wide_load(p.v + i + stride);
            const wide u2 = wide_add(u_west, u_east), v2 = wide_add(v_north, v_south);
            const wide moved =
                wide_add(wide_load(p.foam + i),
                         wide_add(foam_carried(p.foam + i, 1, wide_scale(u2, by.ratio / 4)),
                                  foam_carried(p.foam + i, stride, wide_scale(v2, by.ratio / 4))));

            const wide per_square =
                wide_div(wide_set(1), wide_add(wide_scale(h, TARN_GRAVITY), wide_set(calm_square)));
            /* Water also slows as it runs into a hole, without rising. */
            const wide descent =
                wide_add(wide_mul(u2, wide_sub(wide_load(p.bed + i - 1), wide_load(p.bed + i + 1))),
                         wide_mul(v2, wide_sub(wide_load(p.bed + i - stride),
                                               wide_load(p.bed + i + stride))));
            const wide closing =
                           wide_sub(wide_add(wide_sub(u_west, u_east), wide_sub(v_north, v_south)),
                                    wide_div(wide_positive(descent),
                                             wide_scale(wide_add(h, wide_set(thinnest)), 4))),
                       jump = wide_sub(wide_mul(closing, wide_sqrt(per_square)),
                                       wide_set(jump_starts));
            const wide square = wide_scale(wide_add(wide_mul(u2, u2), wide_mul(v2, v2)), 0.25f),
                       fall = wide_sub(wide_mul(square, per_square), wide_set(fall_starts));
            /* A bank's steps would read as jumps. */
            const wide minimum = wide_min(
                wide_min(wide_load(p.depth + i - 1), wide_load(p.depth + i + 1)),
                wide_min(wide_load(p.depth + i - stride), wide_load(p.depth + i + stride)));
            const wide white =
                wide_min(wide_max(wide_scale(jump, jump_gain),
                                  wide_min(wide_scale(fall, fall_gain), wide_set(whitest_fall))),
                         wide_min(wide_scale(wide_min(h, minimum), 1 / thinnest), wide_set(1)));
            const wide foam =
                wide_add(wide_scale(moved, by.foam_kept),
                         wide_scale(wide_positive(wide_sub(white, moved)), by.foam_gain));
            fetch_below(p.bed + i, stride);
            fetch_below(p.foam + i, stride);
            fetch_below(p.next_u + i, stride);
            wide_store(p.next_u + i, wide_flush(wide_clamp(foam, wide_set(0), wide_set(1)),
                                                wide_set(FLOW_MIN_FOAM)));
        }
    }
}

/* Kahan's summation: a drizzle on a deep lake would otherwise be rounded away. */
static void flow_depths_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                               tarn_block block)
{
    const tarn_flow_planes p = *planes;
    const tarn_flow_substep by = *substep;
    for (int row = block.z; row < block.z + block.height; row++) {
        const ptrdiff_t first = row * p.stride + block.x;
        for (ptrdiff_t i = first; i < first + block.width; i += LANES) {
            const wide net =
                wide_add(wide_sub(wide_load(p.flux_x + i), wide_load(p.flux_x + i + 1)),
                         wide_sub(wide_load(p.flux_z + i), wide_load(p.flux_z + i + p.stride)));
            const wide gain = wide_add(wide_add(wide_scale(net, by.ratio), wide_set(by.rain)),
                                       wide_load(p.carry + i));
            const wide old = wide_load(p.depth + i),
                       h = wide_flush(wide_positive(wide_add(old, gain)), wide_set(FLOW_MIN_CARRY));
            const float *const used[] = {p.flux_x, p.flux_z, p.carry, p.depth,
                                         p.peak,   p.foam,   p.next_u};
            for (size_t j = 0; j < sizeof used / sizeof *used; j++)
                fetch_below(used[j] + i, p.stride);
            wide_store(p.depth + i, h);
            wide_store(p.carry + i,
                       wide_flush(wide_sub(gain, wide_sub(h, old)), wide_set(FLOW_MIN_CARRY)));
            wide_store(p.peak + i, wide_max(wide_load(p.peak + i), h));
            wide_store(p.foam + i, wide_load(p.next_u + i));
        }
    }
}

/* One of the velocity's two parts. A face lies between the cell `back` from it and its own. */
typedef struct component {
    const float *own, *other;
    float *next;
    ptrdiff_t back, side;
} component;

/* A row of faces, before the water about them has brought in its momentum. */
typedef struct predictor {
    float midway[FLOW_LINE], along_x[FLOW_LINE], along_z[FLOW_LINE];
    float forced[FLOW_LINE]; /* the velocity after gravity and friction */
    float kept[FLOW_LINE];   /* the share that friction leaves */
} predictor;

/* The velocity after gravity's push. A trickle over a cliff would drag the whole of the pool below
 * it, so the push away from a cell shrinks once that has under a quarter of the face's water. */
static inline wide pushed(const tarn_flow_planes *planes, ptrdiff_t at, ptrdiff_t back, wide u,
                          wide behind, wide ahead, float ratio)
{
    /* Differences first, so that the bed's height costs no digits. What is left of the depths'
     * own rounding is no slope. */
    const wide sum = wide_add(behind, ahead),
               drop = wide_flush(wide_add(wide_sub(wide_load(planes->bed + at + back),
                                                   wide_load(planes->bed + at)),
                                          wide_sub(behind, ahead)),
                                 wide_scale(sum, 0x1p-23f));
    const wide push = wide_scale(drop, TARN_GRAVITY * ratio),
               per_depth =
                   wide_div(wide_scale(wide_abs(push), 4), wide_max(sum, wide_set(TARN_FLOW_DRY)));
    return wide_clamp(wide_add(u, push), wide_sub(wide_negative(u), wide_mul(ahead, per_depth)),
                      wide_add(wide_positive(u), wide_mul(behind, per_depth)));
}

/* Manning's friction, taken at the new speed, so that it is right however thin the water is:
 * w (1 + k (|w| + aside)) = pushed, where `aside` is what the other part adds to the speed. On
 * entry `kept` has the depths. */
static inline void apply_friction(float friction, const float *manning, ptrdiff_t back,
                                  const float *aside, int count, predictor *restrict out)
{
    for (int i = 0; i < count; i += LANES)
        wide_store(out->kept + i,
                   wide_scale(inverse_four_thirds(wide_load(out->kept + i)), friction));
    for (int i = 0; manning && i < count; i += LANES) {
        const wide n =
            wide_scale(wide_add(wide_load(manning + i), wide_load(manning + i + back)), 0.5f);
        wide_store(out->kept + i, wide_mul(wide_load(out->kept + i), wide_mul(n, n)));
    }
    for (int i = 0; i < count; i += LANES) {
        const wide k = wide_load(out->kept + i), loose = wide_load(out->forced + i),
                   half =
                       wide_scale(wide_add(wide_set(1), wide_mul(k, wide_load(aside + i))), 0.5f);
        wide_store(out->kept + i,
                   wide_div(wide_set(1),
                            wide_add(half, wide_sqrt(wide_add(wide_mul(half, half),
                                                              wide_mul(k, wide_abs(loose)))))));
    }
}

/* In several short loops. In one, each operation would wait on the last for 200 cycles, which is
 * longer than a processor looks ahead. */
SPECIALISED void predict(const tarn_flow_planes *planes, tarn_flow_substep by, component part,
                         bool along_x, ptrdiff_t first, int count, predictor *restrict out)
{
    const float *own = part.own + first, *other = part.other + first,
                *depth = planes->depth + first;
    float crossing[FLOW_LINE], aside[FLOW_LINE];
    for (int i = 0; i < count; i += LANES) {
        const wide behind = wide_load(depth + i + part.back), ahead = wide_load(depth + i),
                   loose = pushed(planes, first + i, part.back, wide_load(own + i), behind, ahead,
                                  by.ratio);
        /* A film feels the bed, even where it runs into deep water. */
        const wide felt = wide_min(wide_scale(wide_add(behind, ahead), 0.5f),
                                   wide_scale(wide_pick(loose, behind, ahead), 1.25f));
        wide_store(out->forced + i, loose);
        wide_store(out->kept + i,
                   by.friction > 0 ? wide_max(felt, wide_set(TARN_FLOW_DRY)) : wide_set(1));
        fetch_below(own + i, planes->stride);
        fetch_below(depth + i, planes->stride);
        fetch_below(planes->bed + first + i, planes->stride);
    }
    for (int i = 0; i < count; i += LANES) {
        const wide u = wide_load(own + i),
                   v = wide_scale(
                       wide_add(wide_add(wide_load(other + i), wide_load(other + i + part.side)),
                                wide_add(wide_load(other + i + part.back),
                                         wide_load(other + i + part.back + part.side))),
                       0.25f);
        wide_store(crossing + i, v);
        wide_store(aside + i,
                   wide_positive(
                       wide_sub(wide_sqrt(wide_add(wide_mul(u, u), wide_mul(v, v))), wide_abs(u))));
        fetch_below(other + i, planes->stride);
    }
    if (by.friction > 0)
        apply_friction(by.friction, planes->manning ? planes->manning + first : NULL, part.back,
                       aside, count, out);
    for (int i = 0; i < count; i += LANES) {
        const wide u = wide_load(own + i), v = wide_load(crossing + i),
                   forced = wide_mul(wide_load(out->forced + i), wide_load(out->kept + i));
        const wide slope_x = half_slope(own + i, 1), slope_z = half_slope(own + i, planes->stride);
        const wide carried =
            wide_add(wide_mul(along_x ? u : v, slope_x), wide_mul(along_x ? v : u, slope_z));
        wide_store(out->midway + i,
                   wide_sub(wide_scale(wide_add(u, forced), 0.5f), wide_scale(carried, by.ratio)));
        wide_store(out->along_x + i, slope_x);
        wide_store(out->along_z + i, slope_z);
        wide_store(out->forced + i, forced);
    }
}

/* The momentum that a flux takes from a face's own water, across the side between two forecasts. */
static inline wide momentum_across(wide flux, wide u, const float *before,
                                   const float *slope_before, const float *after,
                                   const float *slope_after)
{
    const wide upwind = wide_pick(flux, wide_add(wide_load(before), wide_load(slope_before)),
                                  wide_sub(wide_load(after), wide_load(slope_after)));
    return wide_mul(flux, wide_sub(upwind, u));
}

/* Fluxes and depths are left as sums of two, since only their ratio counts. */
SPECIALISED void advect(const tarn_flow_planes *planes, float ratio, component part,
                        ptrdiff_t first, int count, const predictor *above, const predictor *here,
                        const predictor *below)
{
    const ptrdiff_t back = part.back, stride = planes->stride;
    const float *flux_x = planes->flux_x + first, *flux_z = planes->flux_z + first,
                *depth = planes->depth + first;
    for (int i = 0; i < count; i += LANES) {
        const int j = i + 1;
        const wide u = wide_load(part.own + first + i);
        const wide west = wide_add(wide_load(flux_x + i), wide_load(flux_x + i + back)),
                   east = wide_add(wide_load(flux_x + i + 1), wide_load(flux_x + i + 1 + back)),
                   north = wide_add(wide_load(flux_z + i), wide_load(flux_z + i + back)),
                   south = wide_add(wide_load(flux_z + i + stride),
                                    wide_load(flux_z + i + stride + back));
        const float *midway = here->midway + j, *along_x = here->along_x + j,
                    *along_z = here->along_z + j;
        const wide gained = wide_add(
            wide_sub(momentum_across(west, u, midway - 1, along_x - 1, midway, along_x),
                     momentum_across(east, u, midway, along_x, midway + 1, along_x + 1)),
            wide_sub(
                momentum_across(north, u, above->midway + j, above->along_z + j, midway, along_z),
                momentum_across(south, u, midway, along_z, below->midway + j, below->along_z + j)));

        /* Where nearly all the water has left, what passed through stands in for it. */
        const wide behind = wide_load(depth + i + back), ahead = wide_load(depth + i);
        const wide passing = wide_scale(wide_add(wide_add(wide_abs(west), wide_abs(east)),
                                                 wide_add(wide_abs(north), wide_abs(south))),
                                        ratio / 2),
                   mass = wide_max(wide_max(wide_add(behind, ahead), passing),
                                   wide_set(TARN_FLOW_DRY));
        const wide next = wide_add(
            wide_load(here->forced + j),
            wide_div(wide_mul(gained, wide_scale(wide_load(here->kept + j), ratio)), mass));
        wide_store(part.next + first + i, next);
        fetch_below(flux_x + i, stride);
        fetch_below(flux_z + i, stride);
        fetch_below(part.next + first + i, stride);
    }
    for (int i = 0; i < count; i += LANES) {
        const wide next = wide_load(part.next + first + i), behind = wide_load(depth + i + back),
                   ahead = wide_load(depth + i);
        const wide source = wide_sub(wide_pick(next, behind, ahead), wide_set(TARN_FLOW_DRY)),
                   maximum = wide_sqrt(wide_scale(
                       wide_positive(source), FLOW_MAX_FROUDE * FLOW_MAX_FROUDE * TARN_GRAVITY));
        wide_store(part.next + first + i,
                   wide_flush(wide_clamp(next, wide_sub(wide_set(0), maximum), maximum),
                              wide_set(FLOW_MIN_SPEED)));
    }
}

SPECIALISED void move_component(const tarn_flow_planes *planes, tarn_flow_substep by, bool along_x,
                                tarn_block block)
{
    const tarn_flow_planes p = *planes;
    const component part = along_x ? (component){p.u, p.v, p.next_u, -1, p.stride}
                                   : (component){p.v, p.u, p.next_v, -p.stride, 1};
    predictor lines[3];
    const int whole = (block.width + LANES - 1) / LANES * LANES;
    ptrdiff_t first = (block.z - 1) * p.stride + block.x;
    for (int row = 0; row < block.height + 2; row++, first += p.stride) {
        predict(&p, by, part, along_x, first - 1, whole + 2, &lines[row % 3]);
        if (row >= 2)
            advect(&p, by.ratio, part, first - p.stride, whole, &lines[(row - 2) % 3],
                   &lines[(row - 1) % 3], &lines[row % 3]);
    }
}

static void flow_velocities_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                                   tarn_block block)
{
    move_component(planes, *substep, true, block);
    move_component(planes, *substep, false, block);
}

/* On a square grid the quickest wave runs along the diagonal, as if at sqrt(2 g h). */
static float flow_signal_kernel(const float *depth, const float *u, const float *v,
                                ptrdiff_t stride, int rows)
{
    wide maximum = wide_set(0);
    for (ptrdiff_t first = 0; first < rows * stride; first += stride) {
        for (ptrdiff_t i = first; i < first + TARN_FLOW_TILE; i += LANES) {
            const wide h = wide_positive(wide_sub(wide_load(depth + i), wide_set(TARN_FLOW_DRY))),
                       current = wide_add(wide_abs(wide_load(u + i)), wide_abs(wide_load(v + i)));
            maximum =
                wide_max(maximum, wide_add(current, wide_sqrt(wide_scale(h, 2 * TARN_GRAVITY))));
        }
    }
    float lanes[LANES], result = 0;
    wide_store(lanes, maximum);
    for (int i = 0; i < LANES; i++)
        result = lanes[i] > result ? lanes[i] : result;
    return result;
}

#endif
