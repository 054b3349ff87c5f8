/* The wind's drag on what is out of the water, by Newton's theory as in drag.c. */
#include "hull.h"

static const float cabin_drag_coefficient = 0.9f;
/* Over the sea, the wind grows as this power of the height (Hsu and others, 1994). */
static const float shear_exponent = 0.11f, reference_height = 10, min_height = 0.02f;

tarn_vec3 tarn_hull_airspeed_at(const tarn_hull *hull, tarn_air air, tarn_vec3 point)
{
    const tarn_wetting *wetting = hull->wetting;
    const float height = maxf(vec_dot(wetting->up, point) - wetting->surface, min_height);
    const tarn_vec3 velocity =
        vec_add(wetting->velocity, vec_cross(wetting->spin, tarn_hull_arm(hull, point)));
    return vec_length(air.wind) > 0
               ? vec_add_scaled(velocity, air.wind,
                                -tarn_powf(height / reference_height, shear_exponent))
               : velocity;
}

typedef struct topsides {
    tarn_face_listener listener;
    tarn_vec3 airspeed;
    tarn_vec3 force, centre; /* the centre is a sum, weighted as `weight` is */
    float weight;
} topsides;

static void add_dry_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    topsides *sum = (topsides *)listener;
    const float flux = vec_dot(sum->airspeed, face->area), area = vec_length(face->area);
    if (!(area > 1e-15f))
        return;
    const float pressure = (flux > 0 ? TARN_PRESSURE_COEFFICIENT : -TARN_SUCTION_COEFFICIENT) *
                           (flux / area) * (flux / area);
    sum->force = vec_add_scaled(sum->force, face->area, -pressure);
    sum->centre = vec_add_scaled(sum->centre, face->centre, pressure * flux);
    sum->weight += pressure * flux;
}

static void add_shape(tarn_hull *hull, tarn_air air)
{
    const tarn_wetting *wetting = hull->wetting;
    const float top = tarn_shape_support(wetting->shape, wetting->up);
    if (wetting->surface >= top)
        return;
    const tarn_vec3 middle = vec_scale(wetting->up, (top + maxf(wetting->surface, -top)) / 2);
    topsides sum = {{add_dry_face}, tarn_hull_airspeed_at(hull, air, middle)};
    if (!(vec_length(sum.airspeed) > 0.01f))
        return;
    tarn_solid_clip(&wetting->shape->hull, vec_scale(wetting->up, -1), -wetting->surface,
                    &sum.listener);
    if (!(sum.weight > 1e-20f))
        return;
    /* One damper along the force gives it: `weight` is the power that it takes. */
    const tarn_vec3 centre = vec_scale(sum.centre, 1 / sum.weight);
    const float force = vec_length(sum.force);
    tarn_load_add_damper(&hull->loads[TARN_LOAD_WINDAGE], tarn_hull_arm(hull, centre),
                         vec_normalize(sum.force), air.density * force * (force / sum.weight),
                         sum.airspeed);
}

void tarn_hull_add_windage(tarn_hull *hull, tarn_air air, const tarn_rig *rig)
{
    add_shape(hull, air);
    if (!rig || vec_largest(rig->windage_area) == 0 ||
        vec_dot(hull->wetting->up, rig->windage_centre) < hull->wetting->surface)
        return;
    const tarn_vec3 airspeed = tarn_hull_airspeed_at(hull, air, rig->windage_centre);
    for (int axis = 0; axis < 3; axis++)
        tarn_load_add_damper(&hull->loads[TARN_LOAD_WINDAGE],
                             tarn_hull_arm(hull, rig->windage_centre), vec_axis(axis),
                             air.density / 2 * cabin_drag_coefficient * vec_length(airspeed) *
                                 vec_part(rig->windage_area, axis),
                             airspeed);
}
