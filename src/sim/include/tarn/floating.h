/* Bodies that another physics engine owns: what the water does to them, and they to the water.
 *
 * Units are metres, kilograms, seconds and radians. Places are measured from the water's origin.
 * The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_FLOATING_H
#define TARN_FLOATING_H

#include "body.h"
#include "water.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A body at one moment. */
typedef struct tarn_floater {
    const tarn_shape *shape;
    tarn_vec3 position; /* of the origin of the shape's own axes */
    tarn_quat orientation;
    tarn_vec3 velocity;       /* of the centre of mass */
    tarn_vec3 spin;           /* about the world's axes */
    tarn_vec3 centre_of_mass; /* in the shape's own axes */
    float mass;               /* 0.001 to 100 times that of the water which would fill the shape */
    float step_seconds;       /* the engine's: 0.0001 to 0.1 */
    float water_density;      /* 1 to 100000 */
    uint32_t reserved[15];
} tarn_floater;

typedef struct tarn_forces {
    tarn_vec3 force;  /* at the centre of mass */
    tarn_vec3 torque; /* about it, in the world's axes */
    float submerged_volume;
    tarn_vec3 buoyancy; /* the part of `force` that pressure would give a body at rest */
    uint32_t reserved[6];
} tarn_forces;

/* What a body has pushed aside but the water has not yet made waves of. Keep one for each body, and
 * start it with zeros. It has no pointers, so it can be saved with the body. */
typedef struct tarn_wake {
    float pending[48];
} tarn_wake;

/* No shape and no mass, upright and still at the origin, at 60 steps a second in fresh water. */
TARN_API tarn_floater tarn_floater_default(void);

/* Buoyancy, resistance, lift, damping and windage, all from the shape, to apply during the engine's
 * next step. Gravity is left to the engine, and taken to be TARN_GRAVITY. hull.h adds sails,
 * rudders, propellers, added mass and the bed, and gives each part of the force.
 *
 * They are limited so that a step of that length is stable, for a body with the inertia of a
 * uniform solid or more: drag never reverses its motion, and a very light one settles at its true
 * draft instead of leaping out. That makes buoyancy soft for one whose draft is under 2 * gravity *
 * step_seconds^2, which is 5 mm at 60 steps a second; if such a body carries a load, count that in
 * its mass. On a grid or a pool, slopes push a body sideways less when a step is longer than that.
 */
TARN_API tarn_result tarn_water_forces(const tarn_water *water, const tarn_floater *floater,
                                       tarn_forces *forces);

/* Makes the waves of the water that a body pushes aside in a step. Call it once for each of the
 * engine's steps. A very light body makes smaller waves, as does any at under 25 steps a second;
 * give a mass of 0 for one that nothing can stop, such as a character. A pool keeps its volume.
 * Allocates nothing. */
TARN_API tarn_result tarn_water_push(tarn_water *water, const tarn_floater *floater,
                                     tarn_wake *wake);

#ifdef __cplusplus
}
#endif

#endif
