// Bakes the breakup of a sheet of spray. Red is ligaments, green is many small drops and blue is a few large
// ones. They are coverages, not dissolve thresholds, so their mipmaps average to the right opacity.
in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

// The coverage of drops of random sizes, one in each of a `fraction` of the cells.
float drops(vec2 at, float period, float fraction)
{
    vec2 lattice_point = at * period, cell = floor(lattice_point), random = random_at(cell, period), random2 = fract(random * 97.0);
    const float MIN_RADIUS = 0.14, RADIUS_RANGE = 0.26, TEXELS = 512.0; // the radii are in cells
    float radius = MIN_RADIUS + RADIUS_RANGE * random2.x * random2.x, pixel = period / TEXELS;
    vec2 centre = mix(vec2(radius), vec2(1.0 - radius), random);
    return step(random2.y, fraction) * clamp((radius - distance(lattice_point - cell, centre)) / pixel + 0.5, 0.0, 1.0);
}

void main()
{
    vec2 at = screen * 0.5 + 0.5, noise = value_fbm(at, 14.0, 4, 0.6), patches = value_fbm(at, 8.0, 2, 0.5);
    float threads = max(1.0 - smoothstep(0.0, 0.11, abs(noise.x)), 0.7 - smoothstep(0.0, 0.1, abs(noise.y))) * smoothstep(-0.35, 0.1, patches.x);
    float many = max(drops(at, 97.0, 0.8 + 1.5 * patches.y), max(drops(at, 71.0, 0.7 + 1.5 * patches.x), drops(at, 53.0, 0.45)));
    colour = vec4(threads, many, max(drops(at, 47.0, 0.14), drops(at, 79.0, 0.25)), 0.5 + noise.y);
}
