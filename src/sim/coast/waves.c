/* Event-driven wave particles. Each has one pending event in a timing wheel, and costs nothing
 * until that is due. */
#include "waves.h"
#include "../definitions.h"

#include <string.h>

enum { RING_PARTICLES = 12, MAX_MARCHES = 48, MAX_CHILDREN = 3 };

static const float stuck_damping = 0.9f; /* amplitude left by an event that makes no progress */

_Static_assert(sizeof(tarn_record) == 44, "the header says so");

tarn_waves_def tarn_waves_default_def(void)
{
    return (tarn_waves_def){512,
                            512,
                            0.3125f,
                            1.0f / 60,
                            .speed = 2.2f,
                            .radius = 1.25f,
                            .least_amplitude = 1e-4f,
                            .split = 3,
                            .budget = 300000};
}

tarn_result tarn_waves_create(const tarn_waves_def *def, tarn_waves **waves)
{
    if (waves)
        *waves = NULL;
    tarn_runtime runtime;
    tarn_result result = waves ? tarn_waves_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result == TARN_OK)
        result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_waves *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->def = *def;
    made->def.runtime = runtime;
    made->half_x = (float)def->width * def->cell_size / 2;
    made->half_z = (float)def->height * def->cell_size / 2;
    made->stride = def->speed * def->step_seconds;
    made->records = tarn_allocate(&runtime, def->budget, sizeof(tarn_record));
    made->seen = tarn_allocate(&runtime, def->budget / 8 + 1, 1);
    if (!made->records || !made->seen || !tarn_waves_make_field(made)) {
        tarn_waves_destroy(made);
        return TARN_ERROR_MEMORY;
    }
    *waves = made;
    return TARN_OK;
}

void tarn_waves_destroy(tarn_waves *waves)
{
    if (!waves)
        return;
    const tarn_runtime *runtime = &waves->def.runtime;
    tarn_release(runtime, waves->records);
    tarn_release(runtime, waves->seen);
    tarn_release(runtime, waves->points);
    tarn_release(runtime, waves->row);
    tarn_release(runtime, waves->field);
    tarn_release(runtime, waves);
}

static tarn_particle advanced(tarn_particle particle, float distance)
{
    particle.x += particle.direction_x * distance;
    particle.z += particle.direction_z * distance;
    particle.spacing += particle.dispersion_angle * distance;
    if (particle.spacing < 0) { /* through a focus, and spreading again */
        particle.spacing = -particle.spacing;
        particle.dispersion_angle = -particle.dispersion_angle;
    }
    return particle;
}

/* The signed distance to the shore, which for particles is half a sample out from the land. */
static float shore_distance(const tarn_waves *waves, float x, float z, tarn_vec3 *inward)
{
    const tarn_shore shore = waves->def.shore;
    *inward = vec(1, 0, 0);
    return shore.distances ? tarn_shore_slope(shore, x, z, inward) - shore.spacing / 2 : 1e9f;
}

static float to_edge(float position, float direction, float half)
{
    return maxf(half - (direction > 0 ? position : -position), 0) / maxf(fabsf(direction), 1e-9f);
}

/* Predicts a particle's next event, and returns the distance to it. The shore is found by sphere
 * tracing its distance field. */
static float predict_event(const tarn_waves *waves, const tarn_particle *particle,
                           tarn_particle_event *event)
{
    const float radius = waves->def.radius, angle = particle->dispersion_angle;
    const float to_split = particle->spacing > radius / 2
                               ? 0
                               : (radius / 2 - (angle < 0 ? -1.0f : 1.0f) * particle->spacing) /
                                     maxf(fabsf(angle), 1e-9f);
    const float to_leave =
        minf(to_edge(particle->x, particle->direction_x, waves->half_x + radius),
             to_edge(particle->z, particle->direction_z, waves->half_z + radius));
    const float maximum = minf(minf(to_split, to_leave), waves->stride * (TARN_WHEEL_SLOTS - 8));
    const float hit_distance = 0.05f * waves->def.shore.spacing;
    float travelled = 0;
    for (int i = 0; i < MAX_MARCHES && travelled < maximum; i++) {
        tarn_vec3 inward;
        const float clearance =
            shore_distance(waves, particle->x + particle->direction_x * travelled,
                           particle->z + particle->direction_z * travelled, &inward);
        if (clearance < hit_distance &&
            inward.x * particle->direction_x + inward.z * particle->direction_z < -1e-3f) {
            *event = TARN_EVENT_REFLECT;
            return travelled;
        }
        travelled += maxf(clearance, 4 * hit_distance);
    }
    travelled = minf(travelled, maximum);
    *event = travelled == to_leave   ? TARN_EVENT_LEAVE
             : travelled == to_split ? TARN_EVENT_SPLIT
                                     : TARN_EVENT_RECHECK;
    return travelled;
}

