#include "cells.h"

/* The potential decays by at least this fraction per step, so that a constant offset in the level
 * can't grow until it swamps the gradients. */
static const float min_decay = 1e-4f;

void tarn_cells_accumulate(tarn_grid *grid, const float *extra)
{
    const float retention = minf(grid->stencil.damping, 1 - min_decay);
    const ptrdiff_t start = -tarn_plane_origin(grid);
    const size_t count = tarn_plane_cells(grid);
    float *restrict potential = grid->potential + start;
    const float *restrict heights = grid->current + start;
    for (size_t i = 0; i < count; i++) {
        const float sum = potential[i] * retention + heights[i];
        potential[i] = fabsf(sum) < TARN_MIN_HEIGHT ? 0 : sum;
    }
    for (size_t i = 0; extra && i < count; i++)
        potential[i] += extra[start + (ptrdiff_t)i];
}

static float level_at(const tarn_cells *cells, ptrdiff_t cell)
{
    return cells->grid->current[cell] + (cells->extra ? cells->extra[cell] : 0);
}

/* A weighted sum over cells, in the grid's own units. */
typedef struct cell_sum {
    float level, rise, bed;
    tarn_vec3 downhill, flow; /* minus the gradients of the level and the potential */
} cell_sum;

static void accumulate_cell(const tarn_cells *cells, ptrdiff_t cell, float weight, cell_sum *sum)
{
    const tarn_grid *grid = cells->grid;
    const float level = level_at(cells, cell), speed = grid->open ? grid->open[cell] : 1;
    sum->level += weight * level;
    sum->rise += weight * (level - grid->previous[cell] -
                           (cells->extra_before ? cells->extra_before[cell] : 0));
    sum->bed += weight * speed * speed;
    for (int axis = 0; axis < 3; axis += 2) {
        const ptrdiff_t step = axis ? grid->stride : 1;
        const ptrdiff_t low = tarn_is_wall(grid, cell - step) ? cell : cell - step,
                        high = tarn_is_wall(grid, cell + step) ? cell : cell + step;
        sum->downhill = vec_add_scaled(sum->downhill, vec_axis(axis),
                                       weight * (level_at(cells, low) - level_at(cells, high)) / 2);
        /* The potential is at the middle of the next step; the velocity is wanted now. */
        sum->flow = vec_add_scaled(sum->flow, vec_axis(axis),
                                   weight * (grid->potential[low] - grid->potential[high]) / 2);
    }
}

static double to_cell_coordinate(const tarn_grid *grid, double position, float cell_size, int cells)
{
    const double cell = position / cell_size + (cells - 1) / 2.0;
    return grid->edges == TARN_EDGES_WRAP ? cell - cells * floor(cell / cells) : cell;
}

tarn_sample tarn_cells_sample(const tarn_cells *cells, double x, double z)
{
    const tarn_grid *grid = cells->grid;
    const tarn_grid_scale scale = cells->scale;
    const bool wraps = grid->edges == TARN_EDGES_WRAP;
    const float outside_depth = grid->edges == TARN_EDGES_REFLECT ? 0 : scale.depth;
    const double u = to_cell_coordinate(grid, x, scale.cell_size, grid->width),
                 v = to_cell_coordinate(grid, z, scale.cell_size, grid->height);
    const tarn_patch field = tarn_full_field(grid);
    if (u <= field.columns.first - 1 || u >= field.columns.end + wraps ||
        v <= field.rows.first - 1 || v >= field.rows.end + wraps)
        return tarn_still_water(outside_depth);

    cell_sum sum = {0};
    float wet_weight = 0;
    for (int i = 0; i < 4; i++) {
        int column = (int)floor(u) + i % 2, row = (int)floor(v) + i / 2;
        const float weight = (float)((1 - fabs(u - column)) * (1 - fabs(v - row)));
        column = wraps ? tarn_wrapped(column, grid->width) : column;
        row = wraps ? tarn_wrapped(row, grid->height) : row;
        const ptrdiff_t cell = row * grid->stride + column;
        if (tarn_is_wall(grid, cell))
            continue;
        wet_weight += weight;
        if (column >= field.columns.first && column < field.columns.end &&
            row >= field.rows.first && row < field.rows.end)
            accumulate_cell(cells, cell, weight, &sum);
        else
            sum.bed += weight;
    }
    if (wet_weight < 0.5f)
        return tarn_still_water(0);
    const float metres = scale.height / wet_weight, per_step = metres / scale.step_seconds;
    /* Here g is whatever gives the rule's waves their speed in this depth. */
    const float velocity_scale =
        tarn_courant_squared(grid->stencil) * scale.cell_size / scale.depth;
    const tarn_vec3 flow =
        vec_scale(vec_add_scaled(sum.flow, sum.downhill, -0.5f), velocity_scale * per_step);
    const tarn_vec3 downhill = vec_scale(sum.downhill, metres / scale.cell_size);
    return (tarn_sample){.height = sum.level * metres,
                         .normal = vec_normalize(vec(downhill.x, 1, downhill.z)),
                         .velocity = {flow.x, sum.rise * per_step, flow.z},
                         .depth =
                             maxf(sum.bed / wet_weight * scale.depth + sum.level * metres, 1e-6f)};
}
