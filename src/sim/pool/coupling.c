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
 * The matrix is symmetric positive definite, so an active-set method solves it: conjugate gradients
 * over the slabs that are not at a bound. It includes the body's heave, pitch and roll, so light
 * bodies are stable too. Bodies are solved one at a time, each against the others' latest v (block
 * Gauss-Seidel), so the cost is linear in their number.
 *
 * The code calls v `push`. No term may depend on the previous substep's v, unless a compliance
 * outweighs it. A term in (v - last v) leads the motion in phase, and so adds energy to every slow
 * wave under a wide body.
 */
#include "pool.h"

#include <assert.h>

enum { MAX_ACTIVE_SET_PASSES = 12, MAX_CG_ITERATIONS = 200 };

/* Water fills a stack from the bottom, but where slabs cover a whole cell the equation can't tell
 * which of them carries the pressure. So the potential has the penalty
 *
 *     order_penalty * (the lower's volume - its v) * the upper's v
 *
 * which is 0 when they fill in order. It must act on both slabs, or it adds energy. */
static const float order_penalty = 1;

/* Coupling between slabs that share a cell, as a fraction of the most that keeps the matrix
 * positive definite. Bodies are solved in turn, so each sees the other's v late; below 1 / sqrt(2),
 * that lag only damps. */
static const float coupling_limit = 0.3f;

/* Of a body's mean draft, or of the cell size if that is less. */
static const float relative_tolerance = 0.002f;

/* Minus the Laplacian of a plane, over the links that are open. */
static inline float negative_laplacian(const tarn_grid *grid, const float *plane, ptrdiff_t cell)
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

/* The height that a cell's other slabs add to its level, while the level is within `slab`. A slab
 * wholly below or above counts as full or empty, whatever its v. A slab alongside counts at its
 * rest value, plus a fraction of its deviation from rest. */
static float level_from_other_slabs(const tarn_slab *stack, const tarn_slab *slab)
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

/* Builds one body's unknowns and right-hand side. Takes the body's own v out of `pool->pushes`,
 * leaving only the other bodies'. */
static void assemble_system(tarn_pool *pool, const tarn_footprint *now)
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
            pool->unknowns[pool->unknown_count++] = (tarn_unknown){
                slab,
                cell,
                slab->arm_x,
                slab->arm_z,
                .compliance = (1 - slab->cover) / slab->cover,
                .rhs = grid->current[cell] +
                       level_from_other_slabs(*stack_of(pool, now, x, z), slab) - slab->low,
                .push = slab->push};
        }
    }
    for (tarn_unknown *u = pool->unknowns; u < pool->unknowns + pool->unknown_count; u++)
        u->rhs -= rate * negative_laplacian(grid, pool->pushes, u->cell);
}

/* Computes product = A * direction, and returns direction . product. */
static float apply_matrix(tarn_pool *pool, const tarn_body *body, float seconds)
{
    tarn_unknown *const end = pool->unknowns + pool->unknown_count;
    const float response_scale =
        TARN_GRAVITY * pool->def.cell_size * pool->def.cell_size * seconds * seconds;
    const float rate = pool->grid->stencil.rate;
    float total = 0, p_dot_ap = 0;
    tarn_vec3 torque = vec(0, 0, 0);
    for (const tarn_unknown *u = pool->unknowns; u < end; u++) {
        pool->scratch[u->cell] = u->direction;
        total += u->direction;
        torque.x -= u->arm_z * u->direction;
        torque.z += u->arm_x * u->direction;
    }
    const float heave = total * response_scale * body->inverse_mass;
    const tarn_vec3 rotation =
        vec_scale(matrix_apply(&body->inverse_inertia, torque), response_scale);
    for (tarn_unknown *u = pool->unknowns; u < end; u++) {
        u->product = u->compliance * u->direction +
                     rate * negative_laplacian(pool->grid, pool->scratch, u->cell) + heave +
                     rotation.z * u->arm_x - rotation.x * u->arm_z;
        p_dot_ap += u->direction * u->product;
    }
    return p_dot_ap;
}

/* Computes the residuals and chooses the active set. A slab whose residual presses it against a
 * bound is fixed by a `scale` of 0; the rest get the Jacobi preconditioner. Returns the largest
 * preconditioned residual. */
