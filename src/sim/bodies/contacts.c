/* Contact generation. Contacts are speculative: one is made while there is still a gap, so that
 * fast bodies don't tunnel. Contacts that carried an impulse persist for as long as they touch, so
 * that a resting body keeps the same support points. */
#include "contacts.h"

enum { USUAL_CONTACTS = 6, MAX_CONTACTS = 10 }; /* for a pair */
enum { DEPTH_WEIGHT = 8 }; /* of a candidate's depth, against its distance from chosen points */
enum { MARGIN_SLOPS = 4 }; /* the speculative margin of a body at rest */
static const float cache_match_distance = 0.1f; /* as a fraction of the smaller body's radius */

/* One pair's contact manifold, while it is being reduced from the candidate points. */
typedef struct manifold {
    tarn_bodies *bodies;
    uint32_t body, other;
    const tarn_contact_points *candidates;
    float distance_to_chosen[2 *
                             TARN_MAX_PROBES]; /* from each candidate to the nearest chosen point */
    int count;
    float deepest;
} manifold;

static void add_contact(manifold *pair, int candidate, const tarn_contact_cache *cache)
{
    tarn_bodies *bodies = pair->bodies;
    const tarn_contact_point at = pair->candidates->found[candidate];
    if (bodies->contact_count < bodies->count * TARN_CONTACTS_PER_BODY) {
        tarn_contact *contact = &bodies->contacts[bodies->contact_count++];
        contact->at = at;
        contact->cache = cache ? *cache : (tarn_contact_cache){pair->body, pair->other};
        contact->cache.arm = vec_sub(at.point, bodies->slots[pair->body].position);
    }
    pair->count++;
    pair->deepest = minf(pair->deepest, at.gap);
    for (int i = 0; i < pair->candidates->count; i++)
        pair->distance_to_chosen[i] =
            minf(pair->distance_to_chosen[i], vec_gap(pair->candidates->found[i].point, at.point));
}

/* Keeps the candidate nearest to each of the pair's cached contacts, with its impulses. */
static void add_cached_contacts(manifold *pair, float size)
{
    const tarn_body *body = &pair->bodies->slots[pair->body];
    for (uint32_t next = body->first_cache; next && pair->count < MAX_CONTACTS - 1;) {
        const tarn_contact_cache *cache = &pair->bodies->caches[next - 1];
        next = cache->next;
        if (cache->other != pair->other)
            continue;
        const tarn_vec3 cached_point = vec_add(body->position, cache->arm);
        int best = -1;
        float nearest = cache_match_distance * size;
        for (int i = 0; i < pair->candidates->count; i++) {
            const float distance = vec_gap(pair->candidates->found[i].point, cached_point);
            if (distance < nearest && pair->distance_to_chosen[i] > 0) {
                nearest = distance;
                best = i;
            }
        }
        if (best >= 0)
            add_contact(pair, best, cache);
    }
}

/* Adds candidates whose gap is at most `max_gap`, preferring those that are deep and far from the
 * points already chosen. */
static void add_spread_contacts(manifold *pair, float max_gap, int max_count, float slop)
{
    const tarn_contact_point *found = pair->candidates->found;
    while (pair->count < max_count) {
        int best = -1;
        for (int i = 0; i < pair->candidates->count; i++)
            if (pair->distance_to_chosen[i] > slop && found[i].gap <= max_gap &&
                (best < 0 || pair->distance_to_chosen[i] - DEPTH_WEIGHT * found[i].gap >
                                 pair->distance_to_chosen[best] - DEPTH_WEIGHT * found[best].gap))
                best = i;
        if (best < 0)
            return;
        add_contact(pair, best, NULL);
    }
}

/* Chooses contacts in order of priority: cached ones, the deepest candidate, those about to carry
 * load, and then any others. */
static void reduce_manifold(tarn_bodies *bodies, uint32_t body, uint32_t other,
                            const tarn_contact_points *candidates)
{
    if (candidates->count == 0)
        return;
    const float slop = tarn_slop(&bodies->slots[body]),
                radius = bodies->slots[body].shape->info.radius;
    manifold pair; /* its large array needs no zeroing */
    pair.bodies = bodies;
    pair.body = body;
    pair.other = other;
    pair.candidates = candidates;
    pair.count = 0;
    pair.deepest = INFINITY;
    int deepest = 0;
    for (int i = 0; i < candidates->count; i++) {
        pair.distance_to_chosen[i] = 2 * radius;
        deepest = candidates->found[i].gap < candidates->found[deepest].gap ? i : deepest;
    }
    add_cached_contacts(&pair, other < TARN_GROUND
                                   ? minf(radius, bodies->slots[other].shape->info.radius)
                                   : radius);
    if (candidates->found[deepest].gap < pair.deepest - slop / 2)
        add_contact(&pair, deepest, NULL);
    add_spread_contacts(&pair, maxf(pair.deepest, 0) + slop, MAX_CONTACTS, slop);
    add_spread_contacts(&pair, INFINITY, USUAL_CONTACTS, slop);
}

static void collide_ground(tarn_bodies *bodies, uint32_t slot, const tarn_ground *ground, int face)
{
    const tarn_body *body = &bodies->slots[slot];
    const tarn_shape *shape = body->shape;
    const bool flat = face < ground->planes, by_corners = flat && shape->kind == TARN_SHAPE_BOX;
    tarn_vec3 normal;
    if (ground->distance(ground, face, body->origin, &normal) >
        (flat ? 1.1f : 1.5f) * shape->info.radius + body->reach)
        return;
    tarn_contact_points candidates;
    candidates.count = 0;
    for (int i = 0; i < (by_corners ? (int)shape->surface.point_count : shape->probe_count); i++) {
        const tarn_vec3 probe =
            tarn_body_to_world(body, by_corners ? shape->surface.points[i] : shape->probes[i]);
        const float gap = ground->distance(ground, face, probe, &normal) - shape->rounding;
        if (gap < body->reach)
            candidates.found[candidates.count++] =
                (tarn_contact_point){vec_add_scaled(probe, normal, -shape->rounding), normal, gap};
    }
    reduce_manifold(bodies, slot, TARN_GROUND + (uint32_t)face, &candidates);
}

