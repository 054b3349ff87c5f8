/* The picture scene's own image: koi over a bed of pebbles, seen from above. It is painted from the
 * bed upward, each thing with its shadow. */
#include "art.h"

#include <stb_perlin.h>
#include <stdlib.h>
#include <tarn/random.h>

enum { WIDTH = 1920, HEIGHT = 1080, MAX_STONES = 2400 };

static const vec3s sun = {{-0.42f, -0.5f, 0.757f}}; /* y runs down the picture */

struct pond {
    vec3s pixels[HEIGHT][WIDTH]; /* linear light */
    tarn_random random;
};

struct stone {
    vec2s middle, axis;
    float radius, slimness, seed;
    vec3s colour;
    bool veined;
};

struct koi {
    vec2s nose;
    float heading, bend, length, seed;
    vec3s ground, patches;
};

static float noise(float x, float y, float z)
{
    return stb_perlin_noise3(x, y, z, 0, 0, 0);
}

static float pick(struct pond *pond, float low, float high)
{
    return tarn_random_between(&pond->random, low, high);
}

static void lay(vec3s *pixel, vec3s colour, float cover)
{
    *pixel = glms_vec3_lerp(*pixel, colour, cover);
}

static vec2s along_axis(vec2s offset, vec2s axis)
{
    return (vec2s){{glms_vec2_dot(offset, axis), glms_vec2_cross(axis, offset)}};
}

static vec3s shade(vec3s colour, vec3s normal, float gloss)
{
    const float direct = fmaxf(glms_dot(normal, sun), 0);
    const float aligned = fmaxf(glms_dot(normal, glms_normalize(glms_vec3_add(sun, GLMS_ZUP))), 0);
    return glms_vec3_adds(glms_vec3_scale(colour, 0.08f + 0.3f * normal.z + 0.85f * direct),
                          gloss * powf(aligned, 45));
}

/* 0 at a stone's middle and 1 on its outline. */
static float stone_reach(const struct stone *stone, vec2s offset)
{
    const vec2s local = glms_vec2_scale(along_axis(offset, stone->axis), 1 / stone->radius);
    return hypotf(local.x, local.y / stone->slimness) *
           (1 + 0.2f * noise(local.x * 0.8f, local.y * 0.8f, stone->seed));
}

static vec3s stone_colour(const struct stone *stone, vec2s offset, float reach)
{
    const vec2s local = along_axis(offset, stone->axis);
    const float mottle = noise(local.x / 17, local.y / 9, stone->seed),
                grain = noise(local.x / 1.9f, local.y / 1.9f, stone->seed);
    vec3s colour = glms_vec3_scale(stone->colour, 1 + 0.3f * mottle + 0.3f * grain);
    if (stone->veined)
        lay(&colour, (vec3s){{0.62f, 0.6f, 0.54f}},
            0.8f * glm_smoothstep(3, 0.6f, fabsf(local.x * 0.8f + local.y * 0.6f + 4 * mottle)));
    const vec2s outward = glms_vec2_normalize(
        (vec2s){{stone_reach(stone, glms_vec2_add(offset, (vec2s){{1, 0}})) - reach,
                 stone_reach(stone, glms_vec2_add(offset, (vec2s){{0, 1}})) - reach}});
    const float tilt = powf(fminf(reach, 1), 1.9f) * 0.97f;
    return shade(colour, (vec3s){{outward.x * tilt, outward.y * tilt, sqrtf(1 - tilt * tilt)}},
                 0.05f);
}

static void paint_stone(struct pond *pond, const struct stone *stone)
{
    const float extent = 1.9f * stone->radius;
    const vec2s thrown = {{sun.x * stone->radius * 0.4f, sun.y * stone->radius * 0.4f}};
    for (int y = (int)fmaxf(stone->middle.y - extent, 0);
         y < (int)fminf(stone->middle.y + extent, HEIGHT); y++) {
        for (int x = (int)fmaxf(stone->middle.x - extent, 0);
             x < (int)fminf(stone->middle.x + extent, WIDTH); x++) {
            const vec2s offset = glms_vec2_sub((vec2s){{(float)x, (float)y}}, stone->middle);
            vec3s *pixel = &pond->pixels[y][x];
            lay(pixel, GLMS_VEC3_ZERO,
                0.78f * glm_smoothstep(1.35f, 0.75f,
                                       stone_reach(stone, glms_vec2_add(offset, thrown))));
            const float reach = stone_reach(stone, offset),
                        cover = glm_clamp_zo((1 - reach) * stone->radius * 0.7f);
            if (cover > 0)
                lay(pixel, stone_colour(stone, offset, reach), cover);
        }
    }
}

