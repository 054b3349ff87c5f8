// A boulder: mottled, mossy on top, and dark and glossy where the water reaches.
#include "material.glsl"

// Tuned by eye. Lengths are in the boulder's half size, and the bare numbers below weight channels of noise.
const vec3 MOSS = vec3(0.06, 0.085, 0.022);
const float COARSE_SCALE = 0.13, DETAIL_SCALE = 0.71;
const float WET_BELOW = 0.22, DRY_ABOVE = 0.36, WET_BRIGHTNESS = 0.33, WET_ROUGHNESS = 0.4, DRY_ROUGHNESS = 0.9;
const float MOSS_OPACITY = 0.8, MOSS_STEEP = 0.8, MOSS_LEVEL = 1.05, MOSS_LOW = 0.3, MOSS_HIGH = 0.6;

void main()
{
    vec3 point = position / half_size.x, normal = normalize(facing), weights = normal * normal;
    // Triplanar mapping.
    vec4 grain = texture(foam_pattern, point.zy * COARSE_SCALE) * weights.x + texture(foam_pattern, point.xz * COARSE_SCALE) * weights.y +
                 texture(foam_pattern, point.xy * COARSE_SCALE) * weights.z - 0.5;
#if LAYER == DIRECT && QUALITY > 0
    vec2 side = weights.y > 0.45 ? point.xz : weights.x > weights.z ? point.zy : point.xy;
    float level = log2(360.0 * pixel_angle * distance(eye, position) / half_size.x);
    grain += (textureLod(foam_pattern, side * DETAIL_SCALE, level) - 0.5) * vec4(0.7, 0.5, 0.45, 0.45);
#endif
    float height = rise / half_size.x + 0.5 * grain.z, dry = smoothstep(WET_BELOW, DRY_ABOVE, height);
    float mottling = 0.75 + 0.9 * grain.w + 0.3 * grain.x, veins = 1.0 - 0.45 * smoothstep(0.3, 0.55, grain.y);
    vec3 albedo = base_colour * mottling * veins * mix(WET_BRIGHTNESS, 1.0, dry);
    float moss = MOSS_OPACITY * smoothstep(MOSS_STEEP, MOSS_LEVEL, normal.y + 1.8 * grain.z) * smoothstep(MOSS_LOW, MOSS_HIGH, height);
    albedo = mix(albedo, MOSS * (1.0 + grain.x), moss);
    vec3 bumped_normal = normalize(normal + 0.9 * vec3(grain.z, 0.2 * grain.x, grain.w));
    write_material(shade(albedo, bumped_normal, mix(WET_ROUGHNESS, DRY_ROUGHNESS, dry), 0.0));
}
