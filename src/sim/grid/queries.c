/* Ways to read a grid. */
#include "storage.h"

#include "../vector.h"

tarn_heights tarn_grid_heights(const tarn_grid *grid)
{
    if (!grid)
        return (tarn_heights){0};
    return (tarn_heights){grid->current, grid->stride, grid->width, grid->height};
}

/* A position, as a cell and the fractions of the way to the next cell in x and z. */
typedef struct cell_position {
    int x, z;
    float fraction_x, fraction_z;
} cell_position;

static float clamp_or_wrap(const tarn_grid *grid, float coordinate, int cells)
{
    if (grid->edges != TARN_EDGES_WRAP)
        return clamp(coordinate, 0, (float)(cells - 1));
    const float rest = fmodf(coordinate, (float)cells),
                wrapped = rest < 0 ? rest + (float)cells : rest;
    return wrapped < (float)cells ? wrapped : 0;
}

static cell_position cell_position_at(float x, float z)
{
    return (cell_position){(int)x, (int)z, x - (float)(int)x, z - (float)(int)z};
}

static cell_position locate(const tarn_grid *grid, float x, float z)
{
    return cell_position_at(clamp_or_wrap(grid, x, grid->width),
                            clamp_or_wrap(grid, z, grid->height));
}

static float interpolate(const float *plane, ptrdiff_t stride, cell_position at)
{
    const float *upper = plane + at.z * stride + at.x, *lower = upper + stride;
    const float first = upper[0] + (upper[1] - upper[0]) * at.fraction_x;
    const float second = lower[0] + (lower[1] - lower[0]) * at.fraction_x;
    return first + (second - first) * at.fraction_z;
}

float tarn_heights_at(tarn_heights heights, float x, float z)
{
    if (!heights.cells || heights.width < 1 || heights.height < 1 || !isfinite(x) || !isfinite(z))
        return 0;
    return interpolate(heights.cells, heights.stride,
                       cell_position_at(clamp(x, 0, (float)(heights.width - 1)),
                                        clamp(z, 0, (float)(heights.height - 1))));
}

static float negative_gradient(const tarn_grid *grid, ptrdiff_t cell, ptrdiff_t step)
{
    const float *h = grid->current;
    return (h[tarn_is_wall(grid, cell - step) ? cell : cell - step] -
            h[tarn_is_wall(grid, cell + step) ? cell : cell + step]) /
           2;
}

static tarn_vec3 normal_of(const tarn_grid *grid, cell_position at)
{
    tarn_vec3 normal = {0, 1, 0};
    for (int i = 0; i < 4; i++) {
        const float fraction = (i % 2 ? at.fraction_x : 1 - at.fraction_x) *
                               (i / 2 ? at.fraction_z : 1 - at.fraction_z);
        const ptrdiff_t cell = tarn_wrapped(at.z + i / 2, grid->height) * grid->stride +
                               tarn_wrapped(at.x + i % 2, grid->width);
        if (!tarn_is_wall(grid, cell))
            normal = vec_add_scaled(normal,
                                    vec(negative_gradient(grid, cell, 1), 0,
                                        negative_gradient(grid, cell, grid->stride)),
                                    fraction);
    }
    return vec_normalize(normal);
}

static float change_per_step(const tarn_grid *grid, cell_position at)
{
    return interpolate(grid->current, grid->stride, at) -
           interpolate(grid->previous, grid->stride, at);
}

static bool is_valid_query(const tarn_grid *grid, float x, float z)
{
    return grid && isfinite(x) && isfinite(z);
}

float tarn_grid_height_at(const tarn_grid *grid, float x, float z)
{
    return is_valid_query(grid, x, z) ? interpolate(grid->current, grid->stride, locate(grid, x, z))
                                      : 0;
}

tarn_vec3 tarn_grid_normal_at(const tarn_grid *grid, float x, float z)
{
    return is_valid_query(grid, x, z) ? normal_of(grid, locate(grid, x, z)) : vec(0, 0, 0);
}

float tarn_grid_rise_at(const tarn_grid *grid, float x, float z)
{
    return is_valid_query(grid, x, z) ? change_per_step(grid, locate(grid, x, z)) : 0;
}

tarn_result tarn_grid_sample(const tarn_grid *grid, const tarn_place *places, size_t count,
                             float *heights, tarn_vec3 *normals, float *rises)
{
    if (!grid || (!places && count > 0))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!is_valid_query(grid, places[i].x, places[i].z))
            return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const cell_position at = locate(grid, places[i].x, places[i].z);
        if (heights)
            heights[i] = interpolate(grid->current, grid->stride, at);
        if (normals)
            normals[i] = normal_of(grid, at);
        if (rises)
            rises[i] = change_per_step(grid, at);
    }
    return TARN_OK;
}

float tarn_grid_max_height(const tarn_grid *grid)
{
    float maximum = 0.0f;
    for (int z = 0; grid && z < grid->height; z++) {
        for (int x = 0; x < grid->width; x++) {
            const float size = fabsf(grid->current[z * grid->stride + x]);
            if (size > maximum || isnan(size))
                maximum = size;
        }
    }
    return maximum;
}

double tarn_grid_sum(const tarn_grid *grid)
{
    double sum = 0;
    for (int z = 0; grid && z < grid->height; z++)
        for (int x = 0; x < grid->width; x++)
            sum += grid->current[z * grid->stride + x];
    return sum;
}
