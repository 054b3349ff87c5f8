// Shades any water's surface. The scene was drawn beforehand into refraction and reflection layers, as flat
// water would show it. Each pixel's own reflected and refracted rays sample those layers in screen space.
// Include it after lighting.glsl and foam.glsl.
#include "depth.glsl"

uniform sampler2D refraction_layer; // premultiplied by its coverage, as are the next two
uniform sampler2D refraction_depth;
uniform sampler2D reflection_layer;
uniform sampler2D reflection_depth;
uniform float bank_coverage; // how much of the low sky banks and trees hide, where that must be guessed

const float COS_CRITICAL = 0.661; // of the critical angle, inside water

// Tuned by eye. Over a bright bed, physical reflections are too faint to make an object look afloat.
const float SKY_GAIN = 0.4, MIRROR_GAIN = 2.0, MAX_MIRROR_GAIN = 0.16;
const float LAMP_VARIANCE = 0.003;   // lamps are large, and their glints softer than the sun's
const vec3 BANK_ALBEDO = vec3(0.045, 0.085, 0.022), SILT_ALBEDO = vec3(0.115, 0.072, 0.034), SILT_STAIN = vec3(0.72, 0.58, 0.41);

// The sum of the surface's wave layers, in one pixel.
struct Waves {
    vec2 slope;
    float variance;     // of the slopes that are too small to show
    vec3 glint;         // more slope, and less variance, for the sun's glints alone
    float translucency; // from 0 to 1: how thin a crest is
    float sky_visibility;
    float foam, bubbles; // densities
    float silt;          // its opacity
};

struct Rays {
    vec3 incident;  // from the eye
    vec3 normal;    // the mean of the facets that are visible
    vec3 reflected, refracted;
    float escaping; // the fraction of reflected rays that reach the sky, and not another wave
    vec4 clip;      // this point's position
};

// What the refracted ray meets.
struct Beneath {
    vec3 radiance;
    float coverage; // 0 where there is only deep water
    float depth, path;
};

vec2 on_screen(vec4 clip)
{
    return clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
}

Rays rays_at(vec3 position, Waves waves)
{
    const float SIDE = SUBMERGED == 1 ? -1.0 : 1.0;
    const float BLOCKED_BELOW = -0.35, ESCAPES_ABOVE = 0.05, MIN_ASCENT = 0.01, MIN_DESCENT = 0.25; // a ray's y
    vec3 incident = normalize(position - eye), normal = SIDE * normal_of(waves.slope);
    normal = tarn_visible_normal(normal, incident, SUBMERGED == 1 ? 0.0 : waves.variance);

    vec3 reflected = reflect(incident, normal), refracted = refract(incident, normal, SUBMERGED == 1 ? WATER_IOR : 1.0 / WATER_IOR);
    float escaping = smoothstep(BLOCKED_BELOW, ESCAPES_ABOVE, reflected.y);
    reflected.y = SIDE * abs(reflected.y);
    refracted.y = SUBMERGED == 1 ? max(refracted.y, MIN_ASCENT) : min(refracted.y, -MIN_DESCENT);
    return Rays(incident, normal, reflected, refracted, escaping, view_projection * vec4(position, 1.0));
}

// Specular reflection of a point light by Gaussian slopes (Cox and Munk, 1954). It gives a glint where
// the variance is small, and a glitter path where it is large.
float glitter(vec3 incident, vec3 normal, float variance, vec3 to_light)
{
    vec3 halfway = normalize(to_light - incident);
    float cos_half = max(dot(halfway, normal), 0.1), square = cos_half * cos_half, deviation = sqrt(variance);
    float distribution = exp((1.0 - 1.0 / square) / variance) / (variance * square * square);
    float projected_area = max(-dot(incident, normal), 0.0) + deviation;
    float specular = fresnel_schlick(max(dot(halfway, to_light), 0.0)) * distribution / (4.0 * projected_area);
    // Not physical: a true glitter path would overexpose. It is compressed, more strongly the broader it is.
    const float MAX_GLINT = 40.0, PATH_COMPRESSION = 2.2, PATH_DIMMING = 14.0;
    return specular / (1.0 + specular * (1.0 / MAX_GLINT + PATH_COMPRESSION * deviation) + PATH_DIMMING * deviation);
}

vec3 lamp_glitter(vec3 position, vec3 incident, vec3 normal, float variance)
{
    vec3 total = vec3(0.0);
#if LAMPS
    const float GLINT_GAIN = 1.2, SCATTERING_GAIN = 0.25;
    for (int i = 0; i < light_count; i++) {
        vec3 to_light;
        float range_fraction;
        vec3 light = point_light_at(i, position, to_light, range_fraction);
        total += light * (GLINT_GAIN * glitter(incident, normal, variance + LAMP_VARIANCE, to_light) + SCATTERING_GAIN * water_albedo);
    }
#endif
    return total;
}

