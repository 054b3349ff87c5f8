#include "io/array.h"
#include "io/elevation.h"
#include "io/image.h"
#include "scenes/river/river.h"

#include <assert.h>
#include <stdlib.h>

enum { USUAL_SIDE = 256, THINNED_SIDE = 512 };

static const float least_cell = 1e-4f, largest_cell = 1e5f, highest_undated = 100;

#define remark(site, ...) text_append((site)->remarks, sizeof(site)->remarks, __VA_ARGS__)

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

static double setting_or(const struct settings *settings, size_t param, double otherwise)
{
    return setting_word(settings, param) == NO_WORD ? setting(settings, param) : otherwise;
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

static void remark_on_map(struct site *site, const struct elevation *map, const char *path)
{
    if (map->voids > 0)
        remark(site,
               "tarn: %s has no data for %zu samples, which are filled from those about them\n",
               path, map->voids);
    if (map->white > UINT8_MAX && map->high < 0.15f && map->low < map->high)
        remark(site,
               "tarn: %s is nearly flat: it runs from %.0f to %.0f of %.0f; if those are metres, "
               "set terrain_encoding=metres\n",
               path, map->low * map->white, map->high * map->white, map->white);
}

/* Cells are square, though a map's samples may not be, and a grid has at least two of them across.
 */
static void remark_on_shape(struct site *site, double across, double down, const char *path)
{
    const double taken = (double)site->cell_size * site->grid.height,
                 aspect = fmax(across / down, down / across),
                 breadth = fmax(round(int_max(site->grid.width, site->grid.height) / aspect), 2);
    if (fabs(taken / down - 1) <= 0.02)
        return;
    const struct extent truer =
        fitted(across, down, (int)fmin(round(breadth * aspect), TARN_FLOW_MAX_SIDE));
    remark(site,
           "tarn: %s is %.6g by %.6g m, but square cells make that %.6g by %.6g; grid=%dx%d is "
           "truer\n",
           path, across, down, across, taken, truer.width, truer.height);
}

/* A map that must be thinned anyway gets square cells. */
static bool take_map(struct site *site, struct elevation *map, const struct settings *settings,
                     struct failure *failure)
{
    const char *path = settings->values[RIVER_TERRAIN].path;
    const bool sized = map->spacing_x > 0;
    const double across = map->width * (sized ? map->spacing_x : 1),
                 down = map->height * (sized ? map->spacing_z : 1),
                 size = setting_or(settings, RIVER_TERRAIN_SIZE,
                                   sized            ? across
                                   : map->white > 0 ? 2 * LANDSCAPE_WIDTH
                                                    : fmax(across, 8.0 * (map->high - map->low)));
    site->grid = chosen_grid(settings, across, down,
                             map->width > THINNED_SIDE || map->height > THINNED_SIDE
                                 ? fitted(across, down, THINNED_SIDE)
                                 : (struct extent){map->width, map->height});
    site->cell_size = (float)(size / site->grid.width);
    site->scale = site->cell_size *
                  (float)fmax(fmax(site->grid.width, site->grid.height) / LANDSCAPE_WIDTH, 1);
    remark_on_map(site, map, path);
    if (setting_word(settings, RIVER_GRID) != NO_WORD)
        remark_on_shape(site, size, size * down / across, path);

    const float rise = map->white > 0
                           ? (float)setting_or(settings, RIVER_TERRAIN_HEIGHT, fmin(size / 8, 4000))
                           : 1;
    const float shift = map->datum == 0 && map->white == 0 &&
                                (map->low > highest_undated || map->high < -highest_undated)
                            ? floorf(map->low)
                            : 0;
    site->datum = map->datum + shift;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++)
        map->values[i] = map->values[i] * rise - shift;
    if (!elevation_resample(map, site->grid.width, site->grid.height, failure))
        return false;
    site->ground = map->values;
    map->values = NULL;
    return true;
}

