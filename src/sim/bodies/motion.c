/* Gravity, applied forces, the grab constraint, and integration by symplectic Euler. */
#include "contacts.h"

#include <assert.h>

/* Added mass as a fraction of the displaced mass: exact for a submerged sphere. Only a pool
 * uses this; other waters count added mass among their forces. */
static const float added_mass_coefficient = 0.5f;

/* The rest are tuned. A light body under a far heavier one converges slowly, and jitters. So it
 * takes this fraction of its load as inertia. Its weight and resting position are unchanged. */
static const float load_inertia_fraction = 0.2f;
static const float added_mass_decay = 0.8f; /* the least fraction retained in a substep */
/* Slower under a load: an inertia that followed each oscillation of the load would amplify it. */
static const float loaded_mass_decay = 0.999f;
static const float min_load_ratio = 0.1f;    /* load over own mass, above which a body is loaded */
static const float jitter_threshold = 3e-4f; /* a speed, as a fraction of sqrt(g * radius) */
static const float extra_inertia_gain = 1.1f, extra_inertia_decay = 0.998f; /* per substep */
static const float max_extra_inertia = 4; /* times the mass of the body's volume of water */
static const float max_spin = 30;         /* rad/s */
static const float air_angular_damping = 0.05f, grab_angular_damping = 10; /* 1/s */
static const float grab_rate = 12;                                         /* 1/s */
static const float max_grab_speed = 15;                                    /* m/s */
enum { GRAB_ITERATIONS = 4 };                                              /* over the three axes */

static void limit_speed(tarn_body *body)
{
    body->velocity = vec_limit(body->velocity, TARN_BODY_MAX_SPEED);
    body->spin = vec_limit(body->spin, max_spin);
}

/* A body whose velocity reverses every few substeps is too light for its constraints, and would
 * jitter for ever. It gains inertia until the jitter stops, and then slowly loses it. Unlike a
 * sleeping body, it still responds to the smallest ripple. */
static void suppress_jitter(tarn_body *body)
{
    const float radius = body->shape->info.radius, mass = tarn_body_mass(body);
    const float velocity_correlation = vec_dot(body->velocity, body->last_velocity) +
                                       radius * radius * vec_dot(body->spin, body->last_spin);
    if (velocity_correlation < -jitter_threshold * jitter_threshold * TARN_GRAVITY * radius)
        body->extra_inertia = minf(extra_inertia_gain * (mass + body->extra_inertia) - mass,
                                   max_extra_inertia * body->shape->info.volume);
    else
        body->extra_inertia =
            body->extra_inertia > 1e-3f * mass ? extra_inertia_decay * body->extra_inertia : 0;
    body->last_velocity = body->velocity;
    body->last_spin = body->spin;
}

static void prepare(tarn_body *body, bool is_in_water_solve)
{
    assert(body->added_mass >= 0 && body->extra_inertia >= 0);
    limit_speed(body);
    body->entry_speed = -body->velocity.y;
    body->volume_before = body->wet_volume;
    suppress_jitter(body);
    const tarn_shape *shape = body->shape;
    const float previous_mass = tarn_body_mass(body) + body->added_mass;
    const float load_inertia =
        load_inertia_fraction * minf(body->load, body->heaviest_neighbour) - tarn_body_mass(body);
    const float decay = is_in_water_solve && body->load > min_load_ratio * tarn_body_mass(body)
                            ? loaded_mass_decay
                            : added_mass_decay;
    const float entrained = is_in_water_solve ? added_mass_coefficient * body->submerged_volume : 0;
    const float target_mass = maxf(entrained, load_inertia) + body->extra_inertia;
    const float decayed_mass = body->added_mass > 1e-20f ? decay * body->added_mass : 0;
    body->added_mass = maxf(target_mass, decayed_mass);
    body->load = body->heaviest_neighbour = 0;
    body->inverse_mass = body->kinematic ? 0 : 1 / (tarn_body_mass(body) + body->added_mass);
    /* Von Karman's slamming model: on water entry, momentum is shared with the new added mass. */
    if (!body->kinematic && body->velocity.y < 0)
        body->velocity.y *= minf(previous_mass * body->inverse_mass, 1);
    for (int i = 0; i < 3; i++) {
        const tarn_vec3 local = matrix_apply(&shape->inverse_inertia, body->rotation.rows[i]);
        body->inverse_inertia.rows[i] = vec_scale(matrix_apply(&body->rotation, local),
                                                  shape->info.volume * body->inverse_mass);
    }
}

