#include "scenes/river/river.h"

#include <stdlib.h>

enum { USUAL_SIDE = 256, THINNED_SIDE = 512 };

static const float min_cell = 1e-4f, largest_cell = 1e5f, highest_undated = 100;

static struct extent fitted(double across, double down, int longest)
{
    const double each = longest / fmax(across, down);
    return (struct extent){(int)fmax(round(across * each), 2), (int)fmax(round(down * each), 2)};
}

/* One number is for the longer side. */
static struct extent chosen_grid(const struct settings *settings, double across, double down,
                                 struct extent otherwise)
{
    const struct extent given = settings->values[RIVER_GRID].size;
    if (setting_word(settings, RIVER_GRID) != NO_WORD)
        return otherwise;
    return given.width == given.height ? fitted(across, down, given.width) : given;
}

static bool draw_landscape(struct site *site, const struct settings *settings,
                           struct failure *failure)
{
    const float size = (float)setting_or(settings, RIVER_TERRAIN_SIZE, LANDSCAPE_WIDTH);
    site->landscape = &landscapes[setting_word(settings, RIVER_TERRAIN)];
    site->grid = chosen_grid(settings, LANDSCAPE_WIDTH, LANDSCAPE_DEPTH,
                             fitted(LANDSCAPE_WIDTH, LANDSCAPE_DEPTH, USUAL_SIDE));
    site->cell_size = size / (float)site->grid.width;
    site->scale = size / LANDSCAPE_WIDTH;
    if (site->grid.height > site->grid.width || size > 1e5f)
        return refuse(failure,
                      "the terrain %s is wider than it is deep, and at most 100000 m; change grid "
                      "or terrain_size",
                      WORDS(LANDSCAPE_NAMES)[site->landscape - landscapes]);
    site->settles = setting_word(settings, RIVER_WATER) == WATER_AUTO;
    site->ground = calloc(site_cells(site), sizeof(float));
    site->levels = calloc(site_cells(site), sizeof(float));
    site->velocities = calloc(site_cells(site), 2 * sizeof(float));
    if (!site->ground || !site->levels || !site->velocities)
        return fail_memory(failure);
    for (int i = 0; i < site->grid.width * site->grid.height; i++) {
        const struct spot spot =
            site_spot(site, site_place(site, i % site->grid.width, i / site->grid.width));
        site->ground[i] = spot.ground * site->scale;
        site->levels[i] = site->settles ? spot.level * site->scale : -TARN_FLOW_MAX_HEIGHT;
        site->velocities[2 * i] = site->settles ? spot.speed * sqrtf(site->scale) : 0;
    }
    return true;
}

/* Cells are square. A map keeps its own samples if those are, and otherwise gets the finer of its
 * two spacings. Two numbers for `grid` are a box that it must fit in. */
static struct extent grid_for_map(const struct settings *settings, const struct elevation *map,
                                  double across, double down)
{
    const struct extent given = settings->values[RIVER_GRID].size;
    const double finest = fmin(across / map->width, down / map->height),
                 longer = fmax(across, down), own = fmin(round(longer / finest), THINNED_SIDE),
                 asked = given.width == given.height
                             ? given.width
                             : longer * fmin(given.width / across, given.height / down);
    const bool is_given = setting_word(settings, RIVER_GRID) == NO_WORD;
    const struct extent wanted = is_given ? given : (struct extent){map->width, map->height};
    if (fabs(wanted.height - wanted.width * down / across) <= 0.5 &&
        (is_given || own < THINNED_SIDE))
        return wanted;
    /* A very narrow map needs more than were asked for, to have two across. */
    const double narrowest = 2 * longer / fmin(across, down), cells = is_given ? round(asked) : own;
    const double exact = narrowest / 2 * fmax(round(2 * cells / narrowest), 2);
    return fitted(
        across, down,
        (int)fmin(round(fabs(exact / cells - 1) > 0.01 && (!is_given || cells < narrowest) ? exact
                                                                                           : cells),
                  TARN_FLOW_MAX_SIDE));
}

/* Gives its heights in metres from the datum. */
static void scale_heights(struct site *site, struct elevation *map, const struct settings *settings,
                          double size)
{
    const bool is_given = setting_word(settings, RIVER_TERRAIN_HEIGHT) == NO_WORD,
               is_grey = map->white > 0 ||
                         (is_given && map->low >= 0 && map->high <= 1 && map->datum == 0);
    const double rise = setting_or(settings, RIVER_TERRAIN_HEIGHT, fmin(size / 8, 4000));
    const float stretch = (float)(is_grey                            ? rise
                                  : is_given && map->low < map->high ? rise / (map->high - map->low)
                                                                     : 1),
                pivot = is_grey || !is_given ? 0 : map->low,
                shift = map->datum == 0 && !is_grey &&
                                (map->low > highest_undated || map->high < -highest_undated)
                            ? floorf(map->low)
                            : 0;
    site->datum = map->datum + shift;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++)
        map->values[i] = (map->values[i] - pivot) * stretch + (pivot - shift);
    site->summary.low = (map->low - pivot) * stretch + pivot + map->datum;
    site->summary.high = (map->high - pivot) * stretch + pivot + map->datum;
}