static void schedule(tarn_waves *waves, uint32_t number)
{
    tarn_record *record = &waves->records[number - 1];
    const uint32_t step =
        waves->step +
        (uint32_t)clamp(ceilf((record->due - waves->now) / waves->stride), 0, TARN_WHEEL_SLOTS - 1);
    record->next = waves->timing_wheel[step % TARN_WHEEL_SLOTS];
    waves->timing_wheel[step % TARN_WHEEL_SLOTS] = number;
}

/* Compacts the records and reschedules them all. Drops amplitudes up to `cutoff`, and all but
 * `borderline_quota` of those up to an eighth larger. */
static void compact(tarn_waves *waves, float cutoff, size_t borderline_quota)
{
    memset(waves->timing_wheel, 0, sizeof waves->timing_wheel);
    waves->count = 0;
    for (size_t i = 0; i < waves->used; i++) {
        const float amplitude = fabsf(waves->records[i].at.amplitude);
        const bool borderline = amplitude > cutoff && amplitude <= 1.125f * cutoff;
        if (amplitude <= cutoff || (borderline && borderline_quota == 0))
            continue;
        borderline_quota -= borderline;
        waves->records[waves->count++] = waves->records[i];
        schedule(waves, (uint32_t)waves->count);
    }
    waves->used = waves->count;
    waves->free = 0;
}

/* When the budget is full, drops the weakest eighth, which amortises the search over many births. A
 * float's top bits give a histogram of amplitudes, with bins at most an eighth wide. */
static void evict_if_full(tarn_waves *waves)
{
    if (waves->count + MAX_CHILDREN <= waves->def.budget)
        return;
    uint32_t bins[2048] = {0}, bits;
    for (size_t i = 0; i < waves->used; i++) {
        memcpy(&bits, &waves->records[i].at.amplitude, sizeof bits);
        bins[bits >> 20 & 2047]++;
    }
    size_t dropped = 0, kept = 0;
    for (bits = 1; dropped + bins[bits] < waves->count / 8; bits++)
        dropped += bins[bits];
    bits = (bits << 20) - 1;
    float cutoff;
    memcpy(&cutoff, &bits, sizeof cutoff);
    for (size_t i = 0; i < waves->used; i++)
        kept += within(fabsf(waves->records[i].at.amplitude), cutoff, 1.125f * cutoff);
    compact(waves, cutoff,
            kept > waves->count / 8 - dropped + 1 ? kept - (waves->count / 8 - dropped + 1) : 0);
}

static void reflect_direction(tarn_particle *particle, tarn_vec3 inward)
{
    const float normal_part = particle->direction_x * inward.x + particle->direction_z * inward.z;
    particle->direction_x -= 2 * normal_part * inward.x;
    particle->direction_z -= 2 * normal_part * inward.z;
}

/* The caller ensures that there is a free record. */
static void add(tarn_waves *waves, tarn_particle particle, float birth)
{
    tarn_vec3 inward;
    const float clearance = shore_distance(waves, particle.x, particle.z, &inward);
    particle.x -= 2 * minf(clearance, 0) * inward.x;
    particle.z -= 2 * minf(clearance, 0) * inward.z;
    if (fabsf(particle.amplitude) < waves->def.least_amplitude ||
        (clearance < 0 && shore_distance(waves, particle.x, particle.z, &inward) < 0))
        return;
    const uint32_t number = waves->free ? waves->free : (uint32_t)++waves->used;
    tarn_record *record = &waves->records[number - 1];
    waves->free = waves->free ? record->next : 0;
    *record = (tarn_record){particle, birth};
    record->due = birth + predict_event(waves, &particle, &record->event);
    waves->count++;
    schedule(waves, number);
}

/* A child that would start on land belongs to the reflected part of the front. */
static void add_child(tarn_waves *waves, tarn_particle child, float birth)
{
    tarn_vec3 inward;
    if (shore_distance(waves, child.x, child.z, &inward) < 0)
        reflect_direction(&child, inward);
    add(waves, child, birth);
}

/* The children lie on the front's own arc. */
static void split(tarn_waves *waves, tarn_particle parent, float when)
{
    const float children = (float)waves->def.split;
    for (int i = 0; i < waves->def.split; i++) {
        const float fraction = ((float)i - (children - 1) / 2) / children,
                    angle = parent.dispersion_angle * fraction;
        const float chord = parent.spacing * fraction *
                            (fabsf(angle) > 1e-3f ? tarn_sinf(angle / 2) / (angle / 2) : 1);
        const float lateral = chord * tarn_cosf(angle / 2), back = chord * tarn_sinf(angle / 2),
                    dx = parent.direction_x, dz = parent.direction_z;
        add_child(waves,
                  (tarn_particle){
                      parent.x - dz * lateral - dx * back, parent.z + dx * lateral - dz * back,
                      dx * tarn_cosf(angle) - dz * tarn_sinf(angle),
                      dz * tarn_cosf(angle) + dx * tarn_sinf(angle), parent.amplitude / children,
                      parent.dispersion_angle / children, parent.spacing / children},
                  when);
    }
}

/* A mirror of curvature k adds 2 k s / cos(incidence) to the angle between rays that are s
 * apart. */
