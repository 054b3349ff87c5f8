/* Sequential impulses (Catto, 2005), with three things that let bodies come to rest:
 *
 * - Warm starting. Each contact begins with its last impulse, so stacks converge quickly.
 * - Split impulses. Penetration is removed by a pseudo-velocity that is discarded after positions
 *   are integrated, so it adds no energy.
 * - Restitution is applied after integration, and only at contacts that carried an impulse, as in
 *   Box2D 3. */
#include "contacts.h"

#include <assert.h>

enum { MAX_VELOCITY_ITERATIONS = 16, POSITION_ITERATIONS = 4 };

static const float friction = 0.35f, restitution = 0.3f;
static const float restitution_threshold = 1;  /* m/s */
static const float rolling_resistance = 0.02f; /* as a fraction of a round body's radius */
static const float baumgarte_rate = 12;        /* 1/s */
static const float max_correction_speed = 2;   /* m/s */
static const float velocity_tolerance = 1e-6f; /* m/s: iteration stops at a smaller change */

static inline float relative_speed(const tarn_contact *contact, const tarn_contact_row *row)
{
    const tarn_body *body = contact->sides[0], *other = contact->sides[1];
    return vec_dot(vec_sub(body->velocity, other->velocity), row->axis) +
           vec_dot(body->spin, row->angular_jacobian[0]) -
           vec_dot(other->spin, row->angular_jacobian[1]);
}

/* Sets a row's accumulated impulse and applies the difference. Returns the change of speed. */
static inline float set_impulse(tarn_contact *contact, tarn_contact_row *row, float total)
{
    assert(isfinite(total));
    tarn_body *body = contact->sides[0], *other = contact->sides[1];
    const float change = total - row->impulse;
    row->impulse = total;
    body->velocity = vec_add_scaled(body->velocity, row->axis, change * body->inverse_mass);
    body->spin = vec_add_scaled(body->spin, row->turns[0], change);
    other->velocity = vec_add_scaled(other->velocity, row->axis, -change * other->inverse_mass);
    other->spin = vec_add_scaled(other->spin, row->turns[1], -change);
    return fabsf(change) / row->mass;
}

static void apply_angular_impulse(tarn_contact *contact, tarn_vec3 impulse)
{
    tarn_body_apply_impulse(contact->sides[0], vec(0, 0, 0), impulse);
    tarn_body_apply_impulse(contact->sides[1], vec(0, 0, 0), vec_scale(impulse, -1));
}

static void prepare(tarn_contact *contact, tarn_body *body, tarn_body *other)
{
    assert(body != other && body->shape);
    assert(fabsf(vec_length(contact->at.normal) - 1) < 0.01f);
    const tarn_vec3 normal = contact->at.normal,
                    tangent =
                        vec_normalize(vec_cross(normal, vec_axis(fabsf(normal.y) > 0.7f ? 0 : 1)));
    const tarn_vec3 axes[3] = {normal, tangent, vec_cross(normal, tangent)};
    contact->sides[0] = body;
    contact->sides[1] = other;
    float inverse_inertia_trace = 0;
    for (int i = 0; i < 3; i++) {
        tarn_contact_row *row = &contact->rows[i];
        float inverse_effective_mass = 0;
        for (int side = 0; side < 2; side++) {
            const tarn_body *side_body = contact->sides[side];
            row->angular_jacobian[side] =
                vec_cross(vec_sub(contact->at.point, side_body->position), axes[i]);
            row->turns[side] =
                matrix_apply(&side_body->inverse_inertia, row->angular_jacobian[side]);
            inverse_effective_mass +=
                side_body->inverse_mass + vec_dot(row->angular_jacobian[side], row->turns[side]);
            inverse_inertia_trace += vec_part(side_body->inverse_inertia.rows[i], i);
        }
        row->axis = axes[i];
        row->mass = 1 / inverse_effective_mass;
        row->impulse = 0;
    }
    contact->approach_speed = -relative_speed(contact, &contact->rows[0]);
    contact->position_impulse = 0;
    contact->rolling_resistance =
        rolling_resistance * maxf(body->shape->rounding, other->shape ? other->shape->rounding : 0);
    contact->rolling_mass = 1 / inverse_inertia_trace; /* a lower bound, about any axis */
}

static void warm_start(tarn_contact *contact)
{
    for (int i = 0; i < 3; i++) {
        const float last = vec_dot(contact->cache.impulse, contact->rows[i].axis);
        set_impulse(contact, &contact->rows[i], i == 0 ? maxf(last, 0) : last);
    }
    if (contact->rolling_resistance > 0)
        apply_angular_impulse(contact, contact->cache.rolling);
}

