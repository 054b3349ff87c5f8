/* The particles, and how each kind moves. */
#include "spray.h"
#include "../definitions.h"

#include <assert.h>

/* The seconds in which each takes up the speed of what it is in. */
static const float mist_lag = 0.45f, foam_lag = 0.2f, bubble_lag = 0.12f;
static const float mist_sinking = 0.35f; /* m/s */

tarn_spray_def tarn_spray_default_def(void)
{
    return (tarn_spray_def){.budget = 6000, .step_seconds = 1.0f / 60};
}

tarn_result tarn_spray_create(const tarn_spray_def *def, tarn_spray **spray)
{
    if (spray)
        *spray = NULL;
    if (!spray || tarn_spray_check_def(def, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    tarn_runtime runtime;
    const tarn_result result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_spray *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->def = *def;
    made->def.runtime = runtime;
    made->particles = tarn_allocate(&runtime, def->budget, sizeof *made->particles);
    if (!made->particles) {
        tarn_spray_destroy(made);
        return TARN_ERROR_MEMORY;
    }
    *spray = made;
    return tarn_spray_clear(made);
}

void tarn_spray_destroy(tarn_spray *spray)
{
    if (!spray)
        return;
    const tarn_runtime runtime = spray->def.runtime;
    tarn_release(&runtime, spray->particles);
    tarn_release(&runtime, spray);
}

tarn_result tarn_spray_clear(tarn_spray *spray)
{
    if (!spray)
        return TARN_ERROR_ARGUMENT;
    spray->random = tarn_random_seeded(spray->def.seed);
    spray->count = 0;
    spray->cavity_count = 0;
    return TARN_OK;
}

tarn_result tarn_spray_set_wind(tarn_spray *spray, tarn_vec3 wind)
{
    if (!spray || !within(vec_length(wind), 0, 100))
        return TARN_ERROR_ARGUMENT;
    spray->wind = wind;
    return TARN_OK;
}

tarn_spray_view tarn_spray_describe(const tarn_spray *spray)
{
    return spray ? (tarn_spray_view){spray->particles, spray->count} : (tarn_spray_view){0};
}

static tarn_vec3 eased(tarn_vec3 velocity, tarn_vec3 toward, float seconds, float lag)
{
    return vec_mix(velocity, toward, seconds / (seconds + lag));
}

/* Mendelson's fit (1967) for bubbles over a millimetre, which wobble as they rise. */
static tarn_vec3 rising(const tarn_spray_particle *bubble)
{
    const float tension = 7.3e-5f, radius = maxf(bubble->radius, 1e-3f);
    const float speed = sqrtf(tension / radius + TARN_GRAVITY * radius);
    const float turn = (6 + 7 * bubble->seed) * bubble->age + 90 * bubble->seed;
    return vec(0.3f * speed * tarn_sinf(turn), speed, 0.3f * speed * tarn_cosf(0.8f * turn));
}

static void move(const tarn_spray *spray, tarn_spray_particle *one)
{
    const float seconds = spray->def.step_seconds;
    one->age += seconds;
    one->position = vec_along(one->position, one->velocity, seconds);
    if (one->kind == TARN_SPRAY_DROP || one->kind == TARN_SPRAY_SHEET) {
        one->position.y -= TARN_GRAVITY / 2 * seconds * seconds;
        one->velocity.y -= TARN_GRAVITY * seconds;
    } else if (one->kind == TARN_SPRAY_MIST) {
        /* The wind is slower among the waves than where it is measured. */
        one->velocity = eased(one->velocity, vec_along(vec(0, -mist_sinking, 0), spray->wind, 0.6f),
                              seconds, mist_lag);
    }
}

static bool settle(tarn_spray_particle *one, tarn_spray_kind kind, float radius,
                   const tarn_sample *water)
{
    one->kind = kind;
    one->radius = radius;
    one->age = 0;
    one->life = tarn_spray_usual_life(kind, water->velocity, radius);
    one->position.y = water->height;
    one->velocity = water->velocity;
    return true;
}

/* Returns whether it lives on. Only a share of what comes to the surface leaves a mark, chosen by
 * its seed. */
static bool meet_water(tarn_spray_particle *one, const tarn_sample *water, float seconds)
{
    const bool wet = water->depth > 0;
    const float over = one->position.y - water->height;
    one->surface = water->height;
    switch (one->kind) {
    case TARN_SPRAY_DROP:
        if (over < 0 && one->velocity.y < water->velocity.y)
            return wet && one->seed < 0.45f && water->foam < 0.3f &&
                   settle(one, TARN_SPRAY_RING, 0.12f + 18 * one->radius, water);
        break;
    case TARN_SPRAY_SHEET:
        if (over < 0 && one->velocity.y < water->velocity.y)
            return wet && one->seed > 0.88f && water->foam < 0.3f &&
                   settle(one, TARN_SPRAY_FOAM, 1.6f * one->radius, water);
        break;
    case TARN_SPRAY_MIST: one->position.y = maxf(one->position.y, water->height); break;
    case TARN_SPRAY_BUBBLE:
        if (over > 0 && one->velocity.y > 0)
            return wet && one->seed < 0.12f && water->foam < 0.3f &&
                   settle(one, TARN_SPRAY_RING, 0.05f + 8 * one->radius, water);
        one->position.y = maxf(one->position.y, water->height - water->depth);
        one->velocity =
            eased(one->velocity, vec_along(rising(one), water->velocity, 1 / (1 + maxf(-over, 0))),
                  seconds, bubble_lag);
        return wet && one->age < one->life;
    default:
        one->position.y = water->height;
        one->velocity = eased(one->velocity, water->velocity, seconds, foam_lag);
        return wet && one->age < one->life;
    }
    return one->age < one->life;
}

static void step_particles(tarn_spray *spray, const tarn_water *water)
{
    size_t kept = 0;
    for (size_t first = 0; first < spray->count; first += TARN_SPRAY_BATCH) {
        tarn_spray_particle *batch = spray->particles + first;
        const size_t left = spray->count - first,
                     count = left < TARN_SPRAY_BATCH ? left : TARN_SPRAY_BATCH;
        tarn_place places[TARN_SPRAY_BATCH];
        tarn_sample samples[TARN_SPRAY_BATCH];
        for (size_t i = 0; i < count; i++) {
            move(spray, &batch[i]);
            places[i] = (tarn_place){batch[i].position.x, batch[i].position.z};
        }
        /* It fails only for particles that an origin has left a million kilometres behind. */
        if (tarn_water_sample(water, places, count, samples) != TARN_OK)
            continue;
        for (size_t i = 0; i < count; i++)
            if (meet_water(&batch[i], &samples[i], spray->def.step_seconds))
                spray->particles[kept++] = batch[i];
    }
    spray->count = kept;
}

tarn_result tarn_spray_step(tarn_spray *spray, const tarn_water *water, int steps)
{
    if (!spray || !water || steps < 0)
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    for (int i = 0; i < steps; i++) {
        tarn_spray_step_cavities(spray);
        step_particles(spray, water);
    }
    return TARN_OK;
}