static void reflect(tarn_waves *waves, tarn_particle particle, float when)
{
    tarn_vec3 inward, unused;
    const float clearance = shore_distance(waves, particle.x, particle.z, &inward);
    const tarn_vec3 tangent = vec_scale(
        vec(-inward.z, 0, inward.x), maxf(1.5f * waves->def.radius, 4 * waves->def.shore.spacing));
    const float second_difference =
        shore_distance(waves, particle.x + tangent.x, particle.z + tangent.z, &unused) +
        shore_distance(waves, particle.x - tangent.x, particle.z - tangent.z, &unused) -
        2 * clearance;
    const float curvature = second_difference / vec_dot(tangent, tangent);
    const float cos_incidence =
        -(particle.direction_x * inward.x + particle.direction_z * inward.z);
    particle.dispersion_angle = clamp(particle.dispersion_angle + 2 * curvature * particle.spacing /
                                                                      maxf(cos_incidence, 0.2f),
                                      -2, 2);
    if (cos_incidence > 0)
        reflect_direction(&particle, inward);
    add(waves, particle, when);
}

static void run_events(tarn_waves *waves)
{
    uint32_t *first = &waves->timing_wheel[waves->step % TARN_WHEEL_SLOTS];
    for (evict_if_full(waves); *first; evict_if_full(waves)) {
        const uint32_t number = *first;
        tarn_record *slot = &waves->records[number - 1];
        const tarn_record record = *slot;
        *first = record.next;
        *slot = (tarn_record){.next = waves->free};
        waves->free = number;
        waves->count--;

        tarn_particle particle = advanced(record.at, record.due - record.birth);
        if (record.event == TARN_EVENT_SPLIT) {
            split(waves, particle, record.due);
        } else if (record.event != TARN_EVENT_LEAVE) {
            /* A particle that makes no progress is stuck in a corner, so it is damped away. */
            particle.amplitude *= record.due > record.birth ? 1 : stuck_damping;
            (record.event == TARN_EVENT_REFLECT ? reflect : add)(waves, particle, record.due);
        }
    }
}

static void reset_epoch(tarn_waves *waves)
{
    for (size_t i = 0; i < waves->used; i++) {
        waves->records[i].birth -= waves->now;
        waves->records[i].due -= waves->now;
    }
    waves->step = 0;
    waves->now = 0;
}

tarn_result tarn_waves_step(tarn_waves *waves, int steps)
{
    if (!waves || steps < 0)
        return TARN_ERROR_ARGUMENT;
    for (int i = 0; i < steps; i++) {
        waves->now = (float)++waves->step * waves->stride;
        run_events(waves);
        if (waves->step == TARN_EPOCH)
            reset_epoch(waves);
        if (waves->used > 2 * waves->count + 1024)
            compact(waves, 0, 0);
    }
    return TARN_OK;
}

tarn_result tarn_waves_emit(tarn_waves *waves, const tarn_particle *particle)
{
    if (!waves || !particle || !vec_is_valid(vec(particle->x, particle->amplitude, particle->z)) ||
        !within(particle->spacing, 0, 1e6f) ||
        !within(particle->dispersion_angle, -2 * TARN_PI, 2 * TARN_PI) ||
        !within(vec_length(vec(particle->direction_x, 0, particle->direction_z)), 1e-9f, 1e9f))
        return TARN_ERROR_ARGUMENT;
    tarn_vec3 inward;
    if (fabsf(particle->x) > waves->half_x || fabsf(particle->z) > waves->half_z ||
        shore_distance(waves, particle->x, particle->z, &inward) < 0)
        return TARN_ERROR_OUTSIDE;
    const tarn_vec3 direction = vec_normalize(vec(particle->direction_x, 0, particle->direction_z));
    tarn_particle born = *particle;
    born.direction_x = direction.x;
    born.direction_z = direction.z;
    evict_if_full(waves);
    add(waves, born, waves->now);
    run_events(waves);
    return TARN_OK;
}

tarn_result tarn_waves_splash(tarn_waves *waves, float x, float z, float amplitude)
{
    tarn_result result = TARN_OK;
    for (int i = 0; i < RING_PARTICLES && result == TARN_OK; i++) {
        const float angle = 2 * TARN_PI * (float)i / RING_PARTICLES;
        result = tarn_waves_emit(waves, &(tarn_particle){x, z, tarn_cosf(angle), tarn_sinf(angle),
                                                         amplitude / RING_PARTICLES,
                                                         2 * TARN_PI / RING_PARTICLES});
    }
    return result;
}

size_t tarn_waves_count(const tarn_waves *waves)
{
    return waves ? waves->count : 0;
}

size_t tarn_waves_particles(const tarn_waves *waves, tarn_particle *particles, size_t capacity)
{
    size_t count = 0;
    for (size_t i = 0; waves && particles && i < waves->used && count < capacity; i++)
        if (waves->records[i].at.amplitude != 0)
            particles[count++] =
                advanced(waves->records[i].at, waves->now - waves->records[i].birth);
    return count;
}
