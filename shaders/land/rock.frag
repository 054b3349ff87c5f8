// A boulder: mottled, mossy on top, and dark and glossy where the water reaches.
#include "material.glsl"

const vec3 MOSS = vec3(0.06, 0.085, 0.022);

void main()
{
    vec3 place = position / half_size.x, normal = normalize(facing), weights = normal * normal;
    vec4 grain = texture(foam_pattern, place.zy * 0.13) * weights.x + texture(foam_pattern, place.xz * 0.13) * weights.y + texture(foam_pattern, place.xy * 0.13) * weights.z - 0.5;
#if LAYER == DIRECT && QUALITY > 0
    vec2 side = weights.y > 0.45 ? place.xz : weights.x > weights.z ? place.zy : place.xy;
    grain += (textureLod(foam_pattern, side * 0.71, log2(360.0 * pixel_angle * distance(eye, position) / half_size.x)) - 0.5) * vec4(0.7, 0.5, 0.45, 0.45);
#endif
    float height = rise / half_size.x + 0.5 * grain.z, dry = smoothstep(0.22, 0.36, height);
    vec3 albedo = base_colour * (0.75 + 0.9 * grain.w + 0.3 * grain.x) * (1.0 - 0.45 * smoothstep(0.3, 0.55, grain.y)) * mix(0.33, 1.0, dry);
    albedo = mix(albedo, MOSS * (1.0 + grain.x), 0.8 * smoothstep(0.8, 1.05, normal.y + 1.8 * grain.z) * smoothstep(0.3, 0.6, height));
    write_material(shade(albedo, normalize(normal + 0.9 * vec3(grain.z, 0.2 * grain.x, grain.w)), mix(0.4, 0.9, dry), 0.0));
}
