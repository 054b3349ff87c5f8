// Blades of weed, or with ROCKS stones, on a lattice of sites that follows the eye. All of it comes from the vertex's number and
// the site's place, and is tuned by eye. Lengths are in texture metres.
#include "world.glsl"
#include "bed.glsl"
#include "flow_fields.glsl"
#include "repeating_noise.glsl"

uniform sampler2D foam_pattern;
uniform vec4 to_bed_cell; // a scale and an offset, from a place
uniform int sites;        // along a side

out vec3 position, normal, albedo;
out float level; // of the surface above

const float TAU = 6.283185;
const float SPACING = ROCKS == 1 ? (QUALITY == 2 ? 1.3 : 1.95) : QUALITY == 2 ? 0.16 : 0.32;
const int COLUMNS = ROCKS == 1 ? 8 : 1, ROWS = ROCKS == 1 ? 5 : 4;

// A ribbon, which the current bends over. `at` runs across it and up it.
vec3 blade(vec2 at, vec2 random, float height, vec2 current)
{
    const float HALF_WIDTH = QUALITY == 2 ? 0.022 : 0.035, CURL = 0.3, BENDING = 0.9, FLUTTER = 0.07;
    vec2 facing = vec2(cos(TAU * random.x + at.y), sin(TAU * random.x + at.y));
    vec2 lean = (BENDING * current + CURL * facing) * at.y + FLUTTER * sin(TAU * (cycle(0.45) + random.y - at.y)) * facing;
    normal = normalize(vec3(facing.x, 0.8, facing.y));
    vec2 aside = facing.yx * vec2(1.0, -1.0) * ((2.0 * at.x - 1.0) * HALF_WIDTH * min(2.5 * height, 1.6) * (1.0 - 0.8 * at.y * at.y));
    return normalize(vec3(lean.x, 1.0, lean.y)) * (height * at.y) + vec3(aside.x, 0.0, aside.y);
}

// A lumpy ball. `at` is its longitude and latitude.
vec3 stone(vec2 at, vec2 random, float radius)
{
    float latitude = (0.62 * at.y - 0.12) * 0.5 * TAU;
    vec3 outward = vec3(cos(TAU * at.x) * cos(latitude), sin(latitude), sin(TAU * at.x) * cos(latitude));
    vec2 lumps = textureLod(foam_pattern, random + 0.09 * (outward.xz + outward.y), 2.0).ba - 0.5;
    normal = normalize(outward + vec3(lumps.x, 0.3, lumps.y));
    return outward * vec3(1.0 + 0.5 * random.x, 0.7, 1.0) * (radius * (1.0 + 1.1 * lumps.x));
}

void main()
{
    const vec3 GREEN = vec3(0.05, 0.13, 0.025), OLIVE = vec3(0.16, 0.14, 0.03), STONE = vec3(0.17, 0.155, 0.13);
    const float PATCH_SCALE = 0.021, MIN_DEPTH = 0.35;
    int site = gl_VertexID / (6 * COLUMNS * ROWS), quad = gl_VertexID / 6 % (COLUMNS * ROWS), corner = gl_VertexID % 6;
    vec2 at = vec2(quad % COLUMNS + ((0x32 >> corner) & 1), quad / COLUMNS + ((0x2C >> corner) & 1)) / vec2(COLUMNS, ROWS);

    // The lattice lies ahead of the eye, and what is on it shrinks away toward its edge.
    float half_side = 0.5 * SPACING * float(sites);
    vec2 middle = eye.xz / ground_scale + 0.7 * half_side * normalize(transpose(view_projection)[3].xz + 1e-5);
    vec2 index = floor(middle / SPACING) + vec2(site % sites, site / sites) - float(sites / 2);
    vec2 random = random_at(index, 4096.0), place = (index + random) * SPACING;
    random = fract(random * 61.0);
    vec2 texel = place * ground_scale * to_bed_cell.xy + to_bed_cell.zw, cell = texel - margin;
    float bed = interpolated_bed(clamp(texel, vec2(0.0), vec2(textureSize(bed_map, 0) - 2)));
    float size = float(cell == nearest_cell(cell)) * (1.0 - smoothstep(0.7, 0.95, distance(place, middle) / half_side));
#if FLOW
    vec4 flow = flow_current_at(cell);
    vec2 current = flow.xy / ground_scale;
    level = CASCADES > 0 ? max(bed, -flow_floor) + flow.w : bed + flow.w;
#else
    vec2 current = 3.0 * waves_at(place * ground_scale).xy + 0.35 * sin(TAU * cycle(0.2) + 0.4 * place.x) * vec2(0.8, 0.6);
    level = 0.0;
#endif
    float depth = (level - bed) / ground_scale, patches = textureLod(foam_pattern, place * PATCH_SCALE, 1.0).b;
#if ROCKS
    size *= step(0.75 + 1.2 * (0.5 - patches), random.y) * step(MIN_DEPTH, depth);
    vec3 offset = stone(at, random, size * min(0.12 + 0.6 * random.x * random.x, 0.5 * depth));
    albedo = mix(STONE, OLIVE, 0.6 * at.y * random.x) * (0.45 + 0.75 * at.y);
#else
    size *= smoothstep(0.52, 0.66, patches + 0.1 * (random.y - 0.5)) * smoothstep(MIN_DEPTH, 4.0 * MIN_DEPTH, depth);
    vec3 offset = blade(at, random, size * min(0.3 + 1.2 * random.y * random.y, 0.6 * depth), current);
    albedo = mix(GREEN, OLIVE, random.x * at.y) * (0.4 + 1.1 * at.y);
#endif
    position = vec3(place.x * ground_scale, bed, place.y * ground_scale) + (offset - vec3(0.0, 0.03, 0.0)) * ground_scale;
    gl_Position = view_projection * vec4(position, 1.0);
}
