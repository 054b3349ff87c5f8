// Coping along the water, paving round that, and then lawn.
#include "material.glsl"
#include "edges.glsl"

const float COPING_WIDTH = 0.42;
const vec2 SLAB = vec2(1.2, 0.6);

// How much of a pixel a line covers.
float line(float distance, float half_width, float blur)
{
    return clamp((half_width - abs(distance)) / blur + 0.5, 0.0, min(2.0 * half_width / blur, 1.0));
}

void main()
{
    vec2 place = position.xz, blurs = fwidth(place) + 1e-3;
    Edge edge = edge_near(place);
    float blur = 0.6 * (blurs.x + blurs.y), outward = -edge.distance;
    float grain = (noise(place * 19.0) - 0.5) / (1.0 + 30.0 * blur), patches = noise(place * 0.9) - 0.5;

    vec2 slab = place / SLAB;
    slab.x += 0.5 * floor(slab.y);
    vec2 to_joint = (0.5 - abs(fract(slab) - 0.5)) * SLAB;
    vec3 albedo = mix(vec3(0.40, 0.29, 0.19), vec3(0.50, 0.41, 0.30), hash(floor(slab)) * 0.8 + patches * 0.6);
    albedo *= 1.0 - 0.55 * max(line(to_joint.x, 0.007, blurs.x), line(to_joint.y, 0.007, blurs.y));

    vec2 inward = edge.inward;
    float along = abs(inward.x) > abs(inward.y) ? place.y : place.x;
    float joint = edge.straight * line(abs(fract(along) - 0.5) - 0.5, 0.004, blur);
    albedo = mix(albedo, COPING * (1.0 + 0.1 * patches - 0.4 * joint), clamp((COPING_WIDTH - outward) / blur + 0.5, 0.0, 1.0));
    albedo *= (1.0 + 0.13 * grain) * (1.0 - 0.6 * line(outward - COPING_WIDTH, 0.009, blur));

    vec2 beyond = abs(place) - half_size.xz;
    float stripes = clamp((abs(fract(place.x * 0.4) - 0.5) - 0.25) / (blurs.x * 0.4 + 0.03), -1.0, 1.0) / (1.0 + blurs.x);
    vec3 lawn = mix(vec3(0.050, 0.115, 0.020), vec3(0.115, 0.175, 0.035), 0.5 + grain * 1.3 + (patches * 0.5) / (1.0 + blur) + 0.1 * stripes);
    float grass = clamp((max(beyond.x, beyond.y) + 0.04 * grain) / blur + 0.5, 0.0, 1.0);
    albedo = mix(albedo, lawn, grass);

    // The coping's edge is rounded.
    vec2 lean = inward * clamp(1.0 - outward / 0.07, 0.0, 1.0);
    vec3 normal = normalize(vec3(lean.x, 1.0, lean.y));
    vec3 radiance = shade_matt(albedo, normal, 1.0 - grass);
    write_material(radiance);
}
