/* Land that is measured from its shore. Every map becomes greys, of which one is the water's level.
 */
#include "scenes/land/land.h"

#include <stdlib.h>

enum { OUR_SIDE = 129, MAX_SIDE = 1025 };

/* Ours are drawn in metres for the default settings, and then turned into greys. */
static const float our_size = SHORE_WIDTH, our_height = 32, our_level = 0.5f;
static const float bottomless = 100; /* the depth where there is no land */

static bool draw_ours(struct elevation *map, const struct landscape *shore, struct failure *failure)
{
    const int side = shore->at ? OUR_SIDE : 2;
    *map = (struct elevation){side, side, calloc((size_t)side * (size_t)side, sizeof(float)),
                              .white = 1};
    for (int j = 0; map->values && j < side && shore->at; j++) {
        for (int i = 0; i < side; i++) {
            const float x = our_size * ((float)i / (OUR_SIDE - 1) - 0.5f),
                        z = our_size * ((float)j / (OUR_SIDE - 1) - 0.5f);
            map->values[j * side + i] = our_level + shore->at(x, z).ground / our_height;
        }
    }
    return map->values || fail_memory(failure);
}

/* Gives it square cells, and not too many. What lies outside it becomes the sea's bed. */
static bool fit_map(struct elevation *map, struct failure *failure)
{
    const double aspect = map->spacing_x > 0 ? map->spacing_z / map->spacing_x : 1,
                 across = map->width * fmax(1 / aspect, 1), down = map->height * fmax(aspect, 1),
                 each = fmin(MAX_SIDE / fmax(across, down), 1);
    const int width = (int)fmax(round(across * each), 2), height = (int)fmax(round(down * each), 2);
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

/* Land that comes near the sea is measured from it, and a map with a coast has that at mid-grey.
 * Returns the metres from black to white. */
static float turn_to_greys(struct elevation *map)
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

static void remark_on_level(struct land *land, const struct elevation *map,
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
                        : draw_ours(&map, request->landscape, failure)))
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
    const float span = is_grey ? 1 : turn_to_greys(&map),
                height = request->height > 0    ? (float)request->height
                         : is_sized && !is_grey ? span
                                                : our_height,
                spacing = request->size > 0 || !is_sized
                              ? (request->size > 0 ? (float)request->size : our_size) /
                                    (float)(map.width - 1)
                              : (float)map.spacing_x;
    land->ground = map.values;
    land->grid = (struct extent){map.width, map.height};
    land->cell_size = spacing;
    if (request->path) {
        const double width = request->size > 0 || !is_sized ? spacing * (double)(map.width - 1)
                                                            : map.spacing_x * map.width,
                     stretch = height / span;
        land->summary =
            (struct report_map){width, width * length_over_width, (low + map.datum) * stretch,
                                (high + map.datum) * stretch};
        map_append_summary(land->remarks, sizeof land->remarks, request->path, &map, land->summary);
    }
    remark_on_level(land, &map, request);
    for (int i = 0; i < map.width * map.height; i++)
        map.values[i] = request->path || request->landscape->at
                            ? (map.values[i] - request->shore_grey) * height
                            : -bottomless;
    free(map.outside);
    return true;
}
