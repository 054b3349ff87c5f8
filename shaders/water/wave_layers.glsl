// What each layer of the surface adds to a pixel's waves. It comes after shading.glsl and flow.glsl.
#include "cascades.glsl"

uniform sampler2DArray cascade_slopes;
uniform float whitecap_cover;
uniform float ripple_variance; // of the tile's slopes
uniform float steepness;       // by which the height field's slopes have been exaggerated

// Tuned by eye.
const float SPARKLE = 0.55, NEAR_SPARKLE = 0.9; // of the unresolved variance, that is drawn as single facets
const float SUN_VARIANCE = 0.00012;             // the sun's disc, as a spread of slopes
const float STREAK_ONSET = 0.035;               // the whitecap cover at which a gale's streaks begin
const float SPECULAR_ANTIALIASING = 0.3;

// Each cascade gives the slopes that a pixel can resolve, and the rest becomes roughness (Bruneton,
// Neyret and Holzschuch, 2010). Gusts roughen the short waves in some stretches, and leave others smooth.
void add_cascades(inout Waves waves, vec2 origin, vec2 warps[3], vec2 gusts, vec4 sea, Footprint footprint)
{
    float gust = 0.3 + 0.7 * gusts.x, whitecaps = whitecap_cover > 0.0 ? 1.0 : 0.0;
    waves.variance *= gust;
    for (int i = 0; i < min(CASCADES, 3); i++) {
        vec2 at = origin * cascades[i].z + cascades[i].xy + (i > 0 ? warps[max(i - 1, 0)] : vec2(0.0));
        vec4 moments = slope_moments(filtered_layer(cascade_slopes, vec3(at, i), cascades[i].z, footprint));
        float weight = cascade_weight(i, sea.x, sea.y) * (i < carried_cascades ? steepness : 1.0);
        waves.slope += moments.xy * weight * (i == 2 ? 0.6 + 0.4 * gust : 1.0);
        // A field's own map keeps no variance, so that of the cascades it carries counts there too.
        waves.variance += moments.z * sea.y * sea.y * (i == 2 ? gust : 1.0);
        whitecaps *= moments.w;
    }
#if CASCADES == 4 && !TILED
    vec3 finest = slope_moments(filtered(tile_map, origin * cascades[3].z + cascades[3].xy + warps[2], cascades[3].z, footprint)).xyz;
    waves.slope += finest.xy * gust;
    waves.variance += finest.z * gust * gust;
#endif

    // Whitecaps come in patches. In a gale, old foam lies in streaks along the wind.
    whitecaps *= mix(gusts.y * gusts.y, 1.0, min(2.0 * whitecap_cover, 0.3)) * sea.y;
    vec4 streaks = sea_pattern(foam_pattern, STREAKS, origin, footprint.level);
    float gale = clamp(3.2 * (whitecap_cover - STREAK_ONSET), 0.0, 0.45) * sea.y, unresolved = smoothstep(-2.2, 1.0, footprint.level);
    waves.foam += min(whitecaps * (0.35 + 0.6 * streaks.g + 0.7 * streaks.r), 0.72 + 0.2 * whitecaps);
    waves.foam += gale * gusts.x * mix(smoothstep(0.45, 1.0, streaks.g), 0.1, 0.85 * unresolved);
    waves.bubbles += 0.7 * whitecaps;
}

// A crest sees more of the sky than a trough does, and is thin enough for light to cross.
void add_crest(inout Waves waves, float height, float thin_height)
{
    waves.sky_visibility += clamp(height / (0.3 + 0.9 * significant_height), -0.5, 0.7);
    waves.translucency = smoothstep(0.15, 1.25, thin_height / (0.25 + 0.33 * significant_height));
}

// Roughness is made of facets, of which few catch the sun. So some of it becomes slopes that change from
// pixel to pixel: the tile again, at whatever scale suits. From near by, these are the capillary ripples.
void add_sparkle(inout Waves waves, vec2 origin, Footprint footprint)
{
    float scale = exp2(-max(floor(footprint.level), -8.0)) / float(textureSize(tile_map, 0).x) * (QUALITY == 2 ? 0.7 : 1.0);
    vec2 unit_slope = textureLod(tile_map, fract(TURN * origin.yx * scale), 0.0).xy * inversesqrt(ripple_variance + 1e-6);
    float near = 1.0 - smoothstep(-8.5, -6.8, footprint.level);
    float variance = waves.variance * mix(SPARKLE, NEAR_SPARKLE, near) * (1.0 - smoothstep(-1.0, 2.0, footprint.level));
    vec3 change = vec3(unit_slope * sqrt(variance), -variance);
    waves.slope += change.xy * near;
    waves.variance += change.z * near;
    waves.glint = change * (1.0 - near) + vec3(0.0, 0.0, SUN_VARIANCE);
}

