// Sand by the water, grass above it, rock where it is steep, and weed on the bed.
#include "land.glsl"

const vec3 SAND = vec3(0.52, 0.41, 0.26), ROCK = vec3(0.20, 0.175, 0.145);
const vec3 SOAKED = vec3(0.5, 0.46, 0.38); // of dry sand's albedo

vec3 shade_bed()
{
    vec4 noise = texture(foam_pattern, position.xz * 0.023);
    float weed = smoothstep(0.55, 0.7, noise.b + 0.12 * (noise.r - 0.5)) * smoothstep(0.8, 2.2, -position.y);
    vec3 albedo = mix(SAND * mix(SOAKED, vec3(1.0), clamp(-2.0 * position.y, 0.0, 1.0)), vec3(0.13, 0.17, 0.08) * (0.5 + noise.r), 0.75 * weed);
    vec3 normal = facing;
#if QUALITY > 0 || SUBMERGED
    // The waves have rippled the sand.
    vec4 fine = texture(foam_pattern, position.xz * 0.21);
    float phase = dot(position.xz, vec2(14.0, 9.0)) + 30.0 * noise.a + 7.0 * fine.b, ripple = sin(phase) / (1.0 + fwidth(phase) * fwidth(phase));
    normal.xz += vec2(0.3, 0.2) * ripple * (1.0 - weed);
    albedo *= 0.8 * (1.0 + 0.1 * ripple + (0.15 + weed) * (fine.r - 0.5));
#endif
    return shade_matt(albedo, normalize(normal), 0.0);
}

// A steep face has its texture from the side, in beds that are cut by joints. Returns its brightness,
// and how it leans from side to side and up.
vec3 cliff(vec3 normal, float ragged)
{
    vec2 at = vec2(abs(normal.z) + ragged > abs(normal.x) ? position.x : position.z, position.y + 0.22 * position.x);
    // Derivatives would jump where one side gives way to the other.
    float level = log2(380.0 * pixel_angle * distance(eye, position));
    vec4 beds = textureLod(foam_pattern, at * vec2(0.035, 0.09), level - 4.0) - 0.5, grit = textureLod(foam_pattern, at * 0.23, level - 2.1) - 0.5;
    vec4 blocks = textureLod(pebbles_map, at * vec2(0.013, 0.055) + 0.025 * beds.zw, level - 4.6);
    float cracks = smoothstep(0.45, 0.75, blocks.w) * (1.0 - 0.7 * smoothstep(0.3, 0.45, beds.y));
    return vec3((0.52 + 0.48 * cracks) * (0.7 + 0.6 * blocks.z + 0.6 * beds.w + 0.55 * grit.x), 1.6 * (0.5 - blocks.xy) + 0.9 * grit.zw);
}

vec3 shade_land()
{
    Grain grain = grain_at(position.xz);
    vec3 normal = normalize(facing);
    float ragged = 0.5 * grain.middling.z + 0.3 * grain.fine.z + 0.08 * grain.fine.x;

    // The sand is dark as far up as waves have reached, where they have left a line of wrack.
    float reached = position.y + 0.16 * grain.middling.w + 0.2 * grain.broad.z, dry = smoothstep(0.14, 0.34, reached);
    vec3 albedo = SAND * (1.0 + 0.16 * grain.middling.z + 0.12 * grain.fine.w + 0.13 * grain.fine.x) * mix(SOAKED, vec3(1.0), dry);
    albedo *= 1.0 - 0.5 * smoothstep(0.25, 0.5, grain.fine.y + 0.5 * grain.fine.x + grain.middling.z - 22.0 * abs(reached - 0.4));
    float grassy = smoothstep(0.8, 1.2, position.y + 1.2 * grain.broad.z + 0.7 * ragged + 0.35 * grain.fine.x);
    albedo = mix(albedo, grass_of(grain), grassy);

    float rock = (1.0 - smoothstep(0.74, 0.765, normal.y + 0.3 * ragged)) * smoothstep(0.3, 1.6, position.y);
    vec3 face = LAYER == DIRECT && QUALITY > 0 ? cliff(normal, ragged) : vec3(0.8 + grain.middling.x, grain.middling.zw);
    albedo = mix(albedo, ROCK * face.x, rock);
    vec3 bumps = mix(vec3(grain.fine.z, 0.0, grain.fine.w) * (0.55 * dry), vec3(-normal.z * face.y, face.z, normal.x * face.y), rock);
    // The wind has combed the dry sand into ripples.
    float phase = dot(position.xz, vec2(19.0, 7.0)) + 26.0 * grain.middling.z + 9.0 * grain.fine.w, blur = fwidth(phase);
    bumps.xz += vec2(0.2, 0.08) * (sin(phase) * dry * (1.0 - grassy) * (1.0 - rock) * max(1.0 - 0.45 * blur, 0.0));
    normal = normalize(normal + bumps);

    vec3 arriving = normalize(position - eye);
    float film = (1.0 - smoothstep(0.08, 0.28, reached)) * 1.1 * fresnel(abs(dot(arriving, normal)), INDEX);
    return mix(shade_matt(albedo, normal, 0.0), blurred_sky_toward(reflect(arriving, normal)), film);
}

void main()
{
    vec3 radiance = SHOWS_BELOW ? shade_bed() : shade_land();
    put_out(radiance);
}