static float solve_velocity(tarn_contact *contact, float seconds)
{
    tarn_contact_row *rows = contact->rows;

    /* Non-penetration. A speculative contact may close its gap within the substep. */
    const float speculative_bias = maxf(contact->at.gap, 0) / seconds;
    const float velocity_error = relative_speed(contact, rows) + speculative_bias;
    const float normal_impulse = maxf(rows[0].impulse - velocity_error * rows[0].mass, 0);
    if (normal_impulse == 0 && rows[0].impulse == 0 && rows[1].impulse == 0 && rows[2].impulse == 0)
        return 0;
    float change = set_impulse(contact, rows, normal_impulse);

    /* Coulomb friction. Both tangents use the smaller effective mass, so that the impulse is
     * clamped to a circle and opposes the slip. */
    const float tangent_mass = minf(rows[1].mass, rows[2].mass);
    const tarn_vec3 friction_impulse =
        vec_limit(vec(rows[1].impulse - relative_speed(contact, rows + 1) * tangent_mass,
                      rows[2].impulse - relative_speed(contact, rows + 2) * tangent_mass, 0),
                  friction * normal_impulse);
    change += set_impulse(contact, rows + 1, friction_impulse.x);
    change += set_impulse(contact, rows + 2, friction_impulse.y);

    /* Rolling resistance: an angular impulse, limited in proportion to the normal impulse. */
    if (contact->rolling_resistance > 0) {
        const tarn_vec3 old_impulse = contact->cache.rolling,
                        relative_spin = vec_sub(contact->sides[0]->spin, contact->sides[1]->spin);
        contact->cache.rolling =
            vec_limit(vec_add_scaled(old_impulse, relative_spin, -contact->rolling_mass),
                      contact->rolling_resistance * normal_impulse);
        apply_angular_impulse(contact, vec_sub(contact->cache.rolling, old_impulse));
    }
    return change;
}

/* Removes penetration with a split impulse. Returns whether it applied any. */
static bool solve_position(tarn_contact *contact, float seconds)
{
    tarn_body *body = contact->sides[0], *other = contact->sides[1];
    const tarn_contact_row *row = contact->rows;
    const float penetration = -contact->at.gap - tarn_slop(body);
    const float velocity_bias =
        penetration > 0
            ? minf(penetration * minf(baumgarte_rate, 0.5f / seconds), max_correction_speed)
            : penetration / seconds;
    const float speed = vec_dot(vec_sub(body->pseudo_velocity, other->pseudo_velocity), row->axis) +
                        vec_dot(body->pseudo_spin, row->angular_jacobian[0]) -
                        vec_dot(other->pseudo_spin, row->angular_jacobian[1]);
    const float change = maxf((velocity_bias - speed) * row->mass, -contact->position_impulse);
    if (change == 0)
        return false;
    contact->position_impulse += change;
    body->pseudo_velocity =
        vec_add_scaled(body->pseudo_velocity, row->axis, change * body->inverse_mass);
    body->pseudo_spin = vec_add_scaled(body->pseudo_spin, row->turns[0], change);
    other->pseudo_velocity =
        vec_add_scaled(other->pseudo_velocity, row->axis, -change * other->inverse_mass);
    other->pseudo_spin = vec_add_scaled(other->pseudo_spin, row->turns[1], -change);
    return true;
}

/* Saves a contact's impulse for warm starting. Impacts are left out, since their impulses don't
 * predict the next substep's. */
static void cache_impulse(tarn_bodies *bodies, const tarn_contact *contact)
{
    if (contact->rows[0].impulse == 0 || contact->approach_speed > restitution_threshold)
        return;
    tarn_contact_cache *cache = &bodies->caches[bodies->cache_count++];
    *cache = contact->cache;
    cache->impulse = vec(0, 0, 0);
    for (int i = 0; i < 3; i++)
        cache->impulse =
            vec_add_scaled(cache->impulse, contact->rows[i].axis, contact->rows[i].impulse);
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
    /* In reverse order, so that ground contacts are solved last and take priority. */
    float max_change = INFINITY;
    for (int iteration = 0; iteration < MAX_VELOCITY_ITERATIONS && max_change > velocity_tolerance;
         iteration++) {
        max_change = 0;
        for (size_t i = count; i-- > 0;)
            max_change = maxf(max_change, solve_velocity(&contacts[i], seconds));
    }
    bool corrected = true;
    for (int iteration = 0; iteration < POSITION_ITERATIONS && corrected; iteration++) {
        corrected = false;
        for (size_t i = count; i-- > 0;)
            corrected |= solve_position(&contacts[i], seconds);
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
            const float velocity_error =
                restitution * contact->approach_speed - relative_speed(contact, row);
            set_impulse(contact, row, row->impulse + maxf(velocity_error, 0) * row->mass);
        }
    }
}
