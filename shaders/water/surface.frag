// The water's surface: its layers are added up, and shaded once. FOAMY is set for water that has foam,
// ENDLESS for water that runs to the horizon, and CUT for a flow that is shown as a block.
//
// A flow and its bed are one surface, the higher of the two, and each pixel finds its own depth. So the
// water's edge doesn't depend on the tessellation.
#include "lighting.glsl"
#include "footprint.glsl"
#include "foam.glsl"
#include "shading.glsl"
#include "bed.glsl"
#include "ground.glsl"
#include "flow.glsl"
#include "wave_layers.glsl"

in vec3 position;
in vec4 origins;
#if CASCADES
in vec2 bends[3];
in vec2 gusts;
in vec4 sea;
#endif
#if FLOW
in vec2 cell;
in vec3 skirt;
in float bed_level, long_waves;
in vec3 breaker;
#endif
#if CURLS
in vec4 curl_face;
in vec3 curl_light;
#endif
out vec4 colour;

// Tuned by eye, in metres.
const float HULL_DEPTH = 0.25;
const float WATERLINE_PATH = 0.45; // not physical: extra absorption, without which clean water shows no waterline on an object
const float MENISCUS_DEPTH = 0.07;
const float MAX_BED_SHIFT = 2.5;   // texture metres
const float CAUSTIC_ONSET = 0.5;   // texture metres

// Shades a flow's bed where the refracted ray hits it. On dry land that is this fragment.
Beneath flow_bed(vec2 at, vec3 point, Flow flow, Rays rays, vec4 noise, float sun_visibility, out vec3 ground_normal, out vec4 cover)
{
    float depth = max(flow.depth, 0.0);
    vec2 shift = rays.refracted.xz / -rays.refracted.y * min(depth, MAX_BED_SHIFT * ground_scale);
    at += shift / cell_size;
    vec4 relief = relief_at(at);
    cover = cover_at(at);
    Ground ground = ground_at((point + vec3(shift.x, -depth, shift.y)) / ground_scale, relief, cover, noise, FLOW_RIPPLING);
    float caustics = QUALITY > 0 ? mix(1.0, flow_caustics(flow, shift), smoothstep(0.0, CAUSTIC_ONSET * ground_scale, depth)) : 1.0;
#if CASCADES
    // The pattern is cast for one depth, and blurs away below that.
    const float CAUSTIC_FADE_START = 1.0, CAUSTIC_FADE_END = 7.0, CAUSTIC_CONTRAST = 0.45; // metres
    const float RESOLVED_LEVEL = -4.0, UNRESOLVED_LEVEL = -1.5;
    float contrast = (1.0 - smoothstep(CAUSTIC_FADE_START, CAUSTIC_FADE_END, depth)) * (1.0 - smoothstep(RESOLVED_LEVEL, UNRESOLVED_LEVEL, flow.advection.level));
    caustics = mix(1.0, caustics, CAUSTIC_CONTRAST * contrast);
#endif
    ground_normal = ground.normal;
    vec3 radiance = lit_ground(ground, position, relief, sun_visibility * caustics) * downwelling_transmittance(depth);
    return Beneath(radiance, 1.0, depth, depth / -rays.refracted.y);
}

