/* The ground's roughness and infiltration, as one number or as a map. */
#include "scenes/river/river.h"

#include <stdlib.h>

static const float sink_rate = 1000; /* m/s: enough to empty any cell */

/* The map must cover the same area as the terrain, but may have another resolution. */
static bool load_map(const struct land *land, const struct param *param, const char *path,
                     float **values, struct failure *failure)
{
    struct elevation map;
    if (!elevation_load(
            &map, path,
            (struct elevation_request){.unit = UNIT_METRES, .cell_unit = CELL_EXPLICIT, .cell = 1},
            failure))
        return false;
    const double *terrain_transform = land->geo.transform, *map_transform = map.geo.transform,
                 tolerance = 2 * (fabs(terrain_transform[1]) + fabs(terrain_transform[2]) +
                                  fabs(map_transform[1]) + fabs(map_transform[2]));
    const bool is_elsewhere =
        map.geo.has_transform && georeference_has_system(&land->geo) &&
        fmax(fabs(map_transform[0] - terrain_transform[0]),
             fmax(fabs(map_transform[3] - terrain_transform[3]),
                  fabs(georeference_x(&map.geo, map.width, map.height) -
                       georeference_x(&land->geo, land->grid.width, land->grid.height)))) >
            tolerance;
    const bool loaded =
        (!is_elsewhere ||
         fail_usage(failure,
                    "%s does not lie over the terrain; cut it to the same ground, as gdalwarp does",
                    path)) &&
        ((map.low + map.datum >= param->low && map.high + map.datum <= param->high) ||
         fail_usage(failure, "%s runs from %g to %g, and %s takes %g to %g", path,
                    map.low + map.datum, map.high + map.datum, param->name, param->low,
                    param->high)) &&
        elevation_resample(&map, land->grid.width, land->grid.height, failure);
    for (size_t i = 0; loaded && i < land_cells(land); i++)
        map.values[i] = (float)fmin(fmax(map.values[i] + map.datum, param->low), param->high);
    *values = map.values;
    free(map.outside);
    return loaded;
}

bool soil_apply(const struct param *params, const struct settings *settings,
                const struct land *land, tarn_flow *flow, bool drains, struct failure *failure)
{
    const struct value *manning = &settings->values[RIVER_MANNING],
                       *infiltration = &settings->values[RIVER_INFILTRATION];
    float *roughness = NULL, *rates = NULL;
    drains = drains && land->outside;
    bool applied = (!manning->path ||
                    load_map(land, &params[RIVER_MANNING], manning->path, &roughness, failure)) &&
                   (!infiltration->path || load_map(land, &params[RIVER_INFILTRATION],
                                                    infiltration->path, &rates, failure));
    if (applied && !rates && (drains || infiltration->number > 0))
        applied = (rates = calloc(land_cells(land) + 1, sizeof *rates)) || fail_memory(failure);
    for (size_t i = 0; applied && rates && i < land_cells(land); i++) {
        const double millimetres_an_hour = infiltration->path ? rates[i] : infiltration->number;
        rates[i] = land->outside && land->outside[i] ? sink_rate * (float)drains
                                                     : (float)(millimetres_an_hour / 3.6e6);
    }
    applied =
        applied && (!flow || succeeded(tarn_flow_set_ground(flow, roughness, rates), failure));
    free(roughness);
    free(rates);
    return applied;
}
