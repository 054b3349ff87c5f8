/* Rigid bodies from the inside, for the waters that carry them. Masses are in tonnes, so that water
 * has density 1. */
#ifndef TARN_SIM_BODIES_BODIES_H
#define TARN_SIM_BODIES_BODIES_H

#include "../shapes/shape.h"

typedef struct tarn_body {
    const tarn_shape *shape; /* null in a free slot */
    uint32_t generation;
    float density;
    tarn_vec3 position;
    tarn_quat orientation;
    tarn_vec3 velocity;
    tarn_vec3 spin;
    float submerged_volume;

    /* For the present substep. Both include the water that moves with the body. */
    matrix rotation;
    float inverse_mass;
    matrix inverse_inertia; /* in the world's axes */
} tarn_body;

typedef struct tarn_contact {
    tarn_body *body;
    tarn_body *other; /* null for the ground */
    tarn_vec3 point;
    tarn_vec3 axes[3]; /* the normal, toward `body`, and two tangents */
    float gap;
    float least_speed; /* along the normal */
    float masses[3];
    float impulses[3];
} tarn_contact;

struct tarn_bodies {
    const tarn_runtime *runtime;
    tarn_body *slots;
    size_t count; /* of slots, free ones too */
    tarn_contact *contacts;
    size_t contact_count;
    tarn_body_id held;
    tarn_vec3 handle; /* in the held body's axes */
    tarn_vec3 pulled_to;
    bool faces_give_drag; /* the water works out drag itself, so the rough kind is left out */
};

enum { TARN_CONTACTS_PER_BODY = 48 };

/* What doesn't move: walls, a floor, land. It is the first member of whatever describes those. */
typedef struct tarn_ground {
    int faces;
    /* From a point to one of the faces, negative behind it. */
    float (*distance)(const struct tarn_ground *ground, int face, tarn_vec3 point,
                      tarn_vec3 *outward);
} tarn_ground;

/* bodies.c */
bool tarn_body_def_is_sound(const tarn_body_def *def);
tarn_result tarn_bodies_add(tarn_bodies *bodies, const tarn_body_def *def, tarn_body_id *id);
void tarn_bodies_release_memory(tarn_bodies *bodies);

/* The slot that the next body will get, which may be one past the last. */
size_t tarn_bodies_next_slot(const tarn_bodies *bodies);

/* Null if there is none. */
tarn_body *tarn_bodies_find(const tarn_bodies *bodies, tarn_body_id id);

/* motion.c. A substep is: begin, the water's forces, collide, end. */
void tarn_bodies_begin(tarn_bodies *bodies, float seconds);
void tarn_bodies_end(tarn_bodies *bodies, float seconds);

/* contacts.c */
void tarn_bodies_collide(tarn_bodies *bodies, const tarn_ground *ground, float seconds);

/* `arm` is from the centre of mass, in the world's axes. */
static inline tarn_vec3 tarn_body_velocity_at(const tarn_body *body, tarn_vec3 arm)
{
    return vec_add(body->velocity, vec_cross(body->spin, arm));
}

static inline void tarn_body_push(tarn_body *body, tarn_vec3 impulse, tarn_vec3 twist)
{
    body->velocity = vec_along(body->velocity, impulse, body->inverse_mass);
    body->spin = vec_add(body->spin, matrix_apply(&body->inverse_inertia, twist));
}

/* The speed that a unit impulse along `direction` gives the point where it acts. */
static inline float tarn_body_mobility(const tarn_body *body, tarn_vec3 arm, tarn_vec3 direction)
{
    const tarn_vec3 lever = vec_cross(arm, direction);
    return body->inverse_mass + vec_dot(lever, matrix_apply(&body->inverse_inertia, lever));
}

#endif
