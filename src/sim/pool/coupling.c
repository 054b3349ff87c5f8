/* Water and bodies push each other through virtual heights (Kass and Miller's waves, coupled as in
 * Huamin Wang's GAMES103).
 *
 * A slab's virtual height v is the pressure that it puts on the water, as a depth. That adds
 * rate * Laplacian(v) to the water, which keeps its volume, and lifts the body with g v area.
 * The level in a cell is its water plus v, and v is the part of the slab under that level:
 *
 *     v = cover * (water + v - low),   held between 0 and the slab's volume
 *
 * With full cover that says water = low: the body caps the surface. At the upper bound the water
 * has closed over it. Both `water` and `low` are those after the push, which gives
 *
 *     ((1 - cover) / cover - rate * Laplacian + the body's response) v = next - low
 *
 * The matrix is symmetric and positive, so conjugate gradients solve it, over the slabs that are
 * not at a bound. With the body's heave, pitch and roll inside it, light bodies are stable too.
 * Bodies are solved one at a time, each against the others' latest v, so the cost is linear in
 * them.
 *
 * Nothing here may lean on a push of the substep before, unless a compliance outweighs it. A term
 * in (v - last v) leads the motion in phase, and so feeds every slow wave under a wide body.
 */
#include "pool.h"

#include <assert.h>

enum { MAX_ROUNDS = 12, MAX_ITERATIONS = 200 };

/* Water fills a stack from the bottom, but where slabs cover a whole cell the equation can't tell
 * which of them carries the pressure. So the potential has the penalty
 *
 *     order_penalty * (the lower's volume - its v) * the upper's v
 *
 * which is 0 when they fill in order. Both slabs must feel it, or it is a source of energy. */
static const float order_penalty = 1;

/* The fraction of the most that neighbours could feel of each other with a positive matrix. Bodies
 * are solved in turn, so each sees the other late; below 1 / sqrt(2), that lag only damps. */
static const float coupling_limit = 0.3f;

/* Minus the Laplacian of a plane, over the links that are open. */
static inline float outflow(const tarn_grid *grid, const float *plane, ptrdiff_t cell)
{
    const float *v = plane + cell, *open = grid->open + cell;
    const ptrdiff_t stride = grid->stride;
    return open[-1] * (v[0] - v[-1]) + open[1] * (v[0] - v[1]) +
           open[-stride] * (v[0] - v[-stride]) + open[stride] * (v[0] - v[stride]);
}

static float top_of(const tarn_slab *slab)
{
    return slab->low + slab->volume / slab->cover;
}

static float volume_under(const tarn_slab *slab, float level)
{
    return clamp(slab->cover * (level - slab->low), 0, slab->volume);
}

/* From 0, for slabs that lie side by side, to 1 for one that covers the cell on top of another. */
static float stacking(const tarn_slab *lower, const tarn_slab *upper)
{
    assert(lower->volume > 0 && lower->cover <= 1 && upper->cover <= 1);
    const float fraction_under = volume_under(lower, upper->low) / lower->volume;
    return clamp(4 * fraction_under - 3, 0, 1) * maxf(lower->cover + upper->cover - 1, 0);
}

/* What the other slabs over a cell add to its level, while that is within this one. A slab that is
 * wholly under or over it counts as full or empty, whatever its v. One beside it counts as it
 * would at rest, plus a part of its change from that. */
static float others_in(const tarn_slab *stack, const tarn_slab *slab)
{
    assert(slab->cover > 0 && slab->push >= 0);
    float sum = 0;
    for (const tarn_slab *other = stack; other; other = other->next) {
        if (other == slab)
            continue;
        const float min = volume_under(other, slab->low), max = volume_under(other, top_of(slab)),
                    at_rest = clamp(other->wet, min, max);
        const float coupling = coupling_limit * sqrtf((1 - slab->cover) * (1 - other->cover) /
                                                      (slab->cover * other->cover));
        sum += at_rest + minf(coupling, 1) * (clamp(other->push, min, max) - at_rest);
        sum += order_penalty * (stacking(slab, other) * other->push -
                                stacking(other, slab) * (other->volume - other->push));
    }
    return sum;
}

static ptrdiff_t cell_of(const tarn_pool *pool, const tarn_footprint *footprint, int x, int z)
{
    assert(footprint->left + x < pool->grid->width && footprint->top + z < pool->grid->height);
    return (footprint->top + z) * pool->grid->stride + footprint->left + x;
}

