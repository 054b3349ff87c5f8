#include "terrain.h"
#include "../definitions.h"

#include <tarn/random.h>

static bool has_valid_dimensions(tarn_terrain terrain)
{
    return terrain.heights && tarn_min(terrain.width, terrain.height) >= 2 &&
           tarn_max(terrain.width, terrain.height) <= TARN_TERRAIN_MAX_SIDE &&
           within(terrain.spacing, 1e-4f, 1e4f);
}

float tarn_terrain_height_at(tarn_terrain terrain, float x, float z, tarn_vec3 *normal)
{
    if (!has_valid_dimensions(terrain)) {
        if (normal)
            *normal = vec(0, 1, 0);
        return 0;
    }
    const float u =
        clamp(x / terrain.spacing + (float)(terrain.width - 1) / 2, 0, (float)(terrain.width - 1));
    const float v = clamp(z / terrain.spacing + (float)(terrain.height - 1) / 2, 0,
                          (float)(terrain.height - 1));
    const int column = tarn_min((int)u, terrain.width - 2),
              row = tarn_min((int)v, terrain.height - 2);
    const float *upper = terrain.heights + row * terrain.width + column,
                *lower = upper + terrain.width;
    const float across = u - (float)column, down = v - (float)row;
    const bool first = across + down <= 1;
    const float slope_x = first ? upper[1] - upper[0] : lower[1] - lower[0],
                slope_z = first ? lower[0] - upper[0] : lower[1] - upper[1];
    if (normal)
        *normal = vec_normalize(vec(-slope_x, terrain.spacing, -slope_z));
    return upper[1] + slope_x * (across - 1) + slope_z * down;
}

/* Poisson disc sampling (Bridson, 2007). A grid cell is small enough to hold one point at most. */
typedef struct poisson_sampler {
    const tarn_scatter_def *def;
    tarn_vec3 *points;
    uint32_t *cells; /* each a 1-based point index, or 0 if empty */
    int columns, rows;
    size_t count;
} poisson_sampler;

static bool has_close_neighbour(const poisson_sampler *work, tarn_vec3 point, int column, int row,
                                int reach)
{
    for (int z = tarn_max(row - reach, 0); z <= tarn_min(row + reach, work->rows - 1); z++) {
        for (int x = tarn_max(column - reach, 0); x <= tarn_min(column + reach, work->columns - 1);
             x++) {
            const uint32_t other = work->cells[z * work->columns + x];
            if (other && vec_gap(point, work->points[other - 1]) < work->def->least_distance)
                return true;
        }
    }
    return false;
}

static bool try_point(poisson_sampler *work, tarn_vec3 point)
{
    const tarn_scatter_def *def = work->def;
    if (fabsf(point.x) >= def->width / 2 || fabsf(point.z) >= def->depth / 2)
        return false;
    const int column = (int)((point.x + def->width / 2) * 1.5f / def->least_distance),
              row = (int)((point.z + def->depth / 2) * 1.5f / def->least_distance);
    /* Most candidates are rejected, and most often by the nearest cells, so test those first. */
    for (int reach = 0; reach <= 2; reach++)
        if (has_close_neighbour(work, point, column, row, reach))
            return false;
    work->points[work->count++] = point;
    work->cells[row * work->columns + column] = (uint32_t)work->count;
    return true;
}

tarn_result tarn_scatter(const tarn_scatter_def *def, tarn_vec3 *points, size_t capacity,
                         size_t *count)
{
    enum { ATTEMPTS = 24 };
    if (!points || !count || tarn_scatter_check_def(def, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    tarn_runtime runtime;
    const tarn_result result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    poisson_sampler work = {def, .columns = (int)(def->width * 1.5f / def->least_distance) + 2,
                            .rows = (int)(def->depth * 1.5f / def->least_distance) + 2};
    work.points = points;
    work.cells =
        tarn_allocate(&runtime, (size_t)work.columns * (size_t)work.rows, sizeof *work.cells);
    if (!work.cells)
        return TARN_ERROR_MEMORY;
    tarn_random random = tarn_random_seeded(def->seed);
    if (capacity > 0)
        try_point(&work, vec(0, 0, 0));
    for (size_t next = 0; next < work.count; next++) {
        for (int i = 0; i < ATTEMPTS && work.count < capacity; i++) {
            const float angle = tarn_random_between(&random, 0, 2 * TARN_PI);
            try_point(&work,
                      vec_add_scaled(points[next], vec(tarn_cosf(angle), 0, tarn_sinf(angle)),
                                     def->least_distance * tarn_random_between(&random, 1, 2)));
        }
    }
    tarn_release(&runtime, work.cells);
    *count = work.count;
    return TARN_OK;
}
