/* Land that keeps its true heights, on square cells that a flow can run over. */
#include "scenes/land/land.h"

#include <stdlib.h>

enum { USUAL_SIDE = 256, THINNED_SIDE = 512 };

static const float min_cell = 1e-4f, max_cell = 1e5f, highest_undated = 100;

static struct extent fitted(double across, double down, int longest)
{
    const double each = longest / fmax(across, down);
    return (struct extent){(int)fmax(round(across * each), 2), (int)fmax(round(down * each), 2)};
}

static double given_or(double given, double otherwise)
{
    return given > 0 ? given : otherwise;
}

/* One number for the grid is for the longer side. */
static bool draw_landscape(struct land *land, const struct land_request *request,
                           struct failure *failure)
{
    const float size = (float)given_or(request->size, LANDSCAPE_WIDTH);
    const struct extent given = request->grid;
    land->grid = given.width == given.height ? fitted(LANDSCAPE_WIDTH, LANDSCAPE_DEPTH,
                                                      given.width > 0 ? given.width : USUAL_SIDE)
                                             : given;
    land->cell_size = size / (float)land->grid.width;
    land->scale = size / LANDSCAPE_WIDTH;
    if (land->grid.height > land->grid.width || size > 1e5f)
        return refuse(failure,
                      "the terrain %s is wider than it is deep, and at most 100000 m; change grid "
                      "or terrain_size",
                      WORDS(LANDSCAPE_NAMES)[land->landscape - landscapes]);
    land->ground = calloc(land_cells(land), sizeof(float));
    if (!land->ground)
        return fail_memory(failure);
    for (int i = 0; i < land->grid.width * land->grid.height; i++)
        land->ground[i] =
            land->scale *
            land_spot(land, land_place(land, i % land->grid.width, i / land->grid.width)).ground;
    return true;
}

/* Cells are square. A map keeps its own samples if those are, and otherwise gets the finer of its
 * two spacings. Two numbers for `grid` are a box that it must fit in. */
static struct extent grid_for_map(const struct land_request *request, const struct elevation *map,
                                  double across, double down)
{
    const struct extent given = request->grid;
    const double finest = fmin(across / map->width, down / map->height),
                 longer = fmax(across, down), own = fmin(round(longer / finest), THINNED_SIDE),
                 asked = given.width == given.height
                             ? given.width
                             : longer * fmin(given.width / across, given.height / down);
    const bool is_given = given.width > 0;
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
static void scale_heights(struct land *land, struct elevation *map,
                          const struct land_request *request, double size)
{
    const bool is_given = request->height > 0,
               is_grey = map->white > 0 ||
                         (is_given && map->low >= 0 && map->high <= 1 && map->datum == 0);
    const double rise = given_or(request->height, fmin(size / 8, 4000));
    const float stretch = (float)(is_grey                            ? rise
                                  : is_given && map->low < map->high ? rise / (map->high - map->low)
                                                                     : 1),
                pivot = is_grey || !is_given ? 0 : map->low,
                shift = map->datum == 0 && !is_grey &&
                                (map->low > highest_undated || map->high < -highest_undated)
                            ? floorf(map->low)
                            : 0;
    land->datum = map->datum + shift;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)map->width * map->height; i++)
        map->values[i] = (map->values[i] - pivot) * stretch + (pivot - shift);
    land->summary.low = (map->low - pivot) * stretch + pivot + map->datum;
    land->summary.high = (map->high - pivot) * stretch + pivot + map->datum;
}

/* It lies below the land, so that water leaves there, and below any first water. */
static void lower_outside(struct land *land, const struct land_request *request)
{
    const double depth = request->has_sea ? 5 : 0.02 * land->cell_size,
                 lowest = request->has_sea ? fmin(land->summary.low, request->sea_level)
                                           : land->summary.low;
    for (size_t i = 0; land->outside && i < land_cells(land); i++)
        land->ground[i] =
            land->outside[i] ? (float)(lowest - depth - land->datum) : land->ground[i];
}

static bool take_map(struct land *land, struct elevation *map, const struct land_request *request,
                     struct failure *failure)
{
    const char *path = request->path;
    const bool sized = map->spacing_x > 0;
    const double across = map->width * (sized ? map->spacing_x : 1),
                 down = map->height * (sized ? map->spacing_z : 1),
                 relief = given_or(request->height, map->high - map->low),
                 size = given_or(request->size, sized            ? across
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
        land_remark(land,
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
    const bool laid = request->path ? take_map(land, &map, request, failure)
                                    : draw_landscape(land, request, failure);
    elevation_free(&map);
    return laid && ((land->cell_size >= min_cell && land->cell_size <= max_cell) ||
                    refuse(failure,
                           "terrain_size: that makes cells of %g m, and they must be from %g to %g",
                           land->cell_size, min_cell, max_cell));
}
