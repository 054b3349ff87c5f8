// Bakes a tileable bed of stones: their slopes along x and z, each one's tone, and ambient occlusion.

// Tuned by eye.
const float MIN_RADIUS = 0.32, RADIUS_RANGE = 0.36; // cells
const float ELONGATION = 0.45, MIN_DOME = 0.45, WARP = 0.012;
const float GAP_HEIGHT = 0.012, SLOPE_OCCLUSION = 0.12, SLOPE_ENCODING = 0.22, SPECKLE = 0.25, GAP_LIGHT = 0.35, OPEN_LIGHT = 0.65;

in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

// Keeps whichever stone stands highest here: its height, its slopes and its tone.
void scatter_stones(vec2 at, float period, float fraction, inout vec4 top)
{
    vec2 lattice_point = at * period, cell = floor(lattice_point);
    for (int i = 0; i < 9; i++) {
        vec2 neighbour = cell + vec2(i % 3 - 1, i / 3 - 1), random = random_at(neighbour, period), random2 = fract(random * 97.0);
        vec2 along = vec2(cos(random2.x * 40.0), sin(random2.x * 40.0)), offset = lattice_point - neighbour - random;
        float radius = MIN_RADIUS + RADIUS_RANGE * random2.y;
        offset = (offset + along * (ELONGATION * dot(offset, along))) / radius;
        float dome = sqrt(max(1.0 - dot(offset, offset), 0.0)), height = dome * radius / period;
        if (random2.x < fraction && height > top.x)
            top = vec4(height, -offset / max(dome, MIN_DOME), fract(random.y * 531.0));
    }
}

void main()
{
    vec2 at = screen * 0.5 + 0.5, warped = at + WARP * value_fbm(at, 23.0, 2, 0.5);
    vec4 top = vec4(0.0, 0.0, 0.0, 0.5);
    scatter_stones(warped, 13.0, 0.3, top);
    scatter_stones(warped, 29.0, 0.8, top);
    scatter_stones(warped, 67.0, 1.0, top);
    float open = smoothstep(0.0, GAP_HEIGHT, top.x) * (1.0 - SLOPE_OCCLUSION * dot(top.yz, top.yz));
    float tone = top.w + SPECKLE * value_fbm(at, 90.0, 2, 0.7).x;
    colour = vec4(0.5 + SLOPE_ENCODING * top.yz, tone, GAP_LIGHT + OPEN_LIGHT * open);
}
