/* Gravity, the user's hand and forces, and moving on: symplectic Euler. */
#include "contacts.h"

#include <assert.h>

static const float added_mass = 0.5f; /* of the water displaced: exact for a sunken sphere */
/* Impulses pass slowly through a light body that is under a far heavier one, and it jitters. So it
 * borrows this share of its load as inertia. Its weight is the same, and so is where it rests. */
static const float borrowed_fraction = 0.2f;
static const float added_mass_kept = 0.8f; /* at least, from one substep to the next */
/* Under a load it keeps more. An inertia that followed the load's every beat would feed the beat.
 */
static const float loaded_mass_kept = 0.999f;
static const float unnoticed = 3e-4f; /* a rattle, as a share of sqrt(g * radius) */
static const float extra_inertia_gain = 1.1f, extra_inertia_kept = 0.998f, max_extra_inertia = 4;
static const float max_spin = 30;
static const float air_spin_loss = 0.05f; /* a second */
static const float pull_rate = 12, max_pull_speed = 15, held_spin_loss = 10;

static void limit_speed(tarn_body *body)
{
    body->velocity = vec_limit(body->velocity, TARN_BODY_MAX_SPEED);
    body->spin = vec_limit(body->spin, max_spin);
}

/* A body that turns back every few substeps is too light for what holds it, and would rattle for
 * ever. It gains inertia until that stops, and then slowly loses it. Unlike putting it to sleep,
 * this leaves it free to answer the least ripple. */
static void steady(tarn_body *body)
{
    const float radius = body->shape->info.radius, mass = tarn_body_mass(body);
    const float onward = vec_dot(body->velocity, body->last_velocity) +
                         radius * radius * vec_dot(body->spin, body->last_spin);
    if (onward < -unnoticed * unnoticed * TARN_GRAVITY * radius)
        body->extra_inertia = minf(extra_inertia_gain * (mass + body->extra_inertia) - mass,
                                   max_extra_inertia * body->shape->info.volume);
    else
        body->extra_inertia =
            body->extra_inertia > 1e-3f * mass ? extra_inertia_kept * body->extra_inertia : 0;
    body->last_velocity = body->velocity;
    body->last_spin = body->spin;
}

static void prepare(tarn_body *body, bool is_in_water_solve)
{
    assert(body->added_mass >= 0 && body->extra_inertia >= 0);
    limit_speed(body);
    steady(body);
    const tarn_shape *shape = body->shape;
    const float before = tarn_body_mass(body) + body->added_mass;
    const float borrowed =
        borrowed_fraction * minf(body->load, body->heaviest) - tarn_body_mass(body);
    const float kept = is_in_water_solve && body->load > 0.1f * tarn_body_mass(body)
                           ? loaded_mass_kept
                           : added_mass_kept;
    body->added_mass =
        maxf(maxf(added_mass * body->submerged_volume, borrowed) + body->extra_inertia,
             body->added_mass > 1e-20f ? kept * body->added_mass : 0);
    body->load = body->heaviest = 0;
    body->inverse_mass = body->kinematic ? 0 : 1 / (tarn_body_mass(body) + body->added_mass);
    /* Water that it gathers as it goes in takes its share of the momentum: von Karman's slamming.
     */
    if (!body->kinematic && body->velocity.y < 0)
        body->velocity.y *= minf(before * body->inverse_mass, 1);
    for (int i = 0; i < 3; i++) {
        const tarn_vec3 own = matrix_apply(&shape->inverse_inertia, body->rotation.rows[i]);
        body->inverse_inertia.rows[i] =
            vec_scale(matrix_apply(&body->rotation, own), shape->info.volume * body->inverse_mass);
    }
}

static void add_load(tarn_body *body, const tarn_body *other, float load)
{
    body->load += load;
    if (other->shape)
        body->heaviest = maxf(tarn_body_mass(other) + other->added_mass, body->heaviest);
}

void tarn_bodies_prepare(tarn_bodies *bodies, float seconds)
{
    for (size_t i = 0; i < bodies->cache_count; i++) {
        const tarn_contact_cache *contact = &bodies->caches[i];
        const float load = vec_length(contact->impulse) / (TARN_GRAVITY * seconds);
        if (contact->other < bodies->count) {
            add_load(&bodies->slots[contact->body], &bodies->slots[contact->other], load);
            add_load(&bodies->slots[contact->other], &bodies->slots[contact->body], load);
        }
    }
    for (size_t slot = 0; slot < bodies->count; slot++)
        if (bodies->slots[slot].shape)
            prepare(&bodies->slots[slot], bodies->are_in_water_solve);
}

