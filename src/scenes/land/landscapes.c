#include "scenes/land/landscapes.h"

#include "scenes/land/relief.h"

/* From 0 to about 1, with creases that rain gathers in. */
static float hills(float x, float z)
{
    const float warped_x = x + 5 * noise(x, z, 17, 3.5f);
    return 0.35f + 0.95f * fabsf(noise(warped_x, 0.45f * z, 27, 1.3f)) +
           0.3f * fabsf(noise(warped_x, 0.6f * z, 11, 7.7f)) + 0.3f * noise(x, z, 43, 5.1f);
}

/* The river's centreline. It straightens at the map's ends, to meet the land beyond. */
static float centreline(float x)
{
    return (8 * sinf(x / 15 + 1.1f) + 2 * sinf(x / 7.1f + 0.4f)) * glm_smoothstep(64, 36, fabsf(x));
}

/* Rapids end in a ledge over a pool, which drains through a narrows and down a riffle. */
static float river_level(float x)
{
    return 2 - 0.003f * x - 1.25f * glm_smoothstep(-50, -17, x) -
           0.55f * glm_smoothstep(-17.5f, -13.5f, x) - 0.55f * glm_smoothstep(22, 50, x);
}

static struct terrain_sample valley(float x, float z)
{
    const float pool = gaussian(x, 1, 13), rapids = gaussian(x, -30, 18),
                narrows = gaussian(x, 24, 8);
    const float half = 6 + 4.2f * pool - 1.1f * narrows +
                       0.9f * noise(x, z > centreline(x) ? 9 : 0, 8, 0.5f),
                curvature = centreline(x + 4) + centreline(x - 4) - 2 * centreline(x),
                lateral = (z - centreline(x)) / half;
    /* The outside of a bend is deep and steep, and the inside has a bar. */
    const float outside = glm_clamp(-1.1f * curvature * lateral, -0.75f, 0.75f),
                inland = (fabsf(lateral) - 1) * half, level = river_level(x),
                depth = 1 + 1.1f * pool - 0.22f * rapids;
    float rise =
        (0.035f + 0.22f * rapids + 0.12f * gaussian(x, 37, 11)) * noise(x, 0.8f * z, 2.7f, 2.5f) +
        0.12f * noise(x, z, 6, 4.5f);
    if (inland < 0)
        rise -= depth * (1 - lateral * lateral * fabsf(lateral)) * (1 + outside);
    else
        rise += 1.15f * (1 - expf(-inland * (0.42f + 0.42f * outside))) + 0.05f * inland +
                2.6f * (narrows + 0.6f * rapids) * glm_smoothstep(0, 6, inland) *
                    (1 + 0.6f * noise(x, z, 5, 6.5f)) +
                12 * glm_smoothstep(4 + 5 * pool, 40, inland) * hills(x, z);
    return (struct terrain_sample){
        level + rise, level + 0.2f - 0.35f * glm_smoothstep(20, 34, x), 9 / (half * depth),
        .gravel = glm_smoothstep(0.8f, 0.15f, rise),
        .forest = glm_smoothstep(0.02f, 0.3f,
                                 noise(x, z, 19, 8.5f) + 0.028f * (inland - 14) + 0.35f * rapids) *
                  glm_smoothstep(2.5f, 6, inland)};
}

static float mountains(float x, float z, vec2s past)
{
    const float edge_distance = glms_vec2_norm(past),
                lateral = fmaxf(fabsf(z - past.y) - 9, 0) + fabsf(past.y),
                height =
                    0.55f + 0.5f * noise(x, z, 170, 2.2f) + 0.3f * fabsf(noise(x, z, 60, 9.1f));
    return (0.3f * fabsf(past.y) / (1 + edge_distance / 500) +
            0.2f * fminf(lateral, fabsf(past.x)) +
            0.25f * fminf(fmaxf(edge_distance - 150, 0), 400)) *
               height * glm_smoothstep(-10, 25, edge_distance) +
           1.6f * glm_smoothstep(0, 12, fminf(edge_distance, lateral)) *
               (0.8f + noise(x, z, 21, 0.7f));
}

static const float dam_x = -14, reservoir = 5.6f;

/* A basin that is shut in by two spurs, and a plain below them. */
static struct terrain_sample gorge(float x, float z)
{
    const float spurs = gaussian(x, dam_x, 13), plain = glm_smoothstep(-8, 22, x),
                lateral = fabsf(z - 0.55f * centreline(x) * plain), level = -0.008f * x,
                brook = 3.2f + 0.8f * noise(x, 0, 7, 0.5f);
    const float floor = 9 - 4 * spurs + 9 * plain + 4 * noise(x, z, 21, 6.2f),
                slope = fmaxf(lateral - floor, 0);
    const float rise =
        -0.5f + 0.95f * glm_smoothstep(0.3f * brook, 1.5f * brook, lateral) + 0.025f * lateral +
        0.14f * noise(x, z, 4, 2.5f) +
        0.4f * noise(x, z, 13, 1.5f) * glm_smoothstep(4, 9, lateral) +
        (11 + 3 * spurs) * glm_smoothstep(0, 28 - 11 * spurs, slope) * (0.55f + 0.6f * hills(x, z));
    const bool above = x < dam_x;
    return (struct terrain_sample){
        level + rise, above ? reservoir + 0.12f : level - 0.15f, above ? 0 : 1,
        .gravel = above ? glm_smoothstep(0.9f, 0.1f, level + rise - reservoir)
                        : glm_smoothstep(0.5f, 0.1f, rise),
        .forest = glm_smoothstep(0.02f, 0.3f, noise(x, z, 19, 8.5f) + 0.12f) *
                  glm_smoothstep(0, 1.5f, level + rise - (above ? reservoir + 1 : 3))};
}

