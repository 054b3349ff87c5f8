/* Fills voids: samples that have no data. */
#include "io/elevation/elevation_formats.h"

#include <math.h>
#include <stdlib.h>

/* Pull-push interpolation: average the valid samples into a half-size map, fill that map
 * recursively, then interpolate each void from it bilinearly. */
static bool fill_voids(float *values, int width, int height) /* NOLINT(misc-no-recursion) */
{
    if (width * height == 1)
        return true;
    const int half_width = (width + 1) / 2, half_height = (height + 1) / 2;
    float *half = calloc((size_t)half_width * (size_t)half_height, sizeof *half);
    for (int i = 0; half && i < half_width * half_height; i++) {
        float sum = 0, count = 0;
        for (int corner = 0; corner < 4; corner++) {
            const int x = i % half_width * 2 + corner % 2, z = i / half_width * 2 + corner / 2;
            if (x < width && z < height && !isnan(values[z * width + x])) {
                sum += values[z * width + x];
                count++;
            }
        }
        half[i] = count > 0 ? sum / count : NAN;
    }
    const bool filled = half && fill_voids(half, half_width, half_height);
    for (int i = 0; filled && i < width * height; i++) {
        if (!isnan(values[i]))
            continue;
        const int x = i % width, z = i / width;
        const int far_x = x % 2 ? x / 2 + (x / 2 + 1 < half_width) : x / 2 - (x > 0),
                  far_z = z % 2 ? z / 2 + (z / 2 + 1 < half_height) : z / 2 - (z > 0);
        const float *near = half + (ptrdiff_t)(z / 2) * half_width,
                    *far = half + (ptrdiff_t)far_z * half_width;
        values[i] = (9 * near[x / 2] + 3 * (near[far_x] + far[x / 2]) + far[far_x]) / 16;
    }
    free(half);
    return filled;
}

/* Marks the voids that connect to the map's edge, by breadth-first flood fill. */
static bool mark_outside(struct elevation *map)
{
    const int width = map->width, height = map->height;
    uint32_t *queue = calloc(map->voids, sizeof *queue);
    bool *outside = calloc((size_t)width * (size_t)height, sizeof *outside);
    size_t count = 0;
    for (int i = 0; queue && outside && i < width * height; i++) {
        const int x = i % width, z = i / width;
        outside[i] =
            isnan(map->values[i]) && (x == 0 || z == 0 || x == width - 1 || z == height - 1);
        if (outside[i])
            queue[count++] = (uint32_t)i;
    }
    for (size_t next = 0; next < count; next++) {
        const int i = (int)queue[next], x = i % width,
                  neighbours[] = {x > 0 ? i - 1 : i, x < width - 1 ? i + 1 : i, i - width,
                                  i + width};
        for (const int *at = neighbours; at < neighbours + COUNT_OF(neighbours); at++) {
            if (*at < 0 || *at >= width * height || outside[*at] || !isnan(map->values[*at]))
                continue;
            outside[*at] = true;
            queue[count++] = (uint32_t)*at;
        }
    }
    const bool marked = queue && outside;
    map->voids -= count;
    map->outside = count > 0 ? outside : NULL;
    if (count == 0)
        free(outside);
    free(queue);
    return marked;
}

bool elevation_fill_voids(struct elevation *map, struct failure *failure)
{
    return map->voids == 0 ||
           (mark_outside(map) && fill_voids(map->values, map->width, map->height)) ||
           fail_memory(failure);
}
