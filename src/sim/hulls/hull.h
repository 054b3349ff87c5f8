/* The forces on a shape in water and wind, each kind from its own theory. Vectors are in the
 * shape's own axes, and water has density 1. */
#ifndef TARN_SIM_HULLS_HULL_H
#define TARN_SIM_HULLS_HULL_H

#include "../water/wetting.h"
#include "dampers.h"

enum { TARN_AHEAD, TARN_ABEAM, TARN_ALOFT }; /* the axes of travel */

/* Newton's k, for windward and leeward faces. A flat plate then has a drag coefficient of 1.12, and
 * a faceted sphere half that. */
#define TARN_PRESSURE_COEFFICIENT 0.42f
#define TARN_SUCTION_COEFFICIENT 0.14f

/* The wet part of a shape, as the oncoming water sees it. */
typedef struct tarn_hull {
    const tarn_wetting *wetting;
    float water_density; /* in kilograms a cubic metre */
    tarn_vec3 velocity;  /* of the centre of mass, relative to the water */
    float submergence;   /* from 0 if it pierces the surface to 1 if it is well covered */
    tarn_vec3 axes[3];   /* at the surface, TARN_AHEAD lies along it */
    float speed;         /* along TARN_AHEAD */

    /* tarn_hull_add_drag finds the rest. */
    tarn_cut cut;
    float draft;
    float low[3], high[3]; /* its bounds along the axes */
    float shadow[3];       /* the faces' areas as seen along each axis, from both sides */
    tarn_vec3 shadow_centre[3];
    tarn_matrix6 faces;               /* the sum of their areas times J J^T, along their normals */
    float blunt_bow, separated_stern; /* fractions of the frontal area */
    float entrained_layer;            /* the thickness of water that moves with each face */
    float layer_growth;               /* its rate of change with the draft */
    float planing;                    /* from 0 to 1 */

    tarn_load loads[TARN_LOAD_KINDS];
} tarn_hull;

static inline tarn_vec3 tarn_hull_arm(const tarn_hull *hull, tarn_vec3 point)
{
    return vec_sub(point, hull->wetting->centre_of_mass);
}

static inline tarn_vec3 tarn_hull_velocity_at(const tarn_hull *hull, tarn_vec3 point)
{
    return vec_add(hull->velocity, vec_cross(hull->wetting->spin, tarn_hull_arm(hull, point)));
}

static inline void tarn_hull_add_damper(tarn_hull *hull, tarn_load_kind kind, tarn_vec3 point,
                                        tarn_vec3 direction, float coefficient)
{
    tarn_load_add_damper(&hull->loads[kind], tarn_hull_arm(hull, point), direction, coefficient,
                         tarn_hull_velocity_at(hull, point));
}

/* Resists turning about an axis. */
static inline void tarn_hull_add_spin_damper(tarn_hull *hull, tarn_load_kind kind, tarn_vec3 axis,
                                             float coefficient)
{
    const tarn_vec6 jacobian = tarn_vec6_of(vec(0, 0, 0), axis);
    tarn_matrix6_add(&hull->loads[kind].damping, jacobian, coefficient);
    tarn_vec6_add(&hull->loads[kind].wrench, jacobian,
                  -coefficient * vec_dot(hull->wetting->spin, axis));
}

static inline float tarn_hull_extent(const tarn_hull *hull, int axis)
{
    return hull->high[axis] - hull->low[axis];
}

static inline float tarn_hull_froude(const tarn_hull *hull)
{
    return hull->speed / sqrtf(TARN_GRAVITY * tarn_hull_extent(hull, TARN_AHEAD) + 1e-12f);
}

/* How far the flow has left a face that leans away from it by an angle of this sine: it follows one
 * of 20 degrees, and not one of 40. */
static inline float tarn_separation(float sine)
{
    return smoothstep(0.34f, 0.64f, sine);
}

/* The body's inertia, as a uniform solid of this mass. */
static inline tarn_matrix6 tarn_solid_inertia(const tarn_shape *shape, float mass)
{
    tarn_matrix6 inertia = {{{0}}};
    for (int i = 0; i < 3; i++) {
        inertia.at[i][i] = mass;
        for (int j = 0; j <= i; j++)
            inertia.at[3 + i][3 + j] = mass / shape->info.volume * shape->info.inertia[i][j];
    }
    return inertia;
}

/* drag.c. Measures the wet faces, and adds friction, pressure drag and damping. */
void tarn_hull_add_drag(tarn_hull *hull);
/* The damping coefficient that skin friction gives a unit of area. */
float tarn_skin_friction(float speed, float length);

/* lift.c */
typedef struct tarn_lifting_surface {
    tarn_vec3 arm, normal; /* the centre of pressure; and a unit vector at no lift */
    tarn_vec3 velocity;    /* relative to the fluid */
    float area, aspect_ratio;
    float density;     /* of the fluid */
    float stall_delay; /* that camber gives, as a sine */
} tarn_lifting_surface;
/* Adds its lift and induced drag. Returns how far it has stalled, from 0 to 1. */
float tarn_load_add_lift(tarn_load *load, const tarn_lifting_surface *surface);
void tarn_hull_add_lift(tarn_hull *hull);

/* planing.c and wave_making.c, in that order */
void tarn_hull_add_planing(tarn_hull *hull);
void tarn_hull_add_wave_making(tarn_hull *hull);

/* windage.c */
typedef struct tarn_air {
    tarn_vec3 wind; /* 10 metres up */
    float density;
} tarn_air;
tarn_vec3 tarn_hull_airspeed_at(const tarn_hull *hull, tarn_air air, tarn_vec3 point);
void tarn_hull_add_windage(tarn_hull *hull, tarn_air air, const tarn_rig *rig);

/* rig.c */
void tarn_hull_add_rig(tarn_hull *hull, tarn_air air, const tarn_rig *rig,
                       float foil_angles[TARN_MAX_FOILS]);

/* bed.c */
void tarn_hull_add_bed(tarn_hull *hull, float mass);

#endif