/* The hand sets the held point's speed, so that light and heavy bodies follow it alike. */
static void pull(const tarn_bodies *bodies, tarn_body *body, float seconds)
{
    const tarn_vec3 arm =
        matrix_apply(&body->rotation, vec_sub(bodies->handle, body->centre_of_mass));
    const tarn_vec3 short_by = vec_sub(bodies->pulled_to, vec_add(body->position, arm));
    const tarn_vec3 wanted =
        vec_limit(vec_scale(short_by, minf(pull_rate, 0.5f / seconds)), max_pull_speed);
    body->spin = vec_scale(body->spin, 1 / (1 + held_spin_loss * seconds));
    for (int i = 0; i < 12; i++) {
        const tarn_vec3 axis = vec_axis(i % 3);
        const float lacking = vec_dot(vec_sub(wanted, tarn_body_velocity_at(body, arm)), axis);
        const tarn_vec3 impulse = vec_scale(axis, lacking / tarn_body_mobility(body, arm, axis));
        tarn_body_push(body, impulse, vec_cross(arm, impulse));
    }
}

void tarn_bodies_accelerate(tarn_bodies *bodies, float seconds)
{
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        if (!body->shape || body->kinematic)
            continue;
        const tarn_vec3 weight = vec(0, -TARN_GRAVITY * tarn_body_mass(body), 0);
        tarn_body_push(body, vec_scale(vec_add(body->force, weight), seconds),
                       vec_scale(body->torque, seconds));
        body->spin = vec_scale(body->spin, 1 / (1 + air_spin_loss * seconds));
        limit_speed(body);
    }
    tarn_body *held = tarn_bodies_find(bodies, bodies->held);
    if (held && !held->kinematic)
        pull(bodies, held, seconds);
}

void tarn_bodies_forget_forces(tarn_bodies *bodies)
{
    for (size_t slot = 0; slot < bodies->count; slot++)
        bodies->slots[slot].force = bodies->slots[slot].torque = vec(0, 0, 0);
}

/* A turning body keeps its angular momentum, not its spin, and so it tumbles. Stepping that
 * explicitly gains a little energy, which is taken out again. */
static void turn(tarn_body *body, float seconds)
{
    assert(quat_is_valid(body->orientation) && isfinite(vec_length(body->spin)));
    const tarn_shape *shape = body->shape;
    const tarn_vec3 own_spin = matrix_unapply(&body->rotation, body->spin);
    tarn_vec3 momentum = vec(0, 0, 0);
    for (int i = 0; i < 3; i++)
        momentum = vec_along(
            momentum,
            vec(shape->info.inertia[i][0], shape->info.inertia[i][1], shape->info.inertia[i][2]),
            vec_part(own_spin, i));
    const float energy = vec_dot(own_spin, momentum);

    body->orientation =
        quat_turn(body->orientation, vec_scale(vec_add(body->spin, body->pseudo_spin), seconds));
    if (body->kinematic)
        return;
    const matrix rotation = matrix_of(body->orientation);
    momentum = matrix_unapply(&rotation, matrix_apply(&body->rotation, momentum));
    const tarn_vec3 spin = matrix_apply(&shape->inverse_inertia, momentum);
    const float now = vec_dot(spin, momentum);
    body->spin = vec_scale(matrix_apply(&rotation, spin),
                           now > energy && energy > 0 ? sqrtf(energy / now) : 1);
}

void tarn_bodies_move(tarn_bodies *bodies, const tarn_ground *ground, float seconds)
{
    assert(seconds > 0 && bodies->count <= bodies->capacity);
    tarn_body immovable = {0};
    for (size_t slot = 0; slot < bodies->count; slot++)
        limit_speed(&bodies->slots[slot]);
    tarn_bodies_find_contacts(bodies, ground, seconds);
    tarn_contacts_solve(bodies, &immovable, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        if (!body->shape)
            continue;
        limit_speed(body);
        body->pseudo_velocity = vec_limit(body->pseudo_velocity, TARN_BODY_MAX_SPEED);
        body->pseudo_spin = vec_limit(body->pseudo_spin, max_spin);
        body->position =
            vec_along(body->position, vec_add(body->velocity, body->pseudo_velocity), seconds);
        turn(body, seconds);
        body->pseudo_velocity = body->pseudo_spin = vec(0, 0, 0);
        tarn_body_moved(body);
    }
    tarn_contacts_apply_restitution(bodies);
    for (size_t slot = 0; slot < bodies->count; slot++)
        limit_speed(&bodies->slots[slot]);
}
