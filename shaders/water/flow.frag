// Land, and with WET the water that runs over it. Its ripples, foam and caustics drift with the current.
#include "surface.glsl"
#include "flow.glsl"
#include "ground.glsl"
#include "drift.glsl"

in vec3 position;
in vec2 cell;
in vec3 cut;
out vec4 colour;

const vec3 FOAM = vec3(0.74, 0.77, 0.78);
const float DAMP = 0.52; // of dry ground's albedo

// Banks and trees, from their picture where the water lies near the plane that it was drawn in, and
// elsewhere as a dark band along the horizon.
vec4 surroundings(vec4 here, vec3 arriving, vec3 reflected)
{
    vec4 guessed = vec4(LUSH * (ambient_up + 0.35 * sunlight), 1.0) * (CUT == 1 || sea_depth > 0.0 ? 0.0 : 0.85 - 0.85 * smoothstep(0.12, 0.4, reflected.y));
#if QUALITY > 0
    float off = dot(mirror, vec3(position.x, 1.0, position.z)) - position.y;
    vec4 seen = mirrored(here + view_projection[1] * (2.0 * off), arriving, reflected, reflection_distance);
    return mix(seen, guessed, smoothstep(0.8, 2.0, abs(off) / grain));
#else
    return guessed;
#endif
}

