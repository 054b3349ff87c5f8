/* Boundary conditions: ghost cells and the absorbing sponge layer. */
#include "storage.h"

#include <math.h>
#include <string.h>

/* Cerjan's sponge layer (1985): scaling both the current and the previous heights attenuates a wave
 * without changing its speed, so little is reflected. The loss per step grows quadratically toward
 * the outer edge, where it is `max_loss` for the thinnest sponge. A wider sponge has a lower loss,
 * for the same total attenuation. */
static const float max_loss = 0.11f;

static float sponge_factor(int cell, int cells, int margin)
{
    const float depth = (float)tarn_max(tarn_max(-cell, cell - cells + 1), 0) / (float)margin;
    return 1 - max_loss * ((float)TARN_MIN_SPONGE / (float)margin) * depth * depth;
}

void tarn_edges_fill_sponge(tarn_grid *grid)
{
    const int margin = grid->margin;
    for (int z = -margin; z < grid->height + margin; z++)
        for (int x = -margin; x < grid->width + margin; x++)
            grid->sponge[z * grid->stride + x] =
                sponge_factor(x, grid->width, margin) * sponge_factor(z, grid->height, margin);
}

void tarn_edges_wrap_sides(const tarn_grid *grid, float *plane, tarn_span rows)
{
    for (int z = rows.first; z < rows.end; z++) {
        float *row = plane + z * grid->stride;
        row[-1] = row[grid->width - 1];
        row[grid->width] = row[0];
    }
}

void tarn_edges_wrap_ends(const tarn_grid *grid, float *plane)
{
    const ptrdiff_t stride = grid->stride;
    const size_t bytes = (size_t)(grid->width + 2) * sizeof *plane;
    memcpy(plane - stride - 1, plane + (grid->height - 1) * stride - 1, bytes);
    memcpy(plane + grid->height * stride - 1, plane - 1, bytes);
}

void tarn_edges_wrap(const tarn_grid *grid, float *plane)
{
    tarn_edges_wrap_sides(grid, plane, (tarn_span){0, grid->height});
    tarn_edges_wrap_ends(grid, plane);
}

static void extend_medium_to(tarn_grid *grid, int x, int z)
{
    const int margin = grid->margin;
    const bool in_field =
        x >= -margin && x < grid->width + margin && z >= -margin && z < grid->height + margin;
    const int column = tarn_min(tarn_max(x, 0), grid->width - 1),
              row = tarn_min(tarn_max(z, 0), grid->height - 1);
    const ptrdiff_t cell = z * grid->stride + x;
    const float nearest = fabsf(grid->open[row * grid->stride + column]);
    if (in_field)
        tarn_set_open(grid, cell, nearest);
    else if (grid->edges == TARN_EDGES_ABSORB)
        grid->open[cell] = nearest;
    else
        grid->open[cell] = grid->speeds ? grid->speeds[row * grid->width + column] : 1;
}

void tarn_edges_extend_medium(tarn_grid *grid)
{
    if (grid->edges == TARN_EDGES_REFLECT)
        return;
    if (grid->edges == TARN_EDGES_WRAP) {
        tarn_edges_wrap(grid, grid->open);
        tarn_edges_wrap(grid, grid->current);
        tarn_edges_wrap(grid, grid->previous);
        return;
    }
    const int reach = grid->margin + 1;
    for (int z = -reach; z < grid->height + reach; z++) {
        const bool is_grid_row = z >= 0 && z < grid->height;
        for (int x = -reach; x < grid->width + reach;
             x = is_grid_row && x == -1 ? grid->width : x + 1)
            extend_medium_to(grid, x, z);
    }
}

tarn_span tarn_edges_span(const tarn_grid *grid, double low, double high, int cells)
{
    if (grid->edges == TARN_EDGES_WRAP)
        return (tarn_span){(int)ceil(low), (int)floor(high) + 1};
    return (tarn_span){(int)fmin(fmax(ceil(low), 0), cells),
                       (int)fmin(fmax(floor(high) + 1, 0), cells)};
}

void tarn_grid_disturbed(tarn_grid *grid, tarn_patch patch)
{
    const int margin = grid->margin;
    tarn_tiles_wake(&grid->tiles,
                    (tarn_patch){{patch.columns.first + margin, patch.columns.end + margin},
                                 {patch.rows.first + margin, patch.rows.end + margin}});
    if (grid->edges == TARN_EDGES_WRAP &&
        (patch.columns.first == 0 || patch.rows.first == 0 || patch.columns.end == grid->width ||
         patch.rows.end == grid->height)) {
        tarn_edges_wrap(grid, grid->current);
        tarn_edges_wrap(grid, grid->previous);
    }
}
