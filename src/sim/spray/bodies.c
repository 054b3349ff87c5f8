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
static const float whisker_fraction = 0.17f, whisker_rise = 0.3f;
static const float bow_rate = 62.0f, stern_rate = 34.0f;
static const float sheet_chance = 0.36f, mist_chance_per_speed = 0.004f; /* the latter in s/m */

typedef struct waterline {
    tarn_face_listener listener;
    tarn_spray *spray;
    const tarn_wetting *wetting;
    tarn_vec3 position; /* of the shape, from the water's origin */
    float size;         /* about half its breadth */
} waterline;

static tarn_vec3 in_world(const waterline *line, tarn_vec3 point)
{
    return vec_add(line->position, matrix_apply(&line->wetting->rotation, point));
}

static void emit_rooted_sheet(tarn_spray *spray, tarn_vec3 at, tarn_vec3 velocity,
                              tarn_vec3 hull_velocity, float size)
{
    const size_t count = spray->count;
    tarn_spray_emit(spray, TARN_SPRAY_SHEET, at, velocity, size);
    if (spray->count > count)
        spray->particles[count].source_velocity = hull_velocity;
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

/* A face that advances into the water throws up spray. A face that recedes entrains air. */
static void on_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    if (!face->at_waterline)
        return;
    const waterline *line = (const waterline *)listener;
    const tarn_wetting *wetting = line->wetting;
    tarn_spray *spray = line->spray;
    const tarn_vec3 normal = vec_normalize(face->area),
                    arm = vec_sub(vec_mix(face->from, face->to, 0.5f), wetting->centre_of_mass);
    const tarn_vec3 relative_velocity =
        vec_sub(vec_add(wetting->velocity, vec_cross(wetting->spin, arm)), wetting->flow);
    const float size = line->size, length = vec_gap(face->from, face->to) / size,
                rise = vec_dot(normal, wetting->up),
                falling = maxf(-vec_dot(relative_velocity, wetting->up), 0),
                planing = smoothstep(0.8f, 2.5f,
                                     (vec_length(relative_velocity) - falling) /
                                         sqrtf(TARN_GRAVITY * size)),
                deadrise_sine = maxf(sqrtf(maxf(1 - rise * rise, 0)),
                                     bobbing_deadrise_sine +
                                         planing * (planing_deadrise_sine - bobbing_deadrise_sine)),
                /* The flatter a bottom is, the faster the jet from under it (Wagner, 1932). */
        speed = vec_dot(relative_velocity, normal) / deadrise_sine,
                threshold_speed = 0.55f + 0.2f * sqrtf(size);
    /* Suppress this spray for a falling body, which gets a splash crown instead. */
    const float excess =
        minf(fabsf(speed) * (speed > 0 ? 1 + planing / 2 : 1) - threshold_speed, 6) /
        (1 + falling * falling / (TARN_GRAVITY * size));
    if (excess <= 0) {
        /* A body that only bobs sends out rings. */
        for (int i = tarn_spray_step_count(
                 spray, RING_RATE * length * (vec_length(relative_velocity) - min_bobbing));
             i > 0 && vec_length(relative_velocity) < threshold_speed; i--)
            tarn_spray_emit(spray, TARN_SPRAY_RING, in_world(line, face->from), vec(0, 0, 0),
                            0.7f * sqrtf(size));
        return;
    }

    /* A planing bottom turns the water aside, in a flat fan that clears its chine. */
    const float whisker_speed =
        whisker_fraction * planing * rise * rise * vec_length(relative_velocity);
    const matrix *rotation = &wetting->rotation;
    const tarn_vec3 flow = matrix_apply(rotation, wetting->flow),
                    base_velocity =
                        vec_add_scaled(flow, matrix_apply(rotation, relative_velocity), 0.45f),
                    up = matrix_apply(rotation, wetting->up),
                    out =
                        matrix_apply(rotation, vec_scale(vec_add_scaled(normal, wetting->up, -rise),
                                                         1 / deadrise_sine));
    for (int i =
             tarn_spray_step_count(spray, length * excess * (speed > 0 ? bow_rate : stern_rate));
         i > 0; i--) {
        const tarn_vec3 at =
            in_world(line, vec_mix(face->from, face->to, tarn_spray_uniform(spray, 0, 1)));
        const float chance = tarn_spray_uniform(spray, 0, 1),
                    launch_speed =
                        (0.62f * excess + threshold_speed) * tarn_spray_uniform(spray, 0.4f, 1.05f);
        if (speed < 0) {
            const float depth = size * tarn_spray_uniform(spray, 0.1f, 0.7f);
            const tarn_vec3 jitter = tarn_spray_jitter(spray, launch_speed);
            tarn_spray_emit(spray, TARN_SPRAY_BUBBLE, vec(at.x, at.y - depth, at.z),
                            vec_add(vec(flow.x, -launch_speed, flow.z), jitter),
                            sqrtf(size) * tarn_spray_skewed(spray, 0.009f, 0.035f));
            continue;
        }
        const float tilt = tarn_spray_uniform(spray, 0.9f, 1.7f);
        const tarn_vec3 launch_velocity =
            vec_add_scaled(vec_add_scaled(vec(base_velocity.x, flow.y, base_velocity.z),
                                          vec_add_scaled(vec_normalize(out), up, whisker_rise),
                                          whisker_speed * tilt),
                           vec_add_scaled(up, out, tilt), launch_speed);
        if (chance < sheet_chance)
            emit_rooted_sheet(spray, at, launch_velocity,
                              vec_add(flow, matrix_apply(rotation, relative_velocity)),
                              0.2f * size);
        else if (chance < sheet_chance + mist_chance_per_speed * excess)
            tarn_spray_emit(spray, TARN_SPRAY_MIST, at, launch_velocity, 0.5f * size);
        else
            tarn_spray_emit(spray, TARN_SPRAY_DROP, at,
                            vec_add_scaled(launch_velocity, up, 0.2f * launch_speed),
                            sqrtf(size) * tarn_spray_skewed(spray, 0.004f, 0.014f));
    }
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
    waterline line = {{on_face}, spray, &wetting, floater->position, median_extent / 2};
    const tarn_cut cut =
        tarn_wetting_is_dry(&wetting) ? (tarn_cut){0} : tarn_wetting_clip(&wetting, &line.listener);
    const float submerged = clamp(cut.volume / info->volume, 0, 1),
                seconds = spray->def.step_seconds;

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
