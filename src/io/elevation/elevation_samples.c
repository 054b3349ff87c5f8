/* A height map's samples, for the readers of every format. */
#include "io/elevation/elevation_formats.h"
#include "io/image/image_formats.h"

#include <math.h>
#include <stdlib.h>

static const double min_elevation = -12000, max_elevation = 25000; /* metres */

bool elevation_create(struct elevation *map, double width, double height, struct failure *failure)
{
    if (width < 2 || height < 2)
        return fail(failure, "a height map needs at least 2x2 pixels");
    if (fmax(width, height) > IMAGE_SIDE_LIMIT || width * height > IMAGE_MEGAPIXEL_LIMIT * 1e6)
        return fail(
            failure,
            "it has %.0fx%.0f samples, and the limits are %d on a side and %d million in all",
            width, height, IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
    map->width = (int)width;
    map->height = (int)height;
    map->values = calloc((size_t)map->width * (size_t)map->height, sizeof *map->values);
    return map->values || fail_memory(failure);
}

float elevation_or_void(double metres)
{
    return metres >= min_elevation && metres <= max_elevation && metres != -9999 ? (float)metres
                                                                                 : NAN;
}

void elevation_find_range(struct elevation *map)
{
    map->low = INFINITY;
    map->high = -INFINITY;
    map->voids = 0;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++) {
        map->low = map->values[i] < map->low ? map->values[i] : map->low;
        map->high = map->values[i] > map->high ? map->values[i] : map->high;
        map->voids += isnan(map->values[i]) != 0;
    }
}
