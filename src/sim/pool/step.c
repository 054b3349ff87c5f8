/* A pool's step, and its view as water. */
#include "pool.h"

#include <assert.h>
#include <string.h>

enum { LEVELLING_PERIOD = 64 };

/* The coupling makes real waves, so drag need only stand in for those that the grid is too coarse
 * for. */
static const float unresolved_waves = 0.1f;

static const float unsure_lever = 0.015f; /* in cells: how well slabs know where a body is lifted */

static ptrdiff_t cell_count(const tarn_pool *pool)
{
    return pool->grid->stride * pool->grid->height;
}

static void level_plane(const tarn_pool *pool, float *plane)
{
    const ptrdiff_t cells = cell_count(pool);
    double sum = 0;
    for (ptrdiff_t i = 0; i < cells; i++)
        sum += plane[i];
    const float excess = (float)((sum - pool->sum) / pool->water_cells);
    for (ptrdiff_t i = 0; i < cells; i++)
        plane[i] -= excess * pool->grid->open[i];
}

/* The rule takes a rounding error in the total for a speed, and carries it on for 1 / (1 - damping)
 * steps. Left alone, that would move the level over hours. */
static void keep_volume(tarn_pool *pool)
{
    level_plane(pool, pool->grid->current);
    level_plane(pool, pool->grid->previous);
    pool->spilt = 0;
}

tarn_result tarn_pool_pour(tarn_pool *pool, int x, int z, float amount)
{
    const tarn_result result =
        pool ? tarn_grid_poke(pool->grid, x, z, amount) : TARN_ERROR_ARGUMENT;
    if (result == TARN_OK) {
        pool->sum += amount;
        keep_volume(pool);
    }
    return result;
}

/* Stacked bodies sink a little into each other, and so take up a little more than there is. */
static inline float floor_under(float depth, float push)
{
    return -depth - 0.01f * push;
}

/* The rule is linear, and knows nothing of the floor. Cells that bodies' waves would overdraw are
 * left dry, and the rest make that up in proportion to what they hold. */
static void keep_above_floor(const tarn_pool *pool)
{
    const ptrdiff_t cells = cell_count(pool);
    const float depth = pool->def.tuning.depth, *restrict pushes = pool->pushes;
    float *restrict heights = pool->grid->current;
    int overdrawn = 0;
    for (ptrdiff_t i = 0; i < cells; i++)
        overdrawn |= heights[i] < floor_under(depth, pushes[i]);
    if (!overdrawn)
        return;
    double lacking = 0, held = 0;
    for (ptrdiff_t i = 0; i < cells; i++) {
        lacking += maxf(floor_under(depth, pushes[i]) - heights[i], 0);
        held += maxf(heights[i] + depth, 0) * pool->grid->open[i];
    }
    const float taken = held > lacking ? (float)(lacking / held) : 1;
    for (ptrdiff_t i = 0; i < cells; i++)
        heights[i] =
            maxf(heights[i] - taken * maxf(heights[i] + depth, 0), floor_under(depth, pushes[i])) *
            pool->grid->open[i];
}

/* Against still water, since the water feels no drag in return: a flow would be free energy. */
static void drag(const tarn_pool *pool, tarn_body *body, float seconds)
{
    const tarn_floater floater = tarn_body_floater(body, seconds);
    tarn_wetting wetting = tarn_wetting_of(&pool->water, &floater, tarn_position_of(body->origin));
    wetting.flow = vec(0, 0, 0);
    wetting.radiation = unresolved_waves;
    wetting.echo_lag = 0;
    tarn_cut cut;
    const tarn_wrench wrench = tarn_wetting_drag(&wetting, 1 / body->inverse_mass, &cut);
    tarn_body_push(body, vec_scale(matrix_apply(&body->rotation, wrench.force), seconds),
                   vec_scale(matrix_apply(&body->rotation, wrench.torque), seconds));
}

/* A torque that is smaller than the slabs can vouch for is no reason to turn, so it meets dry
 * friction. Only a body of a few cells notices. */
static void hold_steady(const tarn_pool *pool, tarn_body *body, float seconds)
{
    const tarn_vec3 axis = vec_unit(body->spin);
    const float grip =
        unsure_lever * pool->def.cell_size * TARN_GRAVITY * body->submerged_volume * seconds;
    const float to_stop =
        vec_length(body->spin) / vec_dot(axis, matrix_apply(&body->inverse_inertia, axis));
    tarn_body_push(body, vec(0, 0, 0), vec_scale(axis, -minf(grip, to_stop)));
}

static void substep(tarn_pool *pool, float seconds)
{
    assert(tarn_stencil_is_stable(&pool->grid->stencil));
    tarn_bodies *bodies = &pool->bodies;
    bool has_bodies = false;
    if (++pool->steps % LEVELLING_PERIOD == 0 || pool->spilt != 0)
        keep_volume(pool);
    tarn_bodies_prepare(bodies, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        has_bodies |= body->shape != NULL;
        if (body->shape && !body->kinematic)
            drag(pool, body, seconds);
    }
    tarn_bodies_accelerate(bodies, seconds);
    tarn_grid_step(pool->grid, 1);
    tarn_pool_couple(pool, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++)
        if (bodies->slots[slot].shape && !bodies->slots[slot].kinematic)
            hold_steady(pool, &bodies->slots[slot], seconds);
    if (has_bodies)
        keep_above_floor(pool);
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
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < pool->substeps; i++)
            substep(pool, seconds);
        memcpy(pool->pushes_before, pool->pushes, (size_t)cell_count(pool) * sizeof(float));
        substep(pool, seconds);
        tarn_bodies_forget_forces(&pool->bodies);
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
    pool->spilt += tarn_cells_push(pool->grid, scale_of(pool), wetting);
}

const tarn_water_kind tarn_pool_kind = {
    .sample = sample, .push = push, .echoes = true, .is_shallow_rule = true};