#if FLOW
// A roller's foam is new, so the current has not stretched it. It boils in place instead, and tumbles down a steep face.
TarnFoamPattern flow_foam_pattern(Flow flow, float eye_distance)
{
    const float THICK_START = 0.3, THICK_FULL = 0.65, BOIL_SCALE = 2.0 * TARN_LUMP_SCALE, CELL_RELIEF = 0.5, LUMP_RELIEF = 3.2;
    const float STEEP = 0.55, SEAM_NOISE = 0.4, TUMBLE_SPEED = 1.5, FACE_SHADE = 0.3;
    float level = flow.advection.level, relief = 0.0, fine = 0.5;
    vec4 coarse = sample_advected(foam_pattern, flow.advection, TARN_COARSE_FOAM_SCALE, vec4(0.5));
#if QUALITY > 0 && (BED || QUALITY == 2)
    vec3 point = position / ground_scale;
    // Only a front is a face: a thrown crest leaves its back flatter than the flow's.
    float steepness = max(-dot(flow.slope, normalize(flow.velocity + 1e-4)), 0.0) * (1.0 + 4.0 * breaker.z);
    float thick = max(smoothstep(THICK_START, THICK_FULL, flow.foam), min(3.0 * breaker.z, 1.0));
    bool is_face = steepness + SEAM_NOISE * (coarse.a - 0.5) > STEEP;
    vec2 on_face = vec2(abs(flow.slope.x) > abs(flow.slope.y) ? point.z : point.x, 1.9 * point.y + TUMBLE_SPEED * flow_cycles);
    vec2 lightward = is_face ? vec2(0.0, 1.0) : sun_bearing;
    vec4 places = tarn_lump_places(is_face ? on_face : point.xz, flow_cycles);
    level = mix(level, log2(pixel_angle * eye_distance / ground_scale), 0.7 * thick);
    vec4 boil = blurred(foam_pattern, 2.0 * places.xy, BOIL_SCALE, level);
    vec4 rise = blurred(foam_pattern, 2.0 * places.xy + (FOAM_LUMP * BOIL_SCALE) * lightward, BOIL_SCALE, level) - boil;
    fine = blurred(foam_pattern, 9.0 * places.zw, 9.0 * TARN_LUMP_SCALE, level).r;
    coarse = mix(coarse, boil, thick);
    relief = CELL_RELIEF * rise.r - LUMP_RELIEF * rise.b + 0.8 * (boil.a - 0.5) + 0.3 * (0.5 - fine) - FACE_SHADE * breaker.z * (1.0 - breaker.z);
#if QUALITY == 2
    fine = mix(sample_advected(foam_pattern, flow.fine_advection, TARN_FINE_FOAM_SCALE, vec4(0.5)).r, fine, thick);
#endif
#endif
    return TarnFoamPattern(coarse, fine, relief, level - ADVECTION_BLUR);
}
#endif