static tarn_slab **stack_of(const tarn_pool *pool, const tarn_footprint *footprint, int x, int z)
{
    return pool->stacks + (ptrdiff_t)(footprint->top + z) * pool->grid->width + footprint->left + x;
}

/* Leaves the plane of pushes with the other bodies' alone. */
static void gather(tarn_pool *pool, const tarn_footprint *now)
{
    const tarn_grid *grid = pool->grid;
    const float rate = grid->stencil.rate;
    pool->unknown_count = 0;
    for (int z = 0; z < now->rows; z++) {
        for (int x = 0; x < now->columns; x++) {
            tarn_slab *slab = &now->slabs[z * now->columns + x];
            const ptrdiff_t cell = cell_of(pool, now, x, z);
            if (slab->cover == 0 || grid->open[cell] == 0)
                continue;
            pool->pushes[cell] -= slab->push;
            pool->unknowns[pool->unknown_count++] =
                (tarn_unknown){slab,
                               cell,
                               slab->arm_x,
                               slab->arm_z,
                               .give = (1 - slab->cover) / slab->cover,
                               .target = grid->current[cell] +
                                         others_in(*stack_of(pool, now, x, z), slab) - slab->low,
                               .push = slab->push};
        }
    }
    for (tarn_unknown *u = pool->unknowns; u < pool->unknowns + pool->unknown_count; u++)
        u->target -= rate * outflow(grid, pool->pushes, u->cell);
}

/* product = the matrix times direction. Returns the product of those two. */
static float multiply(tarn_pool *pool, const tarn_body *body, float seconds)
{
    tarn_unknown *const end = pool->unknowns + pool->unknown_count;
    const float lift = TARN_GRAVITY * pool->def.cell_size * pool->def.cell_size * seconds * seconds;
    const float rate = pool->grid->stencil.rate;
    float total = 0, curvature = 0;
    tarn_vec3 twist = vec(0, 0, 0);
    for (const tarn_unknown *u = pool->unknowns; u < end; u++) {
        pool->scratch[u->cell] = u->direction;
        total += u->direction;
        twist.x -= u->arm_z * u->direction;
        twist.z += u->arm_x * u->direction;
    }
    const float rise = total * lift * body->inverse_mass;
    const tarn_vec3 pseudo_spin = vec_scale(matrix_apply(&body->inverse_inertia, twist), lift);
    for (tarn_unknown *u = pool->unknowns; u < end; u++) {
        u->product = u->give * u->direction + rate * outflow(pool->grid, pool->scratch, u->cell) +
                     rise + pseudo_spin.z * u->arm_x - pseudo_spin.x * u->arm_z;
        curvature += u->direction * u->product;
    }
    return curvature;
}

/* Finds the residuals, and leaves out the slabs that they press against a bound by giving those a
 * scale of 0. The rest get the inverse of the diagonal. Returns the largest error. */
static float choose_free(tarn_pool *pool, const tarn_body *body, float seconds)
{
    tarn_unknown *const end = pool->unknowns + pool->unknown_count;
    for (tarn_unknown *u = pool->unknowns; u < end; u++)
        u->direction = u->push;
    multiply(pool, body, seconds);
    float worst = 0;
    for (tarn_unknown *u = pool->unknowns; u < end; u++) {
        u->residual = u->target - u->product;
        const bool bound = u->residual < 0 ? u->push <= 0 : u->push >= u->slab->volume;
        u->scale = bound ? 0 : 1 / (u->give + 4 * pool->grid->stencil.rate);
        u->direction = u->residual * u->scale;
        worst = maxf(worst, fabsf(u->direction));
    }
    return worst;
}

static void conjugate_gradients(tarn_pool *pool, const tarn_body *body, float seconds,
                                float tolerance)
{
    tarn_unknown *const end = pool->unknowns + pool->unknown_count;
    float size = 0;
    for (const tarn_unknown *u = pool->unknowns; u < end; u++)
        size += u->residual * u->direction;
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        const float curvature = multiply(pool, body, seconds);
        float next_size = 0, worst = 0;
        if (!(curvature > 1e-30f))
            return;
        const float stride = size / curvature;
        for (tarn_unknown *u = pool->unknowns; u < end; u++) {
            u->push += stride * u->direction;
            u->residual -= stride * u->product;
            next_size += u->residual * u->residual * u->scale;
            worst = maxf(worst, fabsf(u->residual * u->scale));
        }
        if (worst < tolerance / 4)
            return;
        for (tarn_unknown *u = pool->unknowns; u < end; u++)
            u->direction = u->residual * u->scale + next_size / size * u->direction;
        size = next_size;
    }
}