/* Tests the probes of `body` against the distance field of `other`. Normals point toward `body`,
 * and are multiplied by `sign`. */
static void collide_probes(const tarn_body *body, const tarn_body *other, float sign, float margin,
                           tarn_contact_points *candidates)
{
    const float rounding = body->shape->rounding,
                range = other->shape->info.radius + rounding + margin;
    const tarn_vec3 apart = vec_sub(body->origin, other->origin);
    const bool is_box = other->shape->kind == TARN_SHAPE_BOX;
    for (int i = 0; i < body->shape->probe_count; i++) {
        const tarn_vec3 probe = tarn_body_to_world(body, body->shape->probes[i]),
                        offset = vec_sub(probe, other->origin);
        if (vec_dot(offset, offset) > range * range)
            continue;
        tarn_vec3 normal;
        const float gap =
            tarn_shape_distance(other->shape, matrix_apply_transpose(&other->rotation, offset),
                                &normal) -
            rounding;
        normal = matrix_apply(&other->rotation, normal);
        /* A probe that is flush with a box's side gets that side's normal, which would not separate
         * the bodies. */
        if (gap < margin && (!is_box || rounding > 0 || vec_dot(normal, apart) > 0))
            candidates->found[candidates->count++] = (tarn_contact_point){
                vec_add_scaled(probe, normal, -rounding), vec_scale(normal, sign), gap};
    }
}

static void collide_pair(tarn_bodies *bodies, uint32_t slot, uint32_t other_slot)
{
    const tarn_body *body = &bodies->slots[slot], *other = &bodies->slots[other_slot];
    const float margin = body->reach + other->reach,
                range = body->shape->info.radius + other->shape->info.radius + margin;
    const tarn_vec3 apart = vec_sub(body->origin, other->origin);
    if (vec_dot(apart, apart) > range * range || (body->kinematic && other->kinematic))
        return;
    tarn_contact_points candidates;
    candidates.count = 0;
    /* A round shape's own probes are exact, so the other's add nothing. */
    const bool body_probes_only =
        body->shape->rounding > 0 && other->shape->kind != TARN_SHAPE_SPHERE;
    if (body->shape->kind == TARN_SHAPE_BOX && other->shape->kind == TARN_SHAPE_BOX) {
        tarn_collide_boxes(body, other, margin, &candidates);
    } else {
        if (body_probes_only || other->shape->rounding == 0)
            collide_probes(body, other, 1, margin, &candidates);
        if (!body_probes_only)
            collide_probes(other, body, -1, margin, &candidates);
    }
    reduce_manifold(bodies, slot, other_slot, &candidates);
}

/* The body's lower (`side` = -1) or upper (1) bound along x, including its speculative margin. */
static float bound_x(const tarn_body *body, float side)
{
    return body->shape ? body->origin.x + side * (body->shape->info.radius + body->reach)
                       : INFINITY;
}

/* Insertion sort, since the order hardly changes. Ties go by slot, so that the result doesn't
 * depend on the previous order. */
static void sort_along_x(tarn_bodies *bodies)
{
    uint32_t *order = bodies->order;
    for (size_t i = 1; i < bodies->count; i++) {
        const uint32_t slot = order[i];
        const float low = bound_x(&bodies->slots[slot], -1);
        size_t position = i;
        for (; position > 0; position--) {
            const float before = bound_x(&bodies->slots[order[position - 1]], -1);
            if (before < low || (before == low && order[position - 1] < slot))
                break;
            order[position] = order[position - 1];
        }
        order[position] = slot;
    }
}

/* The broad phase is sweep and prune. */
static void collide_bodies(tarn_bodies *bodies)
{
    const uint32_t *order = bodies->order;
    sort_along_x(bodies);
    for (size_t i = 0; i < bodies->count && bodies->slots[order[i]].shape; i++) {
        const float high = bound_x(&bodies->slots[order[i]], 1);
        for (size_t j = i + 1; j < bodies->count && bound_x(&bodies->slots[order[j]], -1) <= high;
             j++)
            collide_pair(bodies, order[i] > order[j] ? order[i] : order[j],
                         order[i] > order[j] ? order[j] : order[i]);
    }
}

void tarn_bodies_find_contacts(tarn_bodies *bodies, const tarn_ground *ground, float seconds)
{
    bodies->contact_count = 0;
    for (size_t slot = 0; slot < bodies->count; slot++) {
        tarn_body *body = &bodies->slots[slot];
        body->first_cache = 0;
        if (!body->shape)
            continue;
        const float arm = body->shape->info.radius + vec_length(body->centre_of_mass);
        body->reach = (vec_length(body->velocity) + vec_length(body->spin) * arm) * seconds +
                      MARGIN_SLOPS * tarn_slop(body);
    }
    for (size_t i = bodies->cache_count; i > 0; i--) {
        tarn_body *body = &bodies->slots[bodies->caches[i - 1].body];
        bodies->caches[i - 1].next = body->first_cache;
        body->first_cache = (uint32_t)i;
    }
    for (uint32_t slot = 0; slot < bodies->count; slot++)
        for (int face = 0; face < ground->faces; face++)
            if (bodies->slots[slot].shape && !bodies->slots[slot].kinematic)
                collide_ground(bodies, slot, ground, face);
    collide_bodies(bodies);
}
