/* The shallow-water equations on a staggered grid (Stelling and Duinmeijer 2003):
 *
 *     dh/dt + div(q) = 0,     q = u times the upwind depth
 *     d(hu)/dt + div(q u) = -g h grad(level) - g n^2 u |u| / h^(1/3)
 *
 * The momentum equation is divided by the depth that the continuity equation has just given, so
 * momentum is conserved and bores move at the right speed. Upwind values are reconstructed to
 * second order, by van Leer's MUSCL scheme with Hancock's half step.
 * Throughout, `ratio` is dt / dx. */
#ifndef TARN_SIM_WIDE_FLOW_KERNELS_H
#define TARN_SIM_WIDE_FLOW_KERNELS_H

#include "../runtime.h"

#include <tarn/body.h>

/* Floats in a row buffer: a block's width, a halo cell at each end, and padding for whole
 * vectors. */
enum { FLOW_LINE = TARN_FLOW_BLOCK + 48 };

/* The limit on the Froude number. Only the thin film at a wet-dry front comes near it, where the
 * speed would otherwise be unbounded. */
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

/* A block's rows are too short for the hardware prefetcher to pick up. */
static inline void prefetch_below(const float *at, ptrdiff_t stride)
{
    tarn_fetch_ahead(at, 3 * (size_t)stride * sizeof *at);
}

/* The change from a cell's centre to its face, with the monotonised central (MC) limiter. */
static inline wide half_slope(const float *at, ptrdiff_t step)
{
    const wide here = wide_load(at), before = wide_sub(here, wide_load(at - step)),
               after = wide_sub(wide_load(at + step), here);
    return wide_clamp(wide_scale(wide_add(before, after), 0.25f),
                      wide_negative(wide_max(before, after)),
                      wide_positive(wide_min(before, after)));
}

/* a^(-4/3), to 5 digits: a guess at a^(-1/3) from the exponent bits, then two Newton iterations. */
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

/* The outgoing flux through each face of a row of cells. West and north are negative. */
typedef struct outflows {
    _Alignas(64) float west[FLOW_LINE];
    float east[FLOW_LINE], north[FLOW_LINE], south[FLOW_LINE];
} outflows;

static inline void compute_outflows(const tarn_flow_planes *planes, float ratio, ptrdiff_t first,
                                    int count, outflows *restrict out)
{
    const ptrdiff_t stride = planes->stride;
    const float *depth = planes->depth + first, *u = planes->u + first, *v = planes->v + first;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const wide h = wide_load(depth + i);
        const wide slope_x = half_slope(depth + i, 1), slope_z = half_slope(depth + i, stride);
        const wide u_west = wide_load(u + i), u_east = wide_load(u + i + 1),
                   v_north = wide_load(v + i), v_south = wide_load(v + i + stride);
        /* Hancock's predictor: the depth half a substep on. */
        const wide divergence = wide_add(wide_sub(u_east, u_west), wide_sub(v_south, v_north)),
                   advection = wide_add(wide_mul(wide_add(u_west, u_east), slope_x),
                                        wide_mul(wide_add(v_north, v_south), slope_z));
        const wide half_step_depth =
            wide_sub(h, wide_scale(wide_add(wide_mul(h, divergence), advection), ratio / 2));

        /* Upwind fluxes, from the depth reconstructed at each face. */
        const wide west = wide_mul(wide_negative(u_west),
                                   wide_positive(wide_sub(half_step_depth, slope_x))),
                   east = wide_mul(wide_positive(u_east),
                                   wide_positive(wide_add(half_step_depth, slope_x))),
                   north = wide_mul(wide_negative(v_north),
                                    wide_positive(wide_sub(half_step_depth, slope_z))),
                   south = wide_mul(wide_positive(v_south),
                                    wide_positive(wide_add(half_step_depth, slope_z)));
        /* Keep the depth non-negative: scale the outflows down to what the cell holds. */
        const wide outflow =
                       wide_scale(wide_add(wide_sub(east, west), wide_sub(south, north)), ratio),
                   needed = wide_max(outflow, wide_set(FLOW_MIN_CARRY)),
                   fraction = wide_any_positive(wide_sub(needed, h))
                                  ? wide_div(h, wide_max(needed, h))
                                  : wide_set(1);
        prefetch_below(depth + i, stride);
        prefetch_below(u + i, stride);
        prefetch_below(v + i, stride);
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
    const int padded_width = (block.width + LANES - 1) / LANES * LANES;
    ptrdiff_t first = (block.z - 1) * planes->stride + block.x;
    for (int row = 0; row <= block.height; row++, first += planes->stride) {
        outflows *here = &lines[row % 2];
        const outflows *above = &lines[1 - row % 2];
        compute_outflows(planes, substep->ratio, first - 1, padded_width + 1, here);
        float *flux_x = planes->flux_x + first, *flux_z = planes->flux_z + first;
        for (int i = 0; row > 0 && i < padded_width; i += LANES) {
            prefetch_below(flux_x + i, planes->stride);
            prefetch_below(flux_z + i, planes->stride);
            wide_store(flux_x + i,
                       wide_add(wide_load(here->east + i), wide_load(here->west + i + 1)));
            wide_store(flux_z + i,
                       wide_add(wide_load(above->south + i + 1), wide_load(here->north + i + 1)));
        }
    }
}

