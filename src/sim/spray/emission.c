/* Adding particles. */
#include "spray.h"

#include <assert.h>

void tarn_spray_rebase(tarn_spray *spray, const tarn_water *water)
{
    const tarn_position from = spray->origin, to = water->origin;
    if (from.x == to.x && from.y == to.y && from.z == to.z)
        return;
    const tarn_vec3 shift =
        vec((float)(from.x - to.x), (float)(from.y - to.y), (float)(from.z - to.z));
    for (tarn_spray_particle *particle = spray->particles;
         particle < spray->particles + spray->count; particle++) {
        particle->position = vec_add(particle->position, shift);
        particle->surface += shift.y;
    }
    for (int i = 0; i < TARN_MAX_BOW_SHEETS * TARN_BOW_SHEET_RAYS; i++) {
        tarn_vec3 *root =
            &spray->sheets[i / TARN_BOW_SHEET_RAYS].rays[i % TARN_BOW_SHEET_RAYS].root;
        *root = vec_add(*root, shift);
    }
    for (int i = 0; i < spray->cavity_count; i++)
        spray->cavities[i].middle = vec_add(spray->cavities[i].middle, shift);
    spray->origin = to;
}

tarn_result tarn_spray_add(tarn_spray *spray, const tarn_water *water,
                           const tarn_spray_particle *particle)
{
    if (!spray || !water || !particle || (uint32_t)particle->kind > TARN_SPRAY_BUBBLE ||
        !vec_is_valid(particle->position) || !within(vec_length(particle->velocity), 0, 1e4f) ||
        !within(particle->radius, 1e-6f, 1e3f) || !within(particle->life, 1e-6f, 1e4f) ||
        !within(particle->age, 0, particle->life) || !within(particle->seed, 0, 1) ||
        !isfinite(particle->surface))
        return TARN_ERROR_ARGUMENT;
    if (spray->count == spray->def.budget)
        return TARN_ERROR_FULL;
    tarn_spray_rebase(spray, water);
    spray->particles[spray->count++] = *particle;
    return TARN_OK;
}

/* The lifetimes of drops and sheets follow their ballistic flight time. */
float tarn_spray_lifetime(tarn_spray_kind kind, tarn_vec3 velocity, float radius)
{
    const float flight = 2 * maxf(velocity.y, 0) / TARN_GRAVITY;
    switch (kind) {
    case TARN_SPRAY_DROP: return 3 + 2 * flight;
    case TARN_SPRAY_SHEET: return 0.2f + 1.05f * flight;
    case TARN_SPRAY_MIST: return 1.3f;
    case TARN_SPRAY_FOAM: return 1.2f + 1.8f * sqrtf(radius);
    case TARN_SPRAY_RING: return 0.4f + 1.2f * sqrtf(radius);
    default: return 7;
    }
}

void tarn_spray_emit(tarn_spray *spray, tarn_spray_kind kind, tarn_vec3 position,
                     tarn_vec3 velocity, float size)
{
    assert(size > 0);
    if (spray->count == spray->def.budget)
        return;
    const float seed = tarn_spray_uniform(spray, 0, 1);
    const float radius = size * tarn_spray_uniform(spray, 0.6f, 1.4f);
    const float time_offset = spray->def.step_seconds * tarn_spray_uniform(spray, 0, 1);
    spray->particles[spray->count++] = (tarn_spray_particle){
        .position = vec_add_scaled(position, velocity, time_offset),
        .velocity = velocity,
        .radius = radius,
        .life = tarn_spray_lifetime(kind, velocity, radius) * (0.8f + 0.4f * seed),
        .seed = seed,
        .surface = position.y,
        .kind = kind};
}
