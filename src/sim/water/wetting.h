/* A shape in water: the one path by which our own bodies and other engines' feel it and push it.
 * Masses are in tonnes, so that water has density 1. */
#ifndef TARN_SIM_WATER_WETTING_H
#define TARN_SIM_WATER_WETTING_H

#include "../shapes/cut.h"
#include "../shapes/shape.h"
#include "water.h"

/* Near a body the surface is taken as a plane, and the water's motion as the same everywhere. */
typedef struct tarn_wetting {
    const tarn_shape *shape;
    tarn_position position; /* of the shape's origin, in the water's coordinates */
    matrix rotation;
    float seconds;
    float radiation;    /* the share of the energy of its waves that drag must stand in for */
    float echo_lag;     /* seconds by which it feels its own waves late, as far as that matters */
    float slope_weight; /* how much of the surface's slope pushes it sideways */
    float firmness;     /* the share of what it sweeps that it has the mass to push aside */

    /* The rest is in the shape's own axes. */
    tarn_vec3 centre_of_mass;
    tarn_vec3 velocity, spin;
    tarn_vec3 up;  /* the plane's normal */
    float surface; /* the plane is where up . point = surface */
    tarn_vec3 flow;
} tarn_wetting;

static inline tarn_position tarn_position_of(tarn_vec3 at)
{
    return (tarn_position){at.x, at.y, at.z};
}

/* Fits the plane. It does not use the floater's position, since that may need to be a double. */
tarn_wetting tarn_wetting_of(const tarn_water *water, const tarn_floater *floater,
                             tarn_position position);

static inline tarn_cut tarn_wetting_cut(const tarn_wetting *wetting, tarn_face_listener *listener)
{
    return tarn_solid_cut(&wetting->shape->hull, wetting->up, wetting->surface, listener);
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

/* The velocity at which a point of the shape pushes water aside. Only the shape's own motion
 * counts, for if the water's did, a boat would feed on its wake. Nor does moving level into a
 * sloping plane, which raises or lowers the surface instead. */
static inline tarn_vec3 tarn_wetting_sweep(const tarn_wetting *wetting, tarn_vec3 point)
{
    const tarn_vec3 vertical = wetting->rotation.rows[1], velocity = wetting->velocity;
    const tarn_vec3 level = vec_along(velocity, vertical, -vec_dot(velocity, vertical));
    return vec_add(vec_along(velocity, wetting->up, -vec_dot(level, wetting->up)),
                   vec_cross(wetting->spin, vec_sub(point, wetting->centre_of_mass)));
}

/* Along and about the shape's own axes, at its centre of mass. */
typedef struct tarn_wrench {
    tarn_vec3 force, torque;
} tarn_wrench;

/* drag.c. The drag and lift that a body of this mass can bear for a step, and the cut. */
tarn_wrench tarn_wetting_drag(const tarn_wetting *wetting, float mass, tarn_cut *cut);

/* forces.c. Those and buoyancy, in the world's axes. `mass` may include water that moves with the
 * body, and `weight` does not. */
tarn_forces tarn_wetting_forces(const tarn_wetting *wetting, float mass, float weight);

/* All but its mass. */
bool tarn_floater_is_valid(const tarn_floater *floater);

/* For a floater whose position is measured from the water's origin. */
tarn_wetting tarn_wetting_from_origin(const tarn_water *water, const tarn_floater *floater);

#endif