void main()
{
    vec2 origin = origins.xy, foam_uv = origin;
    Footprint footprint = footprint_of(origin);
    Waves waves = Waves(vec2(0.0), water_roughness * water_roughness, vec3(0.0), 0.0, 1.0, 0.0, 0.0, 0.0);
    vec4 drops = rain_at(origin), field = HEIGHTS == 1 ? height_field_at(origins.zw, footprint) : vec4(0.0);
    vec3 resolved = vec3(field.xy + drops.xy, 0.5 * drops.z), shadow_normal = UP;

#if FLOW
    vec3 over_bed = position - vec3(breaker.x, 0.0, breaker.y);
    vec4 relief = BED == 1 ? relief_at(cell) : vec4(0.0), noise = ground_noise(over_bed.xz / ground_scale);
#if CASCADES
    float offshore = offshore_at(origin);
    Flow flow = flow_at(cell, relief, noise, origin, footprint, offshore, reflection_height - bed_level);
    flow.depth += flow.depth > 0.0 ? sea.z : 0.0;
    vec4 sea_here = vec4(offshore, flow.exposure, sea.zw);
#else
    Flow flow = flow_at(cell, relief, noise, origin, footprint, beach_offshore(cell), beach_depth(relief));
    resolved += offshore_waves(origin, footprint) * beach_offshore(cell);
    const float STANDING_SLOPE = 0.24, STANDING_FOAM = 0.22, STANDING_DEPTH = 0.25;
    vec3 standing = QUALITY > 0 && CUT == 0 && sea_depth == 0.0 ? standing_waves(origin, flow, noise) * smoothstep(0.0, STANDING_DEPTH * ground_scale, flow.depth) : vec3(0.0);
    resolved.xy += STANDING_SLOPE * standing.xy;
    flow.foam *= 1.0 + STANDING_FOAM * (standing.z - 0.4 * length(standing));
#endif
#if CURLS
    flow.slope = mix(flow.slope, curl_face.xy, curl_face.z);
    flow.foam = max(flow.foam * curl_face.w, curl_light.y);
#endif
    const float LEAN_STEEPENING = 3.0;
    resolved += vec3(flow.slope * (1.0 + LEAN_STEEPENING * breaker.z), 0.0) + flow_ripples(flow);
    shadow_normal = normal_of(relief.xy);
#elif TILED
    const float FOAM_DISTORTION = 0.25; // metres per unit of slope
    vec3 ripples = tiled_ripples(origin, footprint, waves.variance);
    resolved += ripples;
    foam_uv += FOAM_DISTORTION * ripples.xy;
#endif
#if CASCADES
    const float CARRIED_THINNESS = 0.7, FIELD_THINNESS = 0.45;
#if FLOW
    add_cascades(waves, origin, bends, gusts, sea_here, footprint);
    add_crest(waves, long_waves + sea.z + field.z, TARN_LONGEST_THINNESS * long_waves + sea.w + FIELD_THINNESS * field.z);
#else
    add_cascades(waves, origin, bends, gusts, sea, footprint);
    add_crest(waves, sea.z + field.z, sea.w + (carried_cascades > 0 ? CARRIED_THINNESS : FIELD_THINNESS) * field.z);
#endif
#if FLOW
    waves.translucency = max(waves.translucency, breaker.z);
#endif
#if CURLS
    waves.translucency = max(waves.translucency, TARN_LIP_GLOW * curl_light.x) * (1.0 - TARN_TUBE_SHADE * curl_light.z);
    waves.sky_visibility *= 1.0 - TARN_TUBE_SHADE * curl_light.z;
#endif
    foam_uv += pattern_uv(FOAM, vec2(0.0)) / TARN_COARSE_FOAM_SCALE;
#endif
    add_resolved(waves, resolved);
#if CASCADES == 4 && !TILED
    add_sparkle(waves, origin, footprint);
#endif

    Rays rays = rays_at(position, waves);
    float sun_visibility = SUBMERGED == 1 ? 1.0 : sun_visibility_at(position, shadow_normal, 1.0), depth = 1e3;
#if CURLS
    sun_visibility *= 1.0 - smoothstep(0.0, 0.5, curl_light.z) * (1.0 - smoothstep(0.1, 0.3, flow.foam)); // foam scatters light into the tube
#endif
    Beneath beneath = Beneath(vec3(0.0), 0.0, depth, depth);
#if FLOW
    // The water's edge is frayed by the ground's own bumps.
    const float EDGE_SOFTNESS = 0.012, EDGE_NOISE = 0.03, COVERED_DEPTH = 0.12; // times depth_scale
    float edge_noise = EDGE_NOISE * depth_scale * abs(noise.z + 0.6 * noise.w);
    float wet = smoothstep(0.0, max(EDGE_SOFTNESS * depth_scale, fwidth(flow.depth)), flow.depth - edge_noise);
    float covered = smoothstep(0.0, COVERED_DEPTH * depth_scale, flow.depth), foam = flow.foam;
#if !SUBMERGED
#if BED
    vec3 ground_normal;
    vec4 cover;
    float damp = dampness(flow.damp, relief, noise);
    beneath = flow_bed(cell, over_bed, flow, rays, noise, sun_visibility, ground_normal, cover);
    beneath.radiance *= mix(mix(1.0, WET_DARKENING, max(damp, wet)), SUBMERGED_DARKENING, covered);
    // Ground that has just drained still shines.
    const float FILM_DAMPNESS = 0.8, FILM_FULL = 0.95, FILM_STEEP = 0.9, FILM_LEVEL = 0.98, FILM_REFLECTANCE = 0.4, SAND_REFLECTANCE = 1.0;
    float film = smoothstep(FILM_DAMPNESS, FILM_FULL, flow.damp + 0.12 * noise.z) * damp * smoothstep(FILM_STEEP, FILM_LEVEL, ground_normal.y);
    film *= mix(FILM_REFLECTANCE, SAND_REFLECTANCE, cover.y) * smoothstep(FILM_DAMPNESS, FILM_DAMPNESS + 0.04, flow.damp);
    vec3 land = mix(beneath.radiance, blurred_sky_toward(rays.reflected), film * fresnel(abs(dot(rays.normal, rays.incident)), WATER_IOR));
    if (CASCADES > 0 || sea_depth > 0.0)
        waves.foam += cover.y * smoothstep(0.0, 0.03, flow.foam) * tarn_swash_edge(flow.depth / ground_scale, dot(flow.velocity, relief.xy) / (length(relief.xy) + 0.01));
#if !CASCADES
    const float SILT_EXTINCTION = 9.0, SILT_FOAM = 0.58; // the first is per texture metre
    waves.silt = scour(flow, cover) * (1.0 - exp(-SILT_EXTINCTION * max(flow.depth, 0.0) / ground_scale));
    foam *= mix(1.0, SILT_FOAM + 0.4 * smoothstep(0.6, 0.95, foam), waves.silt);
#endif
#endif
#if CASCADES
    const float BED_FADE_START = 0.55; // of the visible depth
    beneath.coverage *= 1.0 - smoothstep(BED_FADE_START * visible_depth, visible_depth, max(flow.depth - reflection_height, -bed_level));
    beneath.radiance *= 1.0 - covered * tarn_swell_shade(flow.slope, rays.incident, sun);
#endif
#if CURLS
    beneath.coverage *= 1.0 - max(curl_light.x, curl_light.z); // a ray goes into a wall of water, and not down to the bed
#endif

    // Whatever stands in running water hides the bed, and has white water round it.
    const float DEPTH_SOFTNESS = 0.1, COLLAR_DEPTH = 0.3; // texture metres
    const float MIN_COLLAR = 0.2, MAX_COLLAR = 0.8;
    Beneath object = hulls_beneath(rays, field.z, HULL_DEPTH * min(beneath.depth, ground_scale));
    float in_front = smoothstep(-DEPTH_SOFTNESS, DEPTH_SOFTNESS, (beneath.depth - object.depth) / ground_scale) * object.coverage * wet;
    foam += in_front * (1.0 - smoothstep(0.0, COLLAR_DEPTH * ground_scale, object.depth)) * min(MIN_COLLAR + flow.turbulence, MAX_COLLAR);
    beneath.radiance = mix(beneath.radiance, object.radiance, in_front / max(mix(beneath.coverage, 1.0, in_front), 1e-3));
    beneath.coverage = mix(beneath.coverage, 1.0, in_front);
    beneath.path = mix(beneath.path, min(object.path, beneath.path), in_front);
#endif
    vec2 white = tarn_white_water(foam, covered);
    waves.foam += white.x;
    waves.bubbles += white.y;
#elif SHALLOW && !SUBMERGED
    vec2 straight_depth = submerged_depth_at(on_screen(rays.clip), field.z);
    depth = mix(depth, straight_depth.x, step(0.5, straight_depth.y));
    beneath = bed_beneath(rays, straight_depth, field.z);
    beneath.path += FOAMY == 1 ? 0.0 : WATERLINE_PATH;
#elif !SUBMERGED
    // A hull is clipped by a plane, which the waves only roughly follow. So it fades quickly with depth.
    const float HULL_OPACITY = 0.6, MIN_HULL_PATH = 0.6, HULL_PATH_GAIN = 4.0;
    beneath = hulls_beneath(rays, 0.0, HULL_DEPTH);
    beneath.coverage *= HULL_OPACITY;
    beneath.path = MIN_HULL_PATH + HULL_PATH_GAIN * beneath.path;
#endif

#if HEIGHTS && FOAMY
    add_breaking(waves, field, depth);
#endif
#if FLOW
    TarnFoamPattern pattern = flow_foam_pattern(flow, rays.clip.w);
#else
    TarnFoamPattern pattern = still_foam_pattern(foam_uv, footprint.level);
#endif
    waves.bubbles = tarn_bubble_clouds(pattern, waves.bubbles);
    vec3 radiance = with_rain_rings(shade_water(position, waves, rays, beneath, pattern, sun_visibility), drops, rays.incident);
#if !FOAMY
    // Clean water forms a meniscus against an object, and reflects the object's dark underside.
    const float MENISCUS_BRIGHTNESS = 0.62;
    radiance *= mix(MENISCUS_BRIGHTNESS, 1.0, smoothstep(0.0, MENISCUS_DEPTH, depth));
#endif

#if FLOW && SUBMERGED
    if (flow.depth < 0.0)
        discard;
#elif FLOW && BED
    radiance = with_skirt(mix(land, radiance, wet), position, skirt, flow.depth, noise);
#endif
    colour = vec4(attenuate_to_eye(radiance, position - eye, 1.0), 1.0);
}
