/* Propellers, by Rankine and Froude's actuator disc, and foils, as lifting surfaces. */
#include "hull.h"

static const float figure_of_merit = 0.65f; /* of a marine propeller, against an ideal disc */
static const float slipstream_length = 4;   /* diameters, within which a foil feels it */
static const float foil_profile_drag = 0.009f;
/* With its mast and rigging; and what it gains by flogging. */
static const float sail_profile_drag = 0.06f, luffing_drag = 0.08f;
static const float broadside_drag = 1.2f;
/* A full sail's camber of about a tenth lifts as this much more angle of attack would. It has
 * filled by the second angle. */
static const float camber_angle = 0.14f, filling_angle = 0.2f;

typedef struct slipstream {
    tarn_vec3 velocity; /* that it adds to the water, far behind the disc */
    tarn_vec3 centre;
    float diameter;
} slipstream;

/* The fraction of a line through `centre` that is under the surface. */
static float wet_fraction(const tarn_wetting *wetting, tarn_vec3 centre, float height)
{
    if (!wetting->has_water)
        return 0;
    return clamp(0.5f + (wetting->surface - vec_dot(wetting->up, centre)) / (height + 1e-9f), 0, 1);
}

static slipstream add_propeller(tarn_hull *hull, const tarn_propeller *propeller)
{
    const tarn_vec3 axis =
        vec_scale(vec_normalize(propeller->axis), propeller->power < 0 ? -1.0f : 1.0f);
    const float wet = wet_fraction(hull->wetting, propeller->centre, propeller->diameter),
                area = TARN_PI / 4 * propeller->diameter * propeller->diameter,
                inflow = maxf(vec_dot(tarn_hull_velocity_at(hull, propeller->centre), axis), 0);
    /* The thrust is 2 A v (V + v), for an induced speed v, and the power is that times V + v.
     * Newton's method descends to v from a bound above it. */
    const float loading =
        figure_of_merit * fabsf(propeller->power) / (hull->water_density * 2 * area);
    if (wet == 0 || !(loading > 1e-12f))
        return (slipstream){{0}};
    float induced = minf(tarn_powf(loading, 1.0f / 3), loading / (inflow * inflow + 1e-12f));
    for (int i = 0; i < 4; i++) {
        const float through = inflow + induced;
        induced -= (induced * through * through - loading) / (through * (through + 2 * induced));
    }
    const float thrust = wet * 2 * area * induced * (inflow + induced);
    const tarn_vec6 jacobian = tarn_jacobian(tarn_hull_arm(hull, propeller->centre), axis);
    tarn_load *load = &hull->loads[TARN_LOAD_PROPELLERS];
    tarn_vec6_add(&load->wrench, jacobian, thrust);
    tarn_matrix6_add(&load->damping, jacobian, thrust / (inflow + 3 * induced));
    return (slipstream){vec_scale(axis, -2 * wet * induced), propeller->centre,
                        propeller->diameter};
}

/* The mean over a foil's span. */
static tarn_vec3 slipstream_at(const slipstream *stream, const tarn_foil *foil)
{
    const tarn_vec3 way = vec_normalize(stream->velocity),
                    offset = vec_sub(foil->centre, stream->centre);
    const float span = vec_length(foil->span), behind = vec_dot(offset, way);
    if (!(behind > 0 && behind < slipstream_length * stream->diameter))
        return vec(0, 0, 0);
    const float overlap = (span + stream->diameter) / 2 - vec_length(vec_reject(offset, way));
    return vec_scale(stream->velocity, clamp(overlap, 0, minf(stream->diameter, span)) / span);
}

/* A foil's unit vectors at an angle of 0. */
typedef struct foil_axes {
    tarn_vec3 span, aft, normal;
} foil_axes;

static tarn_vec3 chord_direction(const foil_axes *axes, float angle)
{
    return vec_add_scaled(vec_scale(axes->aft, tarn_cosf(angle)), axes->normal, tarn_sinf(angle));
}

/* Adds the forces on `area` of a foil, in one fluid. Flow along its span does nothing. Only the
 * `filled` fraction lifts: the rest of a sail luffs. */
