// A mosaic, with a dark band at the waterline and a line round the floor.
#include "material.glsl"
#include "edges.glsl"

const float TILE = 0.25;
const vec3 BORDER = vec3(0.015, 0.10, 0.32);

void main()
{
    vec3 normal = normalize(facing);
    bool is_floor = normal.y > 0.5;
    vec2 place = (is_floor ? uv : uv + vec2(0.0, 0.06)) / TILE;
    vec2 blur = min(fwidth(place), 1.0) + 0.02;
    vec2 grout = clamp((abs(fract(place) - 0.5) - 0.475) / blur + 0.5, 0.0, 1.0) * min(0.07 / blur, 1.0);
    float chance = hash(floor(place));
    vec3 albedo = mix(vec3(0.33, 0.55, 0.66), vec3(0.15, 0.38, 0.60), chance * chance * chance * max(1.0 - blur.x - blur.y, 0.3));

    float shore = edge_near(position.xz).distance;
    float band = is_floor ? abs(shore - 3.5 * TILE) / TILE : abs(place.y - 0.5);
    albedo = mix(albedo, BORDER * (0.8 + 0.7 * chance), clamp((0.5 - band) / max(blur.x, blur.y) + 0.5, 0.0, 1.0));
    albedo = mix(albedo, vec3(0.66, 0.72, 0.72), max(grout.x, grout.y));

    // Less of the sky reaches into the corner between wall and floor.
    float corner = is_floor ? shore : position.y + half_size.y;
    albedo *= 1.0 - 0.05 / (max(corner, 0.0) * 0.6 + 0.17);
    albedo = place.y > 1.0 && !is_floor ? COPING : albedo;

    vec3 radiance = shade_matt(albedo, normal, 1.0);
    // Some sun comes back off the waves and plays on the wall.
    if (!SHOWS_BELOW && LAYER == DIRECT)
        radiance += albedo * sunlight * 0.07 * caustics_at(vec3(position.xz + normal.xz * 0.4, -caustic_depth).xzy - sun_below * position.y * 4.0);
    write_material(radiance);
}
