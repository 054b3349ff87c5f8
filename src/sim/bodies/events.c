/* What happened to the bodies in a step, for a game's sounds and effects. */
#include "contacts.h"

static const float min_speed = 0.3f, kilograms_per_tonne = 1000;
/* Ochi's threshold for a slam, over sqrt(g * length); and the fraction of its displacement by which
 * a hull has come down. */
static const float slam_froude = 0.093f, slam_displacement = 0.75f;

static bool is_same_pair(const tarn_event *a, const tarn_event *b)
{
    return a->kind == b->kind && a->body.index == b->body.index && a->other.index == b->other.index;
}

/* Each kind of event is listed once for a pair, at its strongest point. */
static void add_event(tarn_bodies *bodies, tarn_event event, float mass)
{
    event.energy = kilograms_per_tonne * mass * event.speed * event.speed / 2;
    tarn_event *weakest = NULL;
    for (tarn_event *listed = bodies->events; listed < bodies->events + bodies->event_count;
         listed++) {
        if (is_same_pair(listed, &event)) {
            *listed = event.energy > listed->energy ? event : *listed;
            return;
        }
        weakest = !weakest || listed->energy < weakest->energy ? listed : weakest;
    }
    if (bodies->event_count < TARN_MAX_EVENTS)
        bodies->events[bodies->event_count++] = event;
    else if (weakest && event.energy > weakest->energy)
        *weakest = event;
}

static tarn_body_id id_of(const tarn_bodies *bodies, uint32_t slot)
{
    return slot < bodies->count ? (tarn_body_id){slot, bodies->slots[slot].generation}
                                : (tarn_body_id){0, 0};
}

static tarn_vec3 lowest_point(const tarn_body *body)
{
    const tarn_shape *shape = body->shape;
    const tarn_vec3 up = body->rotation.rows[1];
    float lowest = INFINITY, count = 0;
    for (int i = 0; i < shape->probe_count; i++)
        lowest = minf(lowest, vec_dot(up, shape->probes[i]));
    tarn_vec3 sum = vec(0, 0, 0); /* the middle of a face or an edge that is level */
    for (int i = 0; i < shape->probe_count; i++) {
        if (vec_dot(up, shape->probes[i]) <= lowest + 0.02f * shape->info.radius) {
            sum = vec_add(sum, shape->probes[i]);
            count++;
        }
    }
    return tarn_body_to_world(
        body, vec_add_scaled(vec_scale(sum, 1 / maxf(count, 1)), up, -shape->rounding));
}

static void list_water_entry(tarn_bodies *bodies, uint32_t slot)
{
    const tarn_body *body = &bodies->slots[slot];
    const float mass = tarn_body_mass(body), slam_volume = slam_displacement * mass;
    const bool splashes = body->volume_before == 0 && body->wet_volume > 0,
               slams = body->density < 1 && body->volume_before < slam_volume &&
                       body->wet_volume >= slam_volume &&
                       body->entry_speed >
                           slam_froude * sqrtf(2 * TARN_GRAVITY * body->shape->info.radius);
    if (splashes)
        add_event(bodies,
                  (tarn_event){TARN_EVENT_SPLASH, id_of(bodies, slot), .place = lowest_point(body),
                               .speed = body->entry_speed},
                  mass);
    if (slams)
        add_event(bodies,
                  (tarn_event){TARN_EVENT_SLAM, id_of(bodies, slot), .place = lowest_point(body),
                               .speed = body->entry_speed},
                  mass);
}

void tarn_bodies_list_events(tarn_bodies *bodies)
{
    for (uint32_t slot = 0; slot < bodies->count; slot++)
        if (bodies->slots[slot].shape && bodies->slots[slot].entry_speed >= min_speed)
            list_water_entry(bodies, slot);
    for (size_t i = 0; i < bodies->contact_count; i++) {
        const tarn_contact *contact = &bodies->contacts[i];
        if (contact->approach_speed < min_speed || contact->rows[0].impulse == 0)
            continue;
        const tarn_event event = {
            contact->cache.other < TARN_GROUND ? TARN_EVENT_CONTACT : TARN_EVENT_GROUNDING,
            id_of(bodies, contact->cache.body), id_of(bodies, contact->cache.other),
            contact->at.point, contact->approach_speed};
        add_event(bodies, event, contact->rows[0].mass);
    }
}

size_t tarn_bodies_events(const tarn_bodies *bodies, tarn_event events[TARN_MAX_EVENTS])
{
    const size_t count = bodies && events ? bodies->event_count : 0;
    for (size_t i = 0; i < count; i++)
        events[i] = bodies->events[i];
    return count;
}