static void solve(tarn_pool *pool, const tarn_body *body, float seconds)
{
    assert(pool->unknown_count > 0 && pool->unknown_count <= pool->unknown_capacity);
    /* In metres of v, roughly. A very light body's whole draft is less than others can be out by.
     */
    const float area = (float)pool->unknown_count * pool->def.cell_size * pool->def.cell_size;
    /* A residual hides more error under a wider body, and what is left unsolved is the last v. */
    const float conditioning = clamp(100 / (float)pool->unknown_count, 0.05f, 1);
    const float tolerance =
        0.002f * conditioning * minf(tarn_body_mass(body) / area, pool->def.cell_size);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (choose_free(pool, body, seconds) < tolerance && round > 0)
            return;
        conjugate_gradients(pool, body, seconds, tolerance);
        for (tarn_unknown *u = pool->unknowns; u < pool->unknowns + pool->unknown_count; u++)
            u->push = clamp(u->push, 0, u->slab->volume);
    }
}

static void cut(tarn_pool *pool, tarn_float *afloat, const tarn_body *body, float seconds)
{
    const tarn_footprint before = afloat->now;
    afloat->now = (tarn_footprint){.slabs = afloat->before.slabs};
    afloat->before = before;
    if (body->shape)
        tarn_pool_cut_slabs(pool, body, seconds, &afloat->now);
}

/* Each cell's stack runs upward. Each slab starts from its last push. */
static void stack_slabs(tarn_pool *pool, const tarn_float *afloat)
{
    const tarn_footprint *now = &afloat->now;
    for (int z = 0; z < now->rows; z++) {
        for (int x = 0; x < now->columns; x++) {
            tarn_slab *slab = &now->slabs[z * now->columns + x];
            const tarn_slab *before = tarn_slab_at(&afloat->before, now->left + x, now->top + z);
            const ptrdiff_t cell = cell_of(pool, now, x, z);
            if (slab->cover == 0 || pool->grid->open[cell] == 0)
                continue;
            slab->push = before ? minf(before->push, slab->volume) : 0;
            tarn_slab **above = stack_of(pool, now, x, z);
            while (*above && (*above)->low <= slab->low)
                above = &(*above)->next;
            slab->next = *above;
            *above = slab;
            pool->pushes[cell] += slab->push;
        }
    }
}

/* Stacked bodies sink a little into each other. Their slabs may not, or they would hold more than
 * the cell has. A stack is done once, for the body that has its lowest slab. */
static void separate_slabs(const tarn_pool *pool, const tarn_footprint *now)
{
    for (int z = 0; z < now->rows; z++) {
        for (int x = 0; x < now->columns; x++) {
            tarn_slab *lowest = &now->slabs[z * now->columns + x];
            if (lowest != *stack_of(pool, now, x, z))
                continue;
            for (tarn_slab *upper = lowest->next; upper; upper = upper->next)
                for (const tarn_slab *lower = lowest; lower != upper; lower = lower->next)
                    upper->low += stacking(lower, upper) * maxf(top_of(lower) - upper->low, 0);
        }
    }
}

static void find_pushes(tarn_pool *pool, const tarn_float *afloat, const tarn_body *body,
                        float seconds)
{
    gather(pool, &afloat->now);
    if (pool->unknown_count > 0)
        solve(pool, body, seconds);
    for (const tarn_unknown *u = pool->unknowns; u < pool->unknowns + pool->unknown_count; u++) {
        u->slab->push = u->push;
        pool->pushes[u->cell] += u->push;
        pool->scratch[u->cell] = 0;
    }
}

static void clear_pushes(const tarn_pool *pool, const tarn_footprint *footprint)
{
    for (int z = 0; z < footprint->rows; z++) {
        for (int x = 0; x < footprint->columns; x++) {
            pool->pushes[cell_of(pool, footprint, x, z)] = 0;
            *stack_of(pool, footprint, x, z) = NULL;
        }
    }
}

