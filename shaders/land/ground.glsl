// What a stream's land is made of. Places are in the textures' own metres.
uniform sampler2D cover_map;
uniform sampler2D foam_pattern; // its last two channels are smooth noise
uniform sampler2D pebbles_map;

const vec3 LUSH = vec3(0.045, 0.085, 0.022), PARCHED = vec3(0.165, 0.165, 0.058), LITTER = vec3(0.026, 0.042, 0.016);
const vec3 SAND = vec3(0.44, 0.34, 0.20), EARTH = vec3(0.25, 0.175, 0.105), ROCK = vec3(0.17, 0.15, 0.12);
const vec3 COLD_STONE = vec3(0.17, 0.16, 0.135), WARM_STONE = vec3(0.38, 0.30, 0.19);

const vec3 UPLAND = vec3(0.27, 0.21, 0.115), SUMMIT = vec3(0.40, 0.37, 0.32);

float altitude; // from 0 to 1, through the land's range

struct Ground {
    vec3 albedo;
    vec3 normal;
};

// A share becomes a patch with a ragged edge.
float ragged(float fraction, float noise)
{
    return smoothstep(0.38, 0.62, fraction + 0.7 * noise);
}

// `noise` is about 0: two kinds that are broad, and two that are middling.
Ground ground_at(vec3 place, vec4 relief, vec4 cover, vec4 noise)
{
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    float steepness = length(relief.xy), upright = smoothstep(0.5, 1.1, steepness);
#if LAYER == DIRECT
    vec4 fine = texture(foam_pattern, TURN * place.xz * 0.31) - 0.5, stones = texture(pebbles_map, place.xz * 0.16);
#else
    vec4 fine = vec4(0.0), stones = vec4(0.5, 0.5, 0.5, 0.8);
#endif
#if LAYER == DIRECT && QUALITY > 0
    // A cliff has its texture from the side, drawn out along the strata.
    vec2 sides = relief.xy * relief.xy + 1e-5, beds = vec2(0.055, 0.13);
    vec4 wall = mix(texture(foam_pattern, place.zy * beds), texture(foam_pattern, place.xy * beds), smoothstep(0.3, 0.7, sides.y / (sides.x + sides.y))) - 0.5;
#else
    vec4 wall = vec4(0.0, 0.0, noise.wz);
#endif
    fine = mix(fine, wall, upright);
    noise.zw = mix(noise.zw, wall.zw, upright);
    stones = mix(stones, vec4(0.5 + 0.6 * wall.xyz, 0.8 + 0.4 * wall.x), upright);
    float edge = 0.6 * noise.z + 0.4 * fine.z + 0.1 * fine.x;
    vec3 albedo = mix(LUSH, PARCHED, clamp(0.42 + 1.1 * noise.x + 0.6 * noise.w + 0.5 * fine.w, 0.0, 1.0)) * (1.0 + 0.4 * fine.x);
#if CUT // a map is tinted by its height
    float high = altitude + 0.12 * noise.z;
    albedo = mix(mix(LUSH * 1.2, PARCHED, smoothstep(0.1, 0.5, high)), mix(UPLAND, SUMMIT, smoothstep(0.7, 1.0, high)), smoothstep(0.4, 0.75, high)) * (1.0 + 0.25 * noise.w + 0.2 * fine.x);
#endif
    albedo = mix(albedo, LITTER * (1.0 + 1.6 * noise.z + fine.x), cover.w);

    float rock = smoothstep(0.8, 0.98, steepness + 0.9 * edge + 0.5 * noise.y), cracks = smoothstep(-0.5, -0.25, wall.x);
    albedo = mix(albedo, ROCK * ((1.0 + 1.3 * wall.w + 0.9 * noise.x + 0.3 * wall.y) * (0.55 + 0.45 * cracks)), rock);
    float sand = ragged(cover.y, edge), gravel = ragged(cover.x, edge) * (1.0 - 0.7 * rock), earth = ragged(cover.z, 0.5 * edge);
    albedo = mix(albedo, SAND * (1.0 + 0.22 * noise.x + 0.16 * noise.w + 0.07 * fine.x), sand);
    albedo = mix(albedo, mix(COLD_STONE, WARM_STONE, stones.z) * (stones.w * (1.1 + 0.8 * noise.y + 0.7 * noise.w)), gravel);
    albedo = mix(albedo, EARTH * (0.55 + 0.3 * stones.z + 0.4 * stones.w + 0.6 * noise.z + 0.5 * fine.w), earth);

    vec2 bumps = (stones.xy - 0.5) * max(1.8 * gravel, 1.2 * earth) + (noise.zw + fine.zw) * mix((CUT == 1 ? 0.1 : 0.35) + 1.3 * rock, 0.14, sand);
    return Ground(albedo, normalize(vec3(-relief.x - bumps.x, 1.0, -relief.y - bumps.y)));
}