// The tile at three scales, turned, which hides its repeat. Returns slopes and their variance.
vec3 tiled_ripples(vec2 origin, Footprint footprint, float base_variance)
{
    const float LARGE_SCALE = 0.23, LARGE_GAIN = 0.7, FINE_SCALE = 4.3, FINE_GAIN = 1.25;
    vec3 ripples = slope_moments(texture(tile_map, origin * tile_scale, -0.7)).xyz;
    vec3 large = slope_moments(texture(tile_map, TURN * origin * (tile_scale * LARGE_SCALE))).xyz;
    ripples += vec3(large.xy * TURN, large.z * LARGE_GAIN) * LARGE_GAIN;
#if QUALITY > 0
    // From near by, the finest takes the place of the water's own roughness, and keeps it from looking like oil.
    vec3 fine = slope_moments(texture(tile_map, origin * TURN * (tile_scale * FINE_SCALE), -1.5)).xyz;
    float near = 1.0 - smoothstep(-7.0, -4.0, footprint.level);
    ripples += vec3(TURN * fine.xy * FINE_GAIN, near * (FINE_GAIN * FINE_GAIN * fine.z - 0.9 * base_variance));
#endif
    return ripples;
}

// Slopes, height and foam. Only endless water has mipmaps of them.
vec4 height_field_at(vec2 place, Footprint footprint)
{
#if ENDLESS
    vec4 field = filtered(wave_map, place * to_wave_map.xy + to_wave_map.zw, to_wave_map.x, footprint);
#else
    float cells = 1.5 * exp2(footprint.level) / wave_spacing;
    vec4 field = waves_at(place);
    field.xy /= 1.0 + 0.06 * cells * cells;
#endif
    // An exaggerated flank would mirror the horizon as a solid ribbon, so its slope is compressed.
    field.xy *= inversesqrt(1.0 + (FOAMY == 1 ? 13.0 * (steepness - 1.0) * dot(field.xy, field.xy) : 0.0));
    return field;
}

// The foam of a height field: its own, and that of crests which break. They do where they are steep and
// stand clear of the wind's waves, and where they are high for the depth. That also gives a hull a collar.
void add_breaking(inout Waves waves, vec4 field, float depth)
{
    float slope = length(field.xy), crest = field.z - (carried_cascades > 0 ? max(0.5 * significant_height - 0.1, 0.0) : 0.0);
    float breaking = smoothstep(0.08, 0.5, crest) * smoothstep(0.1, 0.45, slope * steepness);
#if SHALLOW
    breaking += 1.1 * smoothstep(0.02, 0.5, (field.z + 0.9 * slope - 0.04) / (depth + 0.4));
    breaking += 0.7 * smoothstep(0.45, 2.6, significant_height / (depth + 0.1));
#endif
    waves.foam += (SHALLOW == 1 ? 0.95 : 0.72) * field.w + 0.6 * breaking;
    waves.bubbles += 0.75 * field.w + (SHALLOW == 1 ? 1.5 * max(field.z - 0.06, 0.0) / (1.0 + 2.0 * significant_height) : 0.5 * breaking);
}

// Slopes that change quickly across the screen become roughness (Kaplanyan and others, 2016).
void add_resolved(inout Waves waves, vec3 slope_and_variance)
{
    vec2 across = dFdx(slope_and_variance.xy), down = dFdy(slope_and_variance.xy);
    waves.slope += slope_and_variance.xy;
    waves.variance += slope_and_variance.z + SPECULAR_ANTIALIASING * (dot(across, across) + dot(down, down));
}

// Slopes, their variance, and the white of each impact. See rain_map.frag.
vec4 rain_at(vec2 place)
{
#if RAINY
    return slope_moments(texture(rain_map, place / RAIN_TILE, -1.0));
#else
    return vec4(0.0);
#endif
}

// A liberty: under a flat grey sky, true reflections would hardly show the rings.
vec3 with_rain_rings(vec3 radiance, vec4 drops, vec3 incident)
{
    float away = dot(drops.xy, incident.xz);
    return radiance * (1.0 + 0.8 * min(away, 0.0)) + ambient_up * (drops.w + 0.9 * max(away, 0.0));
}
