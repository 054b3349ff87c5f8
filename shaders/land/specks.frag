// Paints what a sheet of water tears into. Red is covered by threads, green by many small drops and
// blue by a few large ones. They are covers, not orders, so from afar they blur to the right haze.
in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

// A drop in some of the cells, of a random size up to half of one.
float drops(vec2 at, float period, float fraction)
{
    vec2 place = at * period, cell = floor(place), random = random_at(cell, period), more = fract(random * 97.0);
    float radius = 0.14 + 0.26 * more.x * more.x, pixel = period / 512.0;
    return step(more.y, fraction) * clamp((radius - distance(place - cell, mix(vec2(radius), vec2(1.0 - radius), random))) / pixel + 0.5, 0.0, 1.0);
}

void main()
{
    vec2 at = screen * 0.5 + 0.5, noise = smooth_noise(at, 14.0, 4, 0.6), patches = smooth_noise(at, 8.0, 2, 0.5);
    float threads = max(1.0 - smoothstep(0.0, 0.11, abs(noise.x)), 0.7 - smoothstep(0.0, 0.1, abs(noise.y))) * smoothstep(-0.35, 0.1, patches.x);
    float many = max(drops(at, 97.0, 0.8 + 1.5 * patches.y), max(drops(at, 71.0, 0.7 + 1.5 * patches.x), drops(at, 53.0, 0.45)));
    colour = vec4(threads, many, max(drops(at, 37.0, 0.35), drops(at, 59.0, 0.25)), 0.5 + noise.y);
}