/* Dean's profile, with a bar that is cut by rips, then a berm and dunes. */
static struct terrain_sample beach(float x, float z)
{
    const float inland = x - 20 - 3.2f * cosf(z / 12.7f) * glm_smoothstep(-50, 10, x);
    float ground = 0.052f * inland;
    if (inland < 0)
        ground = -3.6f * (1 - expf(0.0145f * inland - 0.0002f * inland * inland)) +
                 0.42f * gaussian(inland, -25, 6) * (0.7f + 1.3f * noise(0, z, 19, 1.5f));
    const float dunes = glm_smoothstep(19, 34, inland + 5 * noise(x, z, 14, 3.5f));
    ground += 3.2f * dunes * (0.75f + noise(x, 0.7f * z, 11, 5.5f)) +
              0.07f * noise(x, z, 7, 2.5f) * glm_smoothstep(-60, -30, x);
    return (struct terrain_sample){
        ground, .sand = 1 - glm_smoothstep(0.3f, 1, dunes + 0.5f * noise(x, z, 5, 6.5f)),
        .forest = 0.8f * glm_smoothstep(33, 46, inland + 9 * noise(x, z, 16, 4.5f))};
}

static float headlands(float x, float z, vec2s past)
{
    if (past.x < 0)
        return -30 * glm_smoothstep(0, 500, -past.x);
    const float height = 0.7f + 0.6f * noise(x, z, 130, 2.2f) + 0.25f * noise(x, z, 37, 4.2f),
                land = past.x +
                       0.4f * fminf(fmaxf(fabsf(past.y) - 50, 0), 500) * glm_smoothstep(-20, 64, x);
    return 0.22f * land / (1 + land / 400) * glm_smoothstep(0, 40, land) * height;
}

static const vec3s valley_boulders[] = {
    {{-45, -7.2f, 1.1f}},    {{-39, -3.4f, 1.3f}}, {{-34, -9.5f, 1.5f}},    {{-29, -2.4f, 1}},
    {{-24.5f, -5.6f, 1.4f}}, {{-20, 2.6f, 1.2f}},  {{-16.5f, -5.4f, 1.9f}}, {{-15, 4.2f, 1.6f}},
    {{-13, -7.2f, 1.1f}},    {{-3, 4.6f, 1.7f}},   {{-1.4f, 6.3f, 0.9f}},   {{9, 9.5f, 1.3f}},
    {{22, -0.8f, 1.2f}},     {{31, -0.6f, 1.1f}},  {{37, -6.2f, 1.3f}},     {{44, -1.4f, 0.9f}},
    {{-18, 7.4f, 2.2f}},     {{-27, -12.5f, 2}},   {{4, -2.2f, 1.2f}},      {{6, -3.1f, 0.7f}},
    {{-35, 0.6f, 1.7f}},     {{-42, -13, 1.4f}}};
static const vec3s plain_boulders[] = {{{6, 4, 1.3f}},  {{15, -5, 1.8f}}, {{17, -7.5f, 1}},
                                       {{28, 8, 1.6f}}, {{39, -4, 1.4f}}, {{47, 7, 2}}};
static const vec3s beach_boulders[] = {
    {{6, -19, 2.4f}},  {{9.5f, -17, 1.5f}}, {{11, -21.5f, 1.8f}}, {{15, -18, 1}},
    {{-4, -24, 2.1f}}, {{20, 24, 1.4f}},    {{22.5f, 22, 0.9f}}};

/* Two wings, and a spillway between them. */
static const struct dam wings[] = {{{{-14, -30}}, {{-14, -3.6f}}, 6.6f},
                                   {{{-14, 3.6f}}, {{-14, 30}}, 6.6f},
                                   {{{-14, -3}}, {{-14, 3}}, 5.3f}};

static const vec2s valley_flotsam[] = {{{-33, -5}}, {{-8, 3}}, {{-54, -1}}},
                   plain_flotsam[] = {{{4, -6}}, {{8, 8}},   {{10, -9}},
                                      {{18, 6}}, {{-26, 3}}, {{22, -11}}},
                   beach_flotsam[] = {{{4, 4}}, {{-14, -6}}};

#define LIST(array) array, COUNT_OF(array)

const struct landscape landscapes[LANDSCAPES] = {
    [LANDSCAPE_VALLEY] = {valley,
                          mountains,
                          0.003f,
                          0.8f,
                          LIST(valley_boulders),
                          .west = {TARN_FLOW_INFLOW, .discharge = 15},
                          .east = {TARN_FLOW_OPEN},
                          .settling_seconds = 36,
                          LIST(valley_flotsam),
                          {{-57, 0}},
                          {{{-13, 0, 0}}, 62, 25, 40},
                          .broadleaves = 0.25f,
                          .tree_size = 5.5f},
    [LANDSCAPE_DAM] = {gorge,
                       mountains,
                       0,
                       0.8f,
                       LIST(plain_boulders),
                       LIST(wings),
                       {TARN_FLOW_INFLOW, .discharge = 2.5f},
                       {TARN_FLOW_OPEN},
                       24,
                       LIST(plain_flotsam),
                       {{-45, 0}},
                       {{{-4, 1, 0}}, 62, 24, 54},
                       .broadleaves = 0.25f,
                       .tree_size = 5.5f},
    [LANDSCAPE_BEACH] = {beach,
                         headlands,
                         0,
                         0,
                         LIST(beach_boulders),
                         .west = {TARN_FLOW_WAVES, .wave_height = 1.15f, .wave_period = 6.5f},
                         .settling_seconds = 30,
                         LIST(beach_flotsam),
                         {{-35, 0}},
                         {{{8, 0, -4}}, 38, 17, 36},
                         .broadleaves = 0.25f,
                         .tree_size = 5.5f},
};
