// Bakes the clouds' density, which tiles: gradient noise (Perlin, 1985), whose finer octaves are folded into billows.
#include "repeating_noise.glsl"

in vec2 screen;
out vec4 colour;

float gradient_noise(vec2 at, float period)
{
    vec2 cell = floor(at * period), offset = at * period - cell, t = offset * offset * offset * (offset * (6.0 * offset - 15.0) + 10.0);
    vec4 ramps;
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i % 2, i / 2);
        ramps[i] = dot(normalize(random_at(cell + corner, period) - 0.499), offset - corner);
    }
    return mix(mix(ramps.x, ramps.y, t.x), mix(ramps.z, ramps.w, t.x), t.y);
}

void main()
{
    const float GAIN = 0.47, CONTRAST = 1.25, MEAN_FOLD = 0.2;
    float density = 0.0, weight = CONTRAST, period = 8.0;
    for (int i = 0; i < 6; i++) {
        float noise = gradient_noise(screen * 0.5 + 0.5 + 0.173 * float(i), period);
        density += weight * (i < 2 ? noise : 1.6 * (abs(noise) - MEAN_FOLD));
        weight *= GAIN;
        period = 2.0 * period + 1.0;
    }
    colour = vec4(density);
}
