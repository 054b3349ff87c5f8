/* Pool creation, tuning and queries. */
#include "pool.h"
#include "../definitions.h"

#include <string.h>

tarn_pool_def tarn_pool_default_def(void)
{
    return (tarn_pool_def){.width = 100,
                           .height = 100,
                           .cell_size = 0.1f,
                           .step_seconds = 1.0f / 60,
                           .tuning = {.depth = 2, .damping = 0.99f}};
}

tarn_result tarn_pool_tune(tarn_pool *pool, const tarn_pool_tuning *tuning)
{
    if (!pool || !tuning)
        return TARN_ERROR_ARGUMENT;
    tarn_pool_def def = pool->def;
    def.tuning = *tuning;
    int substeps;
    tarn_stencil stencil;
    const tarn_result result = tarn_pool_plan(&def, &substeps, &stencil);
    if (result != TARN_OK)
        return result;

    /* The water's velocity is implicit in its change over a substep. When the wave speed falls,
     * scaling that change with it preserves the waves' amplitude. */
    tarn_grid *grid = pool->grid;
    const float scale = pool->substeps ? minf(sqrtf(stencil.rate / grid->stencil.rate),
                                              (float)pool->substeps / (float)substeps)
                                       : 1;
    for (ptrdiff_t i = 0; scale != 1 && i < grid->stride * grid->height; i++)
        grid->previous[i] = grid->current[i] - (grid->current[i] - grid->previous[i]) * scale;
    /* The potential is a sum over substeps, and moves the water by rate times its Laplacian. */
    const float potential_scale = pool->substeps ? scale * grid->stencil.rate / stencil.rate : 1;
    for (ptrdiff_t i = 0; potential_scale != 1 && i < grid->stride * grid->height; i++)
        grid->potential[i] *= potential_scale;
    grid->stencil = stencil;
    pool->substeps = substeps;
    pool->def = def;
    return TARN_OK;
}

static tarn_result build(tarn_pool *pool, const tarn_pool_def *def)
{
    /* Bodies write to the planes directly, so tiles can't be allowed to sleep. */
    tarn_tiles_destroy(&pool->grid->tiles, &pool->grid->runtime);
    pool->def = *def;
    pool->def.mask = (tarn_mask){0};
    pool->half_x = (float)def->width * def->cell_size / 2;
    pool->half_z = (float)def->height * def->cell_size / 2;
    pool->bodies.runtime = &pool->grid->runtime;
    pool->bodies.are_in_water_solve = true;
    pool->pushes = tarn_plane_create(pool->grid);
    pool->water.kind = &tarn_pool_kind;
    pool->grid->potential = tarn_plane_create(pool->grid);
    pool->pushes_before = tarn_plane_create(pool->grid);
    pool->scratch = tarn_plane_create(pool->grid);
    pool->layer = tarn_plane_create(pool->grid);
    pool->stacks = tarn_allocate(&pool->grid->runtime, (size_t)def->width * (size_t)def->height,
                                 sizeof(void *));
    if (!pool->stacks || !pool->pushes || !pool->grid->potential || !pool->pushes_before ||
        !pool->scratch || !pool->layer)
        return TARN_ERROR_MEMORY;
    const tarn_result result = tarn_pool_tune(pool, &def->tuning);
    return result == TARN_OK ? tarn_pool_make_walls(pool, def) : result;
}

tarn_result tarn_pool_create(const tarn_pool_def *def, tarn_pool **pool)
{
    if (pool)
        *pool = NULL;
    tarn_result result = pool ? tarn_pool_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result != TARN_OK)
        return result;
    const tarn_grid_def water = {.width = def->width,
                                 .height = def->height,
                                 .rule = TARN_RULE_SHALLOW,
                                 .edges = TARN_EDGES_REFLECT,
                                 .runtime = def->runtime};
    tarn_grid *grid;
    result = tarn_grid_create(&water, &grid);
    if (result != TARN_OK)
        return result;
    tarn_pool *created = tarn_allocate(&grid->runtime, 1, sizeof *created);
    if (!created) {
        tarn_grid_destroy(grid);
        return TARN_ERROR_MEMORY;
    }
    created->grid = grid;
    result = build(created, def);
    if (result == TARN_OK)
        *pool = created;
    else
        tarn_pool_destroy(created);
    return result;
}

