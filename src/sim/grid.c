/* A grid's life and settings. */
#include "grid_storage.h"

#include <string.h>

float *tarn_plane_create(const tarn_grid *grid)
{
    float *memory = tarn_allocate(&grid->runtime, tarn_plane_cells(grid), sizeof *memory);
    return memory ? memory + tarn_plane_origin(grid) : NULL;
}

void tarn_plane_destroy(const tarn_grid *grid, float *plane)
{
    if (plane)
        tarn_release(&grid->runtime, plane - tarn_plane_origin(grid));
}

static bool is_side(int cells)
{
    return cells >= TARN_GRID_MIN_SIDE && cells <= TARN_GRID_MAX_SIDE;
}

static bool is_rule(tarn_rule rule)
{
    return rule == TARN_RULE_WAVE || rule == TARN_RULE_FOAM || rule == TARN_RULE_RIPPLE;
}

static bool is_stable(const tarn_stencil *stencil)
{
    return stencil->damping >= 0.0f && stencil->damping <= TARN_GRID_MAX_DAMPING;
}

tarn_grid_def tarn_grid_default_def(void)
{
    return (tarn_grid_def){.width = 128, .height = 128, .rule = TARN_RULE_WAVE, .damping = 0.96f};
}

tarn_result tarn_grid_create(const tarn_grid_def *def, tarn_grid **grid)
{
    if (grid)
        *grid = NULL;
    if (!def || !grid || !is_rule(def->rule))
        return TARN_ERROR_ARGUMENT;
    if (!is_side(def->width) || !is_side(def->height))
        return TARN_ERROR_GRID_SIZE;
    const tarn_stencil stencil = {.rule = def->rule, .damping = def->damping};
    if (!is_stable(&stencil))
        return TARN_ERROR_UNSTABLE;
    tarn_runtime runtime;
    const tarn_result result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;

    tarn_grid *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    const ptrdiff_t lines = (def->width + TARN_LINE_CELLS - 1) / TARN_LINE_CELLS + 1;
    *made = (tarn_grid){.runtime = runtime,
                        .kernels = tarn_kernels_for(runtime.simd),
                        .stencil = stencil,
                        .width = def->width,
                        .height = def->height,
                        .stride = lines * TARN_LINE_CELLS};
    made->current = tarn_plane_create(made);
    made->previous = tarn_plane_create(made);
    if (!made->current || !made->previous) {
        tarn_grid_destroy(made);
        return TARN_ERROR_MEMORY;
    }
    *grid = made;
    return TARN_OK;
}

void tarn_grid_destroy(tarn_grid *grid)
{
    if (!grid)
        return;
    tarn_plane_destroy(grid, grid->current);
    tarn_plane_destroy(grid, grid->previous);
    tarn_release(&grid->runtime, grid);
}

/* Under a wave rule a mode with neighbour mean c evolves as d^(n/2) (A cos nw + B sin nw), where
 * cos w = c sqrt(d). Starting with previous = c * current makes B zero, so the mode never exceeds
 * its present size. Any other start has a B that is huge where sin w is small. */
static void start_at_rest(tarn_grid *grid)
{
    const ptrdiff_t stride = grid->stride;
    for (int z = 0; z < grid->height; z++) {
        for (int x = 0; x < grid->width; x++) {
            const float *h = grid->current + z * stride + x;
            const float sides = h[-1] + h[1] + h[-stride] + h[stride];
            const float corners = h[-stride - 1] + h[-stride + 1] + h[stride - 1] + h[stride + 1];
            grid->previous[z * stride + x] =
                grid->stencil.rule == TARN_RULE_RIPPLE ? (sides + corners) / 8 : sides / 4;
        }
    }
}

tarn_result tarn_grid_set_rule(tarn_grid *grid, tarn_rule rule)
{
    if (!grid || !is_rule(rule))
        return TARN_ERROR_ARGUMENT;
    const bool was_foam = grid->stencil.rule == TARN_RULE_FOAM;
    grid->stencil.rule = rule;
    if (was_foam && rule != TARN_RULE_FOAM)
        start_at_rest(grid);
    return TARN_OK;
}

tarn_result tarn_grid_set_damping(tarn_grid *grid, float damping)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    tarn_stencil stencil = grid->stencil;
    stencil.damping = damping;
    if (!is_stable(&stencil))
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
    return TARN_OK;
}
