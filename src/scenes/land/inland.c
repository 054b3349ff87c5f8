/* Land with absolute heights, on square cells for the flow solver. */
#include "scenes/land/land.h"

#include <stdlib.h>

enum { DEFAULT_SIDE = 256, ISLAND_SIDE = 336, MAX_AUTO_SIDE = 512 };

static const float min_cell = 1e-4f, max_cell = 1e5f, max_height_without_datum = 100;

static struct extent fit_extent(double across, double down, int longest)
{
    const double scale = longest / fmax(across, down);
    return (struct extent){(int)fmax(round(across * scale), 2), (int)fmax(round(down * scale), 2)};
}

static double specified_or(double given, double otherwise)
{
    return given > 0 ? given : otherwise;
}

/* One number for the grid is for the longer side. */
static bool generate_landscape(struct land *land, const struct land_request *request,
                               struct failure *failure)
{
    const bool is_island = land->landscape->is_island;
    const float width = is_island ? ISLAND_WIDTH : LANDSCAPE_WIDTH,
                size = (float)specified_or(request->size, width);
    const struct extent given = request->grid;
    land->grid = given.width == given.height
                     ? fit_extent(width, is_island ? width : LANDSCAPE_DEPTH,
                                  given.width > 0 ? given.width
                                  : is_island     ? ISLAND_SIDE
                                                  : DEFAULT_SIDE)
                     : given;
    land->cell_size = size / (float)land->grid.width;
    land->scale = size / width;
    if (is_island && (given.width != given.height || size > 1e5f))
        return fail_usage(
            failure, "our islands are square, and at most 100000 m; change grid or terrain_size");
    if (land->grid.height > land->grid.width || size > 1e5f)
        return fail_usage(
            failure,
            "the terrain %s is wider than it is deep, and at most 100000 m; change grid "
            "or terrain_size",
            WORDS(LANDSCAPE_NAMES)[land->landscape - landscapes]);
    land->ground = calloc(land_cells(land), sizeof(float));
    if (!land->ground)
        return fail_memory(failure);
    for (int i = 0; i < land->grid.width * land->grid.height; i++)
        land->ground[i] = land->scale * land_sample(land, land_position(land, i % land->grid.width,
                                                                        i / land->grid.width))
                                            .ground;
    return true;
}

/* Cells are square. A map keeps its resolution if its samples are square, and otherwise uses the
 * finer of its two spacings. Two numbers for `grid` are a bounding box. */
static struct extent grid_for_map(const struct land_request *request, const struct elevation *map,
                                  double across, double down)
{
    const struct extent given = request->grid;
    const double finest = fmin(across / map->width, down / map->height),
                 longer = fmax(across, down), native = fmin(round(longer / finest), MAX_AUTO_SIDE),
                 asked = given.width == given.height
                             ? given.width
                             : longer * fmin(given.width / across, given.height / down);
    const bool is_specified = given.width > 0;
    const struct extent wanted = is_specified ? given : (struct extent){map->width, map->height};
    if (fabs(wanted.height - wanted.width * down / across) <= 0.5 &&
        (is_specified || native < MAX_AUTO_SIDE))
        return wanted;
    /* A very narrow map needs more cells than requested, to be two cells across. */
    const double narrowest = 2 * longer / fmin(across, down),
                 cells = is_specified ? round(asked) : native;
    const double exact = narrowest / 2 * fmax(round(2 * cells / narrowest), 2);
    return fit_extent(
        across, down,
        (int)fmin(round(fabs(exact / cells - 1) > 0.01 && (!is_specified || cells < narrowest)
                            ? exact
                            : cells),
                  TARN_FLOW_MAX_SIDE));
}

