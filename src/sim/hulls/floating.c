/* The functions that other physics engines call. */
#include "../definitions.h"
#include "forces.h"

static const float max_full_wave_step =
    0.04f; /* seconds; longer steps make weaker waves, for stability */

tarn_floater tarn_floater_default(void)
{
    return (tarn_floater){
        .orientation = {0, 0, 0, 1}, .step_seconds = 1.0f / 60, .water_density = 1000};
}

tarn_rig tarn_rig_default(void)
{
    tarn_rig rig = {.foil_count = 0};
    for (int kind = 0; kind < TARN_MAX_LOADS; kind++)
        rig.scales[kind] = 1;
    return rig;
}

static tarn_wrench scaled(tarn_wrench wrench, float scale)
{
    return (tarn_wrench){vec_scale(wrench.force, scale), vec_scale(wrench.torque, scale)};
}

/* Converts from kilograms and back. */
static tarn_result find_loads(const tarn_water *water, const tarn_floater *floater,
                              const tarn_rig *rig, tarn_wrench applied, tarn_loads *loads)
{
    if (!water || !tarn_floater_is_valid(floater))
        return TARN_ERROR_ARGUMENT;
    const float density = floater->water_density, mass = floater->mass / density;
    if (!within(mass / floater->shape->info.volume, 0.999e-3f, 100.1f))
        return TARN_ERROR_ARGUMENT;
    const tarn_loading loading = {
        mass, mass * TARN_GRAVITY,          density,
        rig,  scaled(applied, 1 / density), rig && rig->scales[TARN_LOAD_BED] > 0};
    tarn_wetting_loads(tarn_wetting_from_origin(water, floater), &loading, loads);
    for (int kind = 0; rig && kind < TARN_LOAD_KINDS; kind++)
        loads->parts[kind] = scaled(loads->parts[kind], density);
    tarn_forces *total = &loads->total;
    total->force = vec_scale(total->force, density);
    total->torque = vec_scale(total->torque, density);
    total->buoyancy = vec_scale(total->buoyancy, density);
    loads->added_mass = vec_scale(loads->added_mass, density);
    return TARN_OK;
}

tarn_result tarn_water_forces(const tarn_water *water, const tarn_floater *floater,
                              tarn_forces *forces)
{
    tarn_loads loads;
    if (!forces || find_loads(water, floater, NULL, (tarn_wrench){{0}}, &loads) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    *forces = loads.total;
    return TARN_OK;
}

tarn_result tarn_water_loads(const tarn_water *water, const tarn_floater *floater,
                             const tarn_rig *rig, const tarn_wrench *applied, tarn_loads *loads)
{
    const float max_load = 1e15f;
    const tarn_wrench other = applied ? *applied : (tarn_wrench){{0}};
    if (!loads || tarn_rig_check(rig, NULL) != TARN_OK ||
        !within(vec_length(other.force), 0, max_load) ||
        !within(vec_length(other.torque), 0, max_load))
        return TARN_ERROR_ARGUMENT;
    return find_loads(water, floater, rig, other, loads);
}

tarn_result tarn_water_push(tarn_water *water, const tarn_floater *floater, tarn_wake *wake)
{
    if (!water || !wake || !tarn_floater_is_valid(floater))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < sizeof wake->pending / sizeof *wake->pending; i++)
        if (!within(wake->pending[i], -1e15f, 1e15f))
            return TARN_ERROR_ARGUMENT;
    tarn_wetting wetting = tarn_wetting_from_origin(water, floater);
    if (water->kind->is_two_way && floater->mass > 0 && !tarn_wetting_is_dry(&wetting)) {
        const tarn_cut cut = tarn_wetting_clip(&wetting, NULL);
        if (cut.wet_area > 0)
            wetting.displacing_fraction =
                tarn_stiffness_scale(&cut, floater->mass / floater->water_density,
                                     wetting.seconds) *
                minf(max_full_wave_step / wetting.seconds, 1);
    }
    water->kind->push(water, &wetting, wake);
    return TARN_OK;
}
