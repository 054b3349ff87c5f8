// The pool's lining, and what a ray that leaves the surface sees of it.
#include "lighting.glsl"

uniform vec2 basin_half;
uniform float basin_depth;
uniform float basin_deck;
uniform sampler2D shore_field;
uniform vec2 shore_scale;

const float TILE = 0.25;
const vec3 COPING = vec3(0.70, 0.65, 0.56);
const vec3 BORDER = vec3(0.015, 0.10, 0.32);

float shore_at(vec2 place)
{
#if OUTLINE == 0
    vec2 inside = basin_half - abs(place);
    return min(inside.x, inside.y);
#elif OUTLINE == 1
    return min(basin_half.x, basin_half.y) - length(place);
#else
    vec2 beyond = max(abs(place) - 0.5 / shore_scale, 0.0);
    return textureLod(shore_field, place * shore_scale + 0.5, 0.0).r - length(beyond);
#endif
}

vec2 inward_at(vec2 place)
{
#if OUTLINE == 0
    vec2 inside = basin_half - abs(place);
    return -sign(place) * (inside.x < inside.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
#elif OUTLINE == 1
    return -normalize(place);
#else
    float here = shore_at(place);
    return normalize(vec2(shore_at(place + vec2(0.03, 0.0)), shore_at(place + vec2(0.0, 0.03))) - here + 1e-7);
#endif
}

// How far along a ray the wall is. Anything past `most` may be returned for a miss.
float wall_along(vec3 start, vec3 ray, float most)
{
#if OUTLINE == 0
    vec2 gaps = (basin_half - start.xz * sign(ray.xz)) / max(abs(ray.xz), 1e-6);
    return max(min(gaps.x, gaps.y), 0.0);
#elif OUTLINE == 1
    float radius = min(basin_half.x, basin_half.y);
    float a = max(dot(ray.xz, ray.xz), 1e-9), b = dot(start.xz, ray.xz);
    return max(sqrt(max(b * b - a * (dot(start.xz, start.xz) - radius * radius), 0.0)) - b, 0.0) / a;
#else
    // Steps of the distance to the wall are safe. A least step gets past walls that are grazed.
    float pace = inversesqrt(max(dot(ray.xz, ray.xz), 1e-6)), gone = 0.0;
    float least = 0.004 * basin_half.x;
    for (int i = 0; i < 48 && gone < most; i++) {
        float gap = shore_at(start.xz + ray.xz * gone);
        if (gap < 0.0)
            return max(gone + gap * pace, 0.0);
        gone += (gap + least * (1.0 + 0.2 * float(i))) * pace;
    }
    return gone;
#endif
}

vec3 lining_at(vec3 point, vec3 normal)
{
    bool is_floor = normal.y > 0.5;
#if OUTLINE == 1
    float along = atan(point.z, point.x) * (TILE / 6.283185) * floor(6.283185 * min(basin_half.x, basin_half.y) / TILE);
#else
    float along = abs(normal.x) > abs(normal.z) ? point.z : point.x;
#endif
    vec2 place = (is_floor ? point.xz : vec2(along, point.y + 0.06)) / TILE;
    vec2 blur = min(fwidth(place), 1.0) + 0.02;
    vec2 grout = clamp((abs(fract(place) - 0.5) - 0.475) / blur + 0.5, 0.0, 1.0) * min(0.07 / blur, 1.0);
    vec2 tile = floor(place);
    float chance = hash(tile);
    vec3 colour = mix(vec3(0.33, 0.55, 0.66), vec3(0.15, 0.38, 0.60), chance * chance * chance * max(1.0 - blur.x - blur.y, 0.3));

    // A dark band at the waterline, and a line round the floor.
    float shore = shore_at(point.xz);
    float band = is_floor ? abs(shore - 3.5 * TILE) / TILE : abs(place.y - 0.5);
    colour = mix(colour, BORDER * (0.8 + 0.7 * chance), clamp((0.5 - band) / max(blur.x, blur.y) + 0.5, 0.0, 1.0));
    colour = mix(colour, vec3(0.66, 0.72, 0.72), max(grout.x, grout.y));

    float corner = is_floor ? shore : point.y + basin_depth;
    colour *= 1.0 - 0.05 / (max(corner, 0.0) * 0.6 + 0.17);
    return place.y > 1.0 && !is_floor ? COPING : colour;
}

vec3 see_below(vec3 start, vec3 ray)
{
    float to_floor = max(basin_depth + start.y, 0.0) / max(-ray.y, 1e-3);
    float to_wall = wall_along(start, ray, to_floor);
    float path = min(to_floor, to_wall);
    vec3 point = start + ray * path;
    vec2 inward = inward_at(point.xz);
    vec3 normal = to_floor <= to_wall ? vec3(0.0, 1.0, 0.0) : vec3(inward.x, 0.0, inward.y);
    return through_water(lining_at(point, normal) * light_below(point, normal, sun_reaching(point, 0.0)), path);
}

// `open` is how much of it is sky.
vec3 see_above(vec3 start, vec3 ray, out float open)
{
    float to_rim = (basin_deck - start.y) / max(ray.y, 1e-3);
    float to_wall = min(wall_along(start, ray, to_rim), 2.0 * to_rim);
    vec3 point = start + ray * to_wall;
    open = clamp((point.y - basin_deck) * 60.0 + 0.5, 0.0, 1.0);
    vec2 inward = inward_at(point.xz);
    vec3 wall = (point.y > TILE - 0.06 ? COPING : BORDER * 1.6) * light_above(point, vec3(inward.x, 0.0, inward.y), 1.0);
    return mix(wall, sky_toward(ray), open);
}
