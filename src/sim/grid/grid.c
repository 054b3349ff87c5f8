/* Grid creation and settings. */
#include "../definitions.h"
#include "../vector.h"
#include "blocks.h"
#include "energy.h"

#include <string.h>

static bool is_valid_rule(tarn_rule rule)
{
    return (unsigned)rule <= TARN_RULE_SHALLOW;
}

bool tarn_stencil_is_stable(const tarn_stencil *stencil)
{
    if (stencil->rule == TARN_RULE_SHALLOW)
        return within(stencil->damping, 0, 1) &&
               within(stencil->rate, 0, (1 + stencil->damping) / 4);
    return stencil->damping >= 0.0f && stencil->damping <= TARN_GRID_MAX_DAMPING;
}

tarn_grid_def tarn_grid_default_def(void)
{
    return (tarn_grid_def){
        .width = 128, .height = 128, .rule = TARN_RULE_WAVE, .damping = 0.96f, .rate = 0.2f};
}

static bool make_planes(tarn_grid *grid)
{
    grid->current = tarn_plane_create_staggered(grid, 1);
    grid->previous = tarn_plane_create_staggered(grid, 4);
    if (!grid->current || !grid->previous ||
        !tarn_tiles_create(&grid->tiles, &grid->runtime, grid->width + 2 * grid->margin,
                           grid->height + 2 * grid->margin) ||
        !tarn_blocks_create(grid))
        return false;
    if (grid->edges != TARN_EDGES_ABSORB)
        return grid->edges != TARN_EDGES_REFLECT || tarn_grid_make_medium(grid);
    grid->sponge = tarn_plane_create(grid);
    if (grid->sponge)
        tarn_edges_fill_sponge(grid);
    return grid->sponge != NULL;
}

tarn_result tarn_grid_create(const tarn_grid_def *def, tarn_grid **grid)
{
    if (grid)
        *grid = NULL;
    tarn_result result = grid ? tarn_grid_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result != TARN_OK)
        return result;
    const int sponge = def->sponge ? def->sponge : TARN_MIN_SPONGE;
    const tarn_stencil stencil = {.rule = def->rule, .damping = def->damping, .rate = def->rate};
    tarn_runtime runtime;
    result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;

    tarn_grid *created = tarn_allocate(&runtime, 1, sizeof *created);
    if (!created)
        return TARN_ERROR_MEMORY;
    const int margin = def->edges == TARN_EDGES_ABSORB ? sponge : 0;
    const ptrdiff_t lines = (def->width + 2 * margin + TARN_LINE_CELLS - 1) / TARN_LINE_CELLS + 1;
    *created = (tarn_grid){.runtime = runtime,
                           .kernels = tarn_kernels_for(runtime.simd),
                           .stencil = stencil,
                           .edges = def->edges,
                           .margin = margin,
                           .width = def->width,
                           .height = def->height,
                           .stride = lines * TARN_LINE_CELLS};
    if (!make_planes(created)) {
        tarn_grid_destroy(created);
        return TARN_ERROR_MEMORY;
    }
    *grid = created;
    return TARN_OK;
}

void tarn_grid_destroy(tarn_grid *grid)
{
    if (!grid)
        return;
    tarn_plane_destroy(grid, grid->current);
    tarn_plane_destroy(grid, grid->previous);
    tarn_plane_destroy(grid, grid->open);
    tarn_plane_destroy(grid, grid->sponge);
    tarn_plane_destroy(grid, grid->potential);
    tarn_release(&grid->runtime, grid->walls);
    tarn_release(&grid->runtime, grid->speeds);
    tarn_release(&grid->runtime, grid->plain);
    tarn_tiles_destroy(&grid->tiles, &grid->runtime);
    tarn_release(&grid->runtime, grid);
}

/* Under a wave rule a mode with neighbour mean c evolves as d^(n/2) (A cos nw + B sin nw), where
 * cos w = c sqrt(d). Starting with previous = c * current makes B zero, so the mode never exceeds
 * its present size. Any other start has a B that is huge where sin w is small. */
