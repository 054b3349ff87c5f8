// A mosaic, with a dark band at the waterline and a line round the floor.
#include "material.glsl"
#include "edges.glsl"

// Tuned by eye.
const float TILE = 0.25, WALL_OFFSET = 0.06;         // metres
const float GROUT_START = 0.475, BORDER_INSET = 3.5; // tiles
const vec3 LIGHT_TILE = vec3(0.33, 0.55, 0.66), DARK_TILE = vec3(0.15, 0.38, 0.60);
const vec3 BORDER = vec3(0.015, 0.10, 0.32), GROUT = vec3(0.66, 0.72, 0.72);
const float CORNER_OCCLUSION = 0.05, CORNER_FALLOFF = 0.6, CORNER_SOFTNESS = 0.17;
const float WALL_CAUSTIC_GAIN = 0.07, WALL_CAUSTIC_OFFSET = 0.4, WALL_CAUSTIC_SHEAR = 4.0;

void main()
{
    vec3 normal = normalize(facing);
    bool is_floor = normal.y > 0.5;
    vec2 texcoord = (is_floor ? uv : uv + vec2(0.0, WALL_OFFSET)) / TILE;
    vec2 blur = min(fwidth(texcoord), 1.0) + 0.02;
    vec2 grout = clamp((abs(fract(texcoord) - 0.5) - GROUT_START) / blur + 0.5, 0.0, 1.0) * min(0.07 / blur, 1.0);
    float random = hash(floor(texcoord));
    vec3 albedo = mix(LIGHT_TILE, DARK_TILE, random * random * random * max(1.0 - blur.x - blur.y, 0.3));

    float shore = edge_near(position.xz).distance;
    float band = is_floor ? abs(shore - BORDER_INSET * TILE) / TILE : abs(texcoord.y - 0.5);
    albedo = mix(albedo, BORDER * (0.8 + 0.7 * random), clamp((0.5 - band) / max(blur.x, blur.y) + 0.5, 0.0, 1.0));
    albedo = mix(albedo, GROUT, max(grout.x, grout.y));

    // Less of the sky reaches into the corner between wall and floor.
    float corner = is_floor ? shore : position.y + half_size.y;
    albedo *= 1.0 - CORNER_OCCLUSION / (max(corner, 0.0) * CORNER_FALLOFF + CORNER_SOFTNESS);
    albedo = texcoord.y > 1.0 && !is_floor ? COPING : albedo;

    vec3 radiance = shade_matt(albedo, normal, 1.0);
    // The waves reflect caustics onto the wall. The refracted caustics' map stands in for them.
    vec3 caustic_point = vec3(position.xz + normal.xz * WALL_CAUSTIC_OFFSET, -caustic_depth).xzy - sun_below * position.y * WALL_CAUSTIC_SHEAR;
    if (!SHOWS_BELOW && LAYER == DIRECT)
        radiance += albedo * sunlight * WALL_CAUSTIC_GAIN * caustics_at(caustic_point);
    write_material(radiance);
}
