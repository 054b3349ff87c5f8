/* The set of bodies, and what users do to them. */
#include "bodies.h"

#include <string.h>

tarn_body_def tarn_body_default_def(void)
{
    return (tarn_body_def){.density = 0.5f, .orientation = {0, 0, 0, 1}};
}

bool tarn_body_def_is_sound(const tarn_body_def *def)
{
    if (!def || !def->shape)
        return false;
    const tarn_quat q = def->orientation;
    return within(def->density, 0.001f, 100) && vec_is_sound(def->position) &&
           vec_is_sound(def->velocity) && vec_is_sound(def->spin) &&
           within(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-6f, 1e6f);
}

size_t tarn_bodies_next_slot(const tarn_bodies *bodies)
{
    size_t slot = 0;
    while (slot < bodies->count && bodies->slots[slot].shape)
        slot++;
    return slot;
}

static bool grow(tarn_bodies *bodies)
{
    const size_t count = bodies->count + bodies->count / 2 + 4;
    tarn_body *slots = tarn_allocate(bodies->runtime, count, sizeof *slots);
    tarn_contact *contacts =
        tarn_allocate(bodies->runtime, count * TARN_CONTACTS_PER_BODY, sizeof *contacts);
    if (!slots || !contacts) {
        tarn_release(bodies->runtime, slots);
        tarn_release(bodies->runtime, contacts);
        return false;
    }
    if (bodies->count > 0)
        memcpy(slots, bodies->slots, bodies->count * sizeof *slots);
    tarn_bodies_release_memory(bodies);
    bodies->slots = slots;
    bodies->contacts = contacts;
    bodies->count = count;
    return true;
}

tarn_result tarn_bodies_add(tarn_bodies *bodies, const tarn_body_def *def, tarn_body_id *id)
{
    const size_t slot = tarn_bodies_next_slot(bodies);
    if (slot == bodies->count && !grow(bodies))
        return TARN_ERROR_MEMORY;
    tarn_body *body = &bodies->slots[slot];
    *body = (tarn_body){def->shape,    body->generation + 1,        def->density,
                        def->position, quat_unit(def->orientation), def->velocity,
                        def->spin};
    *id = (tarn_body_id){(uint32_t)slot, body->generation};
    return TARN_OK;
}

void tarn_bodies_release_memory(tarn_bodies *bodies)
{
    tarn_release(bodies->runtime, bodies->slots);
    tarn_release(bodies->runtime, bodies->contacts);
}

tarn_body *tarn_bodies_find(const tarn_bodies *bodies, tarn_body_id id)
{
    tarn_body *body = bodies && id.index < bodies->count ? &bodies->slots[id.index] : NULL;
    return body && body->shape && body->generation == id.generation ? body : NULL;
}

static tarn_result not_found(const tarn_bodies *bodies)
{
    return bodies ? TARN_ERROR_NO_BODY : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_body_remove(tarn_bodies *bodies, tarn_body_id id)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!body)
        return not_found(bodies);
    body->shape = NULL;
    return TARN_OK;
}

tarn_result tarn_body_get(const tarn_bodies *bodies, tarn_body_id id, tarn_body_state *state)
{
    const tarn_body *body = tarn_bodies_find(bodies, id);
    if (!state || !body)
        return state ? not_found(bodies) : TARN_ERROR_ARGUMENT;
    *state = (tarn_body_state){body->position, body->orientation,        body->velocity,
                               body->spin,     body->shape->info.volume, body->submerged_volume};
    return TARN_OK;
}

tarn_result tarn_body_set_velocity(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 velocity,
                                   tarn_vec3 spin)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_sound(velocity) || !vec_is_sound(spin))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    body->velocity = velocity;
    body->spin = spin;
    return TARN_OK;
}

tarn_result tarn_body_grab(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 point)
{
    const tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_sound(point))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    const matrix rotation = matrix_of(body->orientation);
    const tarn_vec3 arm = vec_limit(vec_sub(point, body->position), body->shape->info.radius);
    bodies->held = id;
    bodies->handle = matrix_unapply(&rotation, arm);
    bodies->pulled_to = vec_add(body->position, arm);
    return TARN_OK;
}

tarn_result tarn_bodies_drag(tarn_bodies *bodies, tarn_vec3 place)
{
    if (!bodies || !vec_is_sound(place))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_bodies_find(bodies, bodies->held))
        return TARN_ERROR_NO_BODY;
    bodies->pulled_to = place;
    return TARN_OK;
}

tarn_result tarn_bodies_release(tarn_bodies *bodies)
{
    if (!bodies)
        return TARN_ERROR_ARGUMENT;
    bodies->held = (tarn_body_id){0, 0};
    return TARN_OK;
}

/* Moller and Trumbore's test against each triangle of the hull. */
static float cast_at_hull(const tarn_solid *hull, tarn_vec3 origin, tarn_vec3 direction)
{
    float nearest = INFINITY;
    for (size_t t = 0; t < hull->triangle_count; t++) {
        const tarn_vec3 a = tarn_corner(hull, t, 0), from = vec_sub(origin, a);
        const tarn_vec3 first = vec_sub(tarn_corner(hull, t, 1), a),
                        second = vec_sub(tarn_corner(hull, t, 2), a);
        const tarn_vec3 p = vec_cross(direction, second), q = vec_cross(from, first);
        const float facing = vec_dot(first, p), u = vec_dot(from, p), v = vec_dot(direction, q),
                    slack = 1e-4f * facing;
        if (facing > 0 && u >= -slack && v >= -slack && u + v <= facing + slack &&
            vec_dot(second, q) > 0)
            nearest = lesser(nearest, vec_dot(second, q) / facing);
    }
    return nearest;
}

tarn_result tarn_bodies_cast_ray(const tarn_bodies *bodies, tarn_vec3 origin, tarn_vec3 direction,
                                 tarn_body_id *id, float *distance)
{
    if (!bodies || !id || !distance || !vec_is_sound(origin) || !vec_is_sound(direction))
        return TARN_ERROR_ARGUMENT;
    float nearest = INFINITY;
    for (size_t slot = 0; slot < bodies->count; slot++) {
        const tarn_body *body = &bodies->slots[slot];
        if (!body->shape)
            continue;
        const matrix rotation = matrix_of(body->orientation);
        const float hit = cast_at_hull(&body->shape->hull,
                                       matrix_unapply(&rotation, vec_sub(origin, body->position)),
                                       matrix_unapply(&rotation, direction));
        if (hit < nearest) {
            *distance = nearest = hit;
            *id = (tarn_body_id){(uint32_t)slot, body->generation};
        }
    }
    return isinf(nearest) ? TARN_ERROR_NO_BODY : TARN_OK;
}
