/* A moving shape as a source of water on a grid.
 *
 * The volume that its faces sweep is splatted onto a coarse lattice, then spread over the cells
 * with a cubic B-spline. The nodes are at least two cells apart, where the spline's spectrum is
 * zero at the grid's Nyquist frequency, so there are no stripes. */
#include "displacement.h"

#include "cells.h"

#include <assert.h>

enum { REACH = TARN_SWEPT_REACH, NODES = TARN_SWEPT_NODES };

static void splat_patch(tarn_face_listener *listener, tarn_vec3 point, tarn_vec3 area)
{
    tarn_swept *nodes = (tarn_swept *)listener;
    const tarn_wetting *wetting = nodes->wetting;
    const float depth = (wetting->surface - vec_dot(wetting->up, point)) / nodes->wave_depth;
    const float volume = vec_dot(tarn_wetting_sweep(wetting, point), area) * wetting->seconds /
                         (1 + depth * depth * depth * depth);
    const tarn_vec3 at = vec_scale(matrix_apply(&wetting->rotation, point), 1 / nodes->spacing);
    const float u = clamp(at.x + REACH, 0, NODES - 1.001f),
                v = clamp(at.z + REACH, 0, NODES - 1.001f);
    for (int i = 0; i < 4; i++) {
        const int column = (int)u + i % 2, row = (int)v + i / 2;
        nodes->volumes[row][column] +=
            volume * (1 - fabsf(u - (float)column)) * (1 - fabsf(v - (float)row));
    }
}

static void on_wet_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    tarn_face_divide(face, ((tarn_swept *)listener)->spacing, splat_patch, listener);
}

/* Cubic B-spline weights for four consecutive nodes. Returns the index of the first. */
static int bspline_weights(double position, float weights[4])
{
    const float t = (float)(position - floor(position)), s = 1 - t;
    weights[0] = s * s * s / 6;
    weights[1] = (3 * t * t * t - 6 * t * t + 4) / 6;
    weights[2] = (3 * s * s * s - 6 * s * s + 4) / 6;
    weights[3] = t * t * t / 6;
    return (int)floor(position) - 1;
}

void tarn_swept_gather(tarn_swept *nodes, const tarn_wetting *wetting, float cell_size)
{
    assert(cell_size > 0);
    const float radius = 1.1f * wetting->shape->info.radius;
    *nodes = (tarn_swept){.listener = {on_wet_face},
                          .wetting = wetting,
                          .spacing = maxf(2 * cell_size, radius / REACH)};
    nodes->wave_depth = maxf(2 * radius, 3 * nodes->spacing);
    nodes->reach = ceilf(radius / nodes->spacing) + 2;
    tarn_wetting_clip(wetting, &nodes->listener);
}

void tarn_swept_line(const tarn_swept *nodes, double z, float per_volume, float line[NODES])
{
    float weights[4];
    const int first = bspline_weights(z + REACH, weights);
    for (int i = 0; i < NODES; i++)
        line[i] = 0;
    for (int j = tarn_max(first, 0); j < tarn_min(first + 4, NODES); j++)
        for (int i = 0; i < NODES; i++)
            line[i] += weights[j - first] * per_volume * nodes->volumes[j][i];
}

float tarn_swept_rise(const float line[NODES], double x)
{
    float weights[4], rise = 0;
    const int first = bspline_weights(x + REACH, weights);
    for (int i = tarn_max(first, 0); i < tarn_min(first + 4, NODES); i++)
        rise += weights[i - first] * line[i];
    return rise;
}

static double spread_row(tarn_grid *grid, const float *line, ptrdiff_t row, tarn_span columns,
                         double middle, double spacing)
{
    double sum = 0;
    for (int column = columns.first; column < columns.end; column++) {
        const ptrdiff_t cell = row * grid->stride + tarn_wrapped(column, grid->width);
        if (tarn_is_wall(grid, cell))
            continue;
        const float rise = clamp(tarn_swept_rise(line, (column - middle) / spacing),
                                 -TARN_GRID_MAX_AMOUNT, TARN_GRID_MAX_AMOUNT);
        grid->current[cell] += rise;
        grid->previous[cell] += rise;
        sum += rise;
    }
    return sum;
}

double tarn_cells_push(tarn_grid *grid, tarn_grid_scale scale, const tarn_wetting *wetting)
{
    if (tarn_wetting_is_dry(wetting))
        return 0;
    tarn_swept nodes;
    tarn_swept_gather(&nodes, wetting, scale.cell_size);

    const double spacing = nodes.spacing / scale.cell_size, reach = nodes.reach * spacing;
    double x = wetting->position.x / scale.cell_size + (grid->width - 1) / 2.0,
           z = wetting->position.z / scale.cell_size + (grid->height - 1) / 2.0;
    const tarn_span columns = tarn_span_around(grid, &x, reach, grid->width),
                    rows = tarn_span_around(grid, &z, reach, grid->height);
    const float per_volume =
        wetting->displacing_fraction / (nodes.spacing * nodes.spacing * scale.height);
    double sum = 0;
    for (int row = rows.first; row < rows.end; row++) {
        float line[NODES];
        tarn_swept_line(&nodes, (row - z) / spacing, per_volume, line);
        sum += spread_row(grid, line, tarn_wrapped(row, grid->height), columns, x, spacing);
    }
    tarn_grid_disturbed_wrapped(grid, columns, rows);
    return sum;
}