/* The change in foam from advection along one axis. Lax-Wendroff preserves streaks, and a little
 * upwind diffusion stops it ringing. */
static inline wide foam_advection(const float *foam, ptrdiff_t step, wide half_courant)
{
    const float upwind_fraction = 0.2f;
    const wide here = wide_load(foam), before = wide_load(foam - step),
               after = wide_load(foam + step), magnitude = wide_abs(half_courant);
    const wide diffusion =
        wide_mul(magnitude, wide_add(wide_add(magnitude, magnitude), wide_set(upwind_fraction)));
    return wide_sub(wide_mul(diffusion, wide_sub(wide_add(before, after), wide_add(here, here))),
                    wide_mul(half_courant, wide_sub(after, before)));
}

/* Foam has three sources. A breaking wave has a roller. At a bore or hydraulic jump, the flow slows
 * by a good fraction of the wave speed within one cell. At a fall, the flow is well past critical.
 * Below about 1 m/s water entrains no air, whatever its depth. */
SPECIALISED wide foam_source(const tarn_flow_planes *p, tarn_flow_substep constants, ptrdiff_t i,
                             wide u2, wide v2, wide inflow)
{
    /* Tuned for the look. */
    const float min_wave_speed_squared = 2;            /* m^2/s^2 */
    const float jump_threshold = 0.14f, jump_gain = 4; /* on the convergence over the wave speed */
    const float fall_threshold = 1.1f, fall_gain = 0.3f; /* on the Froude number squared */
    const float max_fall_foam = 0.55f;
    const float roller_index = 1.3f; /* the breaking index at which a roller's foam ends */
    const float thin_depth = 0.04f;  /* m: the sources fade out in shallower water */
    const ptrdiff_t stride = p->stride;
    const wide h = wide_load(p->depth + i),
               speed_squared = wide_scale(wide_add(wide_mul(u2, u2), wide_mul(v2, v2)), 0.25f);
    /* Most water is far from making any. A target under 0 then acts as 0 does, if foam lasts. */
    const wide c_squared = wide_add(wide_scale(h, TARN_GRAVITY), wide_set(min_wave_speed_squared)),
               excess = wide_max(
                   wide_sub(wide_mul(inflow, wide_abs(inflow)),
                            wide_scale(c_squared, 0.98f * jump_threshold * jump_threshold)),
                   wide_sub(speed_squared, wide_scale(c_squared, 0.98f * fall_threshold)));
    if (constants.foam_kept > 1.01f * constants.foam_gain &&
        !wide_any_positive(
            constants.is_dispersive
                ? wide_max(excess, wide_sub(wide_load(p->breaking + i), wide_set(roller_index)))
                : excess))
        return wide_set(0);
    const wide inverse_c_squared = wide_div(wide_set(1), c_squared);
    /* Water also slows, without rising, as it runs into a hole. Discount that. */
    const wide descent = wide_add(
        wide_mul(u2, wide_sub(wide_load(p->bed + i - 1), wide_load(p->bed + i + 1))),
        wide_mul(v2, wide_sub(wide_load(p->bed + i - stride), wide_load(p->bed + i + stride))));
    const wide convergence =
                   wide_sub(inflow, wide_div(wide_positive(descent),
                                             wide_scale(wide_add(h, wide_set(thin_depth)), 4))),
               jump = wide_sub(wide_mul(convergence, wide_sqrt(inverse_c_squared)),
                               wide_set(jump_threshold));
    const wide fall =
        wide_sub(wide_mul(speed_squared, inverse_c_squared), wide_set(fall_threshold));
    /* The steps of a bank would read as jumps, so limit by the shallowest neighbour. */
    const wide min_neighbour_depth =
        wide_min(wide_min(wide_load(p->depth + i - 1), wide_load(p->depth + i + 1)),
                 wide_min(wide_load(p->depth + i - stride), wide_load(p->depth + i + stride)));
    const wide from_jump = wide_scale(jump, jump_gain),
               from_fall = wide_min(wide_scale(fall, fall_gain), wide_set(max_fall_foam)),
               depth_limit = wide_min(wide_scale(wide_min(h, min_neighbour_depth), 1 / thin_depth),
                                      wide_set(1));
    const wide from_roller =
        constants.is_dispersive
            ? wide_scale(wide_sub(wide_load(p->breaking + i), wide_set(roller_index)),
                         1 / (TARN_BREAKING - roller_index))
            : from_fall;
    return wide_min(wide_max(wide_max(from_jump, from_fall), from_roller), depth_limit);
}

