/* A body's spray: sheets and drops at its waterline, bubbles under water, and drips in the air. */
#include "../water/wetting.h"
#include "spray.h"

static const float drying_seconds = 7, shedding_seconds = 0.7f;
static const float min_bobbing = 0.04f; /* m/s */
static const float min_soaking = 0.3f;  /* even a light body gets splashed */

/* Tuned for the look. Particles per second, before scaling by the strength of each source. */
enum { RING_RATE = 4, BUBBLE_RATE = 900, DRIP_RATE = 420 };
/* The least deadrise that a jet's speed is worked out for: as a body bobs, and as it planes. */
static const float bobbing_deadrise_sine = 0.6f, planing_deadrise_sine = 0.22f;
static const float whisker_fraction = 0.1f, whisker_rise = 0.25f;
static const float carried_fraction = 0.78f; /* of the hull's velocity, that its spray has */
static const float sheet_tilt = 1.5f, full_sheet_excess = 0.7f; /* the second is in m/s */
static const float bow_rate = 62.0f, stern_rate = 34.0f;
static const float sheet_chance = 0.05f, mist_chance_per_speed = 0.004f; /* the latter in s/m */

typedef struct waterline {
    tarn_face_listener listener;
    tarn_spray *spray;
    const tarn_wetting *wetting;
    tarn_vec3 position; /* of the shape, from the water's origin */
    float size;         /* about half its breadth */
    tarn_bow *bow;
} waterline;

static tarn_vec3 in_world(const waterline *line, tarn_vec3 point)
{
    return vec_add(line->position, matrix_apply(&line->wetting->rotation, point));
}

/* Spray that flies into the body ends there. What has just left its surface is spared. */
static void catch_spray(const waterline *line)
{
    const float min_age = 0.1f, min_depth = 0.03f * line->size;
    const tarn_shape *shape = line->wetting->shape;
    tarn_spray_particle *particles = line->spray->particles;
    for (tarn_spray_particle *one = particles; one < particles + line->spray->count; one++) {
        const tarn_vec3 offset = vec_sub(one->position, line->position);
        tarn_vec3 outward;
        if (one->kind <= TARN_SPRAY_MIST && one->age > min_age &&
            vec_dot(offset, offset) < shape->info.radius * shape->info.radius &&
            tarn_shape_distance(shape, matrix_apply_transpose(&line->wetting->rotation, offset),
                                &outward) < -min_depth)
            one->age = one->life;
    }
}

/* What a face at the waterline does to the water. Vectors are in the world's axes. */
typedef struct jet {
    float length;          /* of its edge, over the body's size */
    float speed;           /* negative where it recedes */
    float excess;          /* of that speed over what throws nothing */
    float threshold_speed; /* which is that */
    float body_speed;      /* through the water */
    tarn_vec3 flow, carried, up, out, whisker;
} jet;

static jet jet_of(const waterline *line, const tarn_wet_face *face)
{
    const tarn_wetting *wetting = line->wetting;
    const matrix *rotation = &wetting->rotation;
    const tarn_vec3 normal = vec_normalize(face->area),
                    arm = vec_sub(vec_mix(face->from, face->to, 0.5f), wetting->centre_of_mass),
                    relative = vec_sub(vec_add(wetting->velocity, vec_cross(wetting->spin, arm)),
                                       wetting->flow);
    const float size = line->size, rise = vec_dot(normal, wetting->up),
                falling = maxf(-vec_dot(relative, wetting->up), 0);
    const float planing =
        smoothstep(0.8f, 2.5f, (vec_length(relative) - falling) / sqrtf(TARN_GRAVITY * size));
    const float deadrise_sine =
        maxf(sqrtf(maxf(1 - rise * rise, 0)),
             bobbing_deadrise_sine + planing * (planing_deadrise_sine - bobbing_deadrise_sine));

    /* The flatter a bottom is, the faster the jet from under it (Wagner, 1932). */
    jet made = {.length = vec_gap(face->from, face->to) / size,
                .speed = vec_dot(relative, normal) / deadrise_sine,
                .threshold_speed = 0.55f + 0.2f * sqrtf(size),
                .body_speed = vec_length(relative),
                .flow = matrix_apply(rotation, wetting->flow),
                .up = matrix_apply(rotation, wetting->up),
                .out = matrix_apply(rotation, vec_scale(vec_add_scaled(normal, wetting->up, -rise),
                                                        1 / deadrise_sine))};
    /* A falling body gets a splash crown instead. */
    made.excess =
        minf(fabsf(made.speed) * (made.speed > 0 ? 1 + planing / 2 : 1) - made.threshold_speed, 6) /
        (1 + falling * falling / (TARN_GRAVITY * size));
    made.carried = vec_add_scaled(made.flow, matrix_apply(rotation, relative), carried_fraction);
    made.carried.y = made.flow.y;
    /* A planing bottom turns the water aside, in a flat fan that clears its chine. */
    made.whisker = vec_scale(vec_add_scaled(vec_normalize(made.out), made.up, whisker_rise),
                             whisker_fraction * planing * rise * rise * made.body_speed);
    return made;
}

