/* Gravity, drag, the user's hand, and moving on: symplectic Euler. */
#include "bodies.h"

static const float added_mass = 0.5f; /* of the water displaced: exact for a sunken sphere */
static const float most_spin = 30;
static const float air_spin_loss = 0.05f;             /* a second */
static const float linear_drag = 1, spin_drag = 1.5f; /* a second, on the water displaced */
static const float drag_coefficient = 0.6f;
static const float pull_rate = 12, most_pull_speed = 15, held_spin_loss = 10;

static void prepare(tarn_body *body)
{
    const tarn_shape *shape = body->shape;
    body->inverse_mass =
        1 / (body->density * shape->info.volume + added_mass * body->submerged_volume);
    body->rotation = matrix_of(body->orientation);
    for (int i = 0; i < 3; i++) {
        const tarn_vec3 own = matrix_apply(&shape->inverse_inertia, body->rotation.rows[i]);
        body->inverse_inertia.rows[i] =
            vec_scale(matrix_apply(&body->rotation, own), shape->info.volume * body->inverse_mass);
    }
}

/* The hand sets the held point's speed, so that light and heavy bodies follow it alike. */
static void pull(const tarn_bodies *bodies, tarn_body *body, float seconds)
{
    const tarn_vec3 arm = matrix_apply(&body->rotation, bodies->handle);
    const tarn_vec3 short_by = vec_sub(bodies->pulled_to, vec_add(body->position, arm));
    const tarn_vec3 wanted =
        vec_limit(vec_scale(short_by, lesser(pull_rate, 0.5f / seconds)), most_pull_speed);
    body->spin = vec_scale(body->spin, 1 / (1 + held_spin_loss * seconds));
    for (int i = 0; i < 12; i++) {
        const tarn_vec3 axis = vec_axis(i % 3);
        const float lacking = vec_dot(vec_sub(wanted, tarn_body_velocity_at(body, arm)), axis);
        const tarn_vec3 impulse = vec_scale(axis, lacking / tarn_body_mobility(body, arm, axis));
        tarn_body_push(body, impulse, vec_cross(arm, impulse));
    }
}

/* A convex body shows a quarter of its area on average. The loss is implicit, so never too much. */
static void drag(tarn_body *body, float seconds)
{
    const tarn_shape *shape = body->shape;
    const float wet = body->submerged_volume * body->inverse_mass * seconds;
    const float per_speed = drag_coefficient / 2 * shape->area / 4 / shape->info.volume;
    body->velocity = vec_scale(
        body->velocity, 1 / (1 + wet * (linear_drag + per_speed * vec_length(body->velocity))));
    body->spin = vec_scale(body->spin, 1 / (1 + air_spin_loss * seconds +
                                            wet * (spin_drag + per_speed * shape->info.radius *
                                                                   vec_length(body->spin))));
}

static void limit_speed(tarn_body *body)
{
    body->velocity = vec_limit(body->velocity, TARN_BODY_MAX_SPEED);
    body->spin = vec_limit(body->spin, most_spin);
}

void tarn_bodies_begin(tarn_bodies *bodies, float seconds)
{
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        if (!body->shape)
            continue;
        prepare(body);
        if (!bodies->faces_give_drag)
            drag(body, seconds);
        body->velocity.y -=
            TARN_GRAVITY * body->density * body->shape->info.volume * body->inverse_mass * seconds;
        limit_speed(body);
    }
    tarn_body *held = tarn_bodies_find(bodies, bodies->held);
    if (held)
        pull(bodies, held, seconds);
}

/* A turning body keeps its angular momentum, not its spin, and so it tumbles. Stepping that
 * explicitly gains a little energy, which is taken out again. */
static void turn(tarn_body *body, float seconds)
{
    const tarn_shape *shape = body->shape;
    const tarn_vec3 own_spin = matrix_unapply(&body->rotation, body->spin);
    tarn_vec3 momentum = vec(0, 0, 0);
    for (int i = 0; i < 3; i++)
        momentum = vec_along(
            momentum,
            vec(shape->info.inertia[i][0], shape->info.inertia[i][1], shape->info.inertia[i][2]),
            vec_part(own_spin, i));
    const float energy = vec_dot(own_spin, momentum);

    body->orientation = quat_turn(body->orientation, vec_scale(body->spin, seconds));
    const matrix rotation = matrix_of(body->orientation);
    momentum = matrix_unapply(&rotation, matrix_apply(&body->rotation, momentum));
    const tarn_vec3 spin = matrix_apply(&shape->inverse_inertia, momentum);
    const float now = vec_dot(spin, momentum);
    body->spin = vec_scale(matrix_apply(&rotation, spin),
                           now > energy && energy > 0 ? sqrtf(energy / now) : 1);
}

void tarn_bodies_end(tarn_bodies *bodies, float seconds)
{
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        if (!body->shape)
            continue;
        limit_speed(body);
        body->position = vec_along(body->position, body->velocity, seconds);
        turn(body, seconds);
    }
}