static void add_surface(tarn_load *load, tarn_lifting_surface surface, tarn_vec3 span,
                        float profile_drag, float filled)
{
    surface.velocity = vec_reject(surface.velocity, span);
    const float per_coefficient = surface.density / 2 * surface.area * vec_length(surface.velocity);
    surface.area *= filled;
    const float stall = tarn_load_add_lift(load, &surface);
    tarn_load_add_damper(load, surface.arm, surface.normal,
                         per_coefficient * stall * broadside_drag, surface.velocity);
    tarn_load_add_damper(load, surface.arm, vec_normalize(surface.velocity),
                         per_coefficient * (profile_drag + luffing_drag * (1 - filled)),
                         surface.velocity);
}

/* Returns the foil's angle. */
static float add_foil(tarn_hull *hull, tarn_air air, const tarn_foil *foil, tarn_vec3 wash)
{
    const tarn_wetting *wetting = hull->wetting;
    foil_axes axes = {vec_normalize(foil->span)};
    axes.aft = vec_normalize(vec_reject(foil->chord, axes.span));
    axes.normal = vec_cross(axes.span, axes.aft);
    const float span = vec_length(foil->span), chord = vec_dot(foil->chord, axes.aft);
    float angle = foil->angle, camber = 0, filled = 1;
    tarn_vec3 centre = foil->centre;
    if (foil->is_sail) {
        /* It streams downwind until the sheet holds it. */
        const tarn_vec3 airspeed = tarn_hull_airspeed_at(hull, air, centre);
        const float downwind =
            tarn_atan2f(-vec_dot(airspeed, axes.normal), -vec_dot(airspeed, axes.aft));
        angle = clamp(downwind, -fabsf(angle), fabsf(angle));
        camber = camber_angle * clamp((angle - downwind) / filling_angle, -1, 1);
        filled = smoothstep(0, camber_angle, fabsf(camber));
        centre =
            vec_add_scaled(centre, vec_sub(chord_direction(&axes, angle), axes.aft), chord / 2);
    }
    tarn_lifting_surface surface = {
        .normal = vec_cross(axes.span, chord_direction(&axes, angle + camber)),
        .stall_delay = fabsf(camber)};
    const float rise = vec_dot(foil->span, wetting->up),
                wet = wet_fraction(wetting, centre, fabsf(rise)),
                aspect_ratio = minf((foil->has_end_plate ? 2.0f : 1.0f) * span / chord, 30);
    const tarn_vec3 upward = vec_scale(foil->span, rise < 0 ? -1.0f : 1.0f);
    for (int is_dry = 0; is_dry < 2; is_dry++) {
        const float fraction = is_dry ? 1 - wet : wet;
        if (fraction < 1e-3f)
            continue;
        const tarn_vec3 middle = vec_add_scaled(centre, upward, is_dry ? wet / 2 : (wet - 1) / 2);
        surface.arm = tarn_hull_arm(hull, middle);
        surface.velocity = is_dry ? tarn_hull_airspeed_at(hull, air, middle)
                                  : vec_sub(tarn_hull_velocity_at(hull, middle), wash);
        surface.area = fraction * span * chord;
        surface.aspect_ratio = maxf(fraction * aspect_ratio, 1e-3f);
        surface.density = is_dry ? air.density : 1;
        add_surface(&hull->loads[TARN_LOAD_FOILS], surface, axes.span,
                    foil->is_sail ? sail_profile_drag : foil_profile_drag, filled);
    }
    return angle;
}

void tarn_hull_add_rig(tarn_hull *hull, tarn_air air, const tarn_rig *rig,
                       float foil_angles[TARN_MAX_FOILS])
{
    slipstream streams[TARN_MAX_PROPELLERS];
    for (int i = 0; i < rig->propeller_count; i++)
        streams[i] = add_propeller(hull, &rig->propellers[i]);
    for (int i = 0; i < rig->foil_count; i++) {
        tarn_vec3 wash = vec(0, 0, 0);
        for (int j = 0; j < rig->propeller_count; j++)
            wash = vec_add(wash, slipstream_at(&streams[j], &rig->foils[i]));
        foil_angles[i] = add_foil(hull, air, &rig->foils[i], wash);
    }
}
