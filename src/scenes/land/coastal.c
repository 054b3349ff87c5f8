/* Land with heights relative to its shoreline. Every map is normalised to grey levels, one of which
 * is the water level. */
#include "scenes/land/land.h"

#include <stdlib.h>

enum { BUILTIN_SIDE = 129, MAX_SIDE = 1025 };

/* Built-in shores are defined in metres for the default settings, then converted to grey levels. */
static const float builtin_size = SHORE_WIDTH, builtin_height = 32, builtin_level = 0.5f;
static const float open_sea_depth = 100; /* the depth where there is no land */

static bool generate_builtin(struct elevation *map, const struct landscape *shore,
                             struct failure *failure)
{
    const int side = shore->at ? BUILTIN_SIDE : 2;
    *map = (struct elevation){side, side, calloc((size_t)side * (size_t)side, sizeof(float)),
                              .white = 1};
    for (int j = 0; map->values && j < side && shore->at; j++) {
        for (int i = 0; i < side; i++) {
            const float x = builtin_size * ((float)i / (BUILTIN_SIDE - 1) - 0.5f),
                        z = builtin_size * ((float)j / (BUILTIN_SIDE - 1) - 0.5f);
            map->values[j * side + i] = builtin_level + shore->at(x, z).ground / builtin_height;
        }
    }
    return map->values || fail_memory(failure);
}

/* Resamples the map to square cells, at most MAX_SIDE a side. Cells outside its data become sea
 * bed. */
static bool fit_map(struct elevation *map, struct failure *failure)
{
    const double aspect = map->spacing_x > 0 ? map->spacing_z / map->spacing_x : 1,
                 across = map->width * fmax(1 / aspect, 1), down = map->height * fmax(aspect, 1),
                 scale = fmin(MAX_SIDE / fmax(across, down), 1);
    const int width = (int)fmax(round(across * scale), 2),
              height = (int)fmax(round(down * scale), 2);
    uint32_t *lowest = calloc((size_t)width * (size_t)height, sizeof *lowest);
    const bool fitted = (lowest || fail_memory(failure)) &&
                        elevation_resample_land(map, width, height, lowest, failure);
    free(lowest);
    const float sea_bed =
        (float)(fmin(map->low + map->datum, 0) - fmax(5, (map->high - map->low) / 10) - map->datum);
    for (int i = 0; fitted && map->outside && i < width * height; i++)
        map->low = map->outside[i] ? map->values[i] = sea_bed : map->low;
    return fitted;
}

/* Normalises the heights. Land that comes near sea level has that as black, and a map with a coast
 * has it at mid-grey. Returns the metres from black to white. */
static float normalise_heights(struct elevation *map)
{
    const float low = map->low + (float)map->datum, high = map->high + (float)map->datum;
    const float black = low < 0 && high > 0          ? -fmaxf(high, -low)
                        : low > 0 && low < high / 10 ? 0
                                                     : low,
                span = fmaxf(black < 0 && high > 0 ? -2 * black : high - black, 1e-6f);
    for (int i = 0; i < map->width * map->height; i++)
        map->values[i] = (map->values[i] + (float)map->datum - black) / span;
    return span;
}

static void warn_of_water_level(struct land *land, const struct elevation *map,
                                const struct land_request *request)
{
    float low = 1, high = 0;
    for (int i = 0; i < map->width * map->height; i++) {
        low = fminf(low, map->values[i]);
        high = fmaxf(high, map->values[i]);
    }
    if (!request->path || (low < request->shore_grey && high > request->shore_grey))
        return;
    char *remarks = land->remarks;
    const size_t size = sizeof land->remarks;
    text_append(remarks, size, "tarn: %s leaves no %s at water_level=%g: it runs from ",
                request->path, low < request->shore_grey ? "land" : "water", request->shore_grey);
    if (map->white > 0)
        text_append(remarks, size, "%.0f to %.0f of %.0f", low * map->white, high * map->white,
                    map->white);
    else
        text_append(remarks, size, "%g to %g m", map->low + map->datum, map->high + map->datum);
    if (low < high)
        text_append(remarks, size, "; set water_level from %.3g to %.3g", low, high);
    if (low < high && map->white > UINT8_MAX && high < 0.15f)
        text_append(remarks, size, ", or terrain_encoding=metres if those are metres");
    text_append(remarks, size, "\n");
}

bool land_lay_coastal(struct land *land, const struct land_request *request,
                      struct failure *failure)
{
    struct elevation map;
    if (!(request->path ? elevation_load(&map, request->path, request->map, failure)
                        : generate_builtin(&map, request->landscape, failure)))
        return false;
    const double length_over_width = map.height *
                                     (map.spacing_x > 0 ? map.spacing_z / map.spacing_x : 1) /
                                     map.width,
                 low = map.low, high = map.high;
    if (request->path && !fit_map(&map, failure)) {
        elevation_free(&map);
        return false;
    }
    const bool is_sized = map.spacing_x > 0, is_grey = map.white > 0;
    const float span = is_grey ? 1 : normalise_heights(&map),
                height = request->height > 0    ? (float)request->height
                         : is_sized && !is_grey ? span
                                                : builtin_height,
                spacing = request->size > 0 || !is_sized
                              ? (request->size > 0 ? (float)request->size : builtin_size) /
                                    (float)(map.width - 1)
                              : (float)map.spacing_x;
    land->ground = map.values;
    land->grid = (struct extent){map.width, map.height};
    land->cell_size = spacing;
    if (request->path) {
        const double width = request->size > 0 || !is_sized ? spacing * (double)(map.width - 1)
                                                            : map.spacing_x * map.width,
                     height_scale = height / span;
        land->summary =
            (struct report_map){width, width * length_over_width, (low + map.datum) * height_scale,
                                (high + map.datum) * height_scale};
        map_append_summary(land->remarks, sizeof land->remarks, request->path, &map, land->summary);
    }
    warn_of_water_level(land, &map, request);
    for (int i = 0; i < map.width * map.height; i++)
        map.values[i] = request->path || request->landscape->at
                            ? (map.values[i] - request->shore_grey) * height
                            : -open_sea_depth;
    free(map.outside);
    return true;
}
