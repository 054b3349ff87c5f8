/* Buoyancy, and the two calls that other engines make. */
#include "wetting.h"

/* Symplectic Euler holds a spring while (frequency * step)^2 is under 4, or under 2 with all the
 * damping that a step can give. The waves that a body makes double its spring for a moment. */
static const float stiffest = 0.5f;
static const float longest_wave_making_step = 0.04f; /* past it, full waves would feed the body */

tarn_floater tarn_floater_default(void)
{
    return (tarn_floater){
        .orientation = {0, 0, 0, 1}, .step_seconds = 1.0f / 60, .water_density = 1000};
}

/* Under water there is no spring until it surfaces, about its wet thickness away. */
static float spring_area(const tarn_cut *cut)
{
    return maxf(cut->waterplane_area, cut->wet_area / 6);
}

static float firmness(const tarn_cut *cut, float mass, float seconds)
{
    return minf(stiffest * mass / (TARN_GRAVITY * spring_area(cut) * seconds * seconds), 1);
}

/* The share of buoyancy's excess over weight that a step can bear. Scaling only that excess leaves
 * the draft at rest exact. */
static float bearable(const tarn_wetting *wetting, const tarn_cut *cut, float mass, float excess)
{
    const float seconds = wetting->seconds, area = spring_area(cut);
    float fraction = firmness(cut, mass, seconds);
    /* Nor may one step take it past the speed at which drag would hold it. */
    const float terminal = sqrtf(maxf(excess, 0) / (0.5f * area));
    if (fraction * excess * seconds > terminal * mass)
        fraction = terminal * mass / (excess * seconds);
    return fraction;
}

tarn_forces tarn_wetting_forces(const tarn_wetting *wetting, float mass, float weight)
{
    tarn_cut cut;
    const tarn_wrench drag = tarn_wetting_drag(wetting, mass, &cut);
    if (!(cut.volume > 0 && cut.wet_area > 0))
        return (tarn_forces){0};
    /* Pressure grows with the depth under the surface, so buoyancy is at right angles to that, and
     * bodies go with the waves (the Froude-Krylov force). */
    const tarn_vec3 vertical = wetting->rotation.rows[1],
                    normal = vec_scale(wetting->up, 1 / vec_dot(wetting->up, vertical)),
                    lifting = vec_mix(normal, vertical, 1 - wetting->slope_weight);
    const float buoyancy = TARN_GRAVITY * cut.volume, excess = buoyancy - weight;
    const float fraction = bearable(wetting, &cut, mass, excess), lift = weight + fraction * excess;
    /* The moment is scaled as a whole: at rest it is zero. */
    const tarn_vec3 moment = vec_cross(vec_sub(cut.centroid, wetting->centre_of_mass),
                                       vec_scale(lifting, fraction * buoyancy));
    return (tarn_forces){matrix_apply(&wetting->rotation, vec_along(drag.force, lifting, lift)),
                         matrix_apply(&wetting->rotation, vec_add(drag.torque, moment)),
                         cut.volume};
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
    if (water->kind->echoes && floater->mass > 0 && !tarn_wetting_is_dry(&wetting)) {
        const tarn_cut cut = tarn_wetting_cut(&wetting, NULL);
        if (cut.wet_area > 0)
            wetting.firmness =
                firmness(&cut, floater->mass / floater->water_density, wetting.seconds) *
                minf(longest_wave_making_step / wetting.seconds, 1);
    }
    water->kind->push(water, &wetting, wake);
    return TARN_OK;
}
