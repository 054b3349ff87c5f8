/* Buoyancy, and the two functions that external physics engines call. */
#include "wetting.h"

/* The limit on (frequency * step)^2. Symplectic Euler is stable for a spring while that is under 4,
 * or under 2 at the most damping that a step can give. A body's own waves briefly double its
 * stiffness. */
static const float max_stiffness = 0.5f;
static const float max_full_wave_step =
    0.04f; /* seconds; longer steps make weaker waves, for stability */

tarn_floater tarn_floater_default(void)
{
    return (tarn_floater){
        .orientation = {0, 0, 0, 1}, .step_seconds = 1.0f / 60, .water_density = 1000};
}

/* The area that sets the hydrostatic stiffness. A submerged body has none until it surfaces, about
 * its own thickness away, so a fraction of the wetted area gives a lower bound. */
static float spring_area(const tarn_cut *cut)
{
    return maxf(cut->waterplane_area, cut->wet_area / 6);
}

static float stiffness_scale(const tarn_cut *cut, float mass, float seconds)
{
    return minf(max_stiffness * mass / (TARN_GRAVITY * spring_area(cut) * seconds * seconds), 1);
}

/* The fraction of the net buoyancy (buoyancy minus weight) that one explicit step can apply stably.
 * Scaling only the net force leaves the draft at rest exact. */
static float stable_buoyancy_fraction(const tarn_wetting *wetting, const tarn_cut *cut, float mass,
                                      float net_buoyancy)
{
    const float seconds = wetting->seconds, area = spring_area(cut);
    float fraction = stiffness_scale(cut, mass, seconds);
    /* One step must not accelerate the body past its terminal velocity either. */
    const float terminal_speed = sqrtf(maxf(net_buoyancy, 0) / (0.5f * area));
    if (fraction * net_buoyancy * seconds > terminal_speed * mass)
        fraction = terminal_speed * mass / (net_buoyancy * seconds);
    return fraction;
}

tarn_forces tarn_wetting_forces(const tarn_wetting *wetting, float mass, float weight)
{
    tarn_cut cut;
    const tarn_wrench drag = tarn_wetting_drag(wetting, mass, &cut);
    if (!(cut.volume > 0 && cut.wet_area > 0))
        return (tarn_forces){0};
    /* Pressure grows with depth below the surface, so buoyancy is normal to the surface, and bodies
     * move with the waves (the Froude-Krylov force). */
    const tarn_vec3 vertical = wetting->rotation.rows[1],
                    normal = vec_scale(wetting->up, 1 / vec_dot(wetting->up, vertical)),
                    lift_direction = vec_mix(normal, vertical, 1 - wetting->slope_weight);
    const float buoyancy = TARN_GRAVITY * cut.volume, net_buoyancy = buoyancy - weight;
    const float fraction = stable_buoyancy_fraction(wetting, &cut, mass, net_buoyancy),
                lift = weight + fraction * net_buoyancy;
    /* The moment is scaled as a whole: at rest it is zero. */
    const tarn_vec3 moment = vec_cross(vec_sub(cut.centroid, wetting->centre_of_mass),
                                       vec_scale(lift_direction, fraction * buoyancy));
    return (tarn_forces){
        matrix_apply(&wetting->rotation, vec_along(drag.force, lift_direction, lift)),
        matrix_apply(&wetting->rotation, vec_add(drag.torque, moment)), cut.volume};
}

bool tarn_floater_is_valid(const tarn_floater *floater)
{
    return floater && floater->shape && vec_is_valid(floater->position) &&
           quat_is_valid(floater->orientation) && within(vec_length(floater->velocity), 0, 1e4f) &&
           within(vec_length(floater->spin), 0, 1e4f) &&
           tarn_shape_can_centre(floater->shape, floater->centre_of_mass) &&
           within(floater->step_seconds, 1e-4f, 0.1f) && within(floater->water_density, 1, 1e5f);
}

tarn_wetting tarn_wetting_from_origin(const tarn_water *water, const tarn_floater *floater)
{
    const tarn_position shift = tarn_water_shift(water);
    const tarn_vec3 at = floater->position;
    return tarn_wetting_of(water, floater,
                           (tarn_position){at.x + shift.x, at.y + shift.y, at.z + shift.z});
}

tarn_result tarn_water_forces(const tarn_water *water, const tarn_floater *floater,
                              tarn_forces *forces)
{
    if (!water || !forces || !tarn_floater_is_valid(floater))
        return TARN_ERROR_ARGUMENT;
    const float mass = floater->mass / floater->water_density;
    if (!within(mass / floater->shape->info.volume, 0.999e-3f, 100.1f))
        return TARN_ERROR_ARGUMENT;
    const tarn_wetting wetting = tarn_wetting_from_origin(water, floater);
    *forces = tarn_wetting_forces(&wetting, mass, mass * TARN_GRAVITY);
    forces->force = vec_scale(forces->force, floater->water_density);
    forces->torque = vec_scale(forces->torque, floater->water_density);
    return TARN_OK;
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
        const tarn_cut cut = tarn_wetting_cut(&wetting, NULL);
        if (cut.wet_area > 0)
            wetting.displacing_fraction =
                stiffness_scale(&cut, floater->mass / floater->water_density, wetting.seconds) *
                minf(max_full_wave_step / wetting.seconds, 1);
    }
    water->kind->push(water, &wetting, wake);
    return TARN_OK;
}