/* It lies below the land, so that water leaves there, and below any first water. */
static void lower_outside(struct site *site, const struct settings *settings)
{
    const struct value *water = &settings->values[RIVER_WATER];
    const bool has_sea = water->word == NO_WORD && !water->path;
    const double depth = has_sea ? 5 : 0.02 * site->cell_size,
                 lowest = has_sea ? fmin(site->summary.low, water->number) : site->summary.low;
    for (size_t i = 0; site->outside && i < site_cells(site); i++)
        site->ground[i] =
            site->outside[i] ? (float)(lowest - depth - site->datum) : site->ground[i];
}

static bool take_map(struct site *site, struct elevation *map, const struct settings *settings,
                     uint32_t **lowest, struct failure *failure)
{
    const char *path = settings->values[RIVER_TERRAIN].path;
    const bool sized = map->spacing_x > 0;
    const double across = map->width * (sized ? map->spacing_x : 1),
                 down = map->height * (sized ? map->spacing_z : 1),
                 relief = setting_or(settings, RIVER_TERRAIN_HEIGHT, map->high - map->low),
                 size = setting_or(settings, RIVER_TERRAIN_SIZE,
                                   sized            ? across
                                   : map->white > 0 ? 2 * LANDSCAPE_WIDTH
                                                    : fmax(across, 8 * relief));
    site->grid = grid_for_map(settings, map, across, down);
    site->cell_size = (float)(size / site->grid.width);
    site->scale = site->cell_size *
                  (float)fmax(fmax(site->grid.width, site->grid.height) / LANDSCAPE_WIDTH, 1);
    site->summary = (struct report_map){size, size * down / across};
    scale_heights(site, map, settings, size);
    map_append_summary(site->remarks, sizeof site->remarks, path, map, site->summary);
    if (map->white > UINT8_MAX && map->high < 0.15f && map->low < map->high)
        site_remark(site,
                    "tarn: %s is nearly flat: it runs from %.0f to %.0f of %.0f; if those are "
                    "metres, set terrain_encoding=metres\n",
                    path, map->low * map->white, map->high * map->white, map->white);
    *lowest = calloc(site_cells(site), sizeof **lowest);
    if (!(*lowest || fail_memory(failure)) ||
        !elevation_resample_land(map, site->grid.width, site->grid.height, *lowest, failure))
        return false;
    site->geo = map->geo;
    site->ground = map->values;
    site->outside = map->outside;
    map->values = NULL;
    map->outside = NULL;
    lower_outside(site, settings);
    return true;
}

static bool measure_ground(struct site *site, struct failure *failure)
{
    if (site->cell_size < min_cell || site->cell_size > largest_cell)
        return refuse(failure,
                      "terrain_size: that makes cells of %g m, and they must be from %g to %g",
                      site->cell_size, min_cell, largest_cell);
    site->low = site->high = site->ground[0];
    for (size_t i = 0; i < site_cells(site); i++) {
        site->low = glm_min(site->low, site->ground[i]);
        site->high = glm_max(site->high, site->ground[i]);
    }
    if (!site->geo.has_transform)
        site->geo = (struct georeference){
            {-site_half(site).x, site->cell_size, 0, site_half(site).y, 0, -site->cell_size}, true};
    return true;
}

static bool lay_out(struct site *site, const struct settings *settings, struct failure *failure)
{
    const char *path = settings->values[RIVER_TERRAIN].path;
    struct elevation map = {0};
    if (path && !elevation_load(&map, path, map_request(settings->values + RIVER_MAP), failure))
        return false;
    const struct extent samples = {map.width, map.height};
    uint32_t *lowest = NULL;
    const bool made = (path ? take_map(site, &map, settings, &lowest, failure)
                            : draw_landscape(site, settings, failure)) &&
                      measure_ground(site, failure) &&
                      site_add_water(site, settings, samples, lowest, failure);
    elevation_free(&map);
    free(lowest);
    return made;
}

bool site_create(struct site *site, const struct settings *settings, struct failure *failure)
{
    *site = (struct site){0};
    if (lay_out(site, settings, failure))
        return true;
    site_free(site);
    return false;
}

void site_free(struct site *site)
{
    free(site->ground);
    free(site->levels);
    free(site->outside);
    free(site->velocities);
    *site = (struct site){0};
}
