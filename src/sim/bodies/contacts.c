/* Collisions, by sequential impulses (Catto, 2005). A contact is made while there is still a gap
 * and lets the bodies close just that gap, so that fast ones don't pass through things. */
#include "bodies.h"

enum { CONTACTS_PER_PAIR = 6, ROUNDS = 10 };

static const float friction = 0.35f, bounce = 0.3f, least_bouncing_speed = 1;
static const float slop = 0.001f;                       /* overlap that is left alone */
static const float mending_rate = 12, most_mending = 2; /* for the rest: a second, and its speed */

typedef struct touch {
    tarn_vec3 point, normal;
    float gap;
} touch;

typedef struct touches {
    int count;
    touch found[2 * TARN_MOST_PROBES];
} touches;

static tarn_vec3 relative_velocity(const tarn_contact *contact)
{
    const tarn_body *body = contact->body, *other = contact->other;
    const tarn_vec3 own = tarn_body_velocity_at(body, vec_sub(contact->point, body->position));
    return other ? vec_sub(own,
                           tarn_body_velocity_at(other, vec_sub(contact->point, other->position)))
                 : own;
}

static void add_contact(tarn_bodies *bodies, tarn_body *body, tarn_body *other, touch at,
                        float seconds)
{
    if (bodies->contact_count == bodies->count * TARN_CONTACTS_PER_BODY)
        return;
    tarn_contact *contact = &bodies->contacts[bodies->contact_count++];
    const tarn_vec3 tangent =
        vec_unit(vec_cross(at.normal, vec_axis(fabsf(at.normal.y) > 0.7f ? 0 : 1)));
    *contact = (tarn_contact){
        body, other, at.point, {at.normal, tangent, vec_cross(at.normal, tangent)}, at.gap};
    for (int i = 0; i < 3; i++)
        contact->masses[i] =
            1 / (tarn_body_mobility(body, vec_sub(at.point, body->position), contact->axes[i]) +
                 (other ? tarn_body_mobility(other, vec_sub(at.point, other->position),
                                             contact->axes[i])
                        : 0));
    const float closing = -vec_dot(relative_velocity(contact), at.normal);
    contact->least_speed =
        at.gap > 0 ? -at.gap / seconds : clamp((-at.gap - slop) * mending_rate, 0, most_mending);
    if (closing > least_bouncing_speed && at.gap < 0.5f * closing * seconds)
        contact->least_speed = greater(contact->least_speed, bounce * closing);
}

/* Keeps the deepest touch, then those that are both deep and far from the ones already kept. */
static void add_best(tarn_bodies *bodies, tarn_body *body, tarn_body *other, const touches *all,
                     float seconds)
{
    float room[2 * TARN_MOST_PROBES];
    for (int i = 0; i < all->count; i++)
        room[i] = body->shape->info.radius * 2;
    for (int kept = 0; kept < CONTACTS_PER_PAIR; kept++) {
        int best = -1;
        for (int i = 0; i < all->count; i++)
            if (room[i] > slop && (best < 0 || room[i] - 8 * all->found[i].gap >
                                                   room[best] - 8 * all->found[best].gap))
                best = i;
        if (best < 0)
            return;
        add_contact(bodies, body, other, all->found[best], seconds);
        for (int i = 0; i < all->count; i++)
            room[i] = lesser(room[i], vec_gap(all->found[i].point, all->found[best].point));
    }
}

static tarn_vec3 probe_of(const tarn_body *body, int index)
{
    return vec_add(body->position, matrix_apply(&body->rotation, body->shape->probes[index]));
}

/* How far any part of the body can get in this substep, and a little more. */
static float reach_of(const tarn_body *body, float seconds)
{
    return (vec_length(body->velocity) + vec_length(body->spin) * body->shape->info.radius) *
               seconds +
           4 * slop;
}

static void meet_ground(tarn_bodies *bodies, tarn_body *body, const tarn_ground *ground, int face,
                        float seconds)
{
    const float reach = reach_of(body, seconds), rounding = body->shape->rounding;
    tarn_vec3 normal;
    if (ground->distance(ground, face, body->position, &normal) >
        1.5f * body->shape->info.radius + reach)
        return;
    touches all;
    all.count = 0;
    for (int i = 0; i < body->shape->probe_count; i++) {
        const tarn_vec3 probe = probe_of(body, i);
        const float gap = ground->distance(ground, face, probe, &normal) - rounding;
        if (gap < reach)
            all.found[all.count++] = (touch){vec_along(probe, normal, -rounding), normal, gap};
    }
    add_best(bodies, body, NULL, &all, seconds);
}