static void flow_foam_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                             tarn_block block)
{
    const ptrdiff_t stride = planes->stride;
    const tarn_flow_planes p = *planes;
    const tarn_flow_substep constants = *substep;
    for (int row = block.z; row < block.z + block.height; row++) {
        const ptrdiff_t first = row * stride + block.x;
        for (ptrdiff_t i = first; i < first + block.width; i += LANES) {
            const wide u_west = wide_load(p.u + i), u_east = wide_load(p.u + i + 1),
                       v_north = wide_load(p.v + i), v_south = wide_load(p.v + i + stride);
            const wide u2 = wide_add(u_west, u_east), v2 = wide_add(v_north, v_south);
            const wide advected = wide_add(
                wide_load(p.foam + i),
                wide_add(foam_advection(p.foam + i, 1, wide_scale(u2, constants.ratio / 4)),
                         foam_advection(p.foam + i, stride, wide_scale(v2, constants.ratio / 4))));

            const wide target =
                foam_source(&p, constants, i, u2, v2,
                            wide_add(wide_sub(u_west, u_east), wide_sub(v_north, v_south)));
            const wide foam = wide_add(
                wide_scale(advected, constants.foam_kept),
                wide_scale(wide_positive(wide_sub(target, advected)), constants.foam_gain));
            prefetch_below(p.bed + i, stride);
            prefetch_below(p.foam + i, stride);
            prefetch_below(p.next_u + i, stride);
            wide_store(p.next_u + i, wide_flush(wide_clamp(foam, wide_set(0), wide_set(1)),
                                                wide_set(FLOW_MIN_FOAM)));
        }
    }
}

/* The continuity equation, with Kahan summation: light rain on a deep lake would otherwise be
 * rounded away. */
static void flow_depths_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                               tarn_block block)
{
    const tarn_flow_planes p = *planes;
    const tarn_flow_substep constants = *substep;
    for (int row = block.z; row < block.z + block.height; row++) {
        const ptrdiff_t first = row * p.stride + block.x;
        for (ptrdiff_t i = first; i < first + block.width; i += LANES) {
            const wide net_inflow =
                wide_add(wide_sub(wide_load(p.flux_x + i), wide_load(p.flux_x + i + 1)),
                         wide_sub(wide_load(p.flux_z + i), wide_load(p.flux_z + i + p.stride)));
            const wide increment = wide_add(
                wide_add(wide_scale(net_inflow, constants.ratio), wide_set(constants.rain)),
                wide_load(p.depth_error + i));
            const wide old = wide_load(p.depth + i),
                       h = wide_flush(wide_positive(wide_add(old, increment)),
                                      wide_set(FLOW_MIN_CARRY));
            const float *const used[] = {p.flux_x, p.flux_z, p.depth_error, p.depth,
                                         p.peak,   p.foam,   p.next_u};
            for (size_t j = 0; j < sizeof used / sizeof *used; j++)
                prefetch_below(used[j] + i, p.stride);
            wide_store(p.depth + i, h);
            wide_store(p.depth_error + i,
                       wide_flush(wide_sub(increment, wide_sub(h, old)), wide_set(FLOW_MIN_CARRY)));
            wide_store(p.peak + i, wide_max(wide_load(p.peak + i), h));
            wide_store(p.foam + i, wide_load(p.next_u + i));
        }
    }
}

