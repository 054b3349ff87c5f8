/* Finds contacts. One is made while there is still a gap, so that fast bodies don't pass through
 * things. Those that bore a load are kept for as long as they touch, so that a body at rest goes on
 * standing on the same feet. */
#include "contacts.h"

enum { USUAL_CONTACTS = 6, MAX_CONTACTS = 10 }; /* for a pair */

/* One pair's contacts, while they are being chosen. */
typedef struct manifold {
    tarn_bodies *bodies;
    uint32_t body, other;
    const tarn_touches *all;
    float capacity[2 * TARN_MAX_PROBES]; /* from each touch to the nearest that is kept */
    int count;
    float deepest;
} manifold;

static void keep(manifold *pair, int touch, const tarn_contact_cache *cache)
{
    tarn_bodies *bodies = pair->bodies;
    const tarn_touch at = pair->all->found[touch];
    if (bodies->contact_count < bodies->count * TARN_CONTACTS_PER_BODY) {
        tarn_contact *contact = &bodies->contacts[bodies->contact_count++];
        contact->at = at;
        contact->cache = cache ? *cache : (tarn_contact_cache){pair->body, pair->other};
        contact->cache.arm = vec_sub(at.point, bodies->slots[pair->body].position);
    }
    pair->count++;
    pair->deepest = minf(pair->deepest, at.gap);
    for (int i = 0; i < pair->all->count; i++)
        pair->capacity[i] = minf(pair->capacity[i], vec_gap(pair->all->found[i].point, at.point));
}

static void keep_loaded(manifold *pair, float size)
{
    const tarn_body *body = &pair->bodies->slots[pair->body];
    for (uint32_t next = body->first_cache; next && pair->count < MAX_CONTACTS - 1;) {
        const tarn_contact_cache *cache = &pair->bodies->caches[next - 1];
        next = cache->next;
        if (cache->other != pair->other)
            continue;
        const tarn_vec3 was = vec_add(body->position, cache->arm);
        int best = -1;
        float nearest = 0.1f * size;
        for (int i = 0; i < pair->all->count; i++) {
            const float distance = vec_gap(pair->all->found[i].point, was);
            if (distance < nearest && pair->capacity[i] > 0) {
                nearest = distance;
                best = i;
            }
        }
        if (best >= 0)
            keep(pair, best, cache);
    }
}

/* Keeps touches within a gap that are both deep and far from those already kept. */
static void spread(manifold *pair, float widest_gap, int maximum, float slop)
{
    const tarn_touch *found = pair->all->found;
    while (pair->count < maximum) {
        int best = -1;
        for (int i = 0; i < pair->all->count; i++)
            if (pair->capacity[i] > slop && found[i].gap <= widest_gap &&
                (best < 0 ||
                 pair->capacity[i] - 8 * found[i].gap > pair->capacity[best] - 8 * found[best].gap))
                best = i;
        if (best < 0)
            return;
        keep(pair, best, NULL);
    }
}

/* After the loaded ones come the deepest touch, those that are about to bear, and then others. */
static void choose(tarn_bodies *bodies, uint32_t body, uint32_t other, const tarn_touches *all)
{
    if (all->count == 0)
        return;
    const float slop = tarn_slop(&bodies->slots[body]),
                radius = bodies->slots[body].shape->info.radius;
    manifold pair; /* its large array needs no zeroing */
    pair.bodies = bodies;
    pair.body = body;
    pair.other = other;
    pair.all = all;
    pair.count = 0;
    pair.deepest = INFINITY;
    int deepest = 0;
    for (int i = 0; i < all->count; i++) {
        pair.capacity[i] = 2 * radius;
        deepest = all->found[i].gap < all->found[deepest].gap ? i : deepest;
    }
    keep_loaded(&pair, other < TARN_GROUND ? minf(radius, bodies->slots[other].shape->info.radius)
                                           : radius);
    if (all->found[deepest].gap < pair.deepest - slop / 2)
        keep(&pair, deepest, NULL);
    spread(&pair, maxf(pair.deepest, 0) + slop, MAX_CONTACTS, slop);
    spread(&pair, INFINITY, USUAL_CONTACTS, slop);
}

static void meet_ground(tarn_bodies *bodies, uint32_t slot, const tarn_ground *ground, int face)
{
    const tarn_body *body = &bodies->slots[slot];
    const tarn_shape *shape = body->shape;
    const bool flat = face < ground->planes, by_corners = flat && shape->kind == TARN_SHAPE_BOX;
    tarn_vec3 normal;
    if (ground->distance(ground, face, body->origin, &normal) >
        (flat ? 1.1f : 1.5f) * shape->info.radius + body->reach)
        return;
    tarn_touches all;
    all.count = 0;
    for (int i = 0; i < (by_corners ? (int)shape->surface.point_count : shape->probe_count); i++) {
        const tarn_vec3 probe =
            tarn_body_place(body, by_corners ? shape->surface.points[i] : shape->probes[i]);
        const float gap = ground->distance(ground, face, probe, &normal) - shape->rounding;
        if (gap < body->reach)
            all.found[all.count++] =
                (tarn_touch){vec_along(probe, normal, -shape->rounding), normal, gap};
    }
    choose(bodies, slot, TARN_GROUND + (uint32_t)face, &all);
}

