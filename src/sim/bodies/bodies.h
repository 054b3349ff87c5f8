/* Rigid body internals, for the simulations that carry bodies. Masses are in tonnes, so that water
 * has density 1. */
#ifndef TARN_SIM_BODIES_BODIES_H
#define TARN_SIM_BODIES_BODIES_H

#include "../shapes/shape.h"

#include <tarn/floating.h>

typedef struct tarn_body {
    const tarn_shape *shape; /* null in a free slot */
    uint32_t generation;
    bool kinematic;
    float density;
    tarn_vec3 centre_of_mass; /* in the shape's axes */
    tarn_vec3 position;       /* of the centre of mass */
    tarn_quat orientation;
    tarn_vec3 velocity;
    tarn_vec3 spin;
    tarn_vec3 force, torque; /* the user's, for the next step */
    float submerged_volume;
    float added_mass;    /* hydrodynamic, or inertia added for stability: see motion.c */
    float extra_inertia; /* part of `added_mass`, which grows while the body jitters */
    tarn_vec3 last_velocity, last_spin;

    /* Derived from the pose by tarn_body_moved. */
    matrix rotation;
    tarn_vec3 origin; /* of the shape */

    /* For the present substep. Both include the added mass. */
    float inverse_mass;
    matrix inverse_inertia;         /* in the world's axes */
    float load, heaviest_neighbour; /* mass resting on it; largest such body's mass */
    float reach; /* speculative contact margin: a bound on this substep's travel */
    tarn_vec3 pseudo_velocity, pseudo_spin; /* split impulse: these only remove penetration */
    /* For events. A pool's `submerged_volume` follows the pressure, and these the geometry. */
    float wet_volume, volume_before, entry_speed;
    uint32_t first_cache; /* head of its list in `caches`: index + 1, or 0 */

    const tarn_shape *restored_shape; /* its next shape, while a snapshot is read */
    /* This outlives the body, in case a snapshot brings that generation back. */
    struct tarn_user_data {
        void *pointer;
        uint32_t generation;
    } user;
} tarn_body;

/* A contact's impulses from the last substep, for warm starting the next. */
typedef struct tarn_contact_cache {
    uint32_t body;
    uint32_t other; /* a slot, or TARN_GROUND plus a face */
    tarn_vec3 arm;  /* from the body's centre of mass */
    tarn_vec3 impulse, rolling;
    uint32_t next; /* the same body's next entry: index + 1, or 0 */
} tarn_contact_cache;

#define TARN_GROUND 0x80000000u

enum { TARN_CONTACTS_PER_BODY = 48, TARN_MAX_BODIES = 1 << 20 };

struct tarn_bodies {
    const tarn_runtime *runtime;
    bool are_in_water_solve; /* as in a pool, whose pressure depends on their inertia */
    tarn_body *slots;
    size_t count; /* of slots that have ever been used */
    size_t capacity;
    uint32_t *order; /* the slots, sorted along x for sweep and prune */
    struct tarn_contact *contacts;
    size_t contact_count;
    tarn_contact_cache *caches;
    size_t cache_count;
    tarn_body_id held;
    tarn_vec3 handle; /* in the held body's axes */
    tarn_vec3 pulled_to;
    tarn_event events[TARN_MAX_EVENTS];
    size_t event_count; /* each public step function starts by clearing this */
};

/* Static geometry: walls, a floor, land. An implementation embeds this as its first member. */
typedef struct tarn_ground {
    int faces;
    int planes; /* the first `planes` faces are flat */
    /* Signed distance from a point to a face, negative behind the face. */
    float (*distance)(const struct tarn_ground *ground, int face, tarn_vec3 point,
                      tarn_vec3 *outward);
} tarn_ground;

/* bodies.c */
bool tarn_bodies_reserve(tarn_bodies *bodies, size_t count);
tarn_result tarn_bodies_add(tarn_bodies *bodies, const tarn_body_def *def, tarn_body_id *id);
void tarn_bodies_translate(tarn_bodies *bodies, tarn_vec3 shift); /* to a new origin */
void tarn_bodies_release_memory(tarn_bodies *bodies);

/* The slot that the next body will get, which may be one past the last. */
size_t tarn_bodies_next_slot(const tarn_bodies *bodies);

/* Null if there is none. */
tarn_body *tarn_bodies_find(const tarn_bodies *bodies, tarn_body_id id);

/* placing.c. Moves a body clear of the ground's first `faces` faces, rotating it about y if
 * necessary. Returns false if the body does not fit. */
bool tarn_body_find_free_space(tarn_body_def *def, const tarn_ground *ground, int faces);

/* motion.c. A substep is: prepare, the water's drag, accelerate, move. */
void tarn_bodies_prepare(tarn_bodies *bodies, float seconds);
void tarn_bodies_accelerate(tarn_bodies *bodies, float seconds);
void tarn_bodies_move(tarn_bodies *bodies, const tarn_ground *ground, float seconds);
void tarn_bodies_clear_forces(tarn_bodies *bodies);

/* Call after changing a body's position or orientation. */
static inline void tarn_body_moved(tarn_body *body)
{
    body->rotation = matrix_of(body->orientation);
    body->origin = vec_sub(body->position, matrix_apply(&body->rotation, body->centre_of_mass));
}

/* From the shape's axes to the world's. */
static inline tarn_vec3 tarn_body_to_world(const tarn_body *body, tarn_vec3 point)
{
    return vec_add(body->origin, matrix_apply(&body->rotation, point));
}

static inline float tarn_body_mass(const tarn_body *body)
{
    return body->density * body->shape->info.volume;
}

/* The body, as another engine would describe it to the water. */
static inline tarn_floater tarn_body_floater(const tarn_body *body, float seconds)
{
    return (tarn_floater){.shape = body->shape,
                          .position = body->origin,
                          .orientation = body->orientation,
                          .velocity = body->velocity,
                          .spin = body->spin,
                          .centre_of_mass = body->centre_of_mass,
                          .step_seconds = seconds};
}

/* `arm` is from the centre of mass, in the world's axes. */
static inline tarn_vec3 tarn_body_velocity_at(const tarn_body *body, tarn_vec3 arm)
{
    return vec_add(body->velocity, vec_cross(body->spin, arm));
}

static inline void tarn_body_apply_impulse(tarn_body *body, tarn_vec3 impulse,
                                           tarn_vec3 angular_impulse)
{
    body->velocity = vec_add_scaled(body->velocity, impulse, body->inverse_mass);
    body->spin = vec_add(body->spin, matrix_apply(&body->inverse_inertia, angular_impulse));
}

/* J M^-1 J^T: the change of speed along `direction` that a unit impulse along it causes at
 * `arm`. */
static inline float tarn_body_inverse_effective_mass(const tarn_body *body, tarn_vec3 arm,
                                                     tarn_vec3 direction)
{
    const tarn_vec3 angular_jacobian = vec_cross(arm, direction);
    return body->inverse_mass +
           vec_dot(angular_jacobian, matrix_apply(&body->inverse_inertia, angular_jacobian));
}

#endif
