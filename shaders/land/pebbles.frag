// Paints a bed of stones that repeats: their slopes along x and z, each one's tone, and the light
// that gets down between them.
in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

// Keeps whichever stone stands highest here: its height, its slopes and its tone.
void strew(vec2 at, float period, float fraction, inout vec4 top)
{
    vec2 place = at * period, cell = floor(place);
    for (int i = 0; i < 9; i++) {
        vec2 other = cell + vec2(i % 3 - 1, i / 3 - 1), random = random_at(other, period), more = fract(random * 97.0);
        vec2 along = vec2(cos(more.x * 40.0), sin(more.x * 40.0)), offset = place - other - random;
        float radius = 0.32 + 0.36 * more.y;
        offset = (offset + along * (0.45 * dot(offset, along))) / radius;
        float dome = sqrt(max(1.0 - dot(offset, offset), 0.0)), height = dome * radius / period;
        if (more.x < fraction && height > top.x)
            top = vec4(height, -offset / max(dome, 0.45), fract(random.y * 531.0));
    }
}

void main()
{
    vec2 at = screen * 0.5 + 0.5, refracted = at + 0.012 * smooth_noise(at, 23.0, 2, 0.5);
    vec4 top = vec4(0.0, 0.0, 0.0, 0.5);
    strew(refracted, 13.0, 0.3, top);
    strew(refracted, 29.0, 0.8, top);
    strew(refracted, 67.0, 1.0, top);
    float open = smoothstep(0.0, 0.012, top.x) * (1.0 - 0.12 * dot(top.yz, top.yz));
    colour = vec4(0.5 + 0.22 * top.yz, top.w + 0.25 * smooth_noise(at, 90.0, 2, 0.7).x, 0.35 + 0.65 * open);
}