static float launch_speed_of(const jet *source)
{
    return 1.25f * sqrtf(maxf(source->excess, 0)) + source->threshold_speed;
}

/* `tilt` is outward speed over upward. */
static tarn_vec3 launch_of(const jet *source, float speed, float tilt)
{
    return vec_add_scaled(vec_add_scaled(source->carried, source->whisker, tilt),
                          vec_add_scaled(source->up, source->out, tilt), speed);
}

static void entrain_air(const waterline *line, const jet *source, tarn_vec3 at)
{
    tarn_spray *spray = line->spray;
    const float speed = launch_speed_of(source) * tarn_spray_uniform(spray, 0.4f, 1.05f);
    const float depth = line->size * tarn_spray_uniform(spray, 0.1f, 0.7f);
    const tarn_vec3 jitter = tarn_spray_jitter(spray, speed);
    tarn_spray_emit(spray, TARN_SPRAY_BUBBLE, vec(at.x, at.y - depth, at.z),
                    vec_add(vec(source->flow.x, -speed, source->flow.z), jitter),
                    sqrtf(line->size) * tarn_spray_skewed(spray, 0.009f, 0.035f));
}

/* The particle leaves from somewhere along its ray of the bow's sheet, and mostly from the rim. */
static void tear_off(const waterline *line, const jet *source, tarn_vec3 root)
{
    tarn_spray *spray = line->spray;
    const float chance = tarn_spray_uniform(spray, 0, 1);
    const float speed = launch_speed_of(source) * tarn_spray_uniform(spray, 0.65f, 1.1f);
    tarn_vec3 velocity =
        launch_of(source, speed, sheet_tilt * tarn_spray_uniform(spray, 0.8f, 1.15f));
    const float seconds = tarn_bow_seconds(velocity) * tarn_spray_skewed(spray, 0.62f, 0.1f) *
                          vec_length(line->bow->ahead);
    tarn_vec3 at =
        vec_add_scaled(root, vec_sub(velocity, line->bow->sides[0].hull_velocity), seconds);
    at.y -= TARN_GRAVITY / 2 * seconds * seconds;
    velocity.y -= TARN_GRAVITY * seconds;
    if (chance < sheet_chance)
        tarn_spray_emit(spray, TARN_SPRAY_SHEET, at, velocity, 0.16f * line->size);
    else if (chance < sheet_chance + mist_chance_per_speed * source->excess)
        tarn_spray_emit(spray, TARN_SPRAY_MIST, at, velocity, 0.5f * line->size);
    else
        tarn_spray_emit(spray, TARN_SPRAY_DROP, at, velocity,
                        sqrtf(line->size) * tarn_spray_skewed(spray, 0.003f, 0.011f));
}

/* A face that advances into the water throws up spray. A face that recedes entrains air. */
static void on_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    if (!face->at_waterline)
        return;
    const waterline *line = (const waterline *)listener;
    tarn_spray *spray = line->spray;
    const jet source = jet_of(line, face);
    const tarn_vec3 from = in_world(line, face->from), to = in_world(line, face->to);
    tarn_bow_add_edge(
        line->bow, from, to,
        launch_of(&source, source.speed > 0 ? launch_speed_of(&source) : 0, sheet_tilt),
        source.speed > 0 ? clamp(source.excess / full_sheet_excess, 0, 1) : 0);
    if (source.excess <= 0) {
        /* A body that only bobs sends out rings. */
        for (int i = tarn_spray_step_count(spray, RING_RATE * source.length *
                                                      (source.body_speed - min_bobbing));
             i > 0 && source.body_speed < source.threshold_speed; i--)
            tarn_spray_emit(spray, TARN_SPRAY_RING, from, vec(0, 0, 0), 0.7f * sqrtf(line->size));
        return;
    }
    for (int i = tarn_spray_step_count(spray, source.length * source.excess *
                                                  (source.speed > 0 ? bow_rate : stern_rate));
         i > 0; i--)
        (source.speed > 0 ? tear_off : entrain_air)(
            line, &source, vec_mix(from, to, tarn_spray_uniform(spray, 0, 1)));
}

static tarn_vec3 random_hull_point(tarn_spray *spray, const tarn_solid *hull)
{
    const size_t triangle = (size_t)tarn_random_below(&spray->random, (int)hull->triangle_count);
    const tarn_vec3 on_edge =
        vec_mix(tarn_corner(hull, triangle, 0), tarn_corner(hull, triangle, 1),
                tarn_spray_uniform(spray, 0, 1));
    return vec_mix(tarn_corner(hull, triangle, 2), on_edge, sqrtf(tarn_spray_uniform(spray, 0, 1)));
}

