/* Stepping a pool, and its tarn_water interface. */
#include "../hulls/forces.h"
#include "pool.h"

#include <assert.h>
#include <string.h>

enum { VOLUME_CORRECTION_PERIOD = 64 };

/* The coupling radiates real waves, so radiation damping need only model the fraction that the grid
 * is too coarse to resolve. */
static const float unresolved_waves = 0.1f;

static const float lever_arm_error = 0.015f; /* in cells: the error in the centre of buoyancy */

static ptrdiff_t cell_count(const tarn_pool *pool)
{
    return pool->grid->stride * pool->grid->height;
}

static void remove_volume_drift(const tarn_pool *pool, float *plane)
{
    const ptrdiff_t cells = cell_count(pool);
    double sum = 0;
    for (ptrdiff_t i = 0; i < cells; i++)
        sum += plane[i];
    const float excess = (float)((sum - pool->sum) / pool->water_cells);
    for (ptrdiff_t i = 0; i < cells; i++)
        plane[i] -= excess * pool->grid->open[i];
}

/* The wave equation treats a rounding error in the total height as a velocity, which persists for 1
 * / (1 - damping) steps. Uncorrected, the level would drift over hours. */
static void conserve_volume(tarn_pool *pool)
{
    remove_volume_drift(pool, pool->grid->current);
    remove_volume_drift(pool, pool->grid->previous);
    pool->added_height = 0;
}

tarn_result tarn_pool_pour(tarn_pool *pool, int x, int z, float amount)
{
    const tarn_result result =
        pool ? tarn_grid_poke(pool->grid, x, z, amount) : TARN_ERROR_ARGUMENT;
    if (result == TARN_OK) {
        pool->sum += amount;
        conserve_volume(pool);
    }
    return result;
}

/* The lowest height allowed. It has some slack, because stacked bodies interpenetrate slightly and
 * so displace a little more water than there is. */
static inline float min_height(float depth, float push)
{
    return -depth - 0.01f * push;
}

/* The wave equation is linear, and ignores the floor. Cells that would fall below the floor are
 * left dry, and the deficit is taken from the other cells in proportion to their depth. */
static void clamp_to_floor(const tarn_pool *pool)
{
    const ptrdiff_t cells = cell_count(pool);
    const float depth = pool->def.tuning.depth, *restrict pushes = pool->pushes;
    float *restrict heights = pool->grid->current;
    int below_floor = 0;
    for (ptrdiff_t i = 0; i < cells; i++)
        below_floor |= heights[i] < min_height(depth, pushes[i]);
    if (!below_floor)
        return;
    double deficit = 0, available = 0;
    for (ptrdiff_t i = 0; i < cells; i++) {
        deficit += maxf(min_height(depth, pushes[i]) - heights[i], 0);
        available += maxf(heights[i] + depth, 0) * pool->grid->open[i];
    }
    const float fraction = available > deficit ? (float)(deficit / available) : 1;
    for (ptrdiff_t i = 0; i < cells; i++)
        heights[i] = maxf(heights[i] - fraction * maxf(heights[i] + depth, 0),
                          min_height(depth, pushes[i])) *
                     pool->grid->open[i];
}

/* Drag is relative to still water. The water gets no reaction force, so drag toward its flow would
 * create energy. */
static void apply_drag(const tarn_pool *pool, tarn_body *body, float seconds)
{
    const tarn_floater floater = tarn_body_floater(body, seconds);
    tarn_wetting wetting = tarn_wetting_of(&pool->water, &floater, tarn_position_of(body->origin));
    wetting.flow = wetting.wake_slope = vec(0, 0, 0);
    wetting.radiation = unresolved_waves;
    wetting.feedback_lag = 0;
    const tarn_forces drag = tarn_wetting_drag(&wetting, 1 / body->inverse_mass);
    body->wet_volume = drag.submerged_volume;
    tarn_body_apply_impulse(body, vec_scale(drag.force, seconds), vec_scale(drag.torque, seconds));
}

/* Dry friction on rotation cancels torques that are within the slabs' discretisation error. It
 * matters only for a body a few cells wide. */
static void apply_spin_friction(const tarn_pool *pool, tarn_body *body, float seconds)
{
    const tarn_vec3 axis = vec_normalize(body->spin);
    const float max_impulse =
        lever_arm_error * pool->def.cell_size * TARN_GRAVITY * body->submerged_volume * seconds;
    const float stopping_impulse =
        vec_length(body->spin) / vec_dot(axis, matrix_apply(&body->inverse_inertia, axis));
    tarn_body_apply_impulse(body, vec(0, 0, 0),
                            vec_scale(axis, -minf(max_impulse, stopping_impulse)));
}

static void substep(tarn_pool *pool, float seconds)
{
    assert(tarn_stencil_is_stable(&pool->grid->stencil));
    tarn_bodies *bodies = &pool->bodies;
    bool has_bodies = false;
    if (++pool->steps % VOLUME_CORRECTION_PERIOD == 0 || pool->added_height != 0)
        conserve_volume(pool);
    tarn_bodies_prepare(bodies, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        has_bodies |= body->shape != NULL;
        if (body->shape && !body->kinematic)
            apply_drag(pool, body, seconds);
    }
    tarn_bodies_accelerate(bodies, seconds);
    tarn_grid_step(pool->grid, 1);
    tarn_pool_couple(pool, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++)
        if (bodies->slots[slot].shape && !bodies->slots[slot].kinematic)
            apply_spin_friction(pool, &bodies->slots[slot], seconds);
    if (has_bodies)
        clamp_to_floor(pool);
    tarn_cells_accumulate(pool->grid, pool->pushes);
    tarn_bodies_move(bodies, &pool->ground, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++)
        if (bodies->slots[slot].shape && !bodies->slots[slot].kinematic)
            tarn_pool_keep_inside(pool, &bodies->slots[slot]);
}

tarn_result tarn_pool_step(tarn_pool *pool, int steps)
{
    if (!pool || steps < 0)
        return TARN_ERROR_ARGUMENT;
    const float seconds = pool->def.step_seconds / (float)pool->substeps;
    pool->bodies.event_count = 0;
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < pool->substeps; i++)
            substep(pool, seconds);
        memcpy(pool->pushes_before, pool->pushes, (size_t)cell_count(pool) * sizeof(float));
        substep(pool, seconds);
        tarn_bodies_clear_forces(&pool->bodies);
    }
    return TARN_OK;
}

static tarn_grid_scale scale_of(const tarn_pool *pool)
{
    return (tarn_grid_scale){.cell_size = pool->def.cell_size,
                             .height = 1,
                             .step_seconds = pool->def.step_seconds / (float)pool->substeps,
                             .depth = pool->def.tuning.depth};
}

static tarn_sample sample(const tarn_water *water, double x, double z)
{
    const tarn_pool *pool = TARN_OWNER(const tarn_pool, water);
    return tarn_cells_sample(
        &(tarn_cells){pool->grid, scale_of(pool), pool->pushes, pool->pushes_before}, x, z);
}

static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    tarn_pool *pool = TARN_OWNER(tarn_pool, water);
    pool->added_height += tarn_cells_push(pool->grid, scale_of(pool), wetting);
}

const tarn_water_kind tarn_pool_kind = {
    .sample = sample, .push = push, .is_two_way = true, .is_shallow_rule = true};