/* One component of the velocity. Face i lies between cells i + `back` and i, and `side` is the
 * offset to the next cell in the transverse direction. */
typedef struct component {
    const float *own, *other;
    float *next;
    ptrdiff_t back, side;
} component;

/* The predictor's results for a row of faces, before momentum is advected. */
typedef struct predictor {
    /* The velocity half a substep on, reconstructed at each side of its control volume. */
    _Alignas(64) float west[FLOW_LINE];
    float east[FLOW_LINE], north[FLOW_LINE], south[FLOW_LINE];
    float forced[FLOW_LINE];          /* the velocity after gravity and friction */
    float friction_factor[FLOW_LINE]; /* the fraction of the velocity that friction leaves */
} predictor;

/* The velocity after the pressure gradient, whose non-hydrostatic part is optional. A trickle over
 * a cliff would otherwise accelerate the whole pool below, so the acceleration away from a cell is
 * reduced once that cell holds under a quarter of the face's water. */
static inline wide apply_pressure_gradient(const tarn_flow_planes *planes, ptrdiff_t at,
                                           ptrdiff_t back, wide u, wide behind, wide ahead,
                                           float ratio, const float *head_drop)
{
    /* Subtract first, so that a high bed costs no precision. A drop within the depths' own rounding
     * error counts as zero. */
    const wide depth_sum = wide_add(behind, ahead),
               drop = wide_flush(wide_add(wide_sub(wide_load(planes->bed + at + back),
                                                   wide_load(planes->bed + at)),
                                          wide_sub(behind, ahead)),
                                 wide_scale(depth_sum, 0x1p-23f));
    const wide delta_u = wide_scale(head_drop ? wide_add(drop, wide_load(head_drop + at)) : drop,
                                    TARN_GRAVITY * ratio);
    /* In open water the limit is out of reach. */
    if (!wide_any_positive(wide_sub(wide_add(wide_scale(depth_sum, 0.26f), wide_set(TARN_FLOW_DRY)),
                                    wide_min(behind, ahead))))
        return wide_add(u, delta_u);
    const wide limit_per_depth =
        wide_div(wide_scale(wide_abs(delta_u), 4), wide_max(depth_sum, wide_set(TARN_FLOW_DRY)));
    return wide_clamp(wide_add(u, delta_u),
                      wide_sub(wide_negative(u), wide_mul(ahead, limit_per_depth)),
                      wide_add(wide_positive(u), wide_mul(behind, limit_per_depth)));
}

/* Manning friction, implicit so that it holds at any depth. The new velocity w solves
 *
 *     w (1 + k (|w| + extra_speed)) = the frictionless velocity,     k = dt g n^2 / h^(4/3)
 *
 * where `extra_speed` is what the transverse component adds to the speed. The array
 * `friction_factor` holds h on entry, then k, and on return w over the frictionless velocity. */
static inline void apply_friction(float friction, const float *manning, ptrdiff_t back,
                                  const float *extra_speed, int count, predictor *restrict out)
{
    for (ptrdiff_t i = 0; i < count; i += LANES)
        wide_store(out->friction_factor + i,
                   wide_scale(inverse_four_thirds(wide_load(out->friction_factor + i)), friction));
    for (ptrdiff_t i = 0; manning && i < count; i += LANES) {
        const wide n =
            wide_scale(wide_add(wide_load(manning + i), wide_load(manning + i + back)), 0.5f);
        wide_store(out->friction_factor + i,
                   wide_mul(wide_load(out->friction_factor + i), wide_mul(n, n)));
    }
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const wide k = wide_load(out->friction_factor + i),
                   frictionless = wide_load(out->forced + i),
                   half_b = wide_scale(
                       wide_add(wide_set(1), wide_mul(k, wide_load(extra_speed + i))), 0.5f);
        const wide discriminant =
            wide_add(wide_mul(half_b, half_b), wide_mul(k, wide_abs(frictionless)));
        wide_store(out->friction_factor + i,
                   wide_div(wide_set(1), wide_add(half_b, wide_sqrt(discriminant))));
    }
}

