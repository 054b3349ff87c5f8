// What each wave layer adds to a pixel's Waves. Include it after shading.glsl and flow.glsl.
#include "cascades.glsl"

uniform sampler2DArray cascade_slopes;
uniform float whitecap_cover;
uniform float ripple_variance; // of the tile's slopes
uniform float steepness;       // by which the height field's slopes have been exaggerated

// Tuned by eye.
const float SPARKLE = 0.55, NEAR_SPARKLE = 0.9; // of the unresolved variance, that is drawn as single facets
const float SUN_VARIANCE = 0.00012;             // the sun's disc, as a spread of slopes
const float SPECULAR_ANTIALIASING = 0.3;

// Each cascade gives the slopes that a pixel can resolve, and the rest becomes roughness (Bruneton,
// Neyret and Holzschuch, 2010).
void add_cascades(inout Waves waves, vec2 origin, vec2 warps[3], vec2 gusts, vec4 sea, Footprint footprint)
{
    const float STEADY_SLOPE = 0.6, GUSTY_SLOPE = 0.4;
    float gust = tarn_gust(gusts.x), whitecaps = whitecap_cover > 0.0 ? 1.0 : 0.0;
    waves.variance *= gust;
    for (int i = 0; i < min(CASCADES, 3); i++) {
        vec2 at = origin * cascades[i].z + cascades[i].xy + (i > 0 ? warps[max(i - 1, 0)] : vec2(0.0));
        vec4 moments = tarn_slope_moments(filtered_layer(cascade_slopes, vec3(at, i), cascades[i].z, footprint));
        float weight = cascade_weight(i, sea.x, sea.y) * (i < carried_cascades ? steepness : 1.0);
        waves.slope += moments.xy * weight * (i == 2 ? STEADY_SLOPE + GUSTY_SLOPE * gust : 1.0);
        // A height field's map stores no variance, so the cascades that it simulates still supply theirs.
        waves.variance += moments.z * sea.y * sea.y * (i == 2 ? gust : 1.0);
        whitecaps *= moments.w;
    }
#if CASCADES == 4 && !TILED
    vec3 finest = tarn_slope_moments(filtered(tile_map, origin * cascades[3].z + cascades[3].xy + warps[2], cascades[3].z, footprint)).xyz;
    waves.slope += finest.xy * gust;
    waves.variance += finest.z * gust * gust;
#if QUALITY == 2
    // Capillary ripples, a finger's breadth long, take the place of some of the roughness.
    const float CAPILLARY_SCALE = 5.0, CAPILLARY_GAIN = 0.55;
    float scale = cascades[3].z * CAPILLARY_SCALE;
    vec3 capillary = tarn_slope_moments(filtered(tile_map, origin * scale + cascades[3].xy * CAPILLARY_SCALE, scale, footprint)).xyz;
    waves.slope += capillary.yx * (CAPILLARY_GAIN * gust);
#endif
#endif

    vec2 white = tarn_whitecaps(whitecaps, whitecap_cover, sea.y, gusts, sea_pattern(foam_pattern, STREAKS, origin, footprint.level), footprint.level);
    waves.foam += white.x;
    waves.bubbles += white.y;
}

void add_crest(inout Waves waves, float height, float thin_height)
{
    vec2 crest = tarn_crest(height, thin_height, significant_height);
    waves.sky_visibility += crest.x;
    waves.translucency = crest.y;
}

// Roughness is made of facets, of which few catch the sun. So some variance is turned back into per-pixel
// slopes, sampled from the ripple tile at about a texel per pixel. Close up, these are the capillary ripples.
void add_sparkle(inout Waves waves, vec2 origin, Footprint footprint)
{
    const float FINEST_LEVEL = -8.0, NEAR_LEVEL = -8.0, MIDDLE_LEVEL = -5.5, FADE_LEVEL = -1.0, FADED_LEVEL = 2.0; // of the footprint
    const float TEXELS_PER_PIXEL = QUALITY == 2 ? 0.7 : 1.0;
    float scale = exp2(-max(floor(footprint.level), FINEST_LEVEL)) / float(textureSize(tile_map, 0).x) * TEXELS_PER_PIXEL;
    vec2 unit_slope = textureLod(tile_map, fract(DETILE_ROTATION * origin.yx * scale), 0.0).xy * inversesqrt(ripple_variance + 1e-6);
    float near = 1.0 - smoothstep(NEAR_LEVEL, MIDDLE_LEVEL, footprint.level);
    float variance = waves.variance * mix(SPARKLE, NEAR_SPARKLE, near) * (1.0 - smoothstep(FADE_LEVEL, FADED_LEVEL, footprint.level));
    vec3 change = vec3(unit_slope * sqrt(variance), -variance);
    waves.slope += change.xy * near;
    waves.variance += change.z * near;
    waves.glint = change * (1.0 - near) + vec3(0.0, 0.0, SUN_VARIANCE);
}

// The ripple tile at three scales and rotations, which hides its tiling. Returns slopes and their variance.
vec3 tiled_ripples(vec2 origin, Footprint footprint, float base_variance)
{
    const float LARGE_SCALE = 0.23, LARGE_GAIN = 0.7, FINE_SCALE = 4.3, FINE_GAIN = 1.25;
    const float LOD_BIAS = -0.7;
    vec3 ripples = tarn_slope_moments(texture(tile_map, origin * tile_scale, LOD_BIAS)).xyz;
    vec3 large = tarn_slope_moments(texture(tile_map, DETILE_ROTATION * origin * (tile_scale * LARGE_SCALE))).xyz;
    ripples += vec3(large.xy * DETILE_ROTATION, large.z * LARGE_GAIN) * LARGE_GAIN;
#if QUALITY > 0
    // From near by, the finest takes the place of the water's own roughness, and keeps it from looking like oil.
    const float FINE_LOD_BIAS = -1.5, NEAR_LEVEL = -7.0, FAR_LEVEL = -4.0, REPLACED_VARIANCE = 0.9;
    vec3 fine = tarn_slope_moments(texture(tile_map, origin * DETILE_ROTATION * (tile_scale * FINE_SCALE), FINE_LOD_BIAS)).xyz;
    float near = 1.0 - smoothstep(NEAR_LEVEL, FAR_LEVEL, footprint.level);
    ripples += vec3(DETILE_ROTATION * fine.xy * FINE_GAIN, near * (FINE_GAIN * FINE_GAIN * fine.z - REPLACED_VARIANCE * base_variance));
#endif
    return ripples;
}

