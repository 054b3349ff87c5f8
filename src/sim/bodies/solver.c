/* Sequential impulses (Catto, 2005), with three things that let bodies come to rest:
 *
 * - Warm starting. Each contact begins with its last impulse, so a stack's are soon exact.
 * - Overlap is undone by a nudge that is forgotten after the move, so it adds no speed.
 * - A bounce comes after the move, and only where they really met, as in Box2D 3. */
#include "contacts.h"

#include <assert.h>

enum { MAX_ROUNDS = 16, POSITION_ITERATIONS = 4 };

static const float friction = 0.35f, restitution = 0.3f, restitution_threshold = 1;
static const float rolling_resistance = 0.02f;                    /* of a round body's radius */
static const float baumgarte_rate = 12, max_correction_speed = 2; /* a second, and its speed */
static const float settled = 1e-6f; /* metres a second that a round may change and be the last */

static inline float speed_along(const tarn_contact *contact, const tarn_contact_row *row)
{
    const tarn_body *body = contact->sides[0], *other = contact->sides[1];
    return vec_dot(vec_sub(body->velocity, other->velocity), row->axis) +
           vec_dot(body->spin, row->levers[0]) - vec_dot(other->spin, row->levers[1]);
}

/* Returns the change of speed that it made. */
static inline float set_impulse(tarn_contact *contact, tarn_contact_row *row, float total)
{
    assert(isfinite(total));
    tarn_body *body = contact->sides[0], *other = contact->sides[1];
    const float change = total - row->impulse;
    row->impulse = total;
    body->velocity = vec_along(body->velocity, row->axis, change * body->inverse_mass);
    body->spin = vec_along(body->spin, row->turns[0], change);
    other->velocity = vec_along(other->velocity, row->axis, -change * other->inverse_mass);
    other->spin = vec_along(other->spin, row->turns[1], -change);
    return fabsf(change) / row->mass;
}

static void twist(tarn_contact *contact, tarn_vec3 impulse)
{
    tarn_body_push(contact->sides[0], vec(0, 0, 0), impulse);
    tarn_body_push(contact->sides[1], vec(0, 0, 0), vec_scale(impulse, -1));
}

static void prepare(tarn_contact *contact, tarn_body *body, tarn_body *other)
{
    assert(body != other && body->shape);
    assert(fabsf(vec_length(contact->at.normal) - 1) < 0.01f);
    const tarn_vec3 normal = contact->at.normal,
                    tangent = vec_unit(vec_cross(normal, vec_axis(fabsf(normal.y) > 0.7f ? 0 : 1)));
    const tarn_vec3 axes[3] = {normal, tangent, vec_cross(normal, tangent)};
    contact->sides[0] = body;
    contact->sides[1] = other;
    float turning = 0;
    for (int i = 0; i < 3; i++) {
        tarn_contact_row *row = &contact->rows[i];
        float mobility = 0;
        for (int side = 0; side < 2; side++) {
            const tarn_body *own = contact->sides[side];
            row->levers[side] = vec_cross(vec_sub(contact->at.point, own->position), axes[i]);
            row->turns[side] = matrix_apply(&own->inverse_inertia, row->levers[side]);
            mobility += own->inverse_mass + vec_dot(row->levers[side], row->turns[side]);
            turning += vec_part(own->inverse_inertia.rows[i], i);
        }
        row->axis = axes[i];
        row->mass = 1 / mobility;
        row->impulse = 0;
    }
    contact->approach_speed = -speed_along(contact, &contact->rows[0]);
    contact->position_impulse = 0;
    contact->rolling_arm =
        rolling_resistance * maxf(body->shape->rounding, other->shape ? other->shape->rounding : 0);
    contact->rolling_mass = 1 / turning; /* never more than the true one, about any axis */
}

static void warm_start(tarn_contact *contact)
{
    for (int i = 0; i < 3; i++) {
        const float last = vec_dot(contact->cache.impulse, contact->rows[i].axis);
        set_impulse(contact, &contact->rows[i], i == 0 ? maxf(last, 0) : last);
    }
    if (contact->rolling_arm > 0)
        twist(contact, contact->cache.rolling);
}