/* Tests the probes of `body` against `other`. The normals point toward it, times `sign`. */
static void probe_body(const tarn_body *body, const tarn_body *other, float sign, float reach,
                       tarn_touches *all)
{
    const float rounding = body->shape->rounding,
                range = other->shape->info.radius + rounding + reach;
    const tarn_vec3 apart = vec_sub(body->origin, other->origin);
    const bool is_box = other->shape->kind == TARN_SHAPE_BOX;
    for (int i = 0; i < body->shape->probe_count; i++) {
        const tarn_vec3 probe = tarn_body_place(body, body->shape->probes[i]),
                        offset = vec_sub(probe, other->origin);
        if (vec_dot(offset, offset) > range * range)
            continue;
        tarn_vec3 normal;
        const float gap =
            tarn_shape_distance(other->shape, matrix_unapply(&other->rotation, offset), &normal) -
            rounding;
        normal = matrix_apply(&other->rotation, normal);
        /* A probe that is flush with a box's side is nearest to that, which would not part them. */
        if (gap < reach && (!is_box || rounding > 0 || vec_dot(normal, apart) > 0))
            all->found[all->count++] =
                (tarn_touch){vec_along(probe, normal, -rounding), vec_scale(normal, sign), gap};
    }
}

static void meet_body(tarn_bodies *bodies, uint32_t slot, uint32_t other_slot)
{
    const tarn_body *body = &bodies->slots[slot], *other = &bodies->slots[other_slot];
    const float reach = body->reach + other->reach,
                range = body->shape->info.radius + other->shape->info.radius + reach;
    const tarn_vec3 apart = vec_sub(body->origin, other->origin);
    if (vec_dot(apart, apart) > range * range || (body->kinematic && other->kinematic))
        return;
    tarn_touches all;
    all.count = 0;
    /* A round shape's own probes are exact, so the other's add nothing. */
    const bool body_leads = body->shape->rounding > 0 && other->shape->kind != TARN_SHAPE_SPHERE;
    if (body->shape->kind == TARN_SHAPE_BOX && other->shape->kind == TARN_SHAPE_BOX) {
        tarn_boxes_touch(body, other, reach, &all);
    } else {
        if (body_leads || other->shape->rounding == 0)
            probe_body(body, other, 1, reach, &all);
        if (!body_leads)
            probe_body(other, body, -1, reach, &all);
    }
    choose(bodies, slot, other_slot, &all);
}

/* With `side` -1 or 1, the least or the greatest x that it can reach. */
static float bound(const tarn_body *body, float side)
{
    return body->shape ? body->origin.x + side * (body->shape->info.radius + body->reach)
                       : INFINITY;
}

/* Insertion, since the order hardly changes. Ties go by slot, so it doesn't depend on the last. */
static void sort_along_x(tarn_bodies *bodies)
{
    uint32_t *order = bodies->order;
    for (size_t i = 1; i < bodies->count; i++) {
        const uint32_t slot = order[i];
        const float low = bound(&bodies->slots[slot], -1);
        size_t place = i;
        for (; place > 0; place--) {
            const float before = bound(&bodies->slots[order[place - 1]], -1);
            if (before < low || (before == low && order[place - 1] < slot))
                break;
            order[place] = order[place - 1];
        }
        order[place] = slot;
    }
}

/* The broad phase is sweep and prune. */
static void meet_each_other(tarn_bodies *bodies)
{
    const uint32_t *order = bodies->order;
    sort_along_x(bodies);
    for (size_t i = 0; i < bodies->count && bodies->slots[order[i]].shape; i++) {
        const float high = bound(&bodies->slots[order[i]], 1);
        for (size_t j = i + 1; j < bodies->count && bound(&bodies->slots[order[j]], -1) <= high;
             j++)
            meet_body(bodies, order[i] > order[j] ? order[i] : order[j],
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
                      4 * tarn_slop(body);
    }
    for (size_t i = bodies->cache_count; i > 0; i--) {
        tarn_body *body = &bodies->slots[bodies->caches[i - 1].body];
        bodies->caches[i - 1].next = body->first_cache;
        body->first_cache = (uint32_t)i;
    }
    for (uint32_t slot = 0; slot < bodies->count; slot++)
        for (int face = 0; face < ground->faces; face++)
            if (bodies->slots[slot].shape && !bodies->slots[slot].kinematic)
                meet_ground(bodies, slot, ground, face);
    meet_each_other(bodies);
}
