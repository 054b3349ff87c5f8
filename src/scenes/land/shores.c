/* The coast's terrains, and what covers them and users' maps. */
#include "scenes/land/landscapes.h"

#include "scenes/land/relief.h"

static float fbm(float x, float z, float wavelength, float seed)
{
    return stb_perlin_fbm_noise3(x / wavelength, z / wavelength, seed, 2, 0.5f, 4);
}

static struct terrain_sample island(float x, float z)
{
    const float main = 29 - hypotf(x * 0.88f, z * 1.08f) +
                       11 * stb_perlin_noise3(x / 31, z / 31, 4.6f, 0, 0, 0) +
                       1.5f * fbm(x, z, 11, 2.5f);
    const float inland = fmaxf(main, 5 - hypotf(x + 27, z + 27));
    if (inland < 0)
        return (struct terrain_sample){fmaxf(inland * (0.15f - 0.0042f * inland), -15.5f)};
    const float crag = 1 - fabsf(fbm(x, z, 23, 7.3f)) * 1.5f;
    return (struct terrain_sample){1.6f * (1 - expf(-inland / 9)) +
                                   glm_smoothstep(4, 29, inland) * (2 + 7.5f * crag * crag)};
}

/* A loop, so that boats can go on for ever. */
static struct terrain_sample canal(float x, float z)
{
    const float beyond_x = fmaxf(fabsf(x) - 26, 0), beyond_z = fmaxf(fabsf(z) - 18, 0);
    const float inland = fabsf(hypotf(beyond_x, beyond_z) - 30) - 9.5f;
    if (inland < 0)
        return (struct terrain_sample){-3 * (1 - expf(inland / 4))};
    const float fading = glm_smoothstep(80, 66, fmaxf(fabsf(x), fabsf(z)));
    return (struct terrain_sample){1.7f * (1 - expf(-inland / 3)) +
                                   fading * glm_smoothstep(3, 20, inland) *
                                       (2.6f + 4 * fbm(x, z, 34, 1.5f))};
}

/* Sand up to a metre over the water, and scrub above that. */
static struct terrain_sample beach_cover(float x, float z, float height)
{
    const float grass_line = 1 - 0.5f * noise(x, z, 13, 2.5f);
    return (struct terrain_sample){
        height, .sand = glm_clamp(0.5f + 0.55f * (grass_line - height), -0.5f, 1.2f),
        .forest = 0.7f * glm_smoothstep(1.1f, 2, height) *
                  glm_smoothstep(-0.3f, 0.3f, noise(x, z, 9, 3.5f))};
}

/* Weed under the water, stones against the wash, a towpath, and copses. */
static struct terrain_sample bank_cover(float x, float z, float height)
{
    const float stones_top = 0.45f, stones_foot = -0.8f, towpath = 1.3f, towpath_rise = 0.15f;
    return (struct terrain_sample){
        height,
        .gravel = glm_clamp(0.5f + fminf(stones_top - height, height - stones_foot), -1, 1.5f),
        .earth = glm_clamp(0.9f - 0.4f * fabsf(height - towpath) / towpath_rise, -0.5f, 1),
        .forest = 0.8f * glm_smoothstep(1.55f, 2.6f, height) *
                  glm_smoothstep(-0.2f, 0.2f, noise(x, z, 13, 6.5f))};
}

const struct landscape shores[SHORES] = {
    [SHORE_ISLAND] = {island, .cover = beach_cover, .broadleaves = 1, .tree_size = 3.4f},
    [SHORE_CANAL] = {canal, .cover = bank_cover, .broadleaves = 1, .tree_size = 4.8f,
                     .farmland = 82},
    [SHORE_NONE] = {.cover = beach_cover},
    [SHORE_MAP] = {.cover = beach_cover, .broadleaves = 1, .tree_size = 3.4f},
};
