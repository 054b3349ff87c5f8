/* The water-entry splash of a blunt body. It scales with the Froude number, speed / sqrt(gravity *
 * radius).
 *
 * The crown leaves the rim fastest at first, and its slower base keeps it attached to the water.
 * The cavity pinches off after 2.28 sqrt(radius / gravity), whatever the speed (Glasheen and
 * McMahon, 1996), and throws up a Worthington jet. Particle counts and speed fractions are tuned
 * for the look. */
#include "spray.h"

static const float min_froude = 0.8f;
static const float pinch_off = 2.28f; /* in units of sqrt(radius / gravity) */

/* Tuned for the look. */
static const float crown_duration = 1.7f, jet_duration = 1.3f; /* in the units of pinch_off */
static const float crown_speed = 0.92f, jet_speed = 0.8f;      /* fractions of the ejection speed */
static const float crown_sheet_chance = 0.19f, jet_sheet_chance = 0.25f;
/* Particle counts for a splash of full intensity. */
enum { CROWN_PARTICLES = 1050, JET_PARTICLES = 330, BUBBLE_PARTICLES = 420, FOAM_PARTICLES = 34 };

static float time_scale(const tarn_cavity *cavity)
{
    return sqrtf(cavity->radius / TARN_GRAVITY);
}

/* From 0, for a splash that hardly happens, toward 1. */
static float intensity_of(const tarn_cavity *cavity)
{
    const float excess_froude = cavity->speed / sqrtf(TARN_GRAVITY * cavity->radius) - min_froude;
    return excess_froude > 0 ? excess_froude / (excess_froude + 2) : 0;
}

/* Saturates at high speed, since a very fast body pushes the water aside, not up. */
static float ejection_speed(const tarn_cavity *cavity)
{
    return cavity->speed /
           sqrtf(1 + cavity->speed * cavity->speed / (45 * TARN_GRAVITY * cavity->radius));
}

/* Emits `fraction` of the crown's particles. `progress` runs from 0 to 1 over the crown's
 * duration. */
static void emit_crown(tarn_spray *spray, const tarn_cavity *cavity, float fraction, float progress)
{
    const float radius = cavity->radius, speed = crown_speed * ejection_speed(cavity) *
                                                 (1 - 0.8f * sqrtf(progress)) *
                                                 (0.75f + 0.25f * cavity->plunge);
    for (int i = tarn_spray_count(spray, CROWN_PARTICLES * fraction); i > 0; i--) {
        const tarn_vec3 out = tarn_spray_direction(spray);
        const tarn_vec3 at =
            vec_add_scaled(cavity->middle, out, radius * (0.85f + 0.6f * progress));
        const bool sheet = tarn_spray_uniform(spray, 0, 1) < crown_sheet_chance;
        /* The rim breaks into fingers, and drops leave their tips. */
        const float finger = tarn_sinf(13 * tarn_atan2f(out.x, out.z) + 40 * cavity->middle.x);
        const float launch_speed =
            speed * (1 + 0.2f * finger) *
            tarn_spray_uniform(spray, sheet ? 0.5f : 0.7f, sheet ? 1 : 1.15f);
        const float tilt = tarn_spray_uniform(spray, 0.3f, sheet ? 0.42f : 0.7f);
        const float size = sheet ? 0.27f : tarn_spray_skewed(spray, 0.008f, 0.042f);
        tarn_spray_emit(
            spray, sheet ? TARN_SPRAY_SHEET : TARN_SPRAY_DROP, at,
            vec_add_scaled(cavity->drift, vec_add_scaled(vec(0, 1, 0), out, tilt), launch_speed),
            radius * size);
    }
}

static void emit_jet(tarn_spray *spray, const tarn_cavity *cavity, float fraction, float progress)
{
    const float radius = cavity->radius,
                speed = jet_speed * ejection_speed(cavity) * (1 - 0.8f * progress);
    for (int i = tarn_spray_count(spray, JET_PARTICLES * fraction); i > 0; i--) {
        const bool sheet = tarn_spray_uniform(spray, 0, 1) < jet_sheet_chance;
        const tarn_vec3 at =
            vec_add(cavity->middle, tarn_spray_jitter(spray, radius * (0.04f + 0.25f * progress)));
        const tarn_vec3 jitter = tarn_spray_jitter(spray, speed * (sheet ? 0.05f : 0.17f));
        const float size =
            sheet ? 0.17f + 0.2f * progress : tarn_spray_skewed(spray, 0.014f, 0.055f);
        tarn_spray_emit(spray, sheet ? TARN_SPRAY_SHEET : TARN_SPRAY_DROP, at,
                        vec_add(vec_add_scaled(jitter, cavity->drift, 0.4f), vec(0, speed, 0)),
                        radius * size);
    }
}

