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
    if (x < 0 || x >= grid->width || z < 0 || z >= grid->height ||
        tarn_is_wall(grid, z * grid->stride + x))
        return TARN_ERROR_OUTSIDE;
    grid->current[z * grid->stride + x] += amount;
    return TARN_OK;
}

/* A brush whose height is that of its middle, whatever its shape. */
struct stamp {
    tarn_brush_shape shape;
    double radius;
    double peak;
    bool at_rest;
};

static double rise_at(const struct stamp *stamp, double dx, double dz, float now)
{
    const double distance =
        stamp->shape == TARN_BRUSH_BOX ? fmax(fabs(dx), fabs(dz)) : sqrt(dx * dx + dz * dz);
    if (distance >= stamp->radius)
        return 0;
    switch (stamp->shape) {
    case TARN_BRUSH_SINE_BLOB: return stamp->peak * (1 + cos(pi * distance / stamp->radius)) / 2;
    case TARN_BRUSH_WARP: return stamp->peak * (1 - distance / stamp->radius);
    case TARN_BRUSH_BOX: return stamp->peak - now;
    case TARN_BRUSH_CYLINDER: break;
    }
    return stamp->peak;
}

static void press(tarn_grid *grid, double x, double z, struct stamp stamp)
{
    const span columns = span_around(x, stamp.radius, grid->width);
    const span rows = span_around(z, stamp.radius, grid->height);
    for (int row = rows.first; row < rows.end; row++) {
        for (int column = columns.first; column < columns.end; column++) {
            const ptrdiff_t i = row * grid->stride + column;
            if (tarn_is_wall(grid, i))
                continue;
            const double rise = rise_at(&stamp, column - x, row - z, grid->current[i]);
            grid->current[i] = (float)(grid->current[i] + rise);
            if (stamp.at_rest)
                grid->previous[i] = (float)(grid->previous[i] + rise);
        }
    }
}

tarn_result tarn_grid_drop(tarn_grid *grid, float x, float z, float radius, float amount)
{
    if (!grid || !isfinite(x) || !isfinite(z) || !isfinite(radius) || radius < 0.0f ||
        !is_amount(amount))
        return TARN_ERROR_ARGUMENT;
    if (radius == 0.0f)
        press(grid, roundf(x), roundf(z), (struct stamp){TARN_BRUSH_CYLINDER, 1, amount, true});
    else
        press(grid, x, z, (struct stamp){TARN_BRUSH_SINE_BLOB, radius, amount, true});
    return TARN_OK;
}

tarn_result tarn_grid_brush(tarn_grid *grid, float x, float z, const tarn_brush *brush)
{
    if (!grid || !brush || !isfinite(x) || !isfinite(z) || !is_amount(brush->height) ||
        !(brush->radius >= 0.0f && brush->radius <= 4 * TARN_GRID_MAX_SIDE) ||
        (unsigned)brush->shape > TARN_BRUSH_BOX)
        return TARN_ERROR_ARGUMENT;
    struct stamp stamp = {brush->shape, brush->radius, brush->height, brush->at_rest};
    if (brush->shape == TARN_BRUSH_SINE_BLOB)
        stamp.peak /= 4;
    else if (brush->shape == TARN_BRUSH_WARP)
        stamp.peak *= stamp.radius / 64;
    press(grid, x, z, stamp);
    return TARN_OK;
}

/* The mean of three cells, along lines of `count` cells `step` apart. The ring stays zero. */
static void smooth_line(tarn_grid *grid, ptrdiff_t start, ptrdiff_t step, int count)
{
    float before = grid->current[start - step];
    for (ptrdiff_t i = start; i < start + count * step; i += step) {
        const float here = grid->current[i];
        grid->current[i] =
            tarn_is_wall(grid, i) ? 0 : (before + here + grid->current[i + step]) / 3;
        grid->previous[i] += grid->current[i] - here;
        before = here;
    }
}

tarn_result tarn_grid_smooth(tarn_grid *grid)
{
    if (!grid)
        return TARN_ERROR_ARGUMENT;
    for (int z = 0; z < grid->height; z++)
        smooth_line(grid, z * grid->stride, 1, grid->width);
    for (int x = 0; x < grid->width; x++)
        smooth_line(grid, x, grid->stride, grid->height);
    return TARN_OK;
}
