/* The particles, and how each kind moves. */
#include "spray.h"
#include "../definitions.h"

#include <assert.h>

/* Drag relaxation times, in seconds, toward the velocity of the surrounding air or water. */
static const float mist_lag = 0.45f, foam_lag = 0.2f, bubble_lag = 0.12f;
static const float mist_fall_speed = 0.35f; /* m/s */
/* The wind among the waves, as a fraction of the wind where it is measured. */
static const float surface_wind_fraction = 0.6f;
/* Particles leave no ring or foam on water that has this much foam already. */
static const float max_foam_for_marks = 0.3f;
/* Sampling the water is most of a particle's cost. A bubble, and spray that is more than
 * `margin_seconds` from the surface, look only once in a few steps, unless they would go far into a
 * wall meanwhile. */
static const float margin_seconds = 0.15f, max_unseen_metres = 1;
enum { UNSEEN_STEPS = 4 };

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
    spray->count = spray->steps = 0;
    spray->cavity_count = 0;
    spray->sheet_count = spray->next_sheet_count = 0;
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

static tarn_vec3 apply_drag(tarn_vec3 velocity, tarn_vec3 toward, float seconds, float lag)
{
    return vec_mix(velocity, toward, seconds / (seconds + lag));
}

/* Terminal velocity by Mendelson's fit (1967), for bubbles over a millimetre, which wobble as they
 * rise. */
static tarn_vec3 bubble_velocity(const tarn_spray_particle *bubble)
{
    const float tension = 7.3e-5f, radius = maxf(bubble->radius, 1e-3f);
    const float speed = sqrtf(tension / radius + TARN_GRAVITY * radius);
    const float wobble_phase = (6 + 7 * bubble->seed) * bubble->age + 90 * bubble->seed;
    return vec(0.3f * speed * tarn_sinf(wobble_phase), speed,
               0.3f * speed * tarn_cosf(0.8f * wobble_phase));
}

static void integrate(const tarn_spray *spray, tarn_spray_particle *particle)
{
    const float seconds = spray->def.step_seconds;
    particle->age += seconds;
    particle->position = vec_add_scaled(particle->position, particle->velocity, seconds);
    if (particle->kind == TARN_SPRAY_DROP || particle->kind == TARN_SPRAY_SHEET) {
        particle->position.y -= TARN_GRAVITY / 2 * seconds * seconds;
        particle->velocity.y -= TARN_GRAVITY * seconds;
    } else if (particle->kind == TARN_SPRAY_MIST) {
        particle->velocity = apply_drag(
            particle->velocity,
            vec_add_scaled(vec(0, -mist_fall_speed, 0), spray->wind, surface_wind_fraction),
            seconds, mist_lag);
    }
}

static bool convert_to_surface_mark(tarn_spray_particle *particle, tarn_spray_kind kind,
                                    float radius, const tarn_sample *water)
{
    particle->kind = kind;
    particle->radius = radius;
    particle->age = 0;
    particle->life = tarn_spray_lifetime(kind, water->velocity, radius);
    particle->position.y = water->height;
    particle->velocity = water->velocity;
    return true;
}

/* Mist rolls up a slope, and ends only if it goes well into one. */
static bool hits_ground(const tarn_spray *spray, const tarn_spray_particle *particle,
                        const tarn_sample *water)
{
    const float ground = water->height + spray->def.wall_height;
    return particle->kind <= TARN_SPRAY_MIST && water->depth <= 0 &&
           particle->position.y <
               ground - (particle->kind == TARN_SPRAY_MIST ? particle->radius / 2 : 0);
}

/* Returns whether the particle survives. Only some of the particles that reach the surface leave a
 * ring or foam, chosen by their seeds. */
