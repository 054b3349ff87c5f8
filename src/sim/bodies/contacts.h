/* Collisions: finding them, and answering them. */
#ifndef TARN_SIM_BODIES_CONTACTS_H
#define TARN_SIM_BODIES_CONTACTS_H

#include "bodies.h"

/* A place where two things touch, or may within this substep. */
typedef struct tarn_touch {
    tarn_vec3 point;
    tarn_vec3 normal; /* toward the first */
    float gap;
} tarn_touch;

typedef struct tarn_touches {
    int count;
    tarn_touch found[2 * TARN_MAX_PROBES];
} tarn_touches;

/* One direction of a contact. Index 0 is for the body, and 1 for the other. */
typedef struct tarn_contact_row {
    tarn_vec3 axis;
    tarn_vec3 levers[2]; /* the torque of a unit impulse, */
    tarn_vec3 turns[2];  /* and the spin that it gives */
    float mass;
    float impulse;
} tarn_contact_row;

typedef struct tarn_contact {
    tarn_touch at;
    tarn_contact_cache cache;

    tarn_body *sides[2];
    tarn_contact_row rows[3]; /* the normal, and two tangents */
    float approach_speed;     /* the speed at which they met */
    float position_impulse;   /* the impulse that undoes overlap */
    float rolling_arm, rolling_mass;
} tarn_contact;

/* Overlap that is left alone, so that what rests keeps its contacts. */
static inline float tarn_slop(const tarn_body *body)
{
    return minf(0.001f, 0.01f * body->shape->info.radius);
}

/* contacts.c. Gives each its `at` and its `cache`. */
void tarn_bodies_find_contacts(tarn_bodies *bodies, const tarn_ground *ground, float seconds);

/* boxes.c */
void tarn_boxes_touch(const tarn_body *body, const tarn_body *other, float reach,
                      tarn_touches *all);

/* solver.c. The first is for before the bodies move, and the second for after. `ground` stands for
 * all that can't move. */
void tarn_contacts_solve(tarn_bodies *bodies, tarn_body *ground, float seconds);
void tarn_contacts_apply_restitution(tarn_bodies *bodies);

#endif
