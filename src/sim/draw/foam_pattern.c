/* The sea's tiling patterns. Every number here is tuned by eye. */
#include "../runtime.h"
#include "../vector.h"

#include <tarn/draw.h>
#include <tarn/elementary.h>
#include <tarn/random.h>

enum { SIDE = TARN_FOAM_PATTERN_SIDE, LATTICE = 256 };

/* Two random numbers from 0 to 1. Each period has a part of the lattice to itself. */
static inline tarn_place random_at(const tarn_place *lattice, int x, int z, int period)
{
    x += x < 0 ? period : x >= period ? -period : 0;
    z += z < 0 ? period : z >= period ? -period : 0;
    return lattice[(z + 7 * period) % LATTICE * LATTICE + (x + 13 * period) % LATTICE];
}

/* Two independent channels of fractal value noise, centred on 0. */
static tarn_place value_fbm(const tarn_place *lattice, tarn_place at, int period, int octaves,
                            float gain)
{
    tarn_place sum = {0};
    float weight = 1;
    for (int octave = 0; octave < octaves; octave++, period *= 2) {
        const float u = at.x * (float)period + 0.37f * (float)octave,
                    v = at.z * (float)period + 0.37f * (float)octave;
        const int x = floor_of(u), z = floor_of(v);
        const float across = smoothstep(0, 1, u - (float)x), down = smoothstep(0, 1, v - (float)z);
        for (int i = 0; i < 4; i++) {
            const tarn_place corner = random_at(lattice, x + i % 2, z + i / 2, period);
            const float share = weight * (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
            sum =
                (tarn_place){sum.x + share * (corner.x - 0.5f), sum.z + share * (corner.z - 0.5f)};
        }
        weight *= gain;
    }
    return sum;
}

/* Foam opens into round holes, and lasts longest on the walls between them. This is 1 on a wall and
 * falls off quickly, from the distances to the two nearest points (Worley, 1996). */
static float cell_wall(const tarn_place *lattice, tarn_place at, int period)
{
    const float min_weight = 0.8f, weight_range = 0.7f;
    const float u = at.x * (float)period, v = at.z * (float)period;
    float nearest = 9, second = 9;
    for (int i = 0; i < 9; i++) {
        const int x = floor_of(u) + i % 3 - 1, z = floor_of(v) + i / 3 - 1;
        const tarn_place random = random_at(lattice, x, z, period);
        const float across = (float)x + random.x - u, down = (float)z + random.z - v,
                    weight =
                        min_weight + weight_range * (97 * random.x - (float)(int)(97 * random.x)),
                    square = (across * across + down * down) * weight;
        second = minf(second, maxf(nearest, square));
        nearest = minf(nearest, square);
    }
    const float ratio = nearest / (second + 1e-9f);
    return ratio * (0.4f + 0.6f * ratio) * (0.75f + 0.6f * minf(nearest, 0.5f));
}

/* Makes the first channel's values equally common, so that a threshold sets the area covered. */
static void equalise(uint8_t *texels)
{
    int below[UINT8_MAX + 2] = {0};
    for (ptrdiff_t i = 0; i < (ptrdiff_t)SIDE * SIDE; i++)
        below[texels[4 * i] + 1]++;
    for (int i = 0; i <= UINT8_MAX; i++)
        below[i + 1] += below[i];
    for (uint8_t *texel = texels; texel < texels + (ptrdiff_t)4 * SIDE * SIDE; texel += 4)
        *texel = (uint8_t)((below[*texel] + below[*texel + 1]) * UINT8_MAX / (2 * SIDE * SIDE));
}

/* From a normal distribution to a uniform one, by the logistic approximation of its CDF. */
static float to_uniform(float value, float deviation)
{
    return 1 / (1 + tarn_expf(-1.7f * value / deviation));
}

static void paint_texel(const tarn_place *lattice, tarn_place at, uint8_t *texel)
{
    const float warp = 0.05f, foam_roughness = 0.13f;
    const float ridge_height = 0.21f, streak_roughness = 0.5f, streak_deviation = 0.22f,
                noise_contrast = 0.62f;
    const tarn_place shift = value_fbm(lattice, at, 9, 4, 0.5f),
                     warped = {at.x + warp * shift.x, at.z + warp * shift.z},
                     rough = value_fbm(lattice, at, 5, 6, 0.75f),
                     noise = value_fbm(lattice, at, 7, 5, 0.58f);
    const float lace = 0.12f + 0.26f * cell_wall(lattice, warped, 5) +
                       0.25f * cell_wall(lattice, warped, 13) +
                       0.19f * cell_wall(lattice, warped, 31) +
                       0.1f * cell_wall(lattice, warped, 79),
                streaks = ridge_height - fabsf(value_fbm(lattice, warped, 8, 4, 0.55f).z) +
                          streak_roughness * rough.z,
                channels[] = {lace + foam_roughness * rough.x,
                              to_uniform(streaks, streak_deviation),
                              0.5f + noise_contrast * noise.x, 0.5f + noise_contrast * noise.z};
    for (int i = 0; i < 4; i++)
        texel[i] = (uint8_t)(clamp(channels[i], 0, 1) * UINT8_MAX + 0.5f);
}

tarn_result tarn_foam_pattern(uint8_t *texels, const tarn_runtime *runtime)
{
    tarn_runtime adopted;
    const tarn_result result =
        texels ? tarn_runtime_adopt(runtime ? runtime : &(tarn_runtime){0}, &adopted)
               : TARN_ERROR_ARGUMENT;
    if (result != TARN_OK)
        return result;
    tarn_place *lattice = tarn_allocate(&adopted, (size_t)LATTICE * LATTICE, sizeof *lattice);
    if (!lattice)
        return TARN_ERROR_MEMORY;
    tarn_random random = tarn_random_seeded(1);
    for (int i = 0; i < LATTICE * LATTICE; i++) {
        lattice[i].x = tarn_random_between(&random, 0, 1);
        lattice[i].z = tarn_random_between(&random, 0, 1);
    }
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            paint_texel(lattice, (tarn_place){((float)x + 0.5f) / SIDE, ((float)z + 0.5f) / SIDE},
                        texels + 4 * ((ptrdiff_t)z * SIDE + x));
    equalise(texels);
    tarn_release(&adopted, lattice);
    return TARN_OK;
}
