/* Ways to disturb a grid. */
#include "grid_storage.h"

#include <math.h>

static const double pi = 3.14159265358979323846;

typedef struct span {
    int first;
    int end;
} span;

static bool is_amount(float amount)
{
    return fabsf(amount) <= TARN_GRID_MAX_AMOUNT;
}

/* The cells within `reach` of `centre` along one axis. */
static span span_around(double centre, double reach, int cells)
{
    return (span){(int)fmin(fmax(ceil(centre - reach), 0), cells),
                  (int)fmin(fmax(floor(centre + reach) + 1, 0), cells)};
}

tarn_result tarn_grid_poke(tarn_grid *grid, int x, int z, float amount)
{
    if (!grid || !is_amount(amount))
        return TARN_ERROR_ARGUMENT;
    if (x < 0 || x >= grid->width || z < 0 || z >= grid->height)
        return TARN_ERROR_OUTSIDE;
    grid->current[z * grid->stride + x] += amount;
    return TARN_OK;
}

tarn_result tarn_grid_drop(tarn_grid *grid, float x, float z, float radius, float amount)
{
    if (!grid || !isfinite(x) || !isfinite(z) || !isfinite(radius) || radius < 0.0f ||
        !is_amount(amount))
        return TARN_ERROR_ARGUMENT;
    if (radius == 0.0f) {
        x = roundf(x);
        z = roundf(z);
        radius = 1.0f;
    }

    const span columns = span_around(x, radius, grid->width);
    const span rows = span_around(z, radius, grid->height);
    for (int row = rows.first; row < rows.end; row++) {
        for (int column = columns.first; column < columns.end; column++) {
            const double dx = column - (double)x, dz = row - (double)z;
            const double distance = sqrt(dx * dx + dz * dz);
            if (distance >= radius)
                continue;
            const float rise = (float)(amount * (1 + cos(pi * distance / radius)) / 2);
            grid->current[row * grid->stride + column] += rise;
            grid->previous[row * grid->stride + column] += rise;
        }
    }
    return TARN_OK;
}