/* The cavity's air is left as bubbles under the water, and as foam on top. */
static void close_cavity(tarn_spray *spray, const tarn_cavity *cavity, float intensity)
{
    const float radius = cavity->radius;
    for (int i = tarn_spray_count(spray, BUBBLE_PARTICLES * intensity * cavity->plunge); i > 0;
         i--) {
        const float depth = tarn_spray_uniform(spray, 0.3f, 2 + 4 * intensity);
        const tarn_vec3 out = vec_scale(tarn_spray_direction(spray), radius);
        const tarn_vec3 at =
            vec_add_scaled(cavity->middle, out, tarn_spray_uniform(spray, 0, 0.9f));
        const tarn_vec3 jitter = tarn_spray_jitter(spray, 0.25f * ejection_speed(cavity));
        tarn_spray_emit(spray, TARN_SPRAY_BUBBLE, vec(at.x, at.y - depth * radius, at.z), jitter,
                        radius * tarn_spray_skewed(spray, 0.012f, 0.07f));
    }
    for (int i = tarn_spray_count(spray, FOAM_PARTICLES * intensity); i > 0; i--) {
        const tarn_vec3 out =
            vec_scale(tarn_spray_direction(spray), sqrtf(radius) * sqrtf(TARN_GRAVITY));
        const float distance = tarn_spray_uniform(spray, 0, 1.7f);
        tarn_spray_emit(spray, TARN_SPRAY_FOAM,
                        vec_add_scaled(cavity->middle, out, distance * time_scale(cavity)),
                        vec_add_scaled(cavity->drift, out, 0.7f * distance), 0.85f * radius);
    }
}

/* The fraction of the interval [start, start + length] that lies within [from, to]. */
static float overlap(float start, float length, float from, float to)
{
    return maxf(minf(to, start + length) - maxf(from, start), 0) / length;
}

void tarn_spray_step_cavities(tarn_spray *spray)
{
    int kept = 0;
    for (int i = 0; i < spray->cavity_count; i++) {
        tarn_cavity cavity = spray->cavities[i];
        const float unit = time_scale(&cavity), intensity = intensity_of(&cavity);
        const float from = cavity.age / unit, to = from + spray->def.step_seconds / unit;
        emit_crown(spray, &cavity, intensity * overlap(0, crown_duration, from, to),
                   from / crown_duration);
        if (from <= pinch_off / 2 && to > pinch_off / 2)
            close_cavity(spray, &cavity, intensity);
        emit_jet(spray, &cavity,
                 intensity * cavity.plunge * overlap(pinch_off, jet_duration, from, to),
                 maxf(from - pinch_off, 0) / jet_duration);
        cavity.age += spray->def.step_seconds;
        if (to < pinch_off + jet_duration)
            spray->cavities[kept++] = cavity;
    }
    spray->cavity_count = kept;
}

/* Water that is two-way coupled to bodies has already begun to give way, so it is treated as level
 * and at rest. */
static tarn_cavity cavity_of(const tarn_water *water, const tarn_splash *splash, tarn_sample here)
{
    if (water->kind->is_two_way) {
        here.normal = vec(0, 1, 0);
        here.velocity = vec(0, 0, 0);
    }
    const tarn_vec3 relative_velocity = vec_sub(splash->velocity, here.velocity);
    const float speed = maxf(-vec_dot(relative_velocity, here.normal), 0);
    const tarn_vec3 tangential =
        vec_limit(vec_add_scaled(relative_velocity, here.normal, speed), speed);
    return (tarn_cavity){.middle = vec(splash->place.x, here.height, splash->place.z),
                         .drift = vec_add_scaled(here.velocity, tangential, 0.3f),
                         .radius = clamp(splash->radius, 1e-3f, maxf(4 * here.depth, 1e-3f)),
                         .speed = speed,
                         .plunge = splash->plunge * minf(here.depth / splash->radius, 1)};
}

float tarn_spray_open_cavity(tarn_spray *spray, const tarn_water *water, const tarn_splash *splash)
{
    tarn_sample here = {0};
    tarn_water_sample(water, &splash->place, 1, &here);
    const tarn_cavity cavity = cavity_of(water, splash, here);
    if (here.depth <= 0 || spray->cavity_count == TARN_MAX_CAVITIES || intensity_of(&cavity) == 0)
        return 0;
    spray->cavities[spray->cavity_count++] = cavity;
    /* Only a hard impact makes drops fine enough to hang in the air. */
    for (int i = tarn_spray_count(spray, minf(1.2f * (cavity.speed - 8), 14)); i > 0; i--) {
        const tarn_vec3 out = tarn_spray_direction(spray);
        const float rise = tarn_spray_uniform(spray, 0.2f, 0.9f) * ejection_speed(&cavity);
        tarn_spray_emit(spray, TARN_SPRAY_MIST, vec_add_scaled(cavity.middle, out, cavity.radius),
                        vec_scale(vec_add_scaled(vec(0, 1, 0), out, 0.3f), rise),
                        1.3f * cavity.radius);
    }
    return intensity_of(&cavity);
}

tarn_result tarn_spray_splash(tarn_spray *spray, const tarn_water *water, const tarn_splash *splash)
{
    if (!spray || !water || !splash || !vec_is_valid(vec(splash->place.x, 0, splash->place.z)) ||
        !within(vec_length(splash->velocity), 0, 1e4f) || !within(splash->radius, 1e-3f, 1e3f) ||
        !within(splash->plunge, 0, 1))
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    tarn_spray_open_cavity(spray, water, splash);
    return TARN_OK;
}