vec3 with_side(vec3 above, float depth, vec4 noise)
{
#if CUT
    vec3 normal = abs(cut.x) > abs(cut.y) ? vec3(sign(cut.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(cut.y));
    float down = cut.z - max(depth, 0.0), layers = abs(fract(down / (0.02 * cells.x * lattice.z) + noise.x) - 0.5);
    vec3 side = down < 0.0 ? through_water(0.25 * ambient_up, deep_colour(1.0), grain + cut.z) : EARTH * (0.35 + 0.3 * layers) * light_above(position, normal, 1.0);
    return cut.z > 1e-3 * lattice.z ? side : above;
#else
    return above;
#endif
}

void main()
{
    vec3 place = position / grain;
    altitude = (position.y - base) / (top - base);
    vec4 relief = textureLod(relief_map, on_land(cell), 0.0);
    vec4 noise = vec4(texture(foam_pattern, place.xz * 0.0071).zw, texture(foam_pattern, place.zx * 0.053).zw) - 0.5;
#if LAYER == REFLECTED
    Ground far = ground_at(place, relief, textureLod(cover_map, on_land(cell), 0.0), noise);
    if (position.y < dot(mirror, vec3(position.x, 1.0, position.z)))
        discard;
    colour = vec4(toward_eye(far.albedo * light_above(position, far.normal, 0.8), position - eye, 0.5), 1.0);
#else
    vec4 surface = textureLod(surface_map, on_water(cell), 0.0);
    float sun_visibility = sun_reaching(position, normalize(vec3(-relief.x, 1.0, -relief.y)), 1.0);
    float damp = smoothstep(0.1, 0.75, surface.z * (1.0 + noise.z) - 4.0 * max(relief.z, 0.0));
    damp = max(damp, 0.6 * rain);
    vec3 arriving = normalize(position - eye);
#if !WET
    Ground ground = ground_at(place, relief, textureLod(cover_map, on_land(cell), 0.0), noise);
    vec3 light = ambient_on(ground.normal) * relief.w + sunlight * (max(dot(ground.normal, sun), 0.0) * sun_visibility);
    vec3 radiance = with_side(ground.albedo * light * mix(1.0, DAMP, damp), 0.0, noise);
#else
    vec4 current = textureLod(current_map, on_water(cell), 0.0);
    float depth = depth_at(cell, current, relief), near = 1.0 - offshore(cell);
    float footprint = footprint_at(place.xz);
    Drift drift = drift_of(place.xz, current.xy * near / grain, 1.6 * noise.w);

    // Ripples are larger and steeper where the water is rough, and die out in the last inch.
    float rough = sea_depth > 0.0 ? mix(1.1, 0.6 + 0.4 * surface.w, near) : surface.w, scale = tile_scale * grain;
    vec4 still = vec4(0.0);
    vec3 small = drifting(tile_map, drift, scale, footprint, still).xyz;
    vec2 large = drifting(tile_map, drift, 0.31 * scale, footprint, still).xy;
    float sheet = smoothstep(0.0, 0.12 * depth_grain, depth), strength = (0.3 + 0.7 * sheet) * (0.3 + 1.1 * rough);
    // Out at sea, where nothing is computed, a swell stands in for the waves.
    float swell = (1.0 - near) * 0.12 * sin(0.16 * place.x - 0.981748 * cycles + 5.0 * noise.x) / (1.0 + 0.1 * footprint);
    vec2 slope = surface.xy * (1.0 - smoothstep(0.0, 16.0, -cell.x)) + vec2(swell, 0.0) + (small.xy + large * (0.5 + 1.2 * rough)) * strength;
    slope += rain_at(position.xz).xy;
    vec2 turned = dFdx(slope), bowed = dFdy(slope);
    float lost = max(small.z / (drift.weights.x + drift.weights.y) - dot(small.xy, small.xy), 0.0);
    Facet facet = Facet(arriving, normalize(vec3(-slope.x, 1.0, -slope.y)),
                        water_roughness * water_roughness + 0.5 * lost * strength * strength + 0.3 * (dot(turned, turned) + dot(bowed, bowed)));
    vec3 normal = normalize(facet.normal - arriving * max(dot(facet.normal, arriving) + 0.06, 0.0));
    vec3 reflected = reflect(arriving, normal), refracted = refract(arriving, normal, 1.0 / INDEX);
    reflected.y = abs(reflected.y);
    refracted.y = min(refracted.y, -0.3);

    // The edge is frayed by the ground's own bumps.
    float wet = smoothstep(0.0, max(0.012 * depth_grain, fwidth(depth)), depth - 0.03 * depth_grain * abs(noise.z + 0.6 * noise.w));
    float shown = max(depth, 0.0);

    // The bed where the bent ray finds it. On dry land that is just here.
    vec2 shift = refracted.xz / -refracted.y * min(shown, 2.5 * grain), bed_cell = cell + shift / lattice.z;
    vec4 bed_relief = textureLod(relief_map, on_land(bed_cell), 0.0);
    Ground ground = ground_at(place + vec3(shift.x, -shown, shift.y) / grain, bed_relief, textureLod(cover_map, on_land(bed_cell), 0.0), noise);
    float focused = 1.0;
#if QUALITY > 0
    Drift on_bed = Drift(drift.first + shift / grain, drift.second + shift / grain, drift.weights);
    focused = mix(1.0, max(drifting(tile_caustics, on_bed, scale, footprint, vec4(1.0)).r, 0.3), smoothstep(0.0, 0.5 * grain, shown));
#endif
    vec3 light = ambient_on(ground.normal) * bed_relief.w + sunlight * (max(dot(ground.normal, sun), 0.0) * sun_visibility * focused);
    vec3 bed = ground.albedo * light * mix(mix(1.0, DAMP, max(damp, wet)), 0.7, sheet);

    // Things that are under the water, if they are nearer than the bed.
    vec4 here = view_projection * vec4(position, 1.0);
    vec4 thing = textureLod(refraction_layer, on_screen(here - view_projection * vec4(slope.x, 0.0, slope.y, 0.0) * (0.25 * min(shown, grain))), 0.0);
    float thing_depth = max(unpack_depth(thing.a), 0.0), hidden = smoothstep(-0.1, 0.1, (shown - thing_depth) / grain) * step(thing.a, 0.98) * wet;
    bed = mix(bed * exp(-extinction * (1.0 - 1.4 * water_albedo) * (shown / sun_below.y)), thing.rgb, hidden);

    // Running water is white round whatever stands in it. Bubbles under foam light it from within.
    float froth = min(current.z + hidden * (1.0 - smoothstep(0.0, 0.3 * grain, thing_depth)) * min(0.2 + surface.w, 0.8), 1.0) * near;
    vec3 lit = ambient_up + sunlight * (sun_visibility * max(dot(normalize(facet.normal + 0.4 * sun), sun), 0.0));
    vec3 passed = through_water(bed, deep_colour(mix(0.45, 1.0, sun_visibility)), mix(shown, min(thing_depth, shown), hidden) / -refracted.y);
    passed = mix(passed, 0.2 * lit * exp(-extinction * (2.0 * grain)), 0.85 * sheet * smoothstep(0.05, 1.0, froth));

    vec3 sky = mix(sky_toward(reflected).rgb, blurred_sky_toward(reflected), 0.85 * smoothstep(0.01, 0.08, sqrt(facet.variance)));
    vec4 things = surroundings(here, arriving, reflected);
    const float SKY_GAIN = 1.5; // a liberty: over a bright bed, a true reflection is too faint
    float reflectance = fresnel(-dot(normal, arriving), INDEX);
    vec3 water = mix(passed, sky * (1.0 - things.a) + things.rgb, min(reflectance * SKY_GAIN, 0.5 + 0.5 * reflectance));
    water += sunlight * (sun_visibility * glitter(facet, sun, facet.variance));

    // Foam goes in the order that its pattern gives, so it opens into holes as it thins.
    vec4 pattern = drifting(foam_pattern, drift, 0.085, footprint, vec4(0.5));
#if QUALITY > 0
    // The finest of it is drawn out less by the current's shear, or it would look brushed.
    Drift gentle = drift_of(place.xz, 0.4 * current.xy * near / grain, 1.6 * noise.w);
    vec4 bubbles = drifting(foam_pattern, gentle, 0.43, 0.6 * footprint, vec4(0.5)) - 0.5;
#else
    vec4 bubbles = vec4(0.0);
#endif
    // What is over the threshold is thickness: thin foam is grey, and lets the water through.
    float order = mix(pattern.x, pattern.y, 0.35) + 0.7 * bubbles.x, blur = min(0.8 * footprint, 0.25);
    float thickness = order - 0.98 + sqrt(froth) * (0.95 + 1.2 * (pattern.z - 0.5));
    float foam = smoothstep(-0.06 - blur, 0.42 + blur, thickness) * smoothstep(0.0, 0.08, froth);
    vec3 heap = normalize(facet.normal + vec3(bubbles.z + pattern.w - 0.5, 0.0, bubbles.w + pattern.z - 0.5) * (1.5 * froth));
    water = mix(water, FOAM * (ambient_up + sunlight * (sun_visibility * (0.2 + 0.6 * max(dot(heap, sun), 0.0)))) * (0.6 + 0.4 * clamp(thickness, 0.0, 1.0) + 0.25 * bubbles.x), foam);

    // Ground that has just drained still shines.
    vec3 land = mix(bed, sky, 0.4 * reflectance * smoothstep(0.82, 1.0, surface.z) * damp * smoothstep(0.9, 0.99, ground.normal.y));
    vec3 radiance = with_side(mix(land, water, wet), depth, noise);
#endif
    colour = vec4(toward_eye(radiance, position - eye, 1.0), 1.0);
#endif
}
