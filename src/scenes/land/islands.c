/* The shore's terrains. Each is an island in a square of open sea, whose swell comes from the west.
 */
#include "scenes/land/landscapes.h"

#include "scenes/land/relief.h"

static const float sea_depth = 16;

static float smooth_max(float a, float b, float blend)
{
    return fmaxf(a, b) + glm_pow2(fmaxf(blend - fabsf(a - b), 0)) / (4 * blend);
}

static float smooth_min(float a, float b, float blend)
{
    return -smooth_max(-a, -b, blend);
}

/* These two give the distance inside an outline, which is negative outside. The vectors' z are
 * radii.
 */
static float in_circle(float x, float z, vec3s circle)
{
    return circle.z - hypotf(x - circle.x, z - circle.y);
}

static float in_capsule(float x, float z, vec3s from, vec3s to)
{
    const vec2s axis = {{to.x - from.x, to.y - from.y}}, offset = {{x - from.x, z - from.y}};
    return in_circle(
        x, z, glms_vec3_lerpc(from, to, glms_vec2_dot(offset, axis) / glms_vec2_norm2(axis)));
}

/* A steep face, and then a concave profile, so far from the waterline. */
static float sandy_depth(float distance)
{
    return 0.55f * (1 - expf(-distance / 7)) + distance * (0.031f + 0.00012f * distance);
}

static float hills(float x, float z)
{
    return 0.55f + 0.7f * noise(x, z, 95, 1.7f) + 0.35f * (0.5f - fabsf(noise(x, z, 41, 5.3f))) +
           0.08f * noise(x, z, 14, 8.2f);
}

/* A berm, dunes, and hills behind them. */
static float sandy_height(float x, float z, float inland)
{
    return 1.9f * (1 - expf(-inland / 15)) +
           2.4f * glm_smoothstep(20, 38, inland) * (0.8f + noise(x, 0.6f * z, 17, 3.1f)) +
           25 * glm_smoothstep(30, 115, inland) * hills(x, z);
}

static float rocky_ground(float x, float z, float inland, float height)
{
    inland += 9 * noise(x, z, 33, 2.4f) + 3.5f * noise(x, z, 11, 6.1f);
    return inland < 0 ? inland * (0.22f - 0.0008f * inland) +
                            0.8f * noise(x, z, 7, 4.4f) * glm_smoothstep(0, -6, inland)
                      : height * (1 - expf(-inland / 8)) * (0.6f + 0.6f * hills(x, z));
}

/* Lowers the bed to the open sea's before the map's edge, and covers the land. */
static struct terrain_sample finish(float x, float z, float ground, float sandiness)
{
    const float reach = sqrtf(hypotf(x * x, z * z)) / (ISLAND_WIDTH / 2);
    ground =
        glm_lerp(smooth_max(ground, -sea_depth, 3), -sea_depth, glm_smoothstep(0.8f, 0.99f, reach));
    const float grass_line = 0.3f + 2.3f * sandiness + noise(x, z, 15, 2.5f);
    const float reef = glm_smoothstep(-1.5f, -5, ground) * (0.35f + 1.1f * noise(x, z, 31, 7.5f));
    return (struct terrain_sample){
        ground,
        .gravel = fmaxf((1 - sandiness) * glm_smoothstep(2, 0.6f, ground) *
                            glm_smoothstep(-9, -3, ground),
                        reef),
        .sand = glm_clamp(0.5f + 0.5f * (grass_line - ground), -0.5f, 1.2f),
        .forest = 0.9f * glm_smoothstep(grass_line + 0.6f, grass_line + 3, ground) *
                  glm_smoothstep(-0.22f, 0.12f, noise(x, z, 47, 3.5f))};
}

static float river_centreline(float x)
{
    return 72 - 0.5f * fmaxf(x + 45, 0) + 15 * sinf((x + 45) / 24) * glm_smoothstep(-70, -20, x);
}

/* A tidal river, which keeps a channel open through the bar. Rapids lead down to it from a spring.
 */
static float cut_river(float x, float z, float ground)
{
    const float head = 108, half_width = 6 + 7 * glm_smoothstep(70, -60, x),
                slant = (river_centreline(x + 1) - river_centreline(x - 1)) / 2,
                bank = hypotf((z - river_centreline(fminf(x, head))) / sqrtf(1 + slant * slant),
                              fmaxf(x - head, 0)) -
                       half_width,
                level = 3.2f * glm_smoothstep(68, head, x),
                depth = 1.3f + 1.1f * glm_smoothstep(60, -50, x) - 0.3f * level;
    const float valley =
        bank < 0 ? -depth * (1 - glm_pow2(1 + bank / half_width))
                 : 1.5f * (1 - expf(-bank / 4)) +
                       bank * (0.05f + 0.006f * bank) * (1 + 0.7f * noise(x, z, 30, 9.4f));
    return smooth_min(ground, level + valley,
                      0.5f + 0.22f * glm_clamp(bank, 0, 40) * glm_smoothstep(2, 12, ground));
}

/* A barred surf beach and a river's mouth face the swell, beside a headland. The bay is in the lee.
 */
