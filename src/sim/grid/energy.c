#include "energy.h"

#include <math.h>

enum {
    CHUNK_CELLS = 256, /* cells of a row that are measured in one go */
    RELAXATION_SWEEPS = 32
};

double tarn_energy_in(const tarn_grid *grid, const tarn_stencil *stencil, tarn_patch patch)
{
    const double weight = (1.0 + stencil->damping) / 2;
    double energy = 0;
    for (int z = patch.rows.first; z < patch.rows.end; z++) {
        for (int x = patch.columns.first; x < patch.columns.end; x += CHUNK_CELLS) {
            const ptrdiff_t start = z * grid->stride + x;
            const float *current = grid->current + start, *previous = grid->previous + start;
            const tarn_rows run = {.stride = grid->stride,
                                   .width = tarn_min(CHUNK_CELLS, patch.columns.end - x),
                                   .count = 1,
                                   .open = grid->open ? grid->open + start : NULL};
            /* With no previous heights, a step gives M current. */
            float stepped[CHUNK_CELLS + TARN_LINE_CELLS] = {0};
            grid->kernels->step(stencil, run, current, stepped,
                                (tarn_normal_rows){TARN_NORMALS_NONE});
            for (int i = 0; i < run.width; i++) {
                const double now = current[i], before = previous[i];
                energy += weight * (now * now + before * before) - before * stepped[i];
            }
        }
    }
    return energy;
}

void tarn_energy_record_change(tarn_grid *grid, tarn_patch patch, double before)
{
    /* The foam rule has no waves to amplify. In shallow water a wall may be a dam, and the energy
     * that removing it releases is physical. */
    if (grid->stencil.rule != TARN_RULE_FOAM && grid->stencil.rule != TARN_RULE_SHALLOW)
        grid->pumped += tarn_energy_in(grid, &grid->stencil, patch) - before;
}

void tarn_energy_limit(tarn_grid *grid)
{
    const double gain = grid->pumped;
    grid->pumped = 0;
    if (gain <= 0)
        return;
    const double total = tarn_energy_in(grid, &grid->stencil, tarn_full_field(grid));
    const float scale = total > gain ? (float)sqrt(1 - gain / total) : 0;
    float *const planes[] = {grid->current - tarn_plane_origin(grid),
                             grid->previous - tarn_plane_origin(grid)};
    for (int plane = 0; plane < 2; plane++)
        for (size_t i = 0; i < tarn_plane_cells(grid); i++)
            if (planes[plane][i] != 0) /* which leaves the pages of a still grid unmapped */
                planes[plane][i] *= scale;
}

/* Sets a cell to the mean of its open neighbours. Returns whether the cell changed. */
static bool relax_cell(tarn_grid *grid, ptrdiff_t cell)
{
    const ptrdiff_t neighbours[] = {cell - 1, cell + 1, cell - grid->stride, cell + grid->stride};
    float current = 0, previous = 0, count = 0;
    for (int i = 0; i < 4; i++) {
        current += grid->current[neighbours[i]];
        previous += grid->previous[neighbours[i]];
        count += tarn_is_wall(grid, neighbours[i]) ? 0.0f : 1.0f;
    }
    if (count == 0 ||
        (current / count == grid->current[cell] && previous / count == grid->previous[cell]))
        return false;
    grid->current[cell] = current / count;
    grid->previous[cell] = previous / count;
    return true;
}

/* Gauss-Seidel sweeps of Laplace's equation. They close a gap a few cells wide, and in a wide one
 * they let the water slope down to zero. */
void tarn_level_opened_cells(tarn_grid *grid, tarn_patch patch, const float *was, ptrdiff_t stride)
{
    bool moved = grid->stencil.rule != TARN_RULE_FOAM;
    for (int sweep = 0; sweep < RELAXATION_SWEEPS && moved; sweep++) {
        moved = false;
        for (int z = patch.rows.first; z < patch.rows.end; z++)
            for (int x = patch.columns.first; x < patch.columns.end; x++)
                if (was[z * stride + x] <= 0 && !tarn_is_wall(grid, z * grid->stride + x))
                    moved |= relax_cell(grid, z * grid->stride + x);
        if (moved)
            tarn_grid_disturbed(grid, patch);
    }
}
