/* Rigid bodies with six degrees of freedom. They belong to the water that they were added to.
 *
 * Units are metres, seconds, radians and newtons, in water of 1000 kg a cubic metre;
 * y is up and the axes are right-handed.
 * The rules in base.h about errors, pointers and threads apply to every function here. Those that
 * take an id give TARN_ERROR_NO_BODY if its body has been removed.
 */
#ifndef TARN_BODY_H
#define TARN_BODY_H

#include "shape.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_GRAVITY 9.81f
#define TARN_BODY_MAX_SPEED 40.0f /* faster bodies are slowed to this */

typedef struct tarn_bodies tarn_bodies;

/* All zeros is no body. */
typedef struct tarn_body_id {
    uint32_t index;
    uint32_t generation;
} tarn_body_id;

typedef struct tarn_quat {
    float x, y, z, w;
} tarn_quat;

typedef struct tarn_body_def {
    const tarn_shape *shape; /* kept: it must outlive the body */
    float density;           /* relative to water, 0.001 to 100 */
    tarn_vec3 position;      /* of the origin of the shape's own axes */
    tarn_quat orientation;
    tarn_vec3 velocity; /* of the centre of mass */
    tarn_vec3 spin;     /* radians a second, about the world's axes */
    /* In the shape's own axes, within 4 times its radius. With zeros it is that of a uniform solid.
     * The inertia about it stays that solid's. */
    tarn_vec3 centre_of_mass;
    uint32_t kinematic; /* nonzero: see tarn_body_set_kinematic */
    uint32_t reserved[8];
} tarn_body_def;

typedef struct tarn_body_state {
    tarn_vec3 position;
    tarn_quat orientation;
    tarn_vec3 velocity;
    tarn_vec3 spin;
    float volume;
    float submerged_volume;
    uint32_t reserved[8];
} tarn_body_state;

/* No shape, density 0.5, upright and still at the origin. */
TARN_API tarn_body_def tarn_body_default_def(void);

/* Takes a body out of its water. */
TARN_API tarn_result tarn_body_remove(tarn_bodies *bodies, tarn_body_id id);

/* Where a body is and how it moves. */
TARN_API tarn_result tarn_body_get(const tarn_bodies *bodies, tarn_body_id id,
                                   tarn_body_state *state);

/* A pointer of your own, which is null at first. It is not in a snapshot, but a body keeps it
 * through a restore, unless a later body has had its id's index. */
TARN_API tarn_result tarn_body_set_user_data(tarn_bodies *bodies, tarn_body_id id, void *pointer);
TARN_API void *tarn_body_user_data(const tarn_bodies *bodies, tarn_body_id id);

/* Throws a body. */
TARN_API tarn_result tarn_body_set_velocity(tarn_bodies *bodies, tarn_body_id id,
                                            tarn_vec3 velocity, tarn_vec3 spin);

/* Puts a body somewhere at once, without making waves on the way. It keeps its speed. */
TARN_API tarn_result tarn_body_set_pose(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 position,
                                        tarn_quat orientation);

/* Adds a force at a point in the world, for the next step only. */
TARN_API tarn_result tarn_body_apply_force(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 force,
                                           tarn_vec3 point);

/* Adds a torque about the world's axes, for the next step only. */
TARN_API tarn_result tarn_body_apply_torque(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 torque);

/* A kinematic body keeps the velocity and spin that it is given, whatever it meets, walls included.
 * It pushes the water and the other bodies. */
TARN_API tarn_result tarn_body_set_kinematic(tarn_bodies *bodies, tarn_body_id id, bool kinematic);

/* Moves its mass about, as in tarn_body_def. The shape stays where it is. */
TARN_API tarn_result tarn_body_set_centre_of_mass(tarn_bodies *bodies, tarn_body_id id,
                                                  tarn_vec3 centre);

/* Takes hold of a body at a point in the world, and lets go of any other. */
TARN_API tarn_result tarn_body_grab(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 point);

/* Pulls the held point toward a place, during the steps that follow. Walls still stop the body.
 * Errors: TARN_ERROR_NO_BODY if none is held. */
TARN_API tarn_result tarn_bodies_drag(tarn_bodies *bodies, tarn_vec3 place);

/* Lets go. The body keeps its speed. */
TARN_API tarn_result tarn_bodies_release(tarn_bodies *bodies);

/* Finds the first body along a ray, and how many lengths of `direction` away it is.
 * Errors: TARN_ERROR_NO_BODY if the ray meets none. */
TARN_API tarn_result tarn_bodies_cast_ray(const tarn_bodies *bodies, tarn_vec3 origin,
                                          tarn_vec3 direction, tarn_body_id *id, float *distance);

#define TARN_MAX_EVENTS 128

typedef enum tarn_event_kind {
    TARN_EVENT_SPLASH = 0, /* a dry body meets the water */
    TARN_EVENT_SLAM = 1,   /* one that floats comes down hard, back to its draft */
    TARN_EVENT_GROUNDING =
        2,                 /* it strikes the bed, the land, a floor, a wall or the water's edge */
    TARN_EVENT_CONTACT = 3 /* it strikes another body */
} tarn_event_kind;

typedef struct tarn_event {
    tarn_event_kind kind;
    tarn_body_id body, other; /* the other is all zeros unless it is a body */
    tarn_vec3 place;
    float speed;  /* of approach; nothing under 0.3 metres a second is an event */
    float energy; /* of that approach, in joules: how loud it is */
    uint32_t reserved[6];
} tarn_event;

/* Copies out what happened during the last call to step their water, and returns how many. Of more
 * than TARN_MAX_EVENTS, those with the most energy are kept. */
TARN_API size_t tarn_bodies_events(const tarn_bodies *bodies, tarn_event events[TARN_MAX_EVENTS]);

#ifdef __cplusplus
}
#endif

#endif
