// Lighting above and below the water, and attenuation along the path to the eye.
#include "world.glsl"
#include "point_lights.glsl"
#include "sky.glsl"

uniform sampler2DShadow shadow_map;
uniform sampler2D wave_caustics;
uniform sampler2D tile_caustics;
uniform sampler2D rain_map;

const float RAIN_TILE = 4.4;   // metres along the side of rain_map
const float WATER_F0 = 0.02;   // the reflectance of water, seen head on
const float GOLDEN_ANGLE = 2.39996;

// Tuned by eye.
const float SHADOW_NORMAL_OFFSET = 1.6; // texels, against shadow acne
const float SHADOW_BORDER = 0.06;       // of the map, over which shadows fade out
const float MAX_WAKE_FOCUS = 1.4;       // a drawn wake is smoother than a real one, and would focus the sun into a line
const float CAUSTIC_DISPERSION = 0.012; // the offset between adjacent colour channels, per metre of depth
const float FORWARD_SCATTERING = 1.4;   // times the albedo: the fraction of extinction that continues downward
const float EYE_ADAPTATION = 0.75, MAX_ADAPTED_DEPTH = 4.0;

float shadow_sample(vec3 at)
{
#if VERTEX_STAGE // where Direct3D can't compile textureLod on a shadow map
    return texture(shadow_map, at);
#else
    return textureLod(shadow_map, at, 0.0);
#endif
}

// The fraction of the sun that is visible, by percentage-closer filtering. `softness` is in texels.
float sun_visibility_at(vec3 point, vec3 normal, float softness)
{
    vec3 at = shadow_coords(point + normal * (SHADOW_NORMAL_OFFSET * shadow_texel));
    float radius = softness * shadow_step;
#if QUALITY == 0
    float visibility = shadow_sample(at);
#elif QUALITY == 1
    const vec3 TAP_OFFSET = vec3(0.5, 0.3, 0.0);
    vec3 offset = TAP_OFFSET * radius;
    float visibility = 0.5 * (shadow_sample(at + offset) + shadow_sample(at - offset));
#else
    const int TAPS = 12; // on Vogel's spiral
    const float DISC_SCALE = 2.2;
    float visibility = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float angle = GOLDEN_ANGLE * float(i), tap_radius = DISC_SCALE * radius * sqrt((float(i) + 0.5) / float(TAPS));
        visibility += shadow_sample(at + vec3(cos(angle), sin(angle), 0.0) * tap_radius) / float(TAPS);
    }
#endif
    vec2 from_centre = abs(at.xy - 0.5);
    visibility = mix(visibility, 1.0, smoothstep(0.5 - SHADOW_BORDER, 0.5, max(from_centre.x, from_centre.y)));
    return CASCADES > 0 && QUALITY > 0 && SUBMERGED == 0 && LAYER == DIRECT ? visibility * cloud_shadow_at(point) : visibility;
}

// Sun visibility under water. Refraction by the waves distorts a shadow's edge, as it does the caustics.
float sun_visibility_below(vec3 point, vec3 normal)
{
    const float MAX_PENUMBRA_DEPTH = 1.5;
#if QUALITY > 0
    point.xz += waves_at(entry_point(point)).xy * (point.y * (1.0 - 1.0 / WATER_IOR));
#endif
    return sun_visibility_at(point, normal, 1.0 + min(-point.y, MAX_PENUMBRA_DEPTH));
}

// Samples the caustic maps, for light that crossed the surface at `entry`.
float caustic_intensity(vec2 entry, float footprint)
{
    float intensity = 1.0;
#if SHALLOW
    const float BORDER = 0.02;
    vec2 at = entry * to_wave_caustics.xy + to_wave_caustics.zw, inside = 0.5 - abs(at - 0.5);
    intensity = mix(1.0, textureLod(wave_caustics, at, 0.0).r, clamp(min(inside.x, inside.y) / BORDER, 0.0, 1.0));
#endif
#if TILED || (SUBMERGED && FLOW && CASCADES && QUALITY > 0)
    float level = log2(footprint * tile_scale * float(textureSize(tile_caustics, 0).x));
    intensity = min(intensity, MAX_WAKE_FOCUS) * textureLod(tile_caustics, entry * tile_scale, level).r;
#endif
    return intensity;
}

// How much the waves have concentrated the sun at a point: 1 under flat water.
vec3 caustics_at(vec3 point)
{
    const float PIXEL_ANGLE = 0.002; // radians, with a margin for ground at grazing angles
    float footprint = PIXEL_ANGLE * distance(eye, point);
    vec2 entry = entry_point(point);
    vec3 intensity = vec3(caustic_intensity(entry, footprint));
#if QUALITY == 2
    vec2 dispersion = sun_below.xz * point.y * CAUSTIC_DISPERSION;
    intensity.r = caustic_intensity(entry - dispersion, footprint);
    intensity.b = caustic_intensity(entry + dispersion, footprint);
#endif
    // The maps are for one depth. Above it the light has yet to converge, and far below it has spread again.
    const float AT_SURFACE = 0.25, FADED_AT = 2.4;
    float relative_depth = -point.y / max(caustic_depth, 1e-3);
    return mix(vec3(1.0), intensity, clamp(min(AT_SURFACE + relative_depth, FADED_AT - relative_depth), 0.0, 1.0));
}

vec3 lamp_irradiance(vec3 point, vec3 normal)
{
    vec3 total = vec3(0.0);
#if LAMPS // a software renderer pays for a loop even when it is empty
    for (int i = 0; i < light_count; i++) {
        vec3 to_light;
        float range_fraction;
        total += point_light_at(i, point, to_light, range_fraction) * max(dot(normal, to_light), 0.0);
    }
#endif
    return total;
}