// What the reflected ray meets before the sky, taken to be `distance` away. Premultiplied.
vec4 reflected_scenery(vec3 position, Rays rays, float distance)
{
    vec4 scenery = vec4(0.0);
    float off_plane = FLOW == 1 && SUBMERGED == 0 ? reflection_height - position.y : 0.0;
#if QUALITY > 0 && !SUBMERGED
    // Near where a thing meets the water, the ray is short. So waves hardly shift its image there, and the mirror plane is its own.
    const float CONTACT_START = 1.0, CONTACT_END = 4.0, MIN_PATH = -0.4; // texture metres
    float path = linear_depth(textureLod(reflection_depth, on_screen(rays.clip), 0.0).r) - rays.clip.w, unit = FLOW == 1 ? ground_scale : 1.0;
    off_plane *= path > MIN_PATH * unit ? smoothstep(CONTACT_START, CONTACT_END, path / unit) : 1.0;
    distance = min(distance, abs(path));
#endif
#if QUALITY > 0 || SUBMERGED
    vec3 shift = (rays.reflected * vec3(1.0, -1.0, 1.0) - rays.incident) * distance + UP * (2.0 * off_plane);
    scenery = textureLod(reflection_layer, on_screen(rays.clip + view_projection * vec4(shift, 0.0)), 0.0);
#endif
#if FLOW && !SUBMERGED
    // The layer is valid only near its mirror plane. Elsewhere the banks are a dark band along the horizon.
    const float BANK_SUN = 0.35, BANK_FADE_START = 0.12, BANK_FADE_END = 0.4; // the fade is by the ray's y
    const float ON_PLANE = 0.8, OFF_PLANE = 2.0; // texture metres
    float bank_alpha = bank_coverage * (1.0 - smoothstep(BANK_FADE_START, BANK_FADE_END, rays.reflected.y));
    vec4 banks = vec4(BANK_ALBEDO * (ambient_up + BANK_SUN * sunlight), 1.0) * bank_alpha;
    scenery = mix(scenery, banks, QUALITY > 0 ? smoothstep(ON_PLANE, OFF_PLANE, abs(off_plane) / ground_scale) : 1.0);
#endif
    return scenery;
}

// The water depth and the coverage that the refracted layer stores at `at`. `height` is the surface's
// height above the level that the layer was drawn for.
vec2 submerged_depth_at(vec2 at, float height)
{
    vec2 stored = textureLod(refraction_depth, at, 0.0).xy;
    return vec2(max(stored.x / max(stored.y, 1e-3) + height, 0.0), stored.y);
}

Beneath beneath_at(vec2 at, vec2 depth, Rays rays)
{
    vec3 radiance = textureLod(refraction_layer, at, 0.0).rgb / max(depth.y, 1e-3);
    return Beneath(radiance, depth.y, depth.x, depth.x / -rays.refracted.y);
}

// Hulls in deep water lie near the surface, so one guess at their depth will do.
Beneath hulls_beneath(Rays rays, float height, float typical_depth)
{
    vec2 at = on_screen(rays.clip + view_projection * vec4(rays.normal.x, 0.0, rays.normal.z, 0.0) * typical_depth);
    return beneath_at(at, submerged_depth_at(at, height), rays);
}

// How far a wave shifts the bed depends on its depth, so this iterates from the unshifted depth. Of two
// depths the smaller is kept, or objects near the surface would be smeared over what lies beyond them.
Beneath bed_beneath(Rays rays, vec2 straight_depth, float height)
{
    const float MAX_SHIFTED_DEPTH = 6.0;
    float cos_incident = -rays.incident.y, foreshortened = cos_incident * inversesqrt(WATER_IOR * WATER_IOR - 1.0 + cos_incident * cos_incident);
    vec4 descent = view_projection * vec4(rays.refracted.x / -rays.refracted.y, -foreshortened, rays.refracted.z / -rays.refracted.y, 0.0);
    float guess = min(straight_depth.x, MAX_SHIFTED_DEPTH);
#if QUALITY > 0
    vec2 nearer = submerged_depth_at(on_screen(rays.clip + descent * guess), height);
    guess = nearer.y > 0.5 ? min(nearer.x, guess) : guess;
#endif
    vec2 at = on_screen(rays.clip + descent * guess), depth = submerged_depth_at(at, height);
    bool has_missed = depth.y < 0.5;
    return beneath_at(has_missed ? on_screen(rays.clip) : at, has_missed ? straight_depth : depth, rays);
}