// Slopes, height and foam. Only endless water has mipmaps of them.
vec4 height_field_at(vec2 xz, Footprint footprint)
{
#if ENDLESS
    vec4 field = vec4(0.0);
    for (int i = 0; i < TAPS; i++)
        field += blurred_waves_at(xz + footprint.along * (float(i) - 0.5 * float(TAPS - 1)), footprint.level + log2(wave_texels_per_metre()) + TAP_BIAS) / float(TAPS);
#else
    const float FOOTPRINT_SCALE = 1.5, MINIFIED_DAMPING = 0.06;
    float cells = FOOTPRINT_SCALE * exp2(footprint.level) / wave_spacing;
    vec4 field = waves_at(xz);
    field.xy /= 1.0 + MINIFIED_DAMPING * cells * cells;
#endif
    // An exaggerated flank would mirror the horizon as a solid ribbon, so its slope is compressed.
    const float COMPRESSION = 13.0;
    field.xy *= inversesqrt(1.0 + (FOAMY == 1 ? COMPRESSION * (steepness - 1.0) * dot(field.xy, field.xy) : 0.0));
    return field;
}

// A height field's simulated foam, plus that of breaking crests. A crest breaks where it is steep and higher
// than the wind's waves, or where it is high for the depth. The depth test also puts foam round a hull.
void add_breaking(inout Waves waves, vec4 field, float depth)
{
    // Tuned by eye. Heights and depths are in metres.
    const float CREST_MARGIN = 0.1, CREST_START = 0.08, CREST_FULL = 0.5, STEEP_START = 0.1, STEEP_FULL = 0.45;
    const float FIELD_FOAM = SHALLOW == 1 ? 0.95 : 0.72, BREAKING_FOAM = 0.6;
    const float FIELD_AERATION = 0.75, BREAKING_AERATION = 0.5, SHOAL_AERATION = 1.5, AERATION_HEIGHT = 0.06;

    float slope = length(field.xy), crest = field.z - (carried_cascades > 0 && FLOW == 0 ? max(0.5 * significant_height - CREST_MARGIN, 0.0) : 0.0);
    float breaking = smoothstep(CREST_START, CREST_FULL, crest) * smoothstep(STEEP_START, STEEP_FULL, slope * steepness);
#if SHALLOW
    const float SHOAL_GAIN = 1.1, SHOAL_START = 0.02, SHOAL_FULL = 0.5, HEIGHT_PER_SLOPE = 0.9, MIN_HEIGHT = 0.04, SHOAL_DEPTH_BIAS = 0.4;
    const float SURF_GAIN = 0.7, SURF_START = 0.45, SURF_FULL = 2.6, SURF_DEPTH_BIAS = 0.1;
    float height_over_depth = (field.z + HEIGHT_PER_SLOPE * slope - MIN_HEIGHT) / (depth + SHOAL_DEPTH_BIAS);
    breaking += SHOAL_GAIN * smoothstep(SHOAL_START, SHOAL_FULL, height_over_depth);
    breaking += SURF_GAIN * smoothstep(SURF_START, SURF_FULL, significant_height / (depth + SURF_DEPTH_BIAS));
#endif
    float aeration = SHALLOW == 1 ? SHOAL_AERATION * max(field.z - AERATION_HEIGHT, 0.0) / (1.0 + 2.0 * significant_height) : BREAKING_AERATION * breaking;
    waves.foam += FIELD_FOAM * field.w + BREAKING_FOAM * breaking;
    waves.bubbles += FIELD_AERATION * field.w + aeration;
}

// Slopes that change quickly across the screen become roughness (Kaplanyan and others, 2016).
void add_resolved(inout Waves waves, vec3 slope_and_variance)
{
    vec2 across = dFdx(slope_and_variance.xy), down = dFdy(slope_and_variance.xy);
    waves.slope += slope_and_variance.xy;
    // Ripples take some variance away, which must not be more than a lull has left.
    const float MIN_REMAINDER = 0.1;
    waves.variance = max(waves.variance + slope_and_variance.z, MIN_REMAINDER * waves.variance);
    waves.variance += SPECULAR_ANTIALIASING * (dot(across, across) + dot(down, down));
}

// Slopes, their variance, and the white of each impact. See rain_map.frag.
vec4 rain_at(vec2 xz)
{
#if RAINY
    return tarn_slope_moments(texture(rain_map, xz / RAIN_TILE, -1.0));
#else
    return vec4(0.0);
#endif
}

// Not physical: under a flat grey sky, true reflections would hardly show the rings.
vec3 with_rain_rings(vec3 radiance, vec4 drops, vec3 incident)
{
    const float DARKENING = 0.8, BRIGHTENING = 0.9;
    float view_slope = dot(drops.xy, incident.xz);
    return radiance * (1.0 + DARKENING * min(view_slope, 0.0)) + ambient_up * (drops.w + BRIGHTENING * max(view_slope, 0.0));
}
