// What the realistic look's shaders share. The renderer defines these switches:
//   QUALITY    0 to 2
//   SUBMERGED  the eye is under water
//   LAMPS, RAINY
//   CASCADES   the number of FFT wave cascades: 0, 2 or 4
//   HEIGHTS    the water has a height field, and so a wave map
//   FLOW       the water flows over the bed, and has no single still level
//   TILED      the water has a ripple tile that is separate from its finest cascade
//   SHALLOW    the bed is drawn in the refracted layer, and lit by caustics
//   LAYER      the render pass, one of:
#define DIRECT 0
#define REFRACTED 1
#define REFLECTED 2
#define SHADOW 3
#define LEVEL 4
#define MOTION 5

#include "frame.glsl"
#include "model.glsl"

// An ocean's wakes take the place of a height field.
#define WINDOWS (HEIGHTS == 1 && CASCADES == 4)
#if WINDOWS
uniform sampler2DArray wake_maps;
#else
uniform sampler2D wave_map;
#endif

const float WATER_IOR = 1.333; // water's index of refraction
const vec3 UP = vec3(0.0, 1.0, 0.0);

// Whether this layer shows what is under the water.
const bool SHOWS_BELOW = (LAYER == REFRACTED) != (SUBMERGED == 1);

// The height field's slopes along x and z, its height, and its foam, at a mip level.
vec4 blurred_waves_at(vec2 xz, float level)
{
    vec4 sum = vec4(0.0);
#if WINDOWS
    // There is always one. A software renderer would run a `for` loop's body once too often.
    int i = 0;
    do {
        sum += tarn_window_texel(wake_maps, i, xz * to_wake_maps[i].xy + to_wake_maps[i].zw, level);
    } while (++i < window_count);
#elif HEIGHTS
    sum = textureLod(wave_map, xz * to_wave_map.xy + to_wave_map.zw, level);
#endif
    return sum;
}

float wave_texels_per_metre()
{
#if WINDOWS
    return 1.0 / wave_spacing;
#else
    return to_wave_map.x * float(textureSize(wave_map, 0).x);
#endif
}

vec4 waves_at(vec2 xz)
{
    return blurred_waves_at(xz, 0.0);
}

vec3 normal_of(vec2 slope)
{
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// Where the sunlight that reaches a point under water crossed the surface.
vec2 entry_point(vec3 point)
{
    return point.xz - min(point.y, 0.0) * sun_below.xz / sun_below.y;
}

// Under water, the point is first moved to where its sun ray would have gone without refraction.
vec3 shadow_coords(vec3 point)
{
    float below = FLOW == 1 ? 0.0 : min(point.y, 0.0);
    return (to_shadow * vec4(point + below * (sun - sun_below / sun_below.y), 1.0)).xyz;
}

// Apparent depth over true depth, under flat water: tan(refracted) / tan(incident). It finds the ray
// that joins a point in the air to one in the water by fixed-point iteration on Snell's law.
float foreshortening(float air_height, float water_depth, float horizontal_distance)
{
    float ratio = 0.6;
    for (int i = 0; i < 5; i++) {
        float tan_incident = horizontal_distance / (air_height + water_depth * ratio);
        ratio = inversesqrt(WATER_IOR * WATER_IOR + tan_incident * tan_incident * (WATER_IOR * WATER_IOR - 1.0));
    }
    return ratio;
}

// The clip position, in this layer, of a point `rise` metres above flat water at height `level`.
vec4 clip_position(vec3 position, float rise, float level)
{
    const float MIN_HEIGHT = 0.01; // keeps the two points off the surface itself
    float eye_rise = abs(eye.y - level), horizontal_distance = distance(eye.xz, position.xz);
#if LAYER == SHADOW
    return vec4(shadow_coords(position) * 2.0 - 1.0, 1.0);
#elif LAYER == REFRACTED && SUBMERGED
    position.y += max(rise, 0.0) * (1.0 / foreshortening(abs(rise) + MIN_HEIGHT, eye_rise, horizontal_distance) - 1.0);
#elif LAYER == REFRACTED
    position.y += min(rise, 0.0) * (foreshortening(eye_rise + MIN_HEIGHT, abs(rise), horizontal_distance) - 1.0);
#elif LAYER == REFLECTED
    position.y -= 2.0 * rise;
#endif
    return view_projection * vec4(position, 1.0);
}
