#include "shore.h"

#include <tarn/terrain.h>

/* The vector from a sample to the nearest sample on the other side of the shoreline. */
typedef struct offset {
    int x, z;
} offset;

typedef struct distance_map {
    const float *samples;
    offset *nearest;
    int width, height;
} distance_map;

static void try_neighbour(const distance_map *map, int x, int z, int across, int down)
{
    if (x + across < 0 || x + across >= map->width || z + down < 0 || z + down >= map->height)
        return;
    const int here = z * map->width + x, neighbour = here + down * map->width + across;
    offset candidate = {across, down}, *best = &map->nearest[here];
    if ((map->samples[here] > 0) == (map->samples[neighbour] > 0))
        candidate = (offset){candidate.x + map->nearest[neighbour].x,
                             candidate.z + map->nearest[neighbour].z};
    if (candidate.x * candidate.x + candidate.z * candidate.z <
        best->x * best->x + best->z * best->z)
        *best = candidate;
}

/* Danielsson's distance transform (1980): offsets propagate from the previous row, then from each
 * side. */
static void sweep_rows(const distance_map *map, int direction)
{
    for (int z = direction > 0 ? 0 : map->height - 1; z >= 0 && z < map->height; z += direction) {
        for (int x = 0; x < map->width; x++) {
            for (int across = -1; across <= 1; across++)
                try_neighbour(map, x, z, across, -direction);
            try_neighbour(map, x, z, -1, 0);
        }
        for (int x = map->width - 1; x >= 0; x--)
            try_neighbour(map, x, z, 1, 0);
    }
}

static void box_blur(float *line, ptrdiff_t step, int count)
{
    float before = line[0];
    for (ptrdiff_t i = 1; i + 1 < count; i++) {
        const float here = line[i * step];
        line[i * step] = (before + here + line[(i + 1) * step]) / 3;
        before = here;
    }
}

bool tarn_shore_measure(const tarn_runtime *runtime, float *samples, int width, int height,
                        float spacing)
{
    enum { FAR = 10000, BLUR_PASSES = 4 };
    const int count = width * height;
    const distance_map map = {samples, tarn_allocate(runtime, (size_t)count, sizeof(offset)), width,
                              height};
    if (!map.nearest)
        return false;
    for (int i = 0; i < count; i++)
        map.nearest[i] = (offset){FAR, FAR};
    sweep_rows(&map, 1);
    sweep_rows(&map, -1);
    for (int i = 0; i < count; i++) {
        const float length = vec_length(vec((float)map.nearest[i].x, 0, (float)map.nearest[i].z));
        samples[i] = (samples[i] > 0 ? spacing : -spacing) * (length - 0.5f);
    }
    tarn_release(runtime, map.nearest);

    /* Blurring removes the staircase from a diagonal shore. */
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        for (int z = 0; z < height; z++)
            box_blur(samples + (ptrdiff_t)z * width, 1, width);
        for (int x = 0; x < width; x++)
            box_blur(samples + x, width, height);
    }
    return true;
}

tarn_result tarn_shore_from_samples(float *samples, int width, int height, float spacing,
                                    const tarn_runtime *runtime)
{
    if (!samples || tarn_min(width, height) < 2 ||
        tarn_max(width, height) > TARN_TERRAIN_MAX_SIDE || !within(spacing, 1e-9f, 1e9f))
        return TARN_ERROR_ARGUMENT;
    tarn_runtime adopted = {0};
    const tarn_result result = runtime ? tarn_runtime_adopt(runtime, &adopted) : TARN_OK;
    if (result != TARN_OK)
        return result;
    return tarn_shore_measure(&adopted, samples, width, height, spacing) ? TARN_OK
                                                                         : TARN_ERROR_MEMORY;
}

float tarn_shore_slope(tarn_shore shore, float x, float z, tarn_vec3 *inward)
{
    const float u = x / shore.spacing + (float)(shore.width - 1) / 2,
                v = z / shore.spacing + (float)(shore.height - 1) / 2;
    const float column = clamp(u, 0, (float)shore.width - 1.001f),
                row = clamp(v, 0, (float)shore.height - 1.001f);
    const float across = column - (float)(int)column, down = row - (float)(int)row;
    const float *upper = shore.distances + (int)row * shore.width + (int)column,
                *lower = upper + shore.width;
    const float first = upper[0] + (upper[1] - upper[0]) * across,
                second = lower[0] + (lower[1] - lower[0]) * across;
    const tarn_vec3 slope =
        vec((upper[1] - upper[0]) * (1 - down) + (lower[1] - lower[0]) * down, 0, second - first);
    *inward = slope.x == 0 && slope.z == 0 ? vec(1, 0, 0) : vec_normalize(slope);
    return first + (second - first) * down -
           vec_length(vec(u - column, 0, v - row)) * shore.spacing;
}

float tarn_shore_distance(tarn_shore shore, float x, float z)
{
    tarn_vec3 inward;
    if (!shore.distances || shore.width < 2 || shore.height < 2 || !(shore.spacing > 0) ||
        !vec_is_valid(vec(x, 0, z)))
        return 0;
    return tarn_shore_slope(shore, x, z, &inward);
}