static bool collide_with_water(tarn_spray_particle *particle, const tarn_sample *water,
                               float seconds)
{
    const bool wet = water->depth > 0;
    const float height_above = particle->position.y - water->height;
    particle->surface = water->height;
    switch (particle->kind) {
    case TARN_SPRAY_DROP:
        if (height_above < 0 && particle->velocity.y < water->velocity.y)
            return wet && particle->seed < 0.45f && water->foam < max_foam_for_marks &&
                   convert_to_surface_mark(particle, TARN_SPRAY_RING, 0.12f + 18 * particle->radius,
                                           water);
        break;
    case TARN_SPRAY_SHEET:
        if (height_above < 0 && particle->velocity.y < water->velocity.y)
            return wet && particle->seed > 0.88f && water->foam < max_foam_for_marks &&
                   convert_to_surface_mark(particle, TARN_SPRAY_FOAM, 1.6f * particle->radius,
                                           water);
        break;
    case TARN_SPRAY_MIST: particle->position.y = maxf(particle->position.y, water->height); break;
    case TARN_SPRAY_BUBBLE:
        if (height_above > 0 && particle->velocity.y > 0)
            return wet && particle->seed < 0.12f && water->foam < max_foam_for_marks &&
                   convert_to_surface_mark(particle, TARN_SPRAY_RING, 0.05f + 8 * particle->radius,
                                           water);
        particle->position.y = maxf(particle->position.y, water->height - water->depth);
        particle->velocity = apply_drag(particle->velocity,
                                        vec_add_scaled(bubble_velocity(particle), water->velocity,
                                                       1 / (1 + maxf(-height_above, 0))),
                                        seconds, bubble_lag);
        return wet && particle->age < particle->life;
    default:
        particle->position.y = water->height;
        particle->velocity = apply_drag(particle->velocity, water->velocity, seconds, foam_lag);
        return wet && particle->age < particle->life;
    }
    return particle->age < particle->life;
}

static bool may_look_seldom(const tarn_spray *spray, const tarn_spray_particle *particle)
{
    const tarn_vec3 velocity = particle->velocity;
    const float above = particle->position.y - particle->surface;
    if (particle->kind == TARN_SPRAY_BUBBLE)
        return particle->age > margin_seconds;
    return particle->kind <= TARN_SPRAY_MIST && spray->def.wall_height == 0 &&
           above > margin_seconds * maxf(-velocity.y, 1) &&
           (fabsf(velocity.x) + fabsf(velocity.z)) * UNSEEN_STEPS * spray->def.step_seconds <
               max_unseen_metres;
}

/* How many steps a particle's next look at the water is for, or 0 if it takes none in this one. */
static int steps_of_sample(const tarn_spray *spray, const tarn_spray_particle *particle)
{
    return !may_look_seldom(spray, particle)                                        ? 1
           : (spray->steps + (unsigned)(particle->seed * 1024)) % UNSEEN_STEPS == 0 ? UNSEEN_STEPS
                                                                                    : 0;
}

static void step_particles(tarn_spray *spray, const tarn_water *water)
{
    size_t kept = 0;
    for (size_t first = 0; first < spray->count; first += TARN_SPRAY_BATCH) {
        tarn_spray_particle *batch = spray->particles + first;
        const size_t remaining = spray->count - first,
                     count = remaining < TARN_SPRAY_BATCH ? remaining : TARN_SPRAY_BATCH;
        tarn_place places[TARN_SPRAY_BATCH];
        tarn_sample samples[TARN_SPRAY_BATCH];
        int steps[TARN_SPRAY_BATCH];
        size_t sampled = 0;
        for (size_t i = 0; i < count; i++) {
            integrate(spray, &batch[i]);
            steps[i] = steps_of_sample(spray, &batch[i]);
            if (steps[i] > 0)
                places[sampled++] = (tarn_place){batch[i].position.x, batch[i].position.z};
        }
        /* Sampling fails only for particles a million kilometres from the origin, which are
         * dropped. */
        if (sampled > 0 && tarn_water_sample(water, places, sampled, samples) != TARN_OK)
            continue;
        const tarn_sample *sample = samples;
        for (size_t i = 0; i < count; i++) {
            const float seconds = (float)steps[i] * spray->def.step_seconds;
            if (seconds == 0 ? batch[i].age < batch[i].life
                             : !hits_ground(spray, &batch[i], sample) &&
                                   collide_with_water(&batch[i], sample, seconds))
                spray->particles[kept++] = batch[i];
            sample += seconds > 0;
        }
    }
    spray->count = kept;
    spray->steps++;
}

tarn_result tarn_spray_step(tarn_spray *spray, const tarn_water *water, int steps)
{
    if (!spray || !water || steps < 0)
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    for (int i = 0; i < steps; i++) {
        spray->sheet_count = spray->next_sheet_count;
        spray->next_sheet_count = 0;
        tarn_spray_step_cavities(spray);
        step_particles(spray, water);
    }
    return TARN_OK;
}
