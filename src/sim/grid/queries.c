/* Ways to read a grid. */
#include "storage.h"

#include "../vector.h"

tarn_heights tarn_grid_heights(const tarn_grid *grid)
{
    if (!grid)
        return (tarn_heights){0};
    return (tarn_heights){grid->current, grid->stride, grid->width, grid->height};
}

/* A place, as the cell before it and how far it is toward the next. */
typedef struct spot {
    int x, z;
    float across, along;
} spot;

static float onto_grid(const tarn_grid *grid, float place, int cells)
{
    if (grid->edges != TARN_EDGES_WRAP)
        return clamp(place, 0, (float)(cells - 1));
    const float rest = fmodf(place, (float)cells), wrapped = rest < 0 ? rest + (float)cells : rest;
    return wrapped < (float)cells ? wrapped : 0;
}

static spot spot_at(float x, float z)
{
    return (spot){(int)x, (int)z, x - (float)(int)x, z - (float)(int)z};
}

static spot locate(const tarn_grid *grid, float x, float z)
{
    return spot_at(onto_grid(grid, x, grid->width), onto_grid(grid, z, grid->height));
}

static float interpolate(const float *plane, ptrdiff_t stride, spot at)
{
    const float *upper = plane + at.z * stride + at.x, *lower = upper + stride;
    const float first = upper[0] + (upper[1] - upper[0]) * at.across;
    const float second = lower[0] + (lower[1] - lower[0]) * at.across;
    return first + (second - first) * at.along;
}

float tarn_heights_at(tarn_heights heights, float x, float z)
{
    if (!heights.cells || heights.width < 1 || heights.height < 1 || !isfinite(x) || !isfinite(z))
        return 0;
    return interpolate(
        heights.cells, heights.stride,
        spot_at(clamp(x, 0, (float)(heights.width - 1)), clamp(z, 0, (float)(heights.height - 1))));
}

static float fall_across(const tarn_grid *grid, ptrdiff_t cell, ptrdiff_t step)
{
    const float *h = grid->current;
    return (h[tarn_is_wall(grid, cell - step) ? cell : cell - step] -
            h[tarn_is_wall(grid, cell + step) ? cell : cell + step]) /
           2;
}

static tarn_vec3 normal_of(const tarn_grid *grid, spot at)
{
    tarn_vec3 normal = {0, 1, 0};
    for (int i = 0; i < 4; i++) {
        const float fraction =
            (i % 2 ? at.across : 1 - at.across) * (i / 2 ? at.along : 1 - at.along);
        const ptrdiff_t cell = tarn_wrapped(at.z + i / 2, grid->height) * grid->stride +
                               tarn_wrapped(at.x + i % 2, grid->width);
        if (!tarn_is_wall(grid, cell))
            normal = vec_along(
                normal, vec(fall_across(grid, cell, 1), 0, fall_across(grid, cell, grid->stride)),
                fraction);
    }
    return vec_unit(normal);
}

static float rise_of(const tarn_grid *grid, spot at)
{
    return interpolate(grid->current, grid->stride, at) -
           interpolate(grid->previous, grid->stride, at);
}

static bool can_answer(const tarn_grid *grid, float x, float z)
{
    return grid && isfinite(x) && isfinite(z);
}

float tarn_grid_height_at(const tarn_grid *grid, float x, float z)
{
    return can_answer(grid, x, z) ? interpolate(grid->current, grid->stride, locate(grid, x, z))
                                  : 0;
}

tarn_vec3 tarn_grid_normal_at(const tarn_grid *grid, float x, float z)
{
    return can_answer(grid, x, z) ? normal_of(grid, locate(grid, x, z)) : vec(0, 0, 0);
}

float tarn_grid_rise_at(const tarn_grid *grid, float x, float z)
{
    return can_answer(grid, x, z) ? rise_of(grid, locate(grid, x, z)) : 0;
}

tarn_result tarn_grid_sample(const tarn_grid *grid, const tarn_place *places, size_t count,
                             float *heights, tarn_vec3 *normals, float *rises)
{
    if (!grid || (!places && count > 0))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!can_answer(grid, places[i].x, places[i].z))
            return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        const spot at = locate(grid, places[i].x, places[i].z);
        if (heights)
            heights[i] = interpolate(grid->current, grid->stride, at);
        if (normals)
            normals[i] = normal_of(grid, at);
        if (rises)
            rises[i] = rise_of(grid, at);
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
