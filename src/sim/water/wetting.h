/* A shape in water. Tarn's bodies and external engines' bodies both use this to get forces and to
 * make waves. Masses are in tonnes, so that water has density 1. */
#ifndef TARN_SIM_WATER_WETTING_H
#define TARN_SIM_WATER_WETTING_H

#include "../shapes/cut.h"
#include "../shapes/shape.h"
#include "water.h"

/* Near a body, the surface is approximated by a plane and the water's velocity as uniform. */
typedef struct tarn_wetting {
    const tarn_water *water;
    const tarn_shape *shape;
    tarn_position position; /* of the shape's origin, in the water's coordinates */
    matrix rotation;
    float seconds;
    bool has_water;     /* false over land */
    float radiation;    /* the fraction of wave radiation that drag must model */
    float feedback_lag; /* seconds of delay in its own waves' force, beyond what is harmless */
    float displacing_fraction; /* the fraction of the swept volume that it is heavy enough to
                                  displace */

    /* The rest is in the shape's own axes. */
    tarn_vec3 centre_of_mass;
    tarn_vec3 velocity, spin;
    tarn_vec3 up;  /* the plane's normal */
    float surface; /* the plane is where up . point = surface */
    tarn_vec3 flow;
    tarn_vec3 wake_slope; /* the part of the plane's gradient that is taken to be its own wave */
    tarn_vec3 buoyancy;   /* on a unit of volume, over gravity: `up`, but for the waves */
} tarn_wetting;

static inline tarn_position tarn_position_of(tarn_vec3 at)
{
    return (tarn_position){at.x, at.y, at.z};
}

/* Fits the plane. It does not use the floater's position, since that may need to be a double. */
tarn_wetting tarn_wetting_of(const tarn_water *water, const tarn_floater *floater,
                             tarn_position position);

static inline tarn_cut tarn_wetting_clip(const tarn_wetting *wetting, tarn_face_listener *listener)
{
    return tarn_solid_clip(&wetting->shape->hull, wetting->up, wetting->surface, listener);
}

static inline bool tarn_wetting_is_dry(const tarn_wetting *wetting)
{
    return wetting->surface <= -1.1f * wetting->shape->info.radius;
}

/* From the shape's axes to the water's. */
static inline tarn_vec3 tarn_wetting_place(const tarn_wetting *wetting, tarn_vec3 point)
{
    const tarn_position at = wetting->position;
    return vec_add(vec((float)at.x, (float)at.y, (float)at.z),
                   matrix_apply(&wetting->rotation, point));
}

/* The velocity at which a point of the shape displaces water. The water's own motion is excluded,
 * or a boat would gain energy from its wake. So is horizontal motion into a sloping plane, which
 * raises or lowers the surface instead. */
static inline tarn_vec3 tarn_wetting_sweep(const tarn_wetting *wetting, tarn_vec3 point)
{
    const tarn_vec3 vertical = wetting->rotation.rows[1], velocity = wetting->velocity;
    const tarn_vec3 horizontal = vec_add_scaled(velocity, vertical, -vec_dot(velocity, vertical));
    return vec_add(vec_add_scaled(velocity, wetting->up, -vec_dot(horizontal, wetting->up)),
                   vec_cross(wetting->spin, vec_sub(point, wetting->centre_of_mass)));
}

/* The length that stands for a shape's size across its thinnest way: a sphere's radius. */
static inline float tarn_shape_thickness(const tarn_shape *shape)
{
    return 3 * shape->info.volume / shape->area;
}

/* How far the shape's bounding box reaches along a unit vector. */
static inline float tarn_shape_support(const tarn_shape *shape, tarn_vec3 way)
{
    const tarn_vec3 corner = vec_max(vec_mul(shape->info.low, way), vec_mul(shape->info.high, way));
    return minf(corner.x + corner.y + corner.z, shape->info.radius);
}

/* Makes the flow and the pressure those at the body's depth, if it lies deep. */
void tarn_wetting_fade_with_depth(tarn_wetting *wetting);

/* Validates every field except the mass. */
bool tarn_floater_is_valid(const tarn_floater *floater);

/* For a floater whose position is measured from the water's origin. */
tarn_wetting tarn_wetting_from_origin(const tarn_water *water, const tarn_floater *floater);

#endif