static void add_load(tarn_body *body, const tarn_body *other, float load)
{
    body->load += load;
    if (other->shape)
        body->heaviest_neighbour =
            maxf(tarn_body_mass(other) + other->added_mass, body->heaviest_neighbour);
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

/* The grab is a velocity constraint on the held point, so light and heavy bodies follow alike. */
static void solve_grab(const tarn_bodies *bodies, tarn_body *body, float seconds)
{
    const tarn_vec3 arm =
        matrix_apply(&body->rotation, vec_sub(bodies->handle, body->centre_of_mass));
    const tarn_vec3 position_error = vec_sub(bodies->pulled_to, vec_add(body->position, arm));
    const tarn_vec3 target_velocity =
        vec_limit(vec_scale(position_error, minf(grab_rate, 0.5f / seconds)), max_grab_speed);
    body->spin = vec_scale(body->spin, 1 / (1 + grab_angular_damping * seconds));
    for (int i = 0; i < 3 * GRAB_ITERATIONS; i++) {
        const tarn_vec3 axis = vec_axis(i % 3);
        const float velocity_error =
            vec_dot(vec_sub(target_velocity, tarn_body_velocity_at(body, arm)), axis);
        const tarn_vec3 impulse =
            vec_scale(axis, velocity_error / tarn_body_inverse_effective_mass(body, arm, axis));
        tarn_body_apply_impulse(body, impulse, vec_cross(arm, impulse));
    }
}

void tarn_bodies_accelerate(tarn_bodies *bodies, float seconds)
{
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        if (!body->shape || body->kinematic)
            continue;
        const tarn_vec3 weight = vec(0, -TARN_GRAVITY * tarn_body_mass(body), 0);
        tarn_body_apply_impulse(body, vec_scale(vec_add(body->force, weight), seconds),
                                vec_scale(body->torque, seconds));
        body->spin = vec_scale(body->spin, 1 / (1 + air_angular_damping * seconds));
        limit_speed(body);
    }
    tarn_body *held = tarn_bodies_find(bodies, bodies->held);
    if (held && !held->kinematic)
        solve_grab(bodies, held, seconds);
}

void tarn_bodies_clear_forces(tarn_bodies *bodies)
{
    for (size_t slot = 0; slot < bodies->count; slot++)
        bodies->slots[slot].force = bodies->slots[slot].torque = vec(0, 0, 0);
}

/* Integrates the orientation, conserving angular momentum rather than angular velocity, so that
 * bodies tumble. The explicit step gains a little energy, which is scaled out again. */
static void integrate_rotation(tarn_body *body, float seconds)
{
    assert(quat_is_valid(body->orientation) && isfinite(vec_length(body->spin)));
    const tarn_shape *shape = body->shape;
    const tarn_vec3 local_spin = matrix_apply_transpose(&body->rotation, body->spin);
    tarn_vec3 momentum = vec(0, 0, 0);
    for (int i = 0; i < 3; i++)
        momentum = vec_add_scaled(
            momentum,
            vec(shape->info.inertia[i][0], shape->info.inertia[i][1], shape->info.inertia[i][2]),
            vec_part(local_spin, i));
    const float energy = vec_dot(local_spin, momentum);

    body->orientation =
        quat_turn(body->orientation, vec_scale(vec_add(body->spin, body->pseudo_spin), seconds));
    if (body->kinematic)
        return;
    const matrix rotation = matrix_of(body->orientation);
    momentum = matrix_apply_transpose(&rotation, matrix_apply(&body->rotation, momentum));
    const tarn_vec3 spin = matrix_apply(&shape->inverse_inertia, momentum);
    const float new_energy = vec_dot(spin, momentum);
    body->spin = vec_scale(matrix_apply(&rotation, spin),
                           new_energy > energy && energy > 0 ? sqrtf(energy / new_energy) : 1);
}

void tarn_bodies_move(tarn_bodies *bodies, const tarn_ground *ground, float seconds)
{
    assert(seconds > 0 && bodies->count <= bodies->capacity);
    tarn_body static_body = {0};
    for (size_t slot = 0; slot < bodies->count; slot++)
        limit_speed(&bodies->slots[slot]);
    tarn_bodies_find_contacts(bodies, ground, seconds);
    tarn_contacts_solve(bodies, &static_body, seconds);
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        if (!body->shape)
            continue;
        limit_speed(body);
        body->pseudo_velocity = vec_limit(body->pseudo_velocity, TARN_BODY_MAX_SPEED);
        body->pseudo_spin = vec_limit(body->pseudo_spin, max_spin);
        body->position =
            vec_add_scaled(body->position, vec_add(body->velocity, body->pseudo_velocity), seconds);
        integrate_rotation(body, seconds);
        body->pseudo_velocity = body->pseudo_spin = vec(0, 0, 0);
        tarn_body_moved(body);
    }
    tarn_contacts_apply_restitution(bodies);
    tarn_bodies_list_events(bodies);
    for (size_t slot = 0; slot < bodies->count; slot++)
        limit_speed(&bodies->slots[slot]);
}
