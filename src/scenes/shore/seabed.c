/* The shore's land: one of our islands, or a map, which is given a sea bed if it has none. */
#include "scenes/shore/shore.h"

#include <assert.h>
#include <stdlib.h>

/* Dean's equilibrium profile, h = A d^(2/3), with the A of coarse sand. Further out it steepens. */
static const float dean_parameter = 0.2f, steepening = 5e-4f, max_invented_depth = 30;
static const float min_flat_sea =
    0.01f; /* the fraction of a map that is exactly level, if that is sea */
static const float min_cell = 0.1f, max_cell = 10000;

/* A map that comes nowhere near 0 has its sea at its lowest. */
static double sea_level_of(const struct settings *settings, const struct land *land)
{
    const struct report_map map = land->summary;
    return setting_or(settings, SHORE_SEA_LEVEL,
                      map.low > 0.1 * (map.high - map.low) ? map.low : 0);
}

/* Most maps of land show the sea as one level, or as no data. */
static bool invent_sea_bed(struct land *land, struct failure *failure)
{
    const size_t cells = land_cells(land);
    assert(cells > 0);
    const float tolerance = 1e-5f * (float)(land->summary.high - land->summary.low);
    float *distances = calloc(cells, sizeof *distances);
    if (!distances)
        return fail_memory(failure);
    size_t flat = 0, deep = 0;
    for (size_t i = 0; i < cells; i++) {
        const bool is_outside = land->outside && land->outside[i];
        flat += !is_outside && fabsf(land->ground[i]) <= tolerance;
        deep += !is_outside && land->ground[i] < -tolerance;
        distances[i] = is_outside || land->ground[i] <= tolerance ? 1 : -1;
    }
    const bool has_flat_sea = (float)flat > min_flat_sea * (float)cells && flat > deep,
               is_done =
                   !(has_flat_sea || land->outside) ||
                   succeeded(tarn_shore_from_samples(distances, land->grid.width, land->grid.height,
                                                     land->cell_size, NULL),
                             failure);
    for (size_t i = 0; is_done && i < cells; i++)
        if ((land->outside && land->outside[i]) ||
            (has_flat_sea && fabsf(land->ground[i]) <= tolerance))
            land->ground[i] =
                -fminf(dean_parameter * powf(fmaxf(distances[i], land->cell_size / 2), 2.0f / 3) +
                           steepening * glm_pow2(distances[i]),
                       max_invented_depth);
    if (has_flat_sea || land->outside)
        land_note(land, "tarn: its sea has no depths, so a sandy bed has been made up, which "
                        "deepens away from the land\n");
    free(distances);
    free(land->outside); /* those cells are now sea like any other */
    land->outside = NULL;
    return is_done;
}

static bool set_in_sea(const struct settings *settings, struct land *land, struct failure *failure)
{
    const double sea_level = sea_level_of(settings, land);
    for (size_t i = 0; i < land_cells(land); i++)
        land->ground[i] = glm_clamp((float)(land->ground[i] + land->datum - sea_level),
                                    -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT);
    land->datum = sea_level;
    land->scale = fmaxf(land->cell_size / 6, 1);
    if (sea_level != 0 && setting_word(settings, SHORE_SEA_LEVEL) != NO_WORD)
        land_note(land, "tarn: the sea is at its lowest, %g m; sea_level sets another\n",
                  sea_level);
    if (land->cell_size > TARN_WORLD_MAX_SURF_CELL)
        land_note(land,
                  "tarn: its cells are %.3g m, so waves only fade toward the shore; surf needs "
                  "cells of 1 to 4 m, from a smaller map or terrain_size\n",
                  land->cell_size);
    if (!invent_sea_bed(land, failure))
        return false;
    land_measure(land);
    return true;
}

bool shore_lay_out(const struct settings *settings, struct land *land, struct failure *failure)
{
    const struct value *terrain = &settings->values[SHORE_TERRAIN];
    const struct land_request request = {&islands[terrain->path ? ISLAND_MAP : terrain->word],
                                         terrain->path,
                                         map_request(settings->values + SHORE_MAP_READING),
                                         setting_or(settings, SHORE_TERRAIN_SIZE, 0),
                                         setting_or(settings, SHORE_TERRAIN_HEIGHT, 0),
                                         .grid = setting_word(settings, SHORE_GRID) == NO_WORD
                                                     ? settings->values[SHORE_GRID].size
                                                     : (struct extent){0}};
    if (!land_create(land, &request, failure))
        return false;
    const bool is_laid =
        ((land->cell_size >= min_cell && land->cell_size <= max_cell) ||
         fail_usage(failure,
                    "terrain_size: that makes cells of %g m, and the shore's are from %g to %g",
                    land->cell_size, min_cell, max_cell)) &&
        (int_max(land->grid.width, land->grid.height) <= TARN_WORLD_MAX_SIDE ||
         fail_usage(failure, "terrain: so narrow a map needs over %d cells along it",
                    TARN_WORLD_MAX_SIDE)) &&
        (!terrain->path || set_in_sea(settings, land, failure));
    if (!is_laid)
        land_free(land);
    return is_laid;
}