/* Throws stones, the largest first, and keeps those that find room. */
static void paint_layer(struct pond *pond, float largest, float smallest, int throws,
                        float brightness)
{
    static const vec3s rocks[] = {
        {{0.20f, 0.23f, 0.26f}}, {{0.42f, 0.40f, 0.35f}}, {{0.52f, 0.36f, 0.18f}},
        {{0.36f, 0.17f, 0.10f}}, {{0.68f, 0.63f, 0.53f}}, {{0.10f, 0.12f, 0.14f}},
        {{0.22f, 0.28f, 0.21f}}, {{0.30f, 0.31f, 0.32f}}, {{0.40f, 0.31f, 0.22f}}};
    vec3s placed[MAX_STONES];
    int count = 0;
    for (int throw = 0; throw < throws && count < MAX_STONES; throw ++) {
        struct stone stone = {
            .radius = largest * powf(smallest / largest, sqrtf((float) throw / (float)throws))};
        stone.middle.x = pick(pond, -20, WIDTH + 20);
        stone.middle.y = pick(pond, -20, HEIGHT + 20);
        bool room = true;
        for (int i = 0; i < count && room; i++)
            room = glms_vec2_distance(stone.middle, glms_vec2(placed[i])) >
                   0.8f * (stone.radius + placed[i].z);
        if (!room)
            continue;
        placed[count++] = (vec3s){{stone.middle.x, stone.middle.y, stone.radius}};
        stone.axis = glms_vec2_rotate((vec2s){{1, 0}}, pick(pond, 0, 7));
        stone.slimness = pick(pond, 0.6f, 0.88f);
        stone.seed = pick(pond, 0, 200);
        stone.veined = pick(pond, 0, 1) < 0.09f;
        stone.colour = rocks[tarn_random_below(&pond->random, COUNT_OF(rocks))];
        stone.colour = glms_vec3_scale(stone.colour, brightness * pick(pond, 0.8f, 1.2f));
        paint_stone(pond, &stone);
    }
}

/* A place in lengths along the fish's curved spine, from 0 at the nose, and out from it. */
static vec2s along_koi(const struct koi *koi, vec2s place)
{
    const vec2s back = {{-cosf(koi->heading), -sinf(koi->heading)}};
    const vec2s local =
        glms_vec2_scale(along_axis(glms_vec2_sub(place, koi->nose), back), 1 / koi->length);
    const float turn = koi->bend, inward = 1 - local.y * turn;
    return (vec2s){
        {atan2f(local.x * turn, inward) / turn, (1 - hypotf(local.x * turn, inward)) / turn}};
}

static float koi_girth(float along)
{
    const float fraction = along / 0.84f;
    if (fraction <= 0 || fraction >= 1)
        return -0.05f;
    return 0.2f * sqrtf(fraction) * powf(1 - fraction, 0.7f) * (1 + 0.1f * sinf(fraction * 5)) +
           0.012f * fraction;
}

/* A fan of rays from `root`. Returns its cover, which is thin between the rays. */
static float fin(vec2s at, vec2s root, float direction, float spread, float length, float softness)
{
    const vec2s offset = glms_vec2_sub((vec2s){{at.x, fabsf(at.y)}}, root);
    const float turn = (atan2f(offset.y, offset.x) - direction) / spread;
    if (fabsf(turn) >= 1)
        return 0;
    const float out = glms_vec2_norm(offset), edge = length * powf(1 - turn * turn, 0.3f);
    return glm_smoothstep(0, softness, edge - out) *
           (0.95f - out / length * (0.42f + 0.16f * sinf(turn * 24)));
}

static float koi_fins(vec2s at, float softness)
{
    return fmaxf(fin(at, (vec2s){{0.77f, 0}}, 0.25f, 0.3f, 0.28f, softness),
                 fmaxf(fin(at, (vec2s){{0.21f, 0.06f}}, 0.95f, 0.46f, 0.19f, softness),
                       fin(at, (vec2s){{0.47f, 0.055f}}, 0.6f, 0.34f, 0.12f, softness)));
}

