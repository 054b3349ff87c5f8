/* The tarn_water interface of a grid that has a scale. */
#include "../definitions.h"
#include "../water/cells.h"

tarn_grid_scale tarn_grid_default_scale(void)
{
    return (tarn_grid_scale){.cell_size = 0.1f, .height = 1, .step_seconds = 1.0f / 60};
}

/* Resolves a depth of 0 from the long-wave speed, sqrt(g * depth). The foam rule has no waves, and
 * uses the wave rule's depth. */
static tarn_grid_scale resolved_scale(const tarn_grid *grid)
{
    tarn_grid_scale scale = grid->scale;
    const float cell_speed = scale.cell_size / scale.step_seconds,
                courant_squared = tarn_courant_squared(grid->stencil);
    if (scale.depth == 0)
        scale.depth = clamp((courant_squared > 0 ? courant_squared : 0.5f) * cell_speed *
                                cell_speed / TARN_GRAVITY,
                            1e-6f, TARN_WATER_DEEP);
    return scale;
}

static tarn_sample sample(const tarn_water *water, double x, double z)
{
    const tarn_grid *grid = TARN_OWNER(const tarn_grid, water);
    return tarn_cells_sample(&(tarn_cells){grid, resolved_scale(grid)}, x, z);
}

static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    tarn_grid *grid = TARN_OWNER(tarn_grid, water);
    tarn_cells_push(grid, grid->scale, wetting);
}

const tarn_water_kind tarn_grid_kind = {
    .sample = sample, .push = push, .is_two_way = true, .is_shallow_rule = true};

tarn_result tarn_grid_set_scale(tarn_grid *grid, const tarn_grid_scale *scale)
{
    if (!grid || tarn_grid_scale_check(scale, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    if (!grid->potential && !(grid->potential = tarn_plane_create(grid)))
        return TARN_ERROR_MEMORY;
    grid->scale = *scale;
    grid->water.kind = &tarn_grid_kind;
    return TARN_OK;
}

tarn_water *tarn_grid_water(tarn_grid *grid)
{
    return grid && grid->water.kind ? &grid->water : NULL;
}
