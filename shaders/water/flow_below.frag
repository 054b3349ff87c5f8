// A stream from under its surface: its bed, or with WET that surface.
#include "surface.glsl"
#include "flow.glsl"
#include "ground.glsl"
#include "drift.glsl"

in vec3 position;
in vec2 cell;
out vec4 colour;

void main()
{
    vec3 place = position / grain, arriving = normalize(position - eye);
    altitude = (position.y - base) / (top - base);
    vec4 relief = textureLod(relief_map, on_land(cell), 0.0), current = textureLod(current_map, on_water(cell), 0.0);
    vec4 noise = vec4(texture(foam_pattern, place.xz * 0.0071).zw, texture(foam_pattern, place.zx * 0.053).zw) - 0.5;
    float depth = depth_at(cell, current, relief), footprint = footprint_at(place.xz), scale = tile_scale * grain;
    Drift drift = drift_of(place.xz, current.xy * (1.0 - offshore(cell)) / grain, 1.6 * noise.w);
#if WET
    vec4 surface = textureLod(surface_map, on_water(cell), 0.0), still = vec4(0.0);
    vec2 ripples = (drifting(tile_map, drift, scale, footprint, still).xy + drifting(tile_map, drift, 2.9 * scale, footprint, still).xy);
    vec2 slope = surface.xy + ripples * (0.5 + surface.w);
    vec3 radiance = from_below(Facet(arriving, normalize(vec3(-slope.x, 1.0, -slope.y)), 0.0), position);
    float order = drifting(foam_pattern, drift, 0.085, footprint, vec4(0.5)).x;
    order += 0.6 * drifting(foam_pattern, drift, 0.47, footprint, vec4(0.5)).x - 0.3;
    radiance = mix(radiance, foam_from_below() * (0.5 + 0.7 * order), 0.9 * smoothstep(0.0, 0.5, order - 0.98 + sqrt(current.z)));
    if (depth < 0.0)
        discard;
#else
    Ground ground = ground_at(place, relief, textureLod(cover_map, on_land(cell), 0.0), noise);
    float shown = max(depth, 0.0), sun_visibility = sun_reaching(position, normalize(vec3(-relief.x, 1.0, -relief.y)), 1.0);
    float focused = max(drifting(tile_caustics, drift, scale, footprint, vec4(1.0)).r, 0.3);
    vec3 light = diffuse_below(ground.normal) + sunlight_below() * (max(dot(ground.normal, sun_below), 0.0) * sun_visibility * focused);
    vec3 radiance = 0.7 * ground.albedo * light * reaching_down(shown);
    if (LAYER == REFLECTED && depth < 0.0)
        discard;
#endif
    colour = vec4(toward_eye(radiance, position - eye, LAYER == REFLECTED ? 0.5 : 1.0), 1.0);
}