/* The predictor step, split into short loops. One loop would be a dependency chain of 200 cycles,
 * which is longer than a processor's out-of-order window. */
SPECIALISED void predict(const tarn_flow_planes *planes, tarn_flow_substep constants,
                         component part, bool along_x, ptrdiff_t first, int count,
                         predictor *restrict out)
{
    const float *own = part.own + first, *other = part.other + first,
                *depth = planes->depth + first;
    const float *head_drop = !constants.is_dispersive ? NULL
                             : along_x                ? planes->head_drop_x
                                                      : planes->head_drop_z;
    _Alignas(64) float transverse[FLOW_LINE], extra_speed[FLOW_LINE];
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const wide behind = wide_load(depth + i + part.back), ahead = wide_load(depth + i),
                   frictionless =
                       apply_pressure_gradient(planes, first + i, part.back, wide_load(own + i),
                                               behind, ahead, constants.ratio, head_drop);
        /* The depth for friction is capped near the upwind cell's, so a thin film is slowed even
         * where it runs into deep water. */
        const wide friction_depth =
            wide_min(wide_scale(wide_add(behind, ahead), 0.5f),
                     wide_scale(wide_select(frictionless, behind, ahead), 1.25f));
        wide_store(out->forced + i, frictionless);
        wide_store(out->friction_factor + i, constants.friction > 0
                                                 ? wide_max(friction_depth, wide_set(TARN_FLOW_DRY))
                                                 : wide_set(1));
        prefetch_below(own + i, planes->stride);
        prefetch_below(depth + i, planes->stride);
        prefetch_below(planes->bed + first + i, planes->stride);
    }
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const wide u = wide_load(own + i),
                   v = wide_scale(
                       wide_add(wide_add(wide_load(other + i), wide_load(other + i + part.side)),
                                wide_add(wide_load(other + i + part.back),
                                         wide_load(other + i + part.back + part.side))),
                       0.25f);
        wide_store(transverse + i, v);
        wide_store(extra_speed + i,
                   wide_positive(
                       wide_sub(wide_sqrt(wide_add(wide_mul(u, u), wide_mul(v, v))), wide_abs(u))));
        prefetch_below(other + i, planes->stride);
    }
    if (constants.friction > 0)
        apply_friction(constants.friction, planes->manning ? planes->manning + first : NULL,
                       part.back, extra_speed, count, out);
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const wide u = wide_load(own + i), v = wide_load(transverse + i),
                   forced =
                       wide_mul(wide_load(out->forced + i), wide_load(out->friction_factor + i));
        const wide slope_x = half_slope(own + i, 1), slope_z = half_slope(own + i, planes->stride);
        const wide advection =
            wide_add(wide_mul(along_x ? u : v, slope_x), wide_mul(along_x ? v : u, slope_z));
        const wide half_step =
            wide_sub(wide_scale(wide_add(u, forced), 0.5f), wide_scale(advection, constants.ratio));
        wide_store(out->west + i, wide_sub(half_step, slope_x));
        wide_store(out->east + i, wide_add(half_step, slope_x));
        wide_store(out->north + i, wide_sub(half_step, slope_z));
        wide_store(out->south + i, wide_add(half_step, slope_z));
        wide_store(out->forced + i, forced);
    }
}

/* The momentum flux between two adjacent faces' control volumes, relative to the velocity `u`. The
 * advected velocity is reconstructed from the upwind predictor. */
static inline wide momentum_flux(wide flux, wide u, const float *before, const float *after)
{
    return wide_mul(flux, wide_sub(wide_select(flux, wide_load(before), wide_load(after)), u));
}

