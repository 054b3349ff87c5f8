/* Bodies in a snapshot. */
#include "archive.h"

static const tarn_shape *find_shape(const tarn_archive *archive, const tarn_bodies *bodies,
                                    size_t slot, uint64_t fingerprint)
{
    if (tarn_is_applying(archive))
        return bodies->slots[slot].restored_shape;
    /* Search from the body's own slot, which in a rollback usually still has the shape. */
    for (size_t i = 0; i < bodies->count; i++) {
        const tarn_shape *shape = bodies->slots[(slot + i) % bodies->count].shape;
        if (shape && shape->fingerprint == fingerprint)
            return shape;
    }
    for (size_t i = 0; i < archive->shape_count; i++)
        if (archive->shapes[i] && archive->shapes[i]->fingerprint == fingerprint)
            return archive->shapes[i];
    return NULL;
}

static void archive_motion(tarn_archive *archive, uint32_t version, tarn_body *body)
{
    tarn_quat *rotation = &body->orientation;
    body->kinematic = tarn_archive_u32(archive, body->kinematic, 1);
    tarn_archive_fields(archive, (float *[]){&body->density, &rotation->x, &rotation->y,
                                             &rotation->z, &rotation->w, &body->submerged_volume,
                                             &body->added_mass, &body->extra_inertia, NULL});
    tarn_vec3 *const vectors[] = {&body->centre_of_mass, &body->position, &body->velocity,
                                  &body->spin,           &body->force,    &body->torque,
                                  &body->last_velocity,  &body->last_spin};
    for (size_t i = 0; i < sizeof vectors / sizeof(tarn_vec3 *); i++)
        *vectors[i] = tarn_archive_vec(archive, *vectors[i]);
    const tarn_vec3 axis = vec(rotation->x, rotation->y, rotation->z);
    tarn_archive_require(
        archive, within(body->density, 0.001f, 100) &&
                     within(vec_dot(axis, axis) + rotation->w * rotation->w, 0.999f, 1.001f) &&
                     body->submerged_volume >= 0 && body->added_mass >= 0 &&
                     body->extra_inertia >= 0 &&
                     tarn_shape_can_centre(body->shape, body->centre_of_mass));
    body->wet_volume =
        version >= 2 ? tarn_archive_float(archive, body->wet_volume) : body->submerged_volume;
    tarn_body_moved(body);
}

static tarn_body archive_slot(tarn_archive *archive, uint32_t version, const tarn_bodies *bodies,
                              size_t slot)
{
    tarn_body body = tarn_is_saving(archive) ? bodies->slots[slot] : (tarn_body){0};
    body.generation = tarn_archive_u32(archive, body.generation, UINT32_MAX);
    if (!tarn_archive_u32(archive, body.shape != NULL, 1))
        return body;
    const uint64_t fingerprint =
        tarn_archive_u64(archive, body.shape ? body.shape->fingerprint : 0);
    body.shape = body.shape ? body.shape : find_shape(archive, bodies, slot, fingerprint);
    tarn_archive_fail_unless(archive, body.shape != NULL, TARN_ERROR_NO_SHAPE);
    if (body.shape)
        archive_motion(archive, version, &body);
    return body;
}

static void archive_caches(tarn_archive *archive, tarn_bodies *bodies, size_t slots)
{
    const size_t count =
        tarn_archive_u32(archive, bodies->cache_count, slots * TARN_CONTACTS_PER_BODY);
    for (size_t i = 0; i < count && archive->result == TARN_OK; i++) {
        tarn_contact_cache cache =
            tarn_is_saving(archive) ? bodies->caches[i] : (tarn_contact_cache){0};
        cache.body = tarn_archive_u32(archive, cache.body, slots - 1);
        cache.other = tarn_archive_u32(archive, cache.other, UINT32_MAX);
        cache.arm = tarn_archive_vec(archive, cache.arm);
        cache.impulse = tarn_archive_vec(archive, cache.impulse);
        cache.rolling = tarn_archive_vec(archive, cache.rolling);
        if (tarn_is_applying(archive))
            bodies->caches[i] = cache;
    }
    if (tarn_is_applying(archive))
        bodies->cache_count = count;
}

size_t tarn_archive_bodies(tarn_archive *archive, tarn_bodies *bodies, tarn_slot_contents *each,
                           void *simulation)
{
    const uint32_t version = tarn_archive_part(archive, 2); /* 2 added the wet volume */
    const size_t count = tarn_archive_u32(archive, bodies->count, TARN_MAX_BODIES);
    if (archive->pass == TARN_RESERVING)
        tarn_archive_fail_unless(archive, tarn_bodies_reserve(bodies, count), TARN_ERROR_MEMORY);
    for (size_t slot = 0; slot < count && archive->result == TARN_OK; slot++) {
        const tarn_body body = archive_slot(archive, version, bodies, slot);
        each(archive, simulation, slot, &body);
        if (archive->pass == TARN_RESERVING)
            bodies->slots[slot].restored_shape = body.shape;
        if (tarn_is_applying(archive)) {
            const struct tarn_user_data user = bodies->slots[slot].user;
            bodies->slots[slot] = body;
            bodies->slots[slot].user = user;
            bodies->order[slot] = (uint32_t)slot;
        }
    }
    archive_caches(archive, bodies, count);
    const tarn_body_id held = tarn_archive_id(archive, bodies->held);
    const tarn_vec3 handle = tarn_archive_vec(archive, bodies->handle);
    const tarn_vec3 pulled_to = tarn_archive_vec(archive, bodies->pulled_to);
    if (!tarn_is_applying(archive))
        return count;
    for (size_t slot = count; slot < bodies->count; slot++)
        bodies->slots[slot] = (tarn_body){0};
    bodies->count = count;
    bodies->event_count = 0;
    bodies->held = held;
    bodies->handle = handle;
    bodies->pulled_to = pulled_to;
    return count;
}
