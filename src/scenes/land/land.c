/* Height maps: ours, and the user's. */
#include "scenes/land/land.h"

#include <stb_perlin.h>
#include <stdlib.h>

enum { OUR_SIDE = 129, MAX_SIDE = 1025 };

/* Ours are drawn in metres for the default settings, and then turned into greys. */
static const float our_size = 160, our_height = 32, our_level = 0.5f;

static float rough(float x, float z, float wavelength, float seed)
{
    return stb_perlin_fbm_noise3(x / wavelength, z / wavelength, seed, 2, 0.5f, 4);
}

static float island(float x, float z)
{
    const float main = 29 - hypotf(x * 0.88f, z * 1.08f) +
                       11 * stb_perlin_noise3(x / 31, z / 31, 4.6f, 0, 0, 0) +
                       1.5f * rough(x, z, 11, 2.5f);
    const float inland = fmaxf(main, 5 - hypotf(x + 27, z + 27));
    if (inland < 0)
        return fmaxf(inland * (0.15f - 0.0042f * inland), -15.5f);
    const float crag = 1 - fabsf(rough(x, z, 23, 7.3f)) * 1.5f;
    return 1.6f * (1 - expf(-inland / 9)) +
           glm_smoothstep(4, 29, inland) * (2 + 7.5f * crag * crag);
}

/* A loop, so that boats can go on for ever. */
static float canal(float x, float z)
{
    const float beyond_x = fmaxf(fabsf(x) - 26, 0), beyond_z = fmaxf(fabsf(z) - 18, 0);
    const float inland = fabsf(hypotf(beyond_x, beyond_z) - 30) - 9.5f;
    if (inland < 0)
        return -3 * (1 - expf(inland / 4));
    const float fading = glm_smoothstep(80, 66, fmaxf(fabsf(x), fabsf(z)));
    return 1.7f * (1 - expf(-inland / 3)) +
           fading * glm_smoothstep(3, 20, inland) * (2.6f + 4 * rough(x, z, 34, 1.5f));
}

static bool draw_ours(struct elevation *map, enum land_kind kind, struct failure *failure)
{
    const int side = kind == LAND_NONE ? 2 : OUR_SIDE;
    *map = (struct elevation){side, side, calloc((size_t)side * (size_t)side, sizeof(float)),
                              .white = 1};
    for (int j = 0; map->values && j < side && kind != LAND_NONE; j++) {
        for (int i = 0; i < side; i++) {
            const float x = our_size * ((float)i / (OUR_SIDE - 1) - 0.5f),
                        z = our_size * ((float)j / (OUR_SIDE - 1) - 0.5f);
            map->values[j * side + i] =
                our_level + (kind == LAND_ISLAND ? island(x, z) : canal(x, z)) / our_height;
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

static void find_fault(struct land *land, const struct elevation *map,
                       const struct land_request *request)
{
    float low = 1, high = 0;
    for (int i = 0; i < map->width * map->height; i++) {
        low = fminf(low, map->values[i]);
        high = fmaxf(high, map->values[i]);
    }
    if (request->kind != LAND_FILE || (low < request->level && high > request->level))
        return;
    char *fault = land->remarks;
    const size_t size = sizeof land->remarks;
    text_append(fault, size, "tarn: %s leaves no %s at water_level=%g: it runs from ",
                request->path, low < request->level ? "land" : "water", request->level);
    if (map->white > 0)
        text_append(fault, size, "%.0f to %.0f of %.0f", low * map->white, high * map->white,
                    map->white);
    else
        text_append(fault, size, "%g to %g m", map->low + map->datum, map->high + map->datum);
    if (low < high)
        text_append(fault, size, "; set water_level from %.3g to %.3g", low, high);
    if (low < high && map->white > UINT8_MAX && high < 0.15f)
        text_append(fault, size, ", or terrain_encoding=metres if those are metres");
    text_append(fault, size, "\n");
}

bool land_create(struct land *land, const struct land_request *request, struct failure *failure)
{
    struct elevation map;
    if (!(request->kind == LAND_FILE ? elevation_load(&map, request->path, request->map, failure)
                                     : draw_ours(&map, request->kind, failure)))
        return false;
    const double length_over_width = map.height *
                                     (map.spacing_x > 0 ? map.spacing_z / map.spacing_x : 1) /
                                     map.width,
                 low = map.low, high = map.high;
    if (request->kind == LAND_FILE && !fit_map(&map, failure)) {
        elevation_free(&map);
        return false;
    }
    const bool is_sized = map.spacing_x > 0, is_grey = map.white > 0;
    const float span = is_grey ? 1 : turn_to_greys(&map),
                height = request->height > 0    ? request->height
                         : is_sized && !is_grey ? span
                                                : our_height,
                spacing =
                    request->size > 0 || !is_sized
                        ? (request->size > 0 ? request->size : our_size) / (float)(map.width - 1)
                        : (float)map.spacing_x;
    *land = (struct land){request->kind, map.values, {map.values, map.width, map.height, spacing}};
    if (request->kind == LAND_FILE) {
        const double width = request->size > 0 || !is_sized ? spacing * (double)(map.width - 1)
                                                            : map.spacing_x * map.width,
                     stretch = height / span;
        land->summary =
            (struct report_map){width, width * length_over_width, (low + map.datum) * stretch,
                                (high + map.datum) * stretch};
        map_append_summary(land->remarks, sizeof land->remarks, request->path, &map, land->summary);
    }
    find_fault(land, &map, request);
    for (int i = 0; i < map.width * map.height; i++)
        map.values[i] =
            request->kind == LAND_NONE ? -100 : (map.values[i] - request->level) * height;
    free(map.outside);

    tarn_foam_def def = tarn_foam_default_def();
    def.terrain = land->terrain;
    if (succeeded(tarn_foam_create(&def, &land->foam), failure))
        return true;
    land_free(land);
    return false;
}

void land_free(struct land *land)
{
    free(land->heights);
    tarn_foam_destroy(land->foam);
    land_scenery_free(&land->scenery);
    *land = (struct land){0};
}
