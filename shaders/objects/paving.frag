// Coping along the water, paving round that, and then lawn.
#include "material.glsl"
#include "edges.glsl"

// Tuned by eye. Lengths are in metres.
const float COPING_WIDTH = 0.42, COPING_ROUNDING = 0.07;
const vec2 SLAB = vec2(1.2, 0.6);
const float SLAB_JOINT = 0.007, COPING_JOINT = 0.004, BORDER_JOINT = 0.009; // half widths
const float GRAIN_SCALE = 19.0, PATCH_SCALE = 0.9, STRIPE_SCALE = 0.4;      // per metre
const vec3 DARK_SLAB = vec3(0.40, 0.29, 0.19), LIGHT_SLAB = vec3(0.50, 0.41, 0.30);
const vec3 DARK_LAWN = vec3(0.050, 0.115, 0.020), LIGHT_LAWN = vec3(0.115, 0.175, 0.035);

// How much of a pixel a line covers.
float line_coverage(float distance, float half_width, float blur)
{
    return clamp((half_width - abs(distance)) / blur + 0.5, 0.0, min(2.0 * half_width / blur, 1.0));
}

void main()
{
    vec2 xz = position.xz, blurs = fwidth(xz) + 1e-3;
    Edge edge = edge_near(xz);
    float blur = 0.6 * (blurs.x + blurs.y), outward = -edge.distance;
    float grain = (noise(xz * GRAIN_SCALE) - 0.5) / (1.0 + 30.0 * blur), patches = noise(xz * PATCH_SCALE) - 0.5;

    vec2 slab = xz / SLAB;
    slab.x += 0.5 * floor(slab.y);
    vec2 to_joint = (0.5 - abs(fract(slab) - 0.5)) * SLAB;
    vec3 albedo = mix(DARK_SLAB, LIGHT_SLAB, hash(floor(slab)) * 0.8 + patches * 0.6);
    albedo *= 1.0 - 0.55 * max(line_coverage(to_joint.x, SLAB_JOINT, blurs.x), line_coverage(to_joint.y, SLAB_JOINT, blurs.y));

    vec2 inward = edge.inward;
    float along = abs(inward.x) > abs(inward.y) ? xz.y : xz.x;
    float joint = edge.straight * line_coverage(abs(fract(along) - 0.5) - 0.5, COPING_JOINT, blur);
    albedo = mix(albedo, COPING * (1.0 + 0.1 * patches - 0.4 * joint), clamp((COPING_WIDTH - outward) / blur + 0.5, 0.0, 1.0));
    albedo *= (1.0 + 0.13 * grain) * (1.0 - 0.6 * line_coverage(outward - COPING_WIDTH, BORDER_JOINT, blur));

    vec2 beyond = abs(xz) - half_size.xz;
    float stripes = clamp((abs(fract(xz.x * STRIPE_SCALE) - 0.5) - 0.25) / (blurs.x * STRIPE_SCALE + 0.03), -1.0, 1.0) / (1.0 + blurs.x);
    vec3 lawn = mix(DARK_LAWN, LIGHT_LAWN, 0.5 + grain * 1.3 + (patches * 0.5) / (1.0 + blur) + 0.1 * stripes);
    float grass = clamp((max(beyond.x, beyond.y) + 0.04 * grain) / blur + 0.5, 0.0, 1.0);
    albedo = mix(albedo, lawn, grass);

    // The coping's edge is rounded.
    vec2 tilt = inward * clamp(1.0 - outward / COPING_ROUNDING, 0.0, 1.0);
    vec3 normal = normalize(vec3(tilt.x, 1.0, tilt.y));
    vec3 radiance = shade_matt(albedo, normal, 1.0 - grass);
    write_material(radiance);
}