static float update_active_set(tarn_pool *pool, const tarn_body *body, float seconds)
{
    tarn_unknown *const end = pool->unknowns + pool->unknown_count;
    for (tarn_unknown *u = pool->unknowns; u < end; u++)
        u->direction = u->push;
    apply_matrix(pool, body, seconds);
    float max_error = 0;
    for (tarn_unknown *u = pool->unknowns; u < end; u++) {
        u->residual = u->rhs - u->product;
        const bool at_bound = u->residual < 0 ? u->push <= 0 : u->push >= u->slab->volume;
        u->scale = at_bound ? 0 : 1 / (u->compliance + 4 * pool->grid->stencil.rate);
        u->direction = u->residual * u->scale;
        max_error = maxf(max_error, fabsf(u->direction));
    }
    return max_error;
}

static void conjugate_gradients(tarn_pool *pool, const tarn_body *body, float seconds,
                                float tolerance)
{
    tarn_unknown *const end = pool->unknowns + pool->unknown_count;
    float r_dot_z = 0;
    for (const tarn_unknown *u = pool->unknowns; u < end; u++)
        r_dot_z += u->residual * u->direction;
    for (int iteration = 0; iteration < MAX_CG_ITERATIONS; iteration++) {
        const float p_dot_ap = apply_matrix(pool, body, seconds);
        float next_r_dot_z = 0, max_error = 0;
        if (!(p_dot_ap > 1e-30f))
            return;
        const float alpha = r_dot_z / p_dot_ap;
        for (tarn_unknown *u = pool->unknowns; u < end; u++) {
            u->push += alpha * u->direction;
            u->residual -= alpha * u->product;
            next_r_dot_z += u->residual * u->residual * u->scale;
            max_error = maxf(max_error, fabsf(u->residual * u->scale));
        }
        if (max_error < tolerance / 4)
            return;
        for (tarn_unknown *u = pool->unknowns; u < end; u++)
            u->direction = u->residual * u->scale + next_r_dot_z / r_dot_z * u->direction;
        r_dot_z = next_r_dot_z;
    }
}

static void solve(tarn_pool *pool, const tarn_body *body, float seconds)
{
    assert(pool->unknown_count > 0 && pool->unknown_count <= pool->unknown_capacity);
    /* The tolerance is roughly in metres of v. It scales with the draft, since a very light body's
     * whole draft is less than the error that a heavy one can tolerate. */
    const float area = (float)pool->unknown_count * pool->def.cell_size * pool->def.cell_size;
    /* Under a wider body the same residual means a larger error, and that error carries over the
     * previous substep's v. */
    const float conditioning = clamp(100 / (float)pool->unknown_count, 0.05f, 1);
    const float tolerance =
        relative_tolerance * conditioning * minf(tarn_body_mass(body) / area, pool->def.cell_size);
    for (int pass = 0; pass < MAX_ACTIVE_SET_PASSES; pass++) {
        if (update_active_set(pool, body, seconds) < tolerance && pass > 0)
            return;
        conjugate_gradients(pool, body, seconds, tolerance);
        for (tarn_unknown *u = pool->unknowns; u < pool->unknowns + pool->unknown_count; u++)
            u->push = clamp(u->push, 0, u->slab->volume);
    }
}

static void update_footprint(tarn_pool *pool, tarn_float *footprints, const tarn_body *body,
                             float seconds)
{
    const tarn_footprint before = footprints->now;
    footprints->now = (tarn_footprint){.slabs = footprints->before.slabs};
    footprints->before = before;
    if (body->shape)
        tarn_pool_cut_slabs(pool, body, seconds, &footprints->now);
}

