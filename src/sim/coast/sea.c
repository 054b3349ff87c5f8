/* The sea's public API, which forwards each call to its surface or its fleet. */
#include "sea.h"
#include "../definitions.h"

enum { LAND = 4 }; /* the ground's faces are the field's four edges, then the land */

tarn_sea_def tarn_sea_default_def(void)
{
    return (tarn_sea_def){.waves = tarn_waves_default_def()};
}

static float ground_distance(const tarn_ground *ground, int face, tarn_vec3 point,
                             tarn_vec3 *outward)
{
    const tarn_sea_surface *sea = &((const tarn_sea *)ground)->surface;
    if (face == LAND) {
        const float above =
            point.y - tarn_terrain_height_at(sea->terrain, point.x, point.z, outward);
        return above * outward->y;
    }
    *outward = vec_scale(vec_axis(face < 2 ? 0 : 2), face % 2 ? -1.0f : 1.0f);
    return vec_dot(point, *outward) + (face < 2 ? sea->waves->half_x : sea->waves->half_z);
}

tarn_result tarn_sea_create(const tarn_sea_def *def, tarn_sea **sea)
{
    if (sea)
        *sea = NULL;
    tarn_result result = sea ? tarn_sea_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result != TARN_OK)
        return result;
    tarn_waves_def open_water = def->waves;
    open_water.shore = (tarn_shore){0};
    tarn_waves *waves;
    result = tarn_waves_create(&open_water, &waves);
    if (result != TARN_OK)
        return result;
    tarn_sea *made = tarn_allocate(&waves->def.runtime, 1, sizeof *made);
    if (!made) {
        tarn_waves_destroy(waves);
        return TARN_ERROR_MEMORY;
    }
    tarn_sea_surface *surface = &made->surface;
    surface->waves = waves;
    made->ground = (tarn_ground){def->terrain.heights ? LAND + 1 : LAND, LAND, ground_distance};
    made->fleet = (tarn_fleet){.water = &surface->water,
                               .ground = &made->ground,
                               .land = &surface->terrain,
                               .seconds = def->waves.step_seconds,
                               .bodies.runtime = &surface->runtime};
    if (tarn_sea_surface_build(surface, def))
        *sea = made;
    else
        tarn_sea_destroy(made);
    return *sea ? TARN_OK : TARN_ERROR_MEMORY;
}

void tarn_sea_destroy(tarn_sea *sea)
{
    if (!sea)
        return;
    const tarn_runtime runtime = sea->surface.runtime;
    tarn_fleet_release(&sea->fleet);
    tarn_sea_surface_release(&sea->surface);
    tarn_release(&runtime, sea);
}

tarn_result tarn_sea_set_wind(tarn_sea *sea, float wind)
{
    if (!sea || !within(wind, 0, 30))
        return TARN_ERROR_ARGUMENT;
    if (wind == sea->surface.wind)
        return TARN_OK;
    tarn_wind_waves_set_wind(&sea->surface, wind);
    return TARN_OK;
}

tarn_result tarn_sea_add_body(tarn_sea *sea, const tarn_body_def *def, tarn_body_id *id)
{
    return sea ? tarn_fleet_add(&sea->fleet, def, id) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_sea_steer(tarn_sea *sea, tarn_body_id id, const tarn_helm *helm)
{
    return sea ? tarn_fleet_steer(&sea->fleet, id, helm) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_sea_fit_rotors(tarn_sea *sea, tarn_body_id id, const tarn_rotor *rotors, int count)
{
    return sea ? tarn_fleet_fit_rotors(&sea->fleet, id, rotors, count) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_sea_fire(tarn_sea *sea, tarn_vec3 origin, tarn_vec3 velocity, float splash)
{
    return sea ? tarn_fleet_fire(&sea->fleet, (tarn_shell){origin, velocity, splash})
               : TARN_ERROR_ARGUMENT;
}

size_t tarn_sea_shells(const tarn_sea *sea, tarn_vec3 places[TARN_MAX_SHELLS])
{
    return sea && places ? tarn_fleet_shells(&sea->fleet, places) : 0;
}

size_t tarn_sea_impacts(const tarn_sea *sea, tarn_impact impacts[TARN_MAX_SHELLS])
{
    for (size_t i = 0; sea && impacts && i < sea->fleet.impact_count; i++)
        impacts[i] = sea->fleet.impacts[i];
    return sea && impacts ? sea->fleet.impact_count : 0;
}

tarn_result tarn_sea_step(tarn_sea *sea, int steps)
{
    if (!sea || steps < 0)
        return TARN_ERROR_ARGUMENT;
    sea->fleet.bodies.event_count = 0;
    for (int i = 0; i < steps; i++) {
        tarn_sea_surface_advance(&sea->surface);
        tarn_fleet_step(&sea->fleet);
    }
    return TARN_OK;
}

tarn_sea_sample tarn_sea_at(const tarn_sea *sea, float x, float z)
{
    return sea && vec_is_valid(vec(x, 0, z)) ? tarn_sea_surface_at(&sea->surface, x, z)
                                             : (tarn_sea_sample){0};
}

tarn_heights tarn_sea_heights(const tarn_sea *sea)
{
    return sea ? tarn_sea_view(&sea->surface, sea->surface.current) : (tarn_heights){0};
}

tarn_heights tarn_sea_previous_heights(const tarn_sea *sea)
{
    return sea ? tarn_sea_view(&sea->surface, sea->surface.previous) : (tarn_heights){0};
}

tarn_heights tarn_sea_foam(const tarn_sea *sea)
{
    return sea ? tarn_sea_view(&sea->surface, sea->surface.foam) : (tarn_heights){0};
}

tarn_bodies *tarn_sea_bodies(tarn_sea *sea)
{
    return sea ? &sea->fleet.bodies : NULL;
}

tarn_water *tarn_sea_water(tarn_sea *sea)
{
    return sea ? &sea->surface.water : NULL;
}

tarn_waves *tarn_sea_waves(tarn_sea *sea)
{
    return sea ? sea->surface.waves : NULL;
}

tarn_ocean *tarn_sea_offshore(const tarn_sea *sea)
{
    return sea ? sea->surface.offshore : NULL;
}

tarn_shore tarn_sea_shore(const tarn_sea *sea)
{
    return sea ? sea->surface.shore : (tarn_shore){0};
}