// The light that comes up through the surface.
vec3 transmitted(Waves waves, Rays rays, Beneath beneath, vec3 transmittance, float sun_visibility)
{
    const float MIN_SUN_HEIGHT = 0.33, MIN_INSOLATION = 0.45, MAX_INSOLATION = 1.55, SUN_IN_SHADOW = 0.52;
    // A wave's flank that is tilted toward the sun takes in more light.
    vec3 normal = normal_of(waves.slope), tint = mix(vec3(1.0), TARN_PLANKTON_TINT, plankton);
    float insolation = clamp(dot(normal, sun) / max(sun.y, MIN_SUN_HEIGHT), MIN_INSOLATION, MAX_INSOLATION);
    vec3 scattered = upwelling(mix(SUN_IN_SHADOW, 1.0, sun_visibility) * insolation) * tint * waves.sky_visibility;
    vec3 radiance = mix(scattered, beneath.radiance, transmittance);
#if CASCADES
    const float HIGH_SUN_LOSS = 0.7, SUNSET_GAIN = 0.3, SUNRISE_RATE = 3.0, SKY_BACKLIGHT = 1.3;
    float sunward = 0.5 + 0.5 * dot(rays.incident.xz, sun_bearing);
    float low_sun = (1.0 - HIGH_SUN_LOSS * sun.y) * min(SUNSET_GAIN + SUNRISE_RATE * sun.y, 1.0);
    vec3 backlight = SKY_BACKLIGHT * ambient_up + sunlight * (sun_visibility * sunward * sunward * low_sun);
    // In the distance, a pixel is mostly reflection and has many crests.
    const float GLOW_DISTANCE = 110.0;
    radiance += backlight * tint * tarn_crest_glow(extinction, waves.translucency * GLOW_DISTANCE / (GLOW_DISTANCE + rays.clip.w), normal, rays.incident);
#endif
#if FOAMY
    // Bubbles under foam hide what is below, and scatter daylight back up.
    vec3 daylight = ambient_up + sunlight * (sun_visibility * sun.y);
    vec3 backscatter = daylight * tint * tarn_bubble_glow(extinction * ground_scale, waves.bubbles);
    radiance = radiance * (1.0 - TARN_BUBBLE_OPACITY * waves.bubbles) + backscatter;
#if FLOW && !CASCADES
    radiance = mix(radiance, SILT_ALBEDO * (1.0 + 0.9 * waves.bubbles) * (ambient_up + sunlight * (sun_visibility * max(dot(normal, sun), 0.0))), waves.silt);
#endif
#endif
    return radiance;
}

vec3 shade_from_above(vec3 position, Waves waves, Rays rays, Beneath beneath, float sun_visibility)
{
    // Tuned by eye. The starts and ends are standard deviations of slope.
    const float MAX_SKY_BLUR = 0.88, BLUR_START = 0.012, BLUR_END = 0.09, SEA_BLUR = 0.25, MAX_SCENERY_FADE = 0.5, FADE_START = 0.04, FADE_END = 0.14;
    const float RAIN_DIMMING = 0.45, RAIN_SHEEN = 0.1, BLOCKED_REFLECTANCE = 0.4, BED_VISIBILITY_GAIN = 1.3;

    vec3 transmittance = exp(-extinction * beneath.path) * beneath.coverage;
    float bed_visibility = transmittance.g, deviation = sqrt(waves.variance);
    vec3 below = transmitted(waves, rays, beneath, transmittance, sun_visibility) * (1.0 - RAIN_DIMMING * rain * bed_visibility);

    // Roughness blurs the reflected sky, and fades reflected objects.
    float sky_blur = MAX_SKY_BLUR * smoothstep(BLUR_START, BLUR_END, CASCADES > 0 ? max(deviation, SEA_BLUR * water_roughness + 0.3 * length(waves.slope)) : deviation);
    float scenery_fade = FLOW == 1 && CASCADES == 0 ? 0.0 : MAX_SCENERY_FADE * smoothstep(FADE_START, FADE_END, deviation);
    vec3 sky = blurred_sky_toward(rays.reflected);
    sky = QUALITY == 0 && CASCADES > 0 ? sky : mix(sky_toward(rays.reflected).rgb, sky, sky_blur);
    vec4 scenery = reflected_scenery(position, rays, reflection_distance) * (1.0 - scenery_fade);

    float cos_view = max(-dot(rays.normal, rays.incident), 0.0);
    float reflectance = fresnel(cos_view, WATER_IOR) * mix(BLOCKED_REFLECTANCE, 1.0, rays.escaping);
    float sky_reflectance = min(reflectance * (1.0 + SKY_GAIN * bed_visibility) + RAIN_SHEEN * rain * bed_visibility, 0.5 + 0.5 * reflectance);
    float mirror_boost = min(MIRROR_GAIN * reflectance, MAX_MIRROR_GAIN) * min(BED_VISIBILITY_GAIN * bed_visibility, 1.0);
    float scenery_reflectance = mix(reflectance, 1.0, mirror_boost);
    vec3 radiance = below * (1.0 - mix(reflectance, scenery_reflectance, scenery.a));
    radiance += sky * (sky_reflectance * (1.0 - scenery.a)) + scenery.rgb * scenery_reflectance;

    vec3 glint_normal = normal_of(waves.slope + waves.glint.xy);
    radiance += sunlight * (sun_visibility * glitter(rays.incident, glint_normal, waves.variance + waves.glint.z, sun));
    return radiance + lamp_glitter(position, rays.incident, glint_normal, waves.variance);
}