static vec3s koi_colour(const struct koi *koi, vec2s at, float girth)
{
    const float side = glm_clamp(at.y / girth, -1, 1), round = asinf(side) * girth;
    vec3s colour = koi->ground;
    const float patch = noise(at.x * 6.5f, round * 8, koi->seed) +
                        0.2f * noise(at.x * 30, round * 30, koi->seed) - 0.25f * side * side;
    lay(&colour, koi->patches, glm_smoothstep(-0.08f, -0.03f, patch));
    const float net = fabsf(sinf((at.x + round * 1.2f) * 130) * sinf((at.x - round * 1.2f) * 130));
    colour = glms_vec3_scale(colour, 1 - 0.16f * glm_smoothstep(0.35f, 0, net) *
                                             glm_smoothstep(0.16f, 0.24f, at.x));
    const float ridge = glm_smoothstep(0.007f, 0.001f, fabsf(at.y)) *
                        glm_smoothstep(0.17f, 0.1f, fabsf(at.x - 0.47f));
    lay(&colour, glms_vec3_scale(colour, 0.5f), ridge);
    lay(&colour, GLMS_VEC3_ZERO,
        glm_smoothstep(0.011f, 0.007f, hypotf((at.x - 0.075f) * 0.8f, fabsf(at.y) - 0.05f)));

    const float facing = koi->heading + GLM_PIf + at.x * koi->bend;
    const vec2s tilt =
        glms_vec2_rotate((vec2s){{-0.5f * glm_smoothstep(0.12f, 0, at.x), side * 0.85f}}, facing);
    return shade(colour, (vec3s){{tilt.x, tilt.y, sqrtf(1 - glms_vec2_norm2(tilt))}}, 0.16f);
}

static void paint_koi(vec3s *pixel, const struct koi *koi, vec2s place)
{
    if (glms_vec2_distance(place, koi->nose) > 1.3f * koi->length)
        return;
    const vec2s shadow = along_koi(koi, glms_vec2_muladds(glms_vec2(sun), 85, place));
    const float depth = koi_girth(glm_clamp(shadow.x, 0.02f, 0.83f)) -
                        hypotf(shadow.y, shadow.x - glm_clamp(shadow.x, 0.04f, 0.83f));
    lay(pixel, GLMS_VEC3_ZERO,
        0.66f * fmaxf(glm_smoothstep(-0.03f, 0.025f, depth), 0.5f * koi_fins(shadow, 0.06f)));

    const vec2s at = along_koi(koi, place);
    lay(pixel, glms_vec3_lerp(koi->ground, koi->patches, 0.12f), koi_fins(at, 0.004f));
    const float girth = koi_girth(at.x);
    const float cover = glm_clamp_zo((girth - fabsf(at.y)) * koi->length * 0.7f) *
                        glm_smoothstep(0.84f, 0.78f, at.x);
    if (cover > 0)
        lay(pixel, koi_colour(koi, at, girth), cover);
}

static vec3s finish_pixel(vec3s bed, vec2s place)
{
    static const struct koi school[] = {
        {{{1130, 330}},
         -0.15f,
         1.0f,
         560,
         3.3f,
         {{0.88f, 0.85f, 0.78f}},
         {{0.85f, 0.075f, 0.012f}}},
        {{{800, 830}}, 3.0f, 0.9f, 500, 11.6f, {{0.95f, 0.5f, 0.06f}}, {{0.92f, 0.22f, 0.012f}}},
        {{{1560, 250}}, -1.95f, 0.7f, 390, 27.2f, {{0.9f, 0.87f, 0.8f}}, {{0.93f, 0.2f, 0.015f}}},
    };
    /* The water deepens toward the edges, and takes the red first. */
    const float edge = hypotf(place.x / WIDTH - 0.47f, (place.y / HEIGHT - 0.47f) * 0.8f);
    const float depth =
        0.45f + 2.6f * edge * edge + 0.3f * noise(place.x / 520, place.y / 520, 0.5f);
    const vec3s kept = {{expf(-1.0f * depth), expf(-0.27f * depth), expf(-0.25f * depth)}};
    vec3s colour = glms_vec3_muladds((vec3s){{0.002f, 0.034f, 0.042f}}, depth,
                                     glms_vec3_mul(glms_vec3_scale(bed, 1.3f), kept));
    for (size_t i = 0; i < COUNT_OF(school); i++)
        paint_koi(&colour, &school[i], place);
    for (int i = 0; i < 3; i++)
        colour.raw[i] = powf(fmaxf(colour.raw[i], 0), 1 / 2.2f);
    return colour;
}

bool paint_pond(struct image *image, struct failure *failure)
{
    if (!image_create(image, WIDTH, HEIGHT, failure))
        return false;
    struct pond *pond = calloc(1, sizeof *pond);
    if (!pond)
        return fail_memory(failure);
    pond->random = tarn_random_seeded(4);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            pond->pixels[y][x] = glms_vec3_scale((vec3s){{0.2f, 0.17f, 0.11f}},
                                                 1 + noise((float)x / 2.3f, (float)y / 2.3f, 0.5f));
    paint_layer(pond, 30, 13, 9000, 0.75f);
    paint_layer(pond, 85, 24, 2200, 1);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            put_pixel(image, x, y, finish_pixel(pond->pixels[y][x], (vec2s){{(float)x, (float)y}}));
    free(pond);
    return true;
}
