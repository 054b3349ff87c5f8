/* The body container, and the public functions on bodies. */
#include "contacts.h"

#include <string.h>

static const float tonnes_per_kilogram = 0.001f, max_force = 1e12f;

tarn_body_def tarn_body_default_def(void)
{
    return (tarn_body_def){.density = 0.5f, .orientation = {0, 0, 0, 1}};
}

size_t tarn_bodies_next_slot(const tarn_bodies *bodies)
{
    size_t slot = 0;
    while (slot < bodies->count && bodies->slots[slot].shape)
        slot++;
    return slot;
}

bool tarn_bodies_reserve(tarn_bodies *bodies, size_t count)
{
    if (count <= bodies->capacity)
        return true;
    if (count > TARN_MAX_BODIES)
        return false;
    tarn_bodies grown = *bodies;
    const size_t capacity = grown.capacity = count + count / 2 + 4,
                 contacts = capacity * TARN_CONTACTS_PER_BODY;
    grown.slots = tarn_allocate(bodies->runtime, capacity, sizeof *grown.slots);
    grown.order = tarn_allocate(bodies->runtime, capacity, sizeof *grown.order);
    grown.contacts = tarn_allocate(bodies->runtime, contacts, sizeof *grown.contacts);
    grown.caches = tarn_allocate(bodies->runtime, contacts, sizeof *grown.caches);
    if (!grown.slots || !grown.order || !grown.contacts || !grown.caches) {
        tarn_bodies_release_memory(&grown);
        return false;
    }
    if (bodies->count > 0) {
        memcpy(grown.slots, bodies->slots, bodies->count * sizeof *grown.slots);
        memcpy(grown.order, bodies->order, bodies->count * sizeof *grown.order);
        memcpy(grown.caches, bodies->caches, bodies->cache_count * sizeof *grown.caches);
    }
    tarn_bodies_release_memory(bodies);
    *bodies = grown;
    return true;
}

static void set_pose(tarn_body *body, tarn_vec3 origin, tarn_quat orientation)
{
    body->orientation = orientation;
    body->rotation = matrix_of(orientation);
    body->position = vec_add(origin, matrix_apply(&body->rotation, body->centre_of_mass));
    tarn_body_moved(body);
}

tarn_result tarn_bodies_add(tarn_bodies *bodies, const tarn_body_def *def, tarn_body_id *id)
{
    const size_t slot = tarn_bodies_next_slot(bodies);
    if (!tarn_bodies_reserve(bodies, slot + 1))
        return TARN_ERROR_MEMORY;
    if (slot == bodies->count)
        bodies->order[bodies->count++] = (uint32_t)slot;
    tarn_body *body = &bodies->slots[slot];
    *body = (tarn_body){.shape = def->shape,
                        .generation = body->generation + 1,
                        .user = {NULL, body->generation + 1},
                        .kinematic = def->kinematic != 0,
                        .density = def->density,
                        .centre_of_mass = def->centre_of_mass,
                        .velocity = def->velocity,
                        .spin = def->spin};
    set_pose(body, def->position, quat_unit(def->orientation));
    *id = (tarn_body_id){(uint32_t)slot, body->generation};
    return TARN_OK;
}

void tarn_bodies_release_memory(tarn_bodies *bodies)
{
    tarn_release(bodies->runtime, bodies->slots);
    tarn_release(bodies->runtime, bodies->order);
    tarn_release(bodies->runtime, bodies->contacts);
    tarn_release(bodies->runtime, bodies->caches);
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

/* Discards a body's cached contact impulses, when they are no longer valid for warm starting. */
static void clear_cached_contacts(tarn_bodies *bodies, uint32_t slot)
{
    size_t kept = 0;
    for (size_t i = 0; i < bodies->cache_count; i++)
        if (bodies->caches[i].body != slot && bodies->caches[i].other != slot)
            bodies->caches[kept++] = bodies->caches[i];
    bodies->cache_count = kept;
}

tarn_result tarn_body_remove(tarn_bodies *bodies, tarn_body_id id)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!body)
        return not_found(bodies);
    *body = (tarn_body){.generation = body->generation, .user = body->user};
    clear_cached_contacts(bodies, id.index);
    return TARN_OK;
}

tarn_result tarn_body_get(const tarn_bodies *bodies, tarn_body_id id, tarn_body_state *state)
{
    const tarn_body *body = tarn_bodies_find(bodies, id);
    if (!state || !body)
        return state ? not_found(bodies) : TARN_ERROR_ARGUMENT;
    *state = (tarn_body_state){body->origin, body->orientation,        body->velocity,
                               body->spin,   body->shape->info.volume, body->submerged_volume};
    return TARN_OK;
}

tarn_result tarn_body_set_user_data(tarn_bodies *bodies, tarn_body_id id, void *pointer)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!body)
        return not_found(bodies);
    body->user = (struct tarn_user_data){pointer, id.generation};
    return TARN_OK;
}

void *tarn_body_user_data(const tarn_bodies *bodies, tarn_body_id id)
{
    const tarn_body *body = tarn_bodies_find(bodies, id);
    return body && body->user.generation == id.generation ? body->user.pointer : NULL;
}

tarn_result tarn_body_set_velocity(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 velocity,
                                   tarn_vec3 spin)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_valid(velocity) || !vec_is_valid(spin))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    body->velocity = velocity;
    body->spin = spin;
    return TARN_OK;
}

