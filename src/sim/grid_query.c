/* Ways to read a grid. */
#include "grid_storage.h"

#include <math.h>

tarn_heights tarn_grid_heights(const tarn_grid *grid)
{
    if (!grid)
        return (tarn_heights){0};
    return (tarn_heights){grid->current, grid->stride, grid->width, grid->height};
}

float tarn_grid_height_at(const tarn_grid *grid, float x, float z)
{
    if (!grid || !isfinite(x) || !isfinite(z))
        return 0.0f;
    x = fminf(fmaxf(x, 0.0f), (float)(grid->width - 1));
    z = fminf(fmaxf(z, 0.0f), (float)(grid->height - 1));
    const int column = (int)x, row = (int)z;
    const float across = x - (float)column, along = z - (float)row;
    const float *upper = grid->current + row * grid->stride + column;
    const float *lower = upper + grid->stride;
    const float first = upper[0] + (upper[1] - upper[0]) * across;
    const float second = lower[0] + (lower[1] - lower[0]) * across;
    return first + (second - first) * along;
}

float tarn_grid_max_height(const tarn_grid *grid)
{
    float most = 0.0f;
    for (int z = 0; grid && z < grid->height; z++) {
        for (int x = 0; x < grid->width; x++) {
            const float size = fabsf(grid->current[z * grid->stride + x]);
            if (size > most || isnan(size))
                most = size;
        }
    }
    return most;
}

double tarn_grid_sum(const tarn_grid *grid)
{
    double sum = 0;
    for (int z = 0; grid && z < grid->height; z++)
        for (int x = 0; x < grid->width; x++)
            sum += grid->current[z * grid->stride + x];
    return sum;
}