static void emit_bubbles(const waterline *line, tarn_vec3 velocity, float air)
{
    const tarn_wetting *wetting = line->wetting;
    for (int i = tarn_spray_step_count(line->spray, BUBBLE_RATE * air); i > 0; i--) {
        const tarn_vec3 point = random_hull_point(line->spray, &wetting->shape->hull);
        const tarn_vec3 jitter = tarn_spray_jitter(line->spray, 0.3f * vec_length(velocity));
        if (vec_dot(point, wetting->up) < wetting->surface)
            tarn_spray_emit(line->spray, TARN_SPRAY_BUBBLE, in_world(line, point),
                            vec_add_scaled(jitter, velocity, 0.3f),
                            line->size * tarn_spray_skewed(line->spray, 0.01f, 0.06f));
    }
}

/* Water runs down before it drips, so each drop leaves from the lowest of a few random points. */
static void drip(const waterline *line, tarn_vec3 velocity, float film)
{
    const tarn_wetting *wetting = line->wetting;
    for (int i = tarn_spray_step_count(line->spray, DRIP_RATE * film * sqrtf(line->size)); i > 0;
         i--) {
        tarn_vec3 lowest = random_hull_point(line->spray, &wetting->shape->hull);
        for (int tries = 0; tries < 3; tries++) {
            const tarn_vec3 other = random_hull_point(line->spray, &wetting->shape->hull);
            lowest = vec_dot(vec_sub(other, lowest), wetting->up) < 0 ? other : lowest;
        }
        tarn_spray_emit(line->spray, TARN_SPRAY_DROP, in_world(line, lowest),
                        vec_scale(velocity, 0.6f),
                        sqrtf(line->size) * tarn_spray_skewed(line->spray, 0.01f, 0.024f));
    }
}

/* Starts a splash, and returns how much air the body entrains. */
static float enter_water(const waterline *line, const tarn_water *water,
                         const tarn_floater *floater, tarn_vec3 first_wet)
{
    const tarn_vec3 at = vec_mix(floater->position, in_world(line, first_wet), 0.3f);
    const float density = floater->mass / (floater->water_density * floater->shape->info.volume);
    const tarn_splash splash = {{at.x, at.z},
                                floater->velocity,
                                line->size,
                                density > 0 ? clamp(1.4f * density - 0.3f, 0, 1) : 1};
    return tarn_spray_open_cavity(line->spray, water, &splash) * (0.3f + 1.2f * splash.plunge) /
           1.5f;
}

static bool is_valid(const tarn_wetness *wetness)
{
    return wetness && within(wetness->submerged, 0, 1) && within(wetness->soaked, 0, 1) &&
           within(wetness->lifted_with, 0, 1) && within(wetness->air, 0, 1);
}

tarn_result tarn_spray_follow(tarn_spray *spray, const tarn_water *water,
                              const tarn_floater *floater, tarn_wetness *wetness)
{
    if (!spray || !water || !tarn_floater_is_valid(floater) || !(floater->mass >= 0) ||
        !is_valid(wetness))
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    const tarn_shape_info *info = &floater->shape->info;
    const tarn_wetting wetting = tarn_wetting_from_origin(water, floater);
    const tarn_vec3 extent = vec_sub(info->high, info->low);
    const float median_extent =
        extent.x + extent.y + extent.z - vec_largest(extent) - vec_smallest(extent);
    tarn_bow bow;
    tarn_bow_start(&bow, floater->position, info->radius, floater->velocity,
                   matrix_apply(&wetting.rotation, wetting.flow));
    waterline line = {{on_face}, spray, &wetting, floater->position, median_extent / 2, &bow};
    const tarn_cut cut =
        tarn_wetting_is_dry(&wetting) ? (tarn_cut){0} : tarn_wetting_clip(&wetting, &line.listener);
    const float submerged = clamp(cut.volume / info->volume, 0, 1),
                seconds = spray->def.step_seconds;

    tarn_bow_finish(&bow, spray);
    catch_spray(&line);

    /* A hull that never left the water has only its waterline's spray. */
    if (wetness->known && wetness->submerged == 0 && submerged > 0)
        wetness->air = maxf(wetness->air, enter_water(&line, water, floater, cut.centroid));
    emit_bubbles(&line, floater->velocity, wetness->air);
    wetness->air = maxf(wetness->air - seconds * (wetness->air + 0.05f) / shedding_seconds, 0);

    const float dipped = submerged > 0 ? maxf(submerged, min_soaking) : 0;
    wetness->soaked =
        maxf(wetness->soaked * (1 - seconds / drying_seconds) - 1e-3f * seconds, dipped);
    wetness->shine = clamp(3 * (wetness->soaked - dipped), 0, 1);
    if (submerged == 0) {
        /* Most of it runs off in the first second. */
        const float film = minf(wetness->soaked / maxf(wetness->lifted_with, min_soaking), 1),
                    square = film * film;
        drip(&line, floater->velocity,
             square * square * square * (0.15f + 0.85f * square * square));
    } else {
        wetness->lifted_with = wetness->soaked;
    }
    wetness->submerged = submerged;
    wetness->known = 1;
    return TARN_OK;
}