/* Inserts a body's slabs into each cell's stack, sorted upward, and warm starts their v. */
static void stack_slabs(tarn_pool *pool, const tarn_float *footprints)
{
    const tarn_footprint *now = &footprints->now;
    for (int z = 0; z < now->rows; z++) {
        for (int x = 0; x < now->columns; x++) {
            tarn_slab *slab = &now->slabs[z * now->columns + x];
            const tarn_slab *before =
                tarn_slab_at(&footprints->before, now->left + x, now->top + z);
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

/* Stacked bodies interpenetrate slightly. Their slabs must not, or they would displace more than
 * the cell holds. Each stack is processed once, by the body that owns its lowest slab. */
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

static void solve_virtual_heights(tarn_pool *pool, const tarn_float *footprints,
                                  const tarn_body *body, float seconds)
{
    assemble_system(pool, &footprints->now);
    if (pool->unknown_count > 0)
        solve(pool, body, seconds);
    for (const tarn_unknown *u = pool->unknowns; u < pool->unknowns + pool->unknown_count; u++) {
        u->slab->push = u->push;
        pool->pushes[u->cell] += u->push;
        pool->scratch[u->cell] = 0;
    }
}

static void clear_virtual_heights(const tarn_pool *pool, const tarn_footprint *footprint)
{
    for (int z = 0; z < footprint->rows; z++) {
        for (int x = 0; x < footprint->columns; x++) {
            pool->pushes[cell_of(pool, footprint, x, z)] = 0;
            *stack_of(pool, footprint, x, z) = NULL;
        }
    }
}

/* Applies the virtual heights as fluxes between cells, so volume is conserved even if the solve did
 * not converge. `pool->pushes` is summed afresh, to clear the rounding error of its updates. */
static void apply_to_water(tarn_pool *pool)
{
    const tarn_grid *grid = pool->grid;
    const ptrdiff_t sides[] = {-1, 1, -grid->stride, grid->stride};
    for (size_t slot = 0; slot < pool->float_count; slot++)
        clear_virtual_heights(pool, &pool->floats[slot].now);
    for (size_t slot = 0; slot < pool->float_count; slot++) {
        const tarn_footprint *now = &pool->floats[slot].now;
        for (int z = 0; z < now->rows; z++) {
            for (int x = 0; x < now->columns; x++) {
                const float push = now->slabs[z * now->columns + x].push;
                const ptrdiff_t cell = cell_of(pool, now, x, z);
                pool->pushes[cell] += push;
                for (int i = 0; i < 4 && push > 0; i++) {
                    const float flux = grid->stencil.rate * push * grid->open[cell + sides[i]];
                    grid->current[cell] -= flux;
                    grid->current[cell + sides[i]] += flux;
                }
            }
        }
    }
}

/* The slope of the level that has just driven the water: the heights before the substep, plus the
 * new v. With the new heights, a body would be propelled by its own wave for ever. */
static float level_slope(const tarn_pool *pool, ptrdiff_t cell, ptrdiff_t step)
{
    const float *water = pool->grid->previous + cell, *push = pool->pushes + cell,
                *open = pool->grid->open + cell;
    const float here = water[0] + push[0];
    return (open[step] * (water[step] + push[step] - here) +
            open[-step] * (here - water[-step] - push[-step])) /
           (2 * pool->def.cell_size);
}

/* Buoyancy is normal to the surface, so waves carry bodies sideways too. */
static void apply_buoyancy(const tarn_pool *pool, const tarn_float *footprints, tarn_body *body,
                           float seconds)
{
    const float area = pool->def.cell_size * pool->def.cell_size;
    tarn_vec3 force = vec(0, 0, 0), torque = force;
    const tarn_footprint *now = &footprints->now;
    for (int z = 0; z < now->rows; z++) {
        for (int x = 0; x < now->columns; x++) {
            const tarn_slab *slab = &now->slabs[z * now->columns + x];
            const ptrdiff_t cell = cell_of(pool, now, x, z);
            if (slab->push == 0)
                continue;
            force = vec_add_scaled(
                force,
                vec(-level_slope(pool, cell, 1), 1, -level_slope(pool, cell, pool->grid->stride)),
                slab->push);
            torque = vec_add_scaled(torque, vec(-slab->arm_z, 0, slab->arm_x), slab->push);
        }
    }
    body->submerged_volume = force.y * area;
    force = vec(clamp(force.x, -force.y, force.y), force.y, clamp(force.z, -force.y, force.y));
    tarn_body_apply_impulse(body, vec_scale(force, TARN_GRAVITY * area * seconds),
                            vec_scale(torque, TARN_GRAVITY * area * seconds));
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
        update_footprint(pool, &pool->floats[slot], &bodies[slot], seconds);
    for (size_t slot = 0; slot < count; slot++)
        clear_virtual_heights(pool, &pool->floats[slot].before);
    for (size_t slot = 0; slot < count; slot++)
        stack_slabs(pool, &pool->floats[slot]);
    for (size_t slot = 0; slot < count; slot++)
        separate_slabs(pool, &pool->floats[slot].now);
    for (size_t slot = 0; slot < count; slot++)
        solve_virtual_heights(pool, &pool->floats[slot], &bodies[slot], seconds);
    apply_to_water(pool);
    for (size_t slot = 0; slot < count; slot++)
        if (bodies[slot].shape)
            apply_buoyancy(pool, &pool->floats[slot], &bodies[slot], seconds);
}