void tarn_pool_destroy(tarn_pool *pool)
{
    if (!pool)
        return;
    tarn_grid *grid = pool->grid;
    const tarn_runtime *runtime = &grid->runtime;
    for (size_t slot = 0; slot < pool->float_count; slot++) {
        tarn_release(runtime, pool->floats[slot].now.slabs);
        tarn_release(runtime, pool->floats[slot].before.slabs);
    }
    tarn_bodies_release_memory(&pool->bodies);
    tarn_release(runtime, pool->floats);
    tarn_release(runtime, pool->hull_points);
    tarn_release(runtime, pool->unknowns);
    tarn_release(runtime, pool->walls);
    tarn_release(runtime, (void *)pool->stacks);
    tarn_plane_destroy(grid, pool->pushes);
    tarn_plane_destroy(grid, pool->pushes_before);
    tarn_plane_destroy(grid, pool->scratch);
    tarn_plane_destroy(grid, pool->layer);
    tarn_release(runtime, pool);
    tarn_grid_destroy(grid);
}

bool tarn_pool_reserve(tarn_pool *pool, size_t slot, const tarn_shape *shape, size_t slabs)
{
    const tarn_runtime *runtime = &pool->grid->runtime;
    const size_t points = shape ? shape->hull.point_count : 0;
    float radius = 0;
    for (size_t i = 0; i < points; i++)
        radius = maxf(radius, vec_length(shape->hull.points[i]));
    const float side = 2.001f * radius / pool->def.cell_size + 3;
    const size_t covered =
        (size_t)minf(side, (float)pool->def.width) * (size_t)minf(side, (float)pool->def.height);
    slabs = covered > slabs ? covered : slabs;
    if (!TARN_RESERVE(runtime, pool->floats, pool->float_count, slot + 1) ||
        !TARN_RESERVE(runtime, pool->hull_points, pool->hull_point_capacity, points))
        return false;
    tarn_float *footprints = &pool->floats[slot];
    size_t capacity = footprints->capacity;
    return TARN_RESERVE(runtime, pool->unknowns, pool->unknown_capacity, slabs) &&
           TARN_RESERVE(runtime, footprints->now.slabs, capacity, slabs) &&
           TARN_RESERVE(runtime, footprints->before.slabs, footprints->capacity, slabs);
}

tarn_result tarn_pool_add_body(tarn_pool *pool, const tarn_body_def *def, tarn_body_id *id)
{
    if (!pool || !id || tarn_body_check_def(def, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    if (tarn_shore_distance(pool->shore, def->position.x, def->position.z) <= 0 ||
        def->position.y <= -pool->def.tuning.depth)
        return TARN_ERROR_OUTSIDE;
    tarn_body_def placed = *def;
    if (!tarn_body_find_free_space(&placed, &pool->ground, pool->ground.faces))
        return TARN_ERROR_TOO_LARGE;
    if (!tarn_pool_reserve(pool, tarn_bodies_next_slot(&pool->bodies), def->shape, 0))
        return TARN_ERROR_MEMORY;
    return tarn_bodies_add(&pool->bodies, &placed, id);
}

tarn_heights tarn_pool_heights(tarn_pool *pool, tarn_pool_layer layer)
{
    if (!pool || (unsigned)layer > TARN_POOL_LEVELS)
        return (tarn_heights){0};
    const tarn_grid *grid = pool->grid;
    memcpy(pool->layer, grid->current, (size_t)(grid->stride * grid->height) * sizeof(float));
    for (size_t slot = 0; slot < pool->float_count; slot++) {
        const tarn_footprint *now = &pool->floats[slot].now;
        for (int i = 0; i < now->columns * now->rows; i++) {
            const tarn_slab *slab = &now->slabs[i];
            float *height = &pool->layer[(now->top + i / now->columns) * grid->stride + now->left +
                                         i % now->columns];
            if (layer == TARN_POOL_LEVELS || slab->push >= slab->volume)
                *height += slab->push;
            else
                *height = maxf(*height, -pool->def.tuning.depth);
        }
    }
    return (tarn_heights){pool->layer, grid->stride, grid->width, grid->height};
}

tarn_water *tarn_pool_water(tarn_pool *pool)
{
    return pool ? &pool->water : NULL;
}

tarn_bodies *tarn_pool_bodies(tarn_pool *pool)
{
    return pool ? &pool->bodies : NULL;
}

const tarn_grid *tarn_pool_grid(const tarn_pool *pool)
{
    return pool ? pool->grid : NULL;
}

double tarn_pool_volume(const tarn_pool *pool)
{
    return pool ? (tarn_grid_sum(pool->grid) - pool->added_height) * pool->def.cell_size *
                      pool->def.cell_size
                : 0;
}

tarn_shore tarn_pool_shore(const tarn_pool *pool)
{
    return pool ? pool->shore : (tarn_shore){0};
}
