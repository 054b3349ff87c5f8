/* Collision detection and response. */
#ifndef TARN_SIM_BODIES_CONTACTS_H
#define TARN_SIM_BODIES_CONTACTS_H

#include "bodies.h"

/* A point where two objects touch, or may touch within this substep (a speculative contact). */
typedef struct tarn_contact_point {
    tarn_vec3 point;
    tarn_vec3 normal; /* toward the first body */
    float gap;        /* separation: negative when penetrating */
} tarn_contact_point;

typedef struct tarn_contact_points {
    int count;
    tarn_contact_point found[2 * TARN_MAX_PROBES];
} tarn_contact_points;

/* One constraint row of a contact. Index 0 is for the body, and 1 for the other. */
typedef struct tarn_contact_row {
    tarn_vec3 axis;
    tarn_vec3 angular_jacobian[2]; /* r x axis */
    tarn_vec3 turns[2];            /* I^-1 (r x axis): the spin per unit impulse */
    float mass;                    /* effective mass */
    float impulse;                 /* accumulated */
} tarn_contact_row;

typedef struct tarn_contact {
    tarn_contact_point at;
    tarn_contact_cache cache;

    tarn_body *sides[2];
    tarn_contact_row rows[3]; /* the normal, and two tangents */
    float approach_speed;     /* closing speed before the solve, for restitution */
    float position_impulse;   /* accumulated split impulse */
    float rolling_resistance, rolling_mass;
} tarn_contact;

/* Linear slop: penetration that is left uncorrected, so that resting contacts persist. */
static inline float tarn_slop(const tarn_body *body)
{
    return minf(0.001f, 0.01f * body->shape->info.radius);
}

/* contacts.c. Fills in each contact's `at` and `cache`. */
void tarn_bodies_find_contacts(tarn_bodies *bodies, const tarn_ground *ground, float seconds);

/* events.c. Adds the events of the substep that has just ended. */
void tarn_bodies_list_events(tarn_bodies *bodies);

/* boxes.c */
void tarn_collide_boxes(const tarn_body *body, const tarn_body *other, float margin,
                        tarn_contact_points *points);

/* solver.c. Solve before integrating positions, and apply restitution after. `ground` is a static
 * body that represents all static geometry. */
void tarn_contacts_solve(tarn_bodies *bodies, tarn_body *ground, float seconds);
void tarn_contacts_apply_restitution(tarn_bodies *bodies);

#endif