static struct terrain_sample island(float x, float z)
{
    const float wander = 9 * noise(x, z, 70, 4.6f), west = glm_smoothstep(30, -40, x),
                body = in_capsule(x, z, (vec3s){{35, -60, 140}}, (vec3s){{35, 50, 135}}) + wander,
                beach = -in_circle(x, z, (vec3s){{-400, -10, 352}}) + 1.6f * cosf(z / 14),
                bay = -in_circle(x, z, (vec3s){{158, 88, 66}}) + wander / 2,
                inland = smooth_min(smooth_min(body, beach, 25), bay, 20),
                exposure = west * glm_smoothstep(190, 120, fabsf(z));
    float ground = inland < 0 ? -sandy_depth(-inland * glm_lerp(1.6f, 1, exposure))
                              : sandy_height(x, z, inland);
    /* Rip channels cut the bar. */
    const float rips = gaussian(z, -78, 13) + gaussian(z, -2, 14) + gaussian(z, 72, 19);
    ground +=
        exposure * (gaussian(inland, -60 + 10 * noise(0, z, 60, 1.5f), 17) * (2.15f - 2.9f * rips) -
                    1.1f * gaussian(inland, -29, 13));
    const float headland = rocky_ground(
                    x, z, in_capsule(x, z, (vec3s){{10, -150, 52}}, (vec3s){{-158, -176, 21}}), 15),
                stack = rocky_ground(x, z, in_circle(x, z, (vec3s){{-203, -168, 9}}), 12),
                rock = fmaxf(headland, stack),
                sandiness = glm_smoothstep(-0.5f, 1.5f, ground - rock);
    const float uncut = smooth_max(ground, rock, 1), cut = cut_river(x, z, uncut);
    return finish(x, z, cut,
                  sandiness * (1 - glm_smoothstep(0, 1, uncut - cut) * glm_smoothstep(-25, 0, x)));
}

/* Swell runs nearly along the shore of a long point, so each wave breaks a little further on. */
static struct terrain_sample point(float x, float z)
{
    const float inland = in_capsule(x, z, (vec3s){{-170, -95, 12}}, (vec3s){{115, -45, 115}}) +
                         3 * noise(x, z, 90, 4.6f),
                ground = inland < 0
                             ? -0.5f * (1 - expf(inland / 5)) + inland * (0.058f - 0.0005f * inland)
                             : sandy_height(x, z, 1.4f * inland),
                rock = rocky_ground(
                    x, z, in_capsule(x, z, (vec3s){{-168, -101, 12}}, (vec3s){{40, -110, 42}}), 11);
    return finish(x, z, smooth_max(ground, rock, 1),
                  glm_smoothstep(-170, -40, x) * glm_smoothstep(-0.5f, 1.5f, ground - rock));
}

/* A cove between two rocky arms lies open to the swell. */
static struct terrain_sample harbour(float x, float z)
{
    const float body = in_capsule(x, z, (vec3s){{90, -45, 125}}, (vec3s){{90, 45, 125}}) +
                       9 * noise(x, z, 70, 4.6f),
                inland = smooth_min(
                    body, -in_capsule(x, z, (vec3s){{-200, 0, 95}}, (vec3s){{-5, 0, 68}}), 20),
                ground = inland < 0
                             ? smooth_max(0.11f * inland,
                                          -5.5f - 0.06f * fmaxf(hypotf(x - 40, z) - 130, 0), 2)
                             : sandy_height(x, z, 1.5f * inland),
                rock = fmaxf(
                    rocky_ground(x, z,
                                 in_capsule(x, z, (vec3s){{30, -115, 45}}, (vec3s){{-92, -84, 20}}),
                                 10),
                    rocky_ground(
                        x, z, in_capsule(x, z, (vec3s){{30, 115, 45}}, (vec3s){{-70, 90, 20}}), 8));
    return finish(x, z, smooth_max(ground, rock, 1), glm_smoothstep(-0.5f, 1.5f, ground - rock));
}

/* For users' maps: sand up to the waves' reach, and scrub and woods above that. */
static struct terrain_sample map_cover(float x, float z, float height)
{
    const float grass_line = 2 + noise(x, z, 15, 2.5f);
    return (struct terrain_sample){
        height, .sand = glm_clamp(0.5f + 0.5f * (grass_line - height), -0.5f, 1.2f),
        .forest = 0.9f * glm_smoothstep(grass_line + 0.6f, grass_line + 3, height) *
                  glm_smoothstep(-0.15f, 0.2f, noise(x, z, 47, 3.5f))};
}

/* Crates at the rips' necks, and logs in the trough and the river. */
static const vec2s island_flotsam[] = {{{-102, 2}},   {{-80, 20}}, {{-104, -6}},
                                       {{-106, -78}}, {{20, 48}},  {{-96, -2}}};
static const vec2s harbour_flotsam[] = {{{10, -25}}, {{15, 20}}};

#define LIST(array) array, COUNT_OF(array)
#define ISLAND .is_island = true, .broadleaves = 0.85f, .tree_size = 6

const struct landscape islands[ISLANDS] = {
    [ISLAND_SURF] = {island,
                     .flotsam = LIST(island_flotsam),
                     {{-215, 60}},
                     {{{-86, 0, -12}}, -30, 11, 112},
                     ISLAND,
                     .spring = {{102, -4}, 5, 7}},
    [ISLAND_POINT] = {point, .mooring = {{-150, 70}}, {{{-70, 0, -5}}, 38, 16, 125}, ISLAND},
    [ISLAND_HARBOUR] = {harbour,
                        .flotsam = LIST(harbour_flotsam),
                        {{-8, -18}},
                        {{{-45, 0, 0}}, -52, 30, 215},
                        ISLAND},
    [ISLAND_MAP] = {.cover = map_cover, ISLAND},
};