static float solve_velocity(tarn_contact *contact, float seconds)
{
    tarn_contact_row *rows = contact->rows;
    const float load =
        maxf(rows[0].impulse -
                 (speed_along(contact, rows) + maxf(contact->at.gap, 0) / seconds) * rows[0].mass,
             0);
    if (load == 0 && rows[0].impulse == 0 && rows[1].impulse == 0 && rows[2].impulse == 0)
        return 0;
    float change = set_impulse(contact, rows, load);

    /* Both tangents take the lesser mass, so that the grip is a circle and opposes the slip. */
    const float mass = minf(rows[1].mass, rows[2].mass);
    const tarn_vec3 grip =
        vec_limit(vec(rows[1].impulse - speed_along(contact, rows + 1) * mass,
                      rows[2].impulse - speed_along(contact, rows + 2) * mass, 0),
                  friction * load);
    change += set_impulse(contact, rows + 1, grip.x);
    change += set_impulse(contact, rows + 2, grip.y);
    if (contact->rolling_arm > 0) {
        const tarn_vec3 before = contact->cache.rolling,
                        rolling = vec_sub(contact->sides[0]->spin, contact->sides[1]->spin);
        contact->cache.rolling = vec_limit(vec_along(before, rolling, -contact->rolling_mass),
                                           contact->rolling_arm * load);
        twist(contact, vec_sub(contact->cache.rolling, before));
    }
    return change;
}

/* Returns whether it did anything. */
static bool solve_position(tarn_contact *contact, float seconds)
{
    tarn_body *body = contact->sides[0], *other = contact->sides[1];
    const tarn_contact_row *row = contact->rows;
    const float overlap = -contact->at.gap - tarn_slop(body);
    const float wanted =
        overlap > 0 ? minf(overlap * minf(baumgarte_rate, 0.5f / seconds), max_correction_speed)
                    : overlap / seconds;
    const float speed = vec_dot(vec_sub(body->pseudo_velocity, other->pseudo_velocity), row->axis) +
                        vec_dot(body->pseudo_spin, row->levers[0]) -
                        vec_dot(other->pseudo_spin, row->levers[1]);
    const float change = maxf((wanted - speed) * row->mass, -contact->position_impulse);
    if (change == 0)
        return false;
    contact->position_impulse += change;
    body->pseudo_velocity =
        vec_along(body->pseudo_velocity, row->axis, change * body->inverse_mass);
    body->pseudo_spin = vec_along(body->pseudo_spin, row->turns[0], change);
    other->pseudo_velocity =
        vec_along(other->pseudo_velocity, row->axis, -change * other->inverse_mass);
    other->pseudo_spin = vec_along(other->pseudo_spin, row->turns[1], -change);
    return true;
}

/* A blow is no guide to the next substep. */
static void cache_impulse(tarn_bodies *bodies, const tarn_contact *contact)
{
    if (contact->rows[0].impulse == 0 || contact->approach_speed > restitution_threshold)
        return;
    tarn_contact_cache *cache = &bodies->caches[bodies->cache_count++];
    *cache = contact->cache;
    cache->impulse = vec(0, 0, 0);
    for (int i = 0; i < 3; i++)
        cache->impulse = vec_along(cache->impulse, contact->rows[i].axis, contact->rows[i].impulse);
}

void tarn_contacts_solve(tarn_bodies *bodies, tarn_body *ground, float seconds)
{
    tarn_contact *const contacts = bodies->contacts;
    const size_t count = bodies->contact_count;
    for (size_t i = 0; i < count; i++) {
        const tarn_contact_cache *ids = &contacts[i].cache;
        prepare(&contacts[i], &bodies->slots[ids->body],
                ids->other < TARN_GROUND ? &bodies->slots[ids->other] : ground);
    }
    for (size_t i = 0; i < count; i++)
        warm_start(&contacts[i]);
    /* Backwards, so that the ground has the last word. */
    float worst = INFINITY;
    for (int round = 0; round < MAX_ROUNDS && worst > settled; round++) {
        worst = 0;
        for (size_t i = count; i-- > 0;)
            worst = maxf(worst, solve_velocity(&contacts[i], seconds));
    }
    bool position_impulse = true;
    for (int round = 0; round < POSITION_ITERATIONS && position_impulse; round++) {
        position_impulse = false;
        for (size_t i = count; i-- > 0;)
            position_impulse |= solve_position(&contacts[i], seconds);
    }
    bodies->cache_count = 0;
    for (size_t i = 0; i < count; i++)
        cache_impulse(bodies, &contacts[i]);
}

void tarn_contacts_apply_restitution(tarn_bodies *bodies)
{
    for (size_t i = 0; i < bodies->contact_count; i++) {
        tarn_contact *contact = &bodies->contacts[i];
        tarn_contact_row *row = contact->rows;
        if (contact->approach_speed > restitution_threshold && row->impulse > 0) {
            const float lacking = restitution * contact->approach_speed - speed_along(contact, row);
            set_impulse(contact, row, row->impulse + maxf(lacking, 0) * row->mass);
        }
    }
}