static inline wide limit_froude(wide u, wide behind, wide ahead)
{
    /* Water this deep may go faster than this. */
    const float safe_depth = 0.05f, safe_speed = 17;
    if (!wide_any_positive(wide_max(wide_sub(wide_abs(u), wide_set(safe_speed)),
                                    wide_sub(wide_set(safe_depth), wide_min(behind, ahead)))))
        return u;
    const wide upwind_depth = wide_sub(wide_select(u, behind, ahead), wide_set(TARN_FLOW_DRY)),
               max_speed = wide_sqrt(wide_scale(wide_positive(upwind_depth),
                                                FLOW_MAX_FROUDE * FLOW_MAX_FROUDE * TARN_GRAVITY));
    return wide_clamp(u, wide_sub(wide_set(0), max_speed), max_speed);
}

/* The corrector step: momentum advection, then the Froude limit. Fluxes and depths are summed in
 * pairs without halving, since only their ratio matters. */
SPECIALISED void advect(const tarn_flow_planes *planes, float ratio, component part,
                        ptrdiff_t first, int count, const predictor *above, const predictor *here,
                        const predictor *below)
{
    const ptrdiff_t back = part.back, stride = planes->stride;
    const float *flux_x = planes->flux_x + first, *flux_z = planes->flux_z + first,
                *depth = planes->depth + first;
    for (ptrdiff_t i = 0; i < count; i += LANES) {
        const ptrdiff_t j = i + LANES;
        const wide u = wide_load(part.own + first + i);
        const wide west = wide_add(wide_load(flux_x + i), wide_load(flux_x + i + back)),
                   east = wide_add(wide_load(flux_x + i + 1), wide_load(flux_x + i + 1 + back)),
                   north = wide_add(wide_load(flux_z + i), wide_load(flux_z + i + back)),
                   south = wide_add(wide_load(flux_z + i + stride),
                                    wide_load(flux_z + i + stride + back));
        const wide net_momentum =
            wide_add(wide_sub(momentum_flux(west, u, here->east + j - 1, here->west + j),
                              momentum_flux(east, u, here->east + j, here->west + j + 1)),
                     wide_sub(momentum_flux(north, u, above->south + j, here->north + j),
                              momentum_flux(south, u, here->south + j, below->north + j)));

        /* Where a cell has nearly emptied, divide by the throughflow in place of the depth. */
        const wide behind = wide_load(depth + i + back), ahead = wide_load(depth + i);
        const wide throughflow = wide_scale(wide_add(wide_add(wide_abs(west), wide_abs(east)),
                                                     wide_add(wide_abs(north), wide_abs(south))),
                                            ratio / 2),
                   mass = wide_max(wide_max(wide_add(behind, ahead), throughflow),
                                   wide_set(TARN_FLOW_DRY));
        const wide next =
            wide_add(wide_load(here->forced + j),
                     wide_div(wide_mul(net_momentum,
                                       wide_scale(wide_load(here->friction_factor + j), ratio)),
                              mass));
        wide_store(part.next + first + i,
                   wide_flush(limit_froude(next, behind, ahead), wide_set(FLOW_MIN_SPEED)));
    }
}

SPECIALISED void update_component(const tarn_flow_planes *planes, tarn_flow_substep constants,
                                  bool along_x, tarn_block block)
{
    const tarn_flow_planes p = *planes;
    const component part = along_x ? (component){p.u, p.v, p.next_u, -1, p.stride}
                                   : (component){p.v, p.u, p.next_v, -p.stride, 1};
    predictor lines[3];
    const int padded_width = (block.width + LANES - 1) / LANES * LANES;
    ptrdiff_t first = (block.z - 1) * p.stride + block.x;
    for (int row = 0; row < block.height + 2; row++, first += p.stride) {
        predict(&p, constants, part, along_x, first - LANES, padded_width + LANES + 1,
                &lines[row % 3]);
        if (row >= 2)
            advect(&p, constants.ratio, part, first - p.stride, padded_width, &lines[(row - 2) % 3],
                   &lines[(row - 1) % 3], &lines[row % 3]);
    }
}

static void flow_velocities_kernel(const tarn_flow_planes *planes, const tarn_flow_substep *substep,
                                   tarn_block block)
{
    update_component(planes, *substep, true, block);
    update_component(planes, *substep, false, block);
}

/* The fastest signal speed, for the CFL condition. On a square grid the fastest wave runs along the
 * diagonal, as if at sqrt(2 g h). */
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
