// The land, in any layer. With FLOW, the tiles that hold water are surface.frag's, except from below.
#include "lighting.glsl"
#include "layers.glsl"
#include "footprint.glsl"
#include "noise.glsl"
#include "foam.glsl"
#include "bed.glsl"
#include "ground.glsl"
#include "flow.glsl"

uniform float farmland; // metres from the middle at which fields begin, or 0 for none

in vec3 position;
in vec2 cell;
in vec3 skirt;

// Tuned by eye, in metres over the still level.
const float SWASH_LOW = 0.14, SWASH_HIGH = 0.34, WRACK_HEIGHT = 0.4, WRACK_WIDTH = 0.045;
const vec3 SEAGRASS = vec3(0.13, 0.17, 0.08);
const vec2 FIELD_SIZE = vec2(70.0, 45.0);
const vec3 GREEN_CROP = vec3(0.8, 0.95, 0.8), RIPE_CROP = vec3(2.1, 1.5, 1.3);
const float TREE_LINE = 300.0; // metres off, in the sky's map

// Farmland ends at the sky map's tree line, so any haze beyond that distance is cancelled here.
vec3 as_farmland(vec3 radiance)
{
    const mat2 SLANT = mat2(0.94, 0.34, -0.34, 0.94);
    const float MAX_OPTICAL_DEPTH = 3.0, LOW_EYE = 30.0, HIGH_EYE = 90.0; // the cancelling fades as the eye rises, in metres
    float ripeness = hash(floor(SLANT * position.xz / FIELD_SIZE));
    radiance *= max(abs(position.x), abs(position.z)) > farmland ? mix(GREEN_CROP, RIPE_CROP, ripeness * ripeness) : vec3(1.0);
    float optical_depth = clamp(haze_density * (distance(eye, position) - TREE_LINE), 0.0, MAX_OPTICAL_DEPTH);
    vec3 haze = horizon_along(normalize(position - eye));
    return radiance + (radiance - haze) * (exp(optical_depth) - 1.0) * (1.0 - smoothstep(LOW_EYE, HIGH_EYE, eye.y));
}

// Beside still water the ground is wet as far up as waves have run. They leave a line of wrack there,
// and lower down a film that mirrors the sky.
vec3 shore_radiance(vec4 relief, vec4 cover, vec4 noise)
{
    const float DRY_RIPPLING = 0.7, DEBRIS_LOD_BIAS = -1.2, WRACK_START = 0.25, WRACK_FULL = 0.5, WRACK_DARKENING = 0.5, RAIN_DAMPNESS = 0.8;
    const float FILM_LOW = 0.08, FILM_HIGH = 0.28; // metres
    float height = position.y + 0.16 * noise.w + 0.2 * noise.x, damp = 1.0 - smoothstep(SWASH_LOW, SWASH_HIGH, height);
    Ground ground = ground_at(position / ground_scale, relief, cover, noise, DRY_RIPPLING * (1.0 - damp));
    float debris = LAYER == DIRECT ? texture(foam_pattern, position.zx * FINE_SCALE, DEBRIS_LOD_BIAS).y - 0.5 : 0.0;
    float wrack = smoothstep(WRACK_START, WRACK_FULL, debris + noise.z - abs(height - WRACK_HEIGHT) / WRACK_WIDTH);
    ground.albedo *= mix(1.0, WET_DARKENING, max(damp, RAIN_DAMPNESS * rain)) * (1.0 - WRACK_DARKENING * wrack);

    vec3 radiance = lit_ground(ground, position, relief, sun_visibility_at(position, normal_of(relief.xy), 1.0));
    vec3 incident = normalize(position - eye);
    float film = (1.0 - smoothstep(FILM_LOW, FILM_HIGH, height)) * fresnel(abs(dot(incident, ground.normal)), WATER_IOR);
    radiance = mix(radiance, blurred_sky_toward(reflect(incident, ground.normal)), film);
    return farmland > 0.0 ? as_farmland(radiance) : radiance;
}

// Sand looks lighter once water covers it than it does when it is only wet.
vec3 bed_radiance(vec4 relief, vec4 cover, vec4 noise)
{
    const float PATCH_START = 0.03, PATCH_FULL = 0.2, SEAGRASS_OPACITY = 0.75;
    const float SEAGRASS_START = 0.8, SEAGRASS_FULL = 2.2; // metres of depth
    Ground ground = ground_at(position / ground_scale, relief, cover, noise, 1.0);
    float patches = 0.7 * noise.x + 0.6 * noise.z + 0.15 * (ground.albedo.r / SAND.r - 1.0);
    float seagrass = smoothstep(PATCH_START, PATCH_FULL, patches) * smoothstep(SEAGRASS_START, SEAGRASS_FULL, -position.y);
    ground.albedo = mix(ground.albedo, min(ground.albedo, SEAGRASS), SEAGRASS_OPACITY * seagrass);
    float darkening = mix(WET_DARKENING, SUBMERGED_DARKENING, clamp(-2.0 * position.y, 0.0, 1.0));
    return ground.albedo * darkening * light_below(position, ground.normal, sun_visibility_below(position, ground.normal));
}

void main()
{
    vec4 relief = relief_at(cell), cover = cover_at(cell), noise = ground_noise(position.xz / ground_scale);
    float rise = position.y - reflection_height;
#if !FLOW
    vec3 radiance = SHOWS_BELOW ? bed_radiance(relief, cover, noise) : shore_radiance(relief, cover, noise);
#else
    Ground ground = ground_at(position / ground_scale, relief, cover, noise, SUBMERGED == 1 ? 1.0 : FLOW_RIPPLING);
    const float MEAN_SUN_VISIBILITY = 0.8;
    float sun_visibility = LAYER == DIRECT ? sun_visibility_at(position, normal_of(relief.xy), 1.0) : MEAN_SUN_VISIBILITY;
#if SUBMERGED
    Flow flow = flow_at(cell, relief, noise, position.xz, footprint_of(position.xz), beach_offshore(cell), beach_depth(relief));
    vec3 direct = sunlight_below() * (max(dot(ground.normal, sun_below), 0.0) * sun_visibility * flow_caustics(flow, vec2(0.0)));
    vec3 radiance = SUBMERGED_DARKENING * ground.albedo * (ambient_below(ground.normal) + direct) * downwelling_transmittance(max(flow.depth, 0.0));
    rise = -flow.depth;
#else
    ground.albedo *= mix(1.0, WET_DARKENING, LAYER == DIRECT ? dampness(flow_surface_at(cell).z, relief, noise) : 0.0);
    vec3 radiance = with_skirt(lit_ground(ground, position, relief, sun_visibility), position, skirt, 0.0, noise);
#endif
#endif
    write_layer(radiance, position, rise, reflection_height, FLOW == 1 ? 0.0 : GROUND_OVERLAP);
}
