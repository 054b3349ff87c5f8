/* A blunt thing's splash. Its scale is the Froude number, speed / sqrt(gravity * radius).
 *
 * The crown leaves the rim fastest at first, and its slow foot keeps it on the water. The
 * hole pinches off after 2.28 sqrt(radius / gravity), whatever the speed (Glasheen and McMahon,
 * 1996), and throws up Worthington's jet. The counts and the shares of the speed are chosen by eye.
 */
#include "spray.h"

static const float min_froude = 0.8f;
static const float pinch_off = 2.28f, crown_lasts = 1.7f, jet_lasts = 1.3f; /* in that unit */
static const float crown_speed = 0.92f, jet_speed = 0.8f;

static float unit_seconds(const tarn_cavity *cavity)
{
    return sqrtf(cavity->radius / TARN_GRAVITY);
}

/* From 0, for a splash that hardly happens, toward 1. */
static float vigour_of(const tarn_cavity *cavity)
{
    const float over = cavity->speed / sqrtf(TARN_GRAVITY * cavity->radius) - min_froude;
    return over > 0 ? over / (over + 2) : 0;
}

/* A very fast thing pushes the water aside, not up. */
static float throw_of(const tarn_cavity *cavity)
{
    return cavity->speed /
           sqrtf(1 + cavity->speed * cavity->speed / (45 * TARN_GRAVITY * cavity->radius));
}

/* `fraction` is of all that it will throw, and `late` runs from 0 to 1. */
static void feed_crown(tarn_spray *spray, const tarn_cavity *cavity, float fraction, float late)
{
    const float radius = cavity->radius, speed = crown_speed * throw_of(cavity) *
                                                 (1 - 0.8f * sqrtf(late)) *
                                                 (0.75f + 0.25f * cavity->plunge);
    for (int i = tarn_spray_count(spray, 1050 * fraction); i > 0; i--) {
        const tarn_vec3 out = tarn_spray_heading(spray);
        const tarn_vec3 at = vec_along(cavity->middle, out, radius * (0.85f + 0.6f * late));
        const bool sheet = tarn_spray_between(spray, 0, 1) < 0.19f;
        /* The rim breaks into fingers, and drops leave their tips. */
        const float finger = tarn_sinf(13 * tarn_atan2f(out.x, out.z) + 40 * cavity->middle.x);
        const float fast = speed * (1 + 0.2f * finger) *
                           tarn_spray_between(spray, sheet ? 0.5f : 0.7f, sheet ? 1 : 1.15f);
        const float lean = tarn_spray_between(spray, 0.3f, sheet ? 0.42f : 0.7f);
        const float size = sheet ? 0.27f : tarn_spray_skewed(spray, 0.008f, 0.042f);
        tarn_spray_emit(spray, sheet ? TARN_SPRAY_SHEET : TARN_SPRAY_DROP, at,
                        vec_along(cavity->drift, vec_along(vec(0, 1, 0), out, lean), fast),
                        radius * size);
    }
}

static void feed_jet(tarn_spray *spray, const tarn_cavity *cavity, float fraction, float late)
{
    const float radius = cavity->radius, speed = jet_speed * throw_of(cavity) * (1 - 0.8f * late);
    for (int i = tarn_spray_count(spray, 330 * fraction); i > 0; i--) {
        const bool sheet = tarn_spray_between(spray, 0, 1) < 0.25f;
        const tarn_vec3 at =
            vec_add(cavity->middle, tarn_spray_scatter(spray, radius * (0.04f + 0.25f * late)));
        const tarn_vec3 stray = tarn_spray_scatter(spray, speed * (sheet ? 0.05f : 0.17f));
        const float size = sheet ? 0.17f + 0.2f * late : tarn_spray_skewed(spray, 0.014f, 0.055f);
        tarn_spray_emit(spray, sheet ? TARN_SPRAY_SHEET : TARN_SPRAY_DROP, at,
                        vec_add(vec_along(stray, cavity->drift, 0.4f), vec(0, speed, 0)),
                        radius * size);
    }
}