/* Tests the probes of `body` against `other`. The normals point toward it, times `sign`. */
static void probe_body(const tarn_body *body, const tarn_body *other, float sign, float reach,
                       touches *all)
{
    const float rounding = body->shape->rounding,
                range = other->shape->info.radius + rounding + reach;
    const tarn_vec3 apart = vec_sub(body->position, other->position);
    const bool is_box = other->shape->kind == TARN_SHAPE_BOX;
    for (int i = 0; i < body->shape->probe_count; i++) {
        const tarn_vec3 probe = probe_of(body, i), offset = vec_sub(probe, other->position);
        if (vec_dot(offset, offset) > range * range)
            continue;
        tarn_vec3 normal;
        const float gap =
            tarn_shape_distance(other->shape, matrix_unapply(&other->rotation, offset), &normal) -
            rounding;
        normal = matrix_apply(&other->rotation, normal);
        /* Where boxes overlap flush, a probe is nearest to a side face, which would not part them.
         */
        if (gap < reach && (!is_box || rounding > 0 || vec_dot(normal, apart) > 0))
            all->found[all->count++] =
                (touch){vec_along(probe, normal, -rounding), vec_scale(normal, sign), gap};
    }
}

static void meet_body(tarn_bodies *bodies, tarn_body *body, tarn_body *other, float seconds)
{
    const float radii = body->shape->info.radius + other->shape->info.radius;
    const tarn_vec3 apart = vec_sub(body->position, other->position);
    const float farthest = radii + 4 * TARN_BODY_MAX_SPEED * seconds;
    if (vec_dot(apart, apart) > farthest * farthest)
        return;
    const float reach = reach_of(body, seconds) + reach_of(other, seconds);
    if (vec_length(apart) > radii + reach)
        return;
    /* A round shape's own probes are exact, so the other's add nothing. */
    touches all;
    all.count = 0;
    const bool body_leads = body->shape->rounding > 0 && other->shape->kind != TARN_SHAPE_SPHERE;
    if (body_leads || other->shape->rounding == 0)
        probe_body(body, other, 1, reach, &all);
    if (!body_leads)
        probe_body(other, body, -1, reach, &all);
    add_best(bodies, body, other, &all, seconds);
}

static void resolve(tarn_contact *contact)
{
    for (int i = 2; i >= 0; i--) {
        const float speed = vec_dot(relative_velocity(contact), contact->axes[i]),
                    grip = friction * contact->impulses[0];
        const float wanted = contact->impulses[i] +
                             ((i == 0 ? contact->least_speed : 0) - speed) * contact->masses[i];
        const float total = i == 0 ? greater(wanted, 0) : clamp(wanted, -grip, grip);
        if (total == contact->impulses[i])
            continue;
        const tarn_vec3 impulse = vec_scale(contact->axes[i], total - contact->impulses[i]),
                        back = vec_scale(impulse, -1);
        contact->impulses[i] = total;
        tarn_body_push(contact->body, impulse,
                       vec_cross(vec_sub(contact->point, contact->body->position), impulse));
        if (contact->other)
            tarn_body_push(contact->other, back,
                           vec_cross(vec_sub(contact->point, contact->other->position), back));
    }
}

void tarn_bodies_collide(tarn_bodies *bodies, const tarn_ground *ground, float seconds)
{
    tarn_body *slots = bodies->slots;
    bodies->contact_count = 0;
    for (size_t i = 0; i < bodies->count; i++)
        for (int face = 0; slots[i].shape && face < ground->faces; face++)
            meet_ground(bodies, &slots[i], ground, face, seconds);
    for (size_t i = 0; i < bodies->count; i++)
        for (size_t j = 0; slots[i].shape && j < i; j++)
            if (slots[j].shape)
                meet_body(bodies, &slots[i], &slots[j], seconds);

    /* Backwards, so that the ground has the last word. */
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = bodies->contact_count; i-- > 0;)
            resolve(&bodies->contacts[i]);
}