static void start_at_rest(tarn_grid *grid)
{
    /* With no damping and no previous heights, a step gives twice the value wanted. */
    tarn_stencil undamped = grid->stencil;
    undamped.damping = 1;
    const ptrdiff_t start = -tarn_margin_offset(grid);
    const tarn_rows rows = {grid->stride, grid->tiles.width, grid->tiles.height,
                            grid->open ? grid->open + start : NULL};
    const size_t cells = (size_t)(rows.stride * rows.count);
    float *previous = grid->previous + start;
    memset(previous, 0, cells * sizeof(float));
    grid->kernels->step(&undamped, rows, grid->current + start, previous,
                        (tarn_normal_rows){TARN_NORMALS_NONE});
    for (size_t i = 0; i < cells; i++)
        previous[i] /= 2;
    tarn_grid_disturbed(grid, tarn_full_field(grid));
}

tarn_result tarn_grid_set_rule(tarn_grid *grid, tarn_rule rule)
{
    if (!grid || !is_valid_rule(rule))
        return TARN_ERROR_ARGUMENT;
    tarn_energy_limit(grid);
    const tarn_stencil before = grid->stencil, after = {rule, before.damping, before.rate};
    if (!tarn_stencil_is_stable(&after))
        return TARN_ERROR_UNSTABLE;
    grid->stencil = after;
    if (before.rule == TARN_RULE_FOAM && rule != TARN_RULE_FOAM)
        start_at_rest(grid);
    return TARN_OK;
}

tarn_result tarn_grid_set_damping(tarn_grid *grid, float damping)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    tarn_stencil stencil = grid->stencil;
    stencil.damping = damping;
    if (!tarn_stencil_is_stable(&stencil))
        return TARN_ERROR_UNSTABLE;
    grid->stencil = stencil;
    return TARN_OK;
}

tarn_result tarn_grid_clear(tarn_grid *grid)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    const size_t bytes = tarn_plane_cells(grid) * sizeof(float);
    memset(grid->current - tarn_plane_origin(grid), 0, bytes);
    memset(grid->previous - tarn_plane_origin(grid), 0, bytes);
    if (grid->potential)
        memset(grid->potential - tarn_plane_origin(grid), 0, bytes);
    tarn_tiles_all_asleep(&grid->tiles);
    grid->pumped = 0;
    return TARN_OK;
}

tarn_result tarn_grid_copy_water(tarn_grid *grid, const tarn_grid *from)
{
    if (!grid || !from || grid == from)
        return TARN_ERROR_ARGUMENT;
    if (grid->width != from->width || grid->height != from->height)
        return TARN_ERROR_GRID_SIZE;
    tarn_grid_clear(grid);
    const tarn_patch shared = tarn_full_field(grid->margin < from->margin ? grid : from);
    for (int z = shared.rows.first; z < shared.rows.end; z++) {
        for (int x = shared.columns.first; x < shared.columns.end; x++) {
            const ptrdiff_t cell = z * grid->stride + x;
            if (tarn_is_wall(grid, cell))
                continue;
            grid->current[cell] = clamp(from->current[z * from->stride + x], -TARN_GRID_MAX_AMOUNT,
                                        TARN_GRID_MAX_AMOUNT);
            grid->previous[cell] = clamp(from->previous[z * from->stride + x],
                                         -TARN_GRID_MAX_AMOUNT, TARN_GRID_MAX_AMOUNT);
        }
    }
    tarn_grid_disturbed(grid, tarn_full_field(grid));
    if (from->stencil.rule == TARN_RULE_FOAM) {
        if (grid->stencil.rule != TARN_RULE_FOAM)
            start_at_rest(grid);
        return TARN_OK;
    }
    if (from->open)
        tarn_level_opened_cells(grid, shared, from->open, from->stride);
    grid->pumped = from->pumped;
    tarn_energy_record_change(grid, tarn_full_field(grid),
                              tarn_energy_in(from, &grid->stencil, tarn_full_field(from)));
    return TARN_OK;
}
