/* What the built-in terrains are shaped with. */
#ifndef TARN_SCENES_LAND_RELIEF_H
#define TARN_SCENES_LAND_RELIEF_H

#include <math.h>
#include <stb_perlin.h>

static inline float noise(float x, float z, float wavelength, float seed)
{
    return stb_perlin_noise3(x / wavelength, z / wavelength, seed, 0, 0, 0);
}

static inline float gaussian(float x, float middle, float width)
{
    const float offset = (x - middle) / width;
    return expf(-(offset * offset));
}

#endif