/* Converts the map's heights to metres above the datum. */
static void scale_heights(struct land *land, struct elevation *map,
                          const struct land_request *request, double size)
{
    const bool is_specified = request->height > 0,
               is_grey = map->white > 0 ||
                         (is_specified && map->low >= 0 && map->high <= 1 && map->datum == 0);
    const double rise = specified_or(request->height, fmin(size / 8, 4000));
    const float height_scale =
                    (float)(is_grey                                ? rise
                            : is_specified && map->low < map->high ? rise / (map->high - map->low)
                                                                   : 1),
                pivot = is_grey || !is_specified ? 0 : map->low,
                shift = map->datum == 0 && !is_grey &&
                                (map->low > max_height_without_datum ||
                                 map->high < -max_height_without_datum)
                            ? floorf(map->low)
                            : 0;
    land->datum = map->datum + shift;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++)
        map->values[i] = (map->values[i] - pivot) * height_scale + (pivot - shift);
    land->summary.low = (map->low - pivot) * height_scale + pivot + map->datum;
    land->summary.high = (map->high - pivot) * height_scale + pivot + map->datum;
}

/* Lowers the cells outside the map's data below the land, so that water drains there, and below any
 * initial water. */
static void lower_outside(struct land *land, const struct land_request *request)
{
    const double depth = request->has_sea ? 5 : 0.02 * land->cell_size,
                 lowest = request->has_sea ? fmin(land->summary.low, request->sea_level)
                                           : land->summary.low;
    for (size_t i = 0; land->outside && i < land_cells(land); i++)
        land->ground[i] =
            land->outside[i] ? (float)(lowest - depth - land->datum) : land->ground[i];
}

static bool import_map(struct land *land, struct elevation *map, const struct land_request *request,
                       struct failure *failure)
{
    const char *path = request->path;
    const bool sized = map->spacing_x > 0;
    const double across = map->width * (sized ? map->spacing_x : 1),
                 down = map->height * (sized ? map->spacing_z : 1),
                 relief = specified_or(request->height, map->high - map->low),
                 size = specified_or(request->size, sized            ? across
                                                    : map->white > 0 ? 2 * LANDSCAPE_WIDTH
                                                                     : fmax(across, 8 * relief));
    land->grid = grid_for_map(request, map, across, down);
    land->cell_size = (float)(size / land->grid.width);
    land->scale = land->cell_size *
                  (float)fmax(fmax(land->grid.width, land->grid.height) / LANDSCAPE_WIDTH, 1);
    land->summary = (struct report_map){size, size * down / across};
    scale_heights(land, map, request, size);
    map_append_summary(land->remarks, sizeof land->remarks, path, map, land->summary);
    if (map->white > UINT8_MAX && map->high < 0.15f && map->low < map->high)
        land_note(land,
                  "tarn: %s is nearly flat: it runs from %.0f to %.0f of %.0f; if those are "
                  "metres, set terrain_encoding=metres\n",
                  path, map->low * map->white, map->high * map->white, map->white);
    land->samples = (struct extent){map->width, map->height};
    land->lowest = calloc(land_cells(land), sizeof *land->lowest);
    if (!(land->lowest || fail_memory(failure)) ||
        !elevation_resample_land(map, land->grid.width, land->grid.height, land->lowest, failure))
        return false;
    land->geo = map->geo;
    land->ground = map->values;
    land->outside = map->outside;
    map->values = NULL;
    map->outside = NULL;
    lower_outside(land, request);
    return true;
}

bool land_lay_inland(struct land *land, const struct land_request *request, struct failure *failure)
{
    struct elevation map = {0};
    if (request->path && !elevation_load(&map, request->path, request->map, failure))
        return false;
    const bool laid = request->path ? import_map(land, &map, request, failure)
                                    : generate_landscape(land, request, failure);
    elevation_free(&map);
    return laid &&
           ((land->cell_size >= min_cell && land->cell_size <= max_cell) ||
            fail_usage(failure,
                       "terrain_size: that makes cells of %g m, and they must be from %g to %g",
                       land->cell_size, min_cell, max_cell));
}