/* What leaves a cell arrives in its neighbour, so the volume is kept however the solve went. The
 * plane of pushes is summed afresh, since adding and taking away has left rounding in it. */
static void push_water(tarn_pool *pool)
{
    const tarn_grid *grid = pool->grid;
    const ptrdiff_t sides[] = {-1, 1, -grid->stride, grid->stride};
    for (size_t slot = 0; slot < pool->float_count; slot++)
        clear_pushes(pool, &pool->floats[slot].now);
    for (size_t slot = 0; slot < pool->float_count; slot++) {
        const tarn_footprint *now = &pool->floats[slot].now;
        for (int z = 0; z < now->rows; z++) {
            for (int x = 0; x < now->columns; x++) {
                const float push = now->slabs[z * now->columns + x].push;
                const ptrdiff_t cell = cell_of(pool, now, x, z);
                pool->pushes[cell] += push;
                for (int i = 0; i < 4 && push > 0; i++) {
                    const float flow = grid->stencil.rate * push * grid->open[cell + sides[i]];
                    grid->current[cell] -= flow;
                    grid->current[cell + sides[i]] += flow;
                }
            }
        }
    }
}

/* Of the level that has just driven the water: its height before the substep, with these pushes.
 * With its new height, a body would push off its own wave, and cruise for ever. */
static float level_slope(const tarn_pool *pool, ptrdiff_t cell, ptrdiff_t step)
{
    const float *water = pool->grid->previous + cell, *push = pool->pushes + cell,
                *open = pool->grid->open + cell;
    const float here = water[0] + push[0];
    return (open[step] * (water[step] + push[step] - here) +
            open[-step] * (here - water[-step] - push[-step])) /
           (2 * pool->def.cell_size);
}

/* Buoyancy is at right angles to the level, so waves carry bodies sideways too. */
static void push_body(const tarn_pool *pool, const tarn_float *afloat, tarn_body *body,
                      float seconds)
{
    const float area = pool->def.cell_size * pool->def.cell_size;
    tarn_vec3 force = vec(0, 0, 0), twist = force;
    const tarn_footprint *now = &afloat->now;
    for (int z = 0; z < now->rows; z++) {
        for (int x = 0; x < now->columns; x++) {
            const tarn_slab *slab = &now->slabs[z * now->columns + x];
            const ptrdiff_t cell = cell_of(pool, now, x, z);
            if (slab->push == 0)
                continue;
            force = vec_along(
                force,
                vec(-level_slope(pool, cell, 1), 1, -level_slope(pool, cell, pool->grid->stride)),
                slab->push);
            twist = vec_along(twist, vec(-slab->arm_z, 0, slab->arm_x), slab->push);
        }
    }
    body->submerged_volume = force.y * area;
    force = vec(clamp(force.x, -force.y, force.y), force.y, clamp(force.z, -force.y, force.y));
    tarn_body_push(body, vec_scale(force, TARN_GRAVITY * area * seconds),
                   vec_scale(twist, TARN_GRAVITY * area * seconds));
}

void tarn_pool_couple(tarn_pool *pool, float seconds)
{
    assert(pool->bodies.count <= pool->float_count && pool->water_cells > 0);
    const size_t count = pool->bodies.count;
    tarn_body *bodies = pool->bodies.slots;
    double sum = pool->sum;
    for (size_t slot = 0; slot < count; slot++)
        sum += bodies[slot].submerged_volume / (pool->def.cell_size * pool->def.cell_size);
    pool->mean_level +=
        ((float)(sum / pool->water_cells) - pool->mean_level) * seconds / (1 + seconds);
    for (size_t slot = 0; slot < count; slot++)
        cut(pool, &pool->floats[slot], &bodies[slot], seconds);
    for (size_t slot = 0; slot < count; slot++)
        clear_pushes(pool, &pool->floats[slot].before);
    for (size_t slot = 0; slot < count; slot++)
        stack_slabs(pool, &pool->floats[slot]);
    for (size_t slot = 0; slot < count; slot++)
        separate_slabs(pool, &pool->floats[slot].now);
    for (size_t slot = 0; slot < count; slot++)
        find_pushes(pool, &pool->floats[slot], &bodies[slot], seconds);
    push_water(pool);
    for (size_t slot = 0; slot < count; slot++)
        if (bodies[slot].shape)
            push_body(pool, &pool->floats[slot], &bodies[slot], seconds);
}
