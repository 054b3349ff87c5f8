// A canal's land: mud under the water, stones against the wash, a towpath, and fields.
#include "land.glsl"

const vec3 MUD = vec3(0.13, 0.11, 0.06), STONE = vec3(0.25, 0.23, 0.19), PATH = vec3(0.33, 0.27, 0.17);

void main()
{
    Grain grain = grain_at(position.xz);
    vec4 stones = texture(pebbles_map, position.xz * 0.085);
    float height = position.y + 0.35 * grain.middling.z + 0.15 * grain.fine.z;
    float stony = 1.0 - smoothstep(0.42, 0.5, height + 0.3 * (0.8 - stones.w));
    vec3 albedo = STONE * (0.55 + 0.7 * stones.z) * stones.w * mix(vec3(0.38, 0.44, 0.3), vec3(1.0), smoothstep(0.08, 0.2, position.y));
    if (SHOWS_BELOW) {
        albedo = mix(albedo * 1.6, MUD * (1.0 + grain.middling.x), smoothstep(0.5, 1.2, -height));
    } else {
        // Far off, each field has a crop of its own.
        vec2 field = floor(mat2(0.94, 0.34, -0.34, 0.94) * position.xz / vec2(70.0, 45.0));
        vec3 green = grass_of(grain) * mix(vec3(1.0), mix(vec3(0.8, 0.95, 0.8), vec3(2.1, 1.5, 1.3), hash(field) * hash(field)), step(82.0, max(abs(position.x), abs(position.z))));
        float path = 1.0 - smoothstep(0.035, 0.06, abs(position.y - 1.3) + 0.05 * grain.fine.z + 0.04 * grain.middling.w);
        albedo = mix(mix(green, PATH * (1.0 + 0.5 * grain.fine.w + 0.3 * grain.fine.x), path), albedo, stony);
    }
    vec2 bumps = mix(0.3 * grain.fine.zw, 1.6 * (0.5 - stones.xy), stony);
    vec3 radiance = shade_matt(albedo, normalize(facing + vec3(bumps.x, 0.0, bumps.y)), 0.0);
    // The fields end at the sky map's line of trees, so they take no more haze than that does.
    const float TREES = 300.0;
    float beyond = clamp(distance(eye, position) - TREES, 0.0, 3.0 / (haze_density + 1e-9));
    put_out(radiance + (radiance - horizon_along(normalize(position - eye))) * (exp(haze_density * beyond) - 1.0) * (1.0 - smoothstep(30.0, 90.0, eye.y)));
}