/* An array that has the map's own samples is thinned with it. */
static bool fit_array(const struct site *site, const struct array *array, struct extent samples,
                      int channels, float *values, struct failure *failure)
{
    const struct extent given = {array->columns, array->rows}, grid = site->grid;
    if (array->channels != channels ||
        (!extent_equal(given, grid) && !extent_equal(given, samples)))
        return refuse(
            failure,
            "it has %d rows and %d columns, with %d in each; the terrain needs %d and %d, with %d",
            array->rows, array->columns, array->channels, grid.height, grid.width, channels);
    const double most = channels == 1 ? TARN_FLOW_MAX_HEIGHT : TARN_FLOW_MAX_SPEED;
    for (int i = 0; i < grid.width * grid.height * channels; i++) {
        const int row = (2 * (i / channels / grid.width) + 1) * given.height / (2 * grid.height),
                  column = (2 * (i / channels % grid.width) + 1) * given.width / (2 * grid.width);
        const double number = array_at(array, row, column, i % channels),
                     value = channels == 1 ? number - site->datum : number;
        if (value > most || (channels == 2 && value < -most))
            return refuse(failure, "[%d, %d] is %g, which is past the limit of %g", row, column,
                          number, most);
        /* Not a number is how NumPy's users mark dry land. */
        values[i] = (float)(isnan(value) && channels == 2 ? 0 : fmax(value, -most));
    }
    return true;
}

static bool load_array(const struct site *site, const char *path, struct extent samples,
                       int channels, float *values, struct failure *failure)
{
    size_t size;
    unsigned char *data = file_read(path, IMAGE_FILE_LIMIT, &size, failure);
    struct array array;
    const bool read = data && array_from_npy(&array, (struct bytes){data, size}, failure) &&
                      fit_array(site, &array, samples, channels, values, failure);
    if (data && !read)
        failure_prefix(failure, "%s: ", path);
    free(data);
    return read;
}

static bool add_water(struct site *site, const struct settings *settings, struct extent samples,
                      struct failure *failure)
{
    const size_t cells = site_cells(site);
    assert(cells > 0);
    const struct value *water = &settings->values[RIVER_WATER];
    const char *current = settings->values[RIVER_CURRENT].path;
    if (water->word == NO_WORD && !site->levels && !(site->levels = calloc(cells, sizeof(float))))
        return fail_memory(failure);
    if (current && !site->velocities && !(site->velocities = calloc(cells, 2 * sizeof(float))))
        return fail_memory(failure);
    if (water->word == NO_WORD && !water->path) {
        const float level = glm_clamp((float)(water->number - site->datum), -TARN_FLOW_MAX_HEIGHT,
                                      TARN_FLOW_MAX_HEIGHT);
        for (size_t i = 0; i < cells; i++)
            site->levels[i] = level;
        if (level <= site->low || (level > site->high && site->low < site->high))
            remark(site,
                   "tarn: water=%g leaves no %s: the ground runs from %g to %g m, so a level "
                   "between those has both\n",
                   water->number, level > site->high ? "land" : "water", site->low + site->datum,
                   site->high + site->datum);
    }
    site->settles &= !current;
    return (!water->path || load_array(site, water->path, samples, 1, site->levels, failure)) &&
           (!current || load_array(site, current, samples, 2, site->velocities, failure));
}

static bool lay_out(struct site *site, const struct settings *settings, struct failure *failure)
{
    const char *path = settings->values[RIVER_TERRAIN].path;
    struct elevation map = {0};
    if (path &&
        !elevation_load(&map, path,
                        (enum elevation_encoding)setting_word(settings, RIVER_TERRAIN_ENCODING),
                        failure))
        return false;
    const struct extent samples = {map.width, map.height};
    const bool made =
        path ? take_map(site, &map, settings, failure) : draw_landscape(site, settings, failure);
    free(map.values);
    if (!made)
        return false;
    if (site->cell_size < least_cell || site->cell_size > largest_cell)
        return refuse(failure,
                      "terrain_size: that makes cells of %g m, and they must be from %g to %g",
                      site->cell_size, least_cell, largest_cell);
    site->low = site->high = site->ground[0];
    for (size_t i = 0; i < site_cells(site); i++) {
        site->low = glm_min(site->low, site->ground[i]);
        site->high = glm_max(site->high, site->ground[i]);
    }
    return add_water(site, settings, samples, failure);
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
    free(site->velocities);
    *site = (struct site){0};
}
