/* The sky, with hills and trees along the horizon. It is the upper half of the view projected
 * stereographically, which gives the horizon the most pixels, and stores the square root of light.
 */
#include "art.h"

#include <stb_perlin.h>

enum { SIDE = 1536 };

static float rough(vec3s at, int octaves)
{
    return stb_perlin_fbm_noise3(at.x, at.y, at.z, 2.03f, 0.52f, octaves);
}

/* Noise round the horizon, which joins up. */
static float round_horizon(vec2s way, float features, float seed, int octaves)
{
    return rough((vec3s){{way.x * features, way.y * features, seed}}, octaves);
}

static vec3s with_clouds(vec3s sky, vec3s ray)
{
    const float reach = 1.7f / (ray.y + 0.16f);
    const vec3s at = {{ray.x * reach + 3.1f, ray.z * reach, 0.37f}};
    const float thickness = rough(at, 6) - 0.17f;
    if (thickness <= 0)
        return sky;
    /* A cloud is dark where it is thick, and where there is more of it overhead. */
    const float overhead =
        rough((vec3s){{at.x - ray.x * 0.16f, at.y - ray.z * 0.16f, at.z}}, 4) - 0.17f;
    const float shade = glm_clamp_zo(0.15f + 0.5f * thickness + 2.2f * (overhead - thickness));
    const vec3s cloud =
        glms_vec3_lerp((vec3s){{1, 0.99f, 0.97f}}, (vec3s){{0.52f, 0.58f, 0.7f}}, shade);
    return glms_vec3_lerp(
        sky, cloud, glm_smoothstep(0, 0.26f, thickness) * glm_smoothstep(0.02f, 0.16f, ray.y));
}

static vec3s with_land(vec3s colour, vec3s ray, vec3s haze)
{
    static const struct {
        float height, features, clearness;
    } ranges[] = {{0.085f, 2.2f, 0.3f}, {0.05f, 3.1f, 0.52f}, {0.026f, 4.5f, 0.72f}};
    const vec2s way = glms_vec2_normalize((vec2s){{ray.x, ray.z}});
    const float mottle = rough((vec3s){{way.x * 60, way.y * 60, ray.y * 190}}, 3);
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const float top =
            ranges[i].height *
            (0.8f + 0.75f * round_horizon(way, ranges[i].features, (float)i * 3.3f + 0.4f, 5));
        const vec3s land = glms_vec3_scale((vec3s){{0.07f, 0.14f, 0.11f}}, 1 + 0.6f * mottle);
        colour = glms_vec3_lerp(colour,
                                glms_vec3_lerp(glms_vec3_mul(haze, (vec3s){{0.6f, 0.72f, 0.9f}}),
                                               land, ranges[i].clearness),
                                glm_smoothstep(-0.001f, 0.001f, top - ray.y));
    }
    const float crowns = 0.011f + 0.014f * round_horizon(way, 9, 20.5f, 2) +
                         0.011f * fabsf(round_horizon(way, 55, 9.5f, 3));
    const vec3s leaves =
        glms_vec3_scale((vec3s){{0.09f, 0.16f, 0.1f}}, 0.8f + 0.7f * mottle + 14 * ray.y);
    return glms_vec3_lerp(colour, leaves,
                          glm_smoothstep(-0.001f, 0.001f, fmaxf(crowns, 0.004f) - ray.y));
}

bool paint_sky(struct image *image, struct failure *failure)
{
    if (!image_create(image, SIDE, SIDE, failure))
        return false;
    const vec3s zenith = {{0.045f, 0.17f, 0.56f}}, haze = {{0.62f, 0.74f, 0.87f}};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            vec2s at = {{(((float)x + 0.5f) / SIDE - 0.5f) / 0.495f,
                         (((float)y + 0.5f) / SIDE - 0.5f) / 0.495f}};
            const float out = glms_vec2_norm(at);
            at = glms_vec2_scale(at, 1 / fmaxf(out, 1));
            const float square = glms_vec2_norm2(at);
            const vec3s ray = glms_vec3_scale((vec3s){{2 * at.x, fmaxf(1 - square, 0), 2 * at.y}},
                                              1 / (1 + square));
            vec3s colour = glms_vec3_lerp(zenith, haze, expf(-7 * ray.y));
            if (out < 1.03f)
                colour = ray.y < 0.16f ? with_land(with_clouds(colour, ray), ray, haze)
                                       : with_clouds(colour, ray);
            put_pixel(image, x, y, glms_vec3_sqrt(glms_vec3_maxv(colour, GLMS_VEC3_ZERO)));
        }
    }
    return true;
}