/* The air that was in the hole is left under the water, and foam on top. */
static void close_cavity(tarn_spray *spray, const tarn_cavity *cavity, float vigour)
{
    const float radius = cavity->radius;
    for (int i = tarn_spray_count(spray, 420 * vigour * cavity->plunge); i > 0; i--) {
        const float down = tarn_spray_between(spray, 0.3f, 2 + 4 * vigour);
        const tarn_vec3 out = vec_scale(tarn_spray_heading(spray), radius);
        const tarn_vec3 at = vec_along(cavity->middle, out, tarn_spray_between(spray, 0, 0.9f));
        const tarn_vec3 stray = tarn_spray_scatter(spray, 0.25f * throw_of(cavity));
        tarn_spray_emit(spray, TARN_SPRAY_BUBBLE, vec(at.x, at.y - down * radius, at.z), stray,
                        radius * tarn_spray_skewed(spray, 0.012f, 0.07f));
    }
    for (int i = tarn_spray_count(spray, 34 * vigour); i > 0; i--) {
        const tarn_vec3 out =
            vec_scale(tarn_spray_heading(spray), sqrtf(radius) * sqrtf(TARN_GRAVITY));
        const float far = tarn_spray_between(spray, 0, 1.7f);
        tarn_spray_emit(spray, TARN_SPRAY_FOAM,
                        vec_along(cavity->middle, out, far * unit_seconds(cavity)),
                        vec_along(cavity->drift, out, 0.7f * far), 0.85f * radius);
    }
}

/* The part of a span of `length` from `start` that lies between two moments, as a share of it. */
static float overlap(float start, float length, float from, float to)
{
    return maxf(minf(to, start + length) - maxf(from, start), 0) / length;
}

void tarn_spray_step_cavities(tarn_spray *spray)
{
    int kept = 0;
    for (int i = 0; i < spray->cavity_count; i++) {
        tarn_cavity cavity = spray->cavities[i];
        const float unit = unit_seconds(&cavity), vigour = vigour_of(&cavity);
        const float from = cavity.age / unit, to = from + spray->def.step_seconds / unit;
        feed_crown(spray, &cavity, vigour * overlap(0, crown_lasts, from, to), from / crown_lasts);
        if (from <= pinch_off / 2 && to > pinch_off / 2)
            close_cavity(spray, &cavity, vigour);
        feed_jet(spray, &cavity, vigour * cavity.plunge * overlap(pinch_off, jet_lasts, from, to),
                 maxf(from - pinch_off, 0) / jet_lasts);
        cavity.age += spray->def.step_seconds;
        if (to < pinch_off + jet_lasts)
            spray->cavities[kept++] = cavity;
    }
    spray->cavity_count = kept;
}

/* Water that bodies push has already begun to give way, so it is taken as level and as not sinking.
 */
static tarn_cavity cavity_of(const tarn_water *water, const tarn_splash *splash, tarn_sample here)
{
    if (water->kind->echoes) {
        here.normal = vec(0, 1, 0);
        here.velocity = vec(0, 0, 0);
    }
    const tarn_vec3 through = vec_sub(splash->velocity, here.velocity);
    const float speed = maxf(-vec_dot(through, here.normal), 0);
    const tarn_vec3 along = vec_limit(vec_along(through, here.normal, speed), speed);
    return (tarn_cavity){.middle = vec(splash->place.x, here.height, splash->place.z),
                         .drift = vec_along(here.velocity, along, 0.3f),
                         .radius = clamp(splash->radius, 1e-3f, maxf(4 * here.depth, 1e-3f)),
                         .speed = speed,
                         .plunge = splash->plunge * minf(here.depth / splash->radius, 1)};
}

float tarn_spray_open_cavity(tarn_spray *spray, const tarn_water *water, const tarn_splash *splash)
{
    tarn_sample here = {0};
    tarn_water_sample(water, &splash->place, 1, &here);
    const tarn_cavity cavity = cavity_of(water, splash, here);
    if (here.depth <= 0 || spray->cavity_count == TARN_MAX_CAVITIES || vigour_of(&cavity) == 0)
        return 0;
    spray->cavities[spray->cavity_count++] = cavity;
    /* Only a hard blow makes drops fine enough to hang in the air. */
    for (int i = tarn_spray_count(spray, minf(1.2f * (cavity.speed - 8), 14)); i > 0; i--) {
        const tarn_vec3 out = tarn_spray_heading(spray);
        const float rise = tarn_spray_between(spray, 0.2f, 0.9f) * throw_of(&cavity);
        tarn_spray_emit(spray, TARN_SPRAY_MIST, vec_along(cavity.middle, out, cavity.radius),
                        vec_scale(vec_along(vec(0, 1, 0), out, 0.3f), rise), 1.3f * cavity.radius);
    }
    return vigour_of(&cavity);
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