// Past the critical angle there is total internal reflection. Within it is Snell's window, where the
// whole sky is gathered, and so is brighter by the square of the index.
vec3 shade_from_below(vec3 position, Waves waves, Rays rays)
{
    // Tuned by eye.
    const float TYPICAL_HEIGHT = 0.4, TYPICAL_DEPTH = 1.0; // metres from the surface to objects above and below
    const float DISC_GAIN = 25.0, DISC_SHARPNESS = 900.0, HALO_GAIN = 0.9, HALO_SHARPNESS = 25.0;
    const float RIM_OUTSIDE = 0.06, RIM_INSIDE = 0.02, MIN_RIM_BLUR = 0.015, SEA_RIM_BLUR = 0.045; // cosines

    vec3 refracted = normalize(rays.refracted);
    vec4 sky = sky_toward(refracted);
    float off_sun = 1.0 - dot(refracted, sun);
    float disc = DISC_GAIN * exp(-DISC_SHARPNESS * off_sun), halo = HALO_GAIN * exp(-HALO_SHARPNESS * off_sun);
    vec4 above = textureLod(refraction_layer, on_screen(rays.clip + view_projection * vec4(rays.normal.x, 0.0, rays.normal.z, 0.0) * TYPICAL_HEIGHT), 0.0);
    above *= smoothstep(COS_CRITICAL - RIM_OUTSIDE, COS_CRITICAL + RIM_INSIDE, rays.incident.y); // flat water shows nothing outside the window
    vec3 window = (sky.rgb + sunlight * (sky.a * (disc + halo))) * (WATER_IOR * WATER_IOR * (1.0 - above.a)) + above.rgb;

    // A rough sea scatters the bed's image into the water's own colour.
    vec4 bed = reflected_scenery(position, rays, TYPICAL_DEPTH) * (CASCADES > 0 ? 0.4 : 1.0);
    // The slopes that are too small to show blur the window's rim.
    float cos_view = -dot(rays.normal, rays.incident), blur = MIN_RIM_BLUR + sqrt(waves.variance) + (CASCADES > 0 ? SEA_RIM_BLUR : 0.0);
    float total_reflection = 1.0 - smoothstep(COS_CRITICAL - blur, COS_CRITICAL + 2.0 * blur, cos_view);
    float reflectance = max(fresnel(min(cos_view + blur, 1.0), 1.0 / WATER_IOR), total_reflection);
    const float SEA_WINDOW_GAIN = CASCADES > 0 ? 2.2 : 1.0; // the eye has adapted to the deep
    return mix(SEA_WINDOW_GAIN * window, inscattering(rays.reflected) * (1.0 - bed.a) + bed.rgb, reflectance);
}

// The surface's radiance, from whichever side the eye is on.
vec3 shade_water(vec3 position, Waves waves, Rays rays, Beneath beneath, TarnFoamPattern pattern, float sun_visibility)
{
#if SUBMERGED
    vec3 radiance = shade_from_below(position, waves, rays);
#else
    vec3 radiance = shade_from_above(position, waves, rays, beneath, sun_visibility);
#endif
#if FOAMY
    const float OPACITY = SUBMERGED == 1 ? 0.7 : 1.0;
    TarnFoam foam = tarn_foam_of(pattern, waves.foam);
    vec3 froth = foam_radiance(foam, position, normal_of(waves.slope), sun_visibility) * mix(vec3(1.0), SILT_STAIN, waves.silt);
    radiance = mix(radiance, froth, foam.coverage * OPACITY);
#if SUBMERGED
    // The cloud of bubbles hangs in front of the foam.
    const float CLOUD_OPACITY = 0.62, CLOUD_GAIN = 0.8;
    radiance = mix(radiance, (ambient_up + sunlight * sun.y) * tarn_bubble_glow(extinction * ground_scale, CLOUD_GAIN * (1.0 + pattern.coarse.b)), CLOUD_OPACITY * waves.bubbles);
#endif
#endif
    return radiance;
}
