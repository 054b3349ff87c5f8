/* Volume-conserving drops. */
#include "pool.h"

static void drop_on_cell(tarn_grid *grid, ptrdiff_t cell, float amount)
{
    float neighbours = -1;
    for (int i = 0; i < 9; i++)
        neighbours += grid->open[cell + (i / 3 - 1) * grid->stride + i % 3 - 1];
    for (int i = 0; i < 9 && neighbours > 0; i++) {
        const ptrdiff_t at = cell + (i / 3 - 1) * grid->stride + i % 3 - 1;
        grid->current[at] += at == cell ? amount : -amount / neighbours * grid->open[at];
    }
}

/* Positive on the bump, and negative in the trough round it. */
static float profile(float distance, float radius, float trough_width)
{
    if (distance < radius)
        return (1 + tarn_cosf(TARN_PI * distance / radius)) / 2;
    return distance < radius + trough_width
               ? (tarn_cosf(2 * TARN_PI * (distance - radius) / trough_width) - 1) / 2
               : 0;
}

/* The first pass measures the bump and the trough, as the walls leave them; the second adds them.
 */
static void drop_smoothly(tarn_grid *grid, float x, float z, float radius, float amount)
{
    const float trough_width = radius + 2, outer_radius = radius + trough_width;
    const int left = (int)maxf(x - outer_radius, 0),
              right = (int)minf(x + outer_radius, (float)grid->width - 1);
    const int top = (int)maxf(z - outer_radius, 0),
              bottom = (int)minf(z + outer_radius, (float)grid->height - 1);
    double raised = 0, lowered = 0, cells = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int row = top; row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                const ptrdiff_t cell = row * grid->stride + column;
                if (grid->open[cell] == 0)
                    continue;
                const float weight = profile(vec_length(vec((float)column - x, 0, (float)row - z)),
                                             radius, trough_width);
                if (pass == 0) {
                    raised += maxf(weight, 0);
                    lowered -= minf(weight, 0);
                    cells++;
                    continue;
                }
                /* If walls leave too little of the trough, all nearby cells are lowered equally. */
                const double rise = lowered < raised / 2 ? maxf(weight, 0) - raised / cells
                                    : weight > 0         ? weight
                                                         : weight * raised / fmax(lowered, 1e-9);
                grid->current[cell] += (float)(amount * rise);
                grid->previous[cell] += (float)(amount * rise);
            }
        }
    }
}

tarn_result tarn_pool_drop(tarn_pool *pool, float x, float z, float radius, float amount)
{
    if (!pool || !vec_is_valid(vec(x, amount, z)) || !within(radius, 0, TARN_GRID_MAX_SIDE))
        return TARN_ERROR_ARGUMENT;
    tarn_grid *grid = pool->grid;
    const long column = lroundf(x), row = lroundf(z);
    if (column < 0 || column >= grid->width || row < 0 || row >= grid->height ||
        grid->open[row * grid->stride + column] == 0)
        return TARN_ERROR_OUTSIDE;
    if (radius == 0)
        drop_on_cell(grid, row * grid->stride + column, amount);
    else
        drop_smoothly(grid, x, z, radius, amount);
    return TARN_OK;
}