// Fresnel's equations, for unpolarised light. `eta` is the transmitted side's index over the incident side's.
float fresnel(float cos_incident, float eta)
{
    float g = sqrt(max(eta * eta - 1.0 + cos_incident * cos_incident, 0.0)); // eta * cos(refracted)
    float r_s = (cos_incident - g) / (cos_incident + g);
    float r_p = (eta * eta * cos_incident - g) / (eta * eta * cos_incident + g);
    return 0.5 * (r_s * r_s + r_p * r_p);
}

// Schlick's approximation (1994), from air to water.
float fresnel_schlick(float cos_incident)
{
    float grazing = 1.0 - cos_incident, square = grazing * grazing;
    return WATER_F0 + (1.0 - WATER_F0) * square * square * grazing;
}

// Sunlight just under the surface, perpendicular to the beam. Refraction widens a low sun's beam.
vec3 sunlight_below()
{
    return sunlight * ((1.0 - fresnel_schlick(sun.y)) * sun.y / sun_below.y);
}

vec3 light_above(vec3 point, vec3 normal, float sun_visibility)
{
    return ambient_on(normal) + sunlight * (max(dot(normal, sun), 0.0) * sun_visibility) + lamp_irradiance(point, normal);
}

// The fraction of daylight that gets down to a depth. An eye under water adapts to the light at its
// own depth, as a diver's does.
vec3 downwelling_transmittance(float depth)
{
    float adapted = SUBMERGED == 1 ? EYE_ADAPTATION * min(min(depth, eye_depth + 1.0), MAX_ADAPTED_DEPTH) : 0.0;
    vec3 diffuse_attenuation = extinction * (1.0 - FORWARD_SCATTERING * water_albedo);
    return exp(-diffuse_attenuation * ((depth - adapted) / sun_below.y));
}

// Interreflection between the bed and the walls makes up for the sky that they occlude. Tuned by eye.
vec3 ambient_below(vec3 normal)
{
#if SUBMERGED
    const float DESATURATION = 0.6, SCATTERED_SUN = 0.27, UNIFORM_PART = 0.85, DIRECTIONALITY = 0.3;
    vec3 light = mix(ambient_up, ambient_up.ggg, DESATURATION) + SCATTERED_SUN * sunlight_below() * sun_below.y;
    return light * (UNIFORM_PART + DIRECTIONALITY * (normal.y + dot(normal.xz, sun_bearing)));
#else
    const float BOUNCE = 0.4, UNIFORM_PART = 0.9, DIRECTIONALITY = 0.1;
    return (ambient_up + BOUNCE * ambient_down) * (UNIFORM_PART + DIRECTIONALITY * normal.y);
#endif
}

// The point's height is from the still level.
vec3 light_below(vec3 point, vec3 normal, float sun_visibility)
{
    const float MIN_LAMP_CAUSTIC = 0.65; // lamps borrow the sun's caustics, softened
    vec3 caustics = caustics_at(point);
    vec3 direct = sunlight_below() * caustics * (max(dot(normal, sun_below), 0.0) * sun_visibility);
    vec3 lamps = lamp_irradiance(point, normal) * max(caustics, MIN_LAMP_CAUSTIC);
    return (ambient_below(normal) + direct + lamps) * downwelling_transmittance(max(-point.y, 0.0));
}

// The radiance that comes up from water with no bed.
vec3 upwelling(float sun_visibility)
{
    return water_albedo * (ambient_up + sunlight_below() * (sun_below.y * sun_visibility));
}

// The in-scattered radiance of endless water, seen from within. Water scatters mostly forward, so it is
// far brighter toward the surface and the sun than it is from above. The constants are tuned by eye.
vec3 inscattering(vec3 ray)
{
    const float ISOTROPIC = 0.7, FORWARD_LOBE = 1.1, STOPS_UPWARD = 1.7, UNADAPTED = 0.6;
    const float NORMALISATION_BASE = 0.36, NORMALISATION_GAIN = 4.2; // keep clear and muddy water about equally bright
    float sunward = 0.5 + 0.5 * dot(ray, sun_below), square = sunward * sunward;
    float phase = ISOTROPIC + FORWARD_LOBE * square * square;
    vec3 light = ambient_up + sunlight_below() * (sun_below.y * phase);
    vec3 tint = water_albedo / (NORMALISATION_BASE + NORMALISATION_GAIN * water_albedo.b);
    return tint * light * exp2(STOPS_UPWARD * ray.y) * exp(-UNADAPTED * extinction * eye_depth);
}

// The Beer-Lambert law, with in-scattered light in place of what is lost.
vec3 through_water(vec3 radiance, vec3 inscattered, float path)
{
    return mix(inscattered, radiance, exp(-extinction * path));
}

// For a point at `offset` from the eye, on the eye's side of the surface. Only `fraction` of the path attenuates.
vec3 attenuate_to_eye(vec3 radiance, vec3 offset, float fraction)
{
    float path = length(offset);
#if SUBMERGED
    // Not physical: the first few metres attenuate less, so that nearby objects keep their red.
    const float NEAR_FRACTION = 0.3, NEAR_METRES = 9.0;
    float effective_path = fraction * path * (NEAR_FRACTION + path / (path + NEAR_METRES));
    return through_water(radiance, inscattering(offset / path), effective_path);
#else
    return through_air(radiance, offset / path, path * fraction);
#endif
}