tarn_result tarn_body_set_pose(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 position,
                               tarn_quat orientation)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_valid(position) || !quat_is_valid(orientation))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    set_pose(body, position, quat_unit(orientation));
    clear_cached_contacts(bodies, id.index);
    return TARN_OK;
}

tarn_result tarn_body_apply_force(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 force,
                                  tarn_vec3 point)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_valid(force) || !vec_is_valid(point))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    force = vec_scale(force, tonnes_per_kilogram);
    body->force = vec_limit(vec_add(body->force, force), max_force);
    body->torque = vec_limit(
        vec_add(body->torque, vec_cross(vec_sub(point, body->position), force)), max_force);
    return TARN_OK;
}

tarn_result tarn_body_apply_torque(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 torque)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_valid(torque))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    body->torque = vec_limit(vec_add_scaled(body->torque, torque, tonnes_per_kilogram), max_force);
    return TARN_OK;
}

tarn_result tarn_body_set_kinematic(tarn_bodies *bodies, tarn_body_id id, bool kinematic)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!body)
        return not_found(bodies);
    body->kinematic = kinematic;
    return TARN_OK;
}

tarn_result tarn_body_set_centre_of_mass(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 centre)
{
    tarn_body *body = tarn_bodies_find(bodies, id);
    if (!body)
        return not_found(bodies);
    if (!tarn_shape_can_centre(body->shape, centre))
        return TARN_ERROR_ARGUMENT;
    const tarn_vec3 before = body->position;
    body->centre_of_mass = centre;
    set_pose(body, body->origin, body->orientation);
    body->velocity = tarn_body_velocity_at(body, vec_sub(body->position, before));
    clear_cached_contacts(bodies, id.index);
    return TARN_OK;
}

tarn_result tarn_body_grab(tarn_bodies *bodies, tarn_body_id id, tarn_vec3 point)
{
    const tarn_body *body = tarn_bodies_find(bodies, id);
    if (!vec_is_valid(point))
        return TARN_ERROR_ARGUMENT;
    if (!body)
        return not_found(bodies);
    const tarn_vec3 arm = vec_limit(vec_sub(point, body->origin), body->shape->info.radius);
    bodies->held = id;
    bodies->handle = matrix_apply_transpose(&body->rotation, arm);
    bodies->pulled_to = vec_add(body->origin, arm);
    return TARN_OK;
}

tarn_result tarn_bodies_drag(tarn_bodies *bodies, tarn_vec3 position)
{
    if (!bodies || !vec_is_valid(position))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_bodies_find(bodies, bodies->held))
        return TARN_ERROR_NO_BODY;
    bodies->pulled_to = position;
    return TARN_OK;
}

tarn_result tarn_bodies_release(tarn_bodies *bodies)
{
    if (!bodies)
        return TARN_ERROR_ARGUMENT;
    bodies->held = (tarn_body_id){0, 0};
    return TARN_OK;
}

/* Moller-Trumbore ray intersection with each front-facing triangle of the hull. u and v are the
 * barycentric coordinates times the determinant. */
static float ray_cast_hull(const tarn_solid *hull, tarn_vec3 origin, tarn_vec3 direction)
{
    float nearest = INFINITY;
    for (size_t t = 0; t < hull->triangle_count; t++) {
        const tarn_vec3 a = tarn_corner(hull, t, 0), offset = vec_sub(origin, a);
        const tarn_vec3 edge1 = vec_sub(tarn_corner(hull, t, 1), a),
                        edge2 = vec_sub(tarn_corner(hull, t, 2), a);
        const tarn_vec3 p = vec_cross(direction, edge2), q = vec_cross(offset, edge1);
        const float determinant = vec_dot(edge1, p), u = vec_dot(offset, p),
                    v = vec_dot(direction, q), tolerance = 1e-4f * determinant;
        if (determinant > 0 && u >= -tolerance && v >= -tolerance &&
            u + v <= determinant + tolerance && vec_dot(edge2, q) > 0)
            nearest = minf(nearest, vec_dot(edge2, q) / determinant);
    }
    return nearest;
}

tarn_result tarn_bodies_cast_ray(const tarn_bodies *bodies, tarn_vec3 origin, tarn_vec3 direction,
                                 tarn_body_id *id, float *distance)
{
    if (!bodies || !id || !distance || !vec_is_valid(origin) || !vec_is_valid(direction))
        return TARN_ERROR_ARGUMENT;
    float nearest = INFINITY;
    for (size_t slot = 0; slot < bodies->count; slot++) {
        const tarn_body *body = &bodies->slots[slot];
        if (!body->shape)
            continue;
        const float hit =
            ray_cast_hull(&body->shape->hull,
                          matrix_apply_transpose(&body->rotation, vec_sub(origin, body->origin)),
                          matrix_apply_transpose(&body->rotation, direction));
        if (hit < nearest) {
            *distance = nearest = hit;
            *id = (tarn_body_id){(uint32_t)slot, body->generation};
        }
    }
    return isinf(nearest) ? TARN_ERROR_NO_BODY : TARN_OK;
}

void tarn_bodies_translate(tarn_bodies *bodies, tarn_vec3 shift)
{
    for (size_t slot = 0; slot < bodies->count; slot++) {
        if (!bodies->slots[slot].shape)
            continue;
        bodies->slots[slot].position = vec_add(bodies->slots[slot].position, shift);
        tarn_body_moved(&bodies->slots[slot]);
    }
    bodies->pulled_to = vec_add(bodies->pulled_to, shift);
}
