// What the realistic look's shaders share. The renderer defines these switches:
//   QUALITY    0 to 2
//   SUBMERGED  the eye is under water
//   LAMPS, RAINY
//   CASCADES   how many the water has: 0, 2 or 4
//   HEIGHTS    it has a height field, and so a wave map
//   FLOW       it is a flow over the bed, and has no one still level
//   TILED      it has a tile of ripples that is not its finest cascade
//   SHALLOW    its bed is drawn in the refracted layer, and lit by caustics
//   LAYER      which picture is being drawn, of these:
#define DIRECT 0
#define REFRACTED 1
#define REFLECTED 2
#define SHADOW 3
#define LEVEL 4

#include "frame.glsl"

uniform sampler2D wave_map;

const float INDEX = 1.333; // water's index of refraction
const vec3 UP = vec3(0.0, 1.0, 0.0);

// Whether this layer shows what is under the water.
const bool SHOWS_BELOW = (LAYER == REFRACTED) != (SUBMERGED == 1);

// The height field's slopes along x and z, its height, and its foam.
vec4 waves_at(vec2 place)
{
#if HEIGHTS
    return textureLod(wave_map, place * to_wave_map.xy + to_wave_map.zw, 0.0);
#else
    return vec4(0.0);
#endif
}

vec3 normal_of(vec2 slope)
{
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}

// Where the sunlight that reaches a point under water crossed the surface.
vec2 entry_of(vec3 point)
{
    return point.xz - min(point.y, 0.0) * sun_below.xz / sun_below.y;
}

// A point's place in the shadow map. Under water, that is where its ray would have gone unrefracted.
vec3 in_shadow_map(vec3 point)
{
    float below = FLOW == 1 ? 0.0 : min(point.y, 0.0);
    return (to_shadow * vec4(point + below * (sun - sun_below / sun_below.y), 1.0)).xyz;
}

// Apparent depth over true depth, under flat water: tan(refracted) / tan(incident). It finds the ray
// that joins a point in the air to one in the water by fixed-point iteration on Snell's law.
float foreshortening(float air, float water, float apart)
{
    float ratio = 0.6;
    for (int i = 0; i < 5; i++) {
        float tan_incident = apart / (air + water * ratio);
        ratio = inversesqrt(INDEX * INDEX + tan_incident * tan_incident * (INDEX * INDEX - 1.0));
    }
    return ratio;
}

// Where this layer draws a point that is `rise` above flat water whose height is `level`.
vec4 clip_position(vec3 position, float rise, float level)
{
    const float APART = 0.01; // keeps the two points off the surface itself
    float eye_rise = abs(eye.y - level), apart = distance(eye.xz, position.xz);
#if LAYER == SHADOW
    return vec4(in_shadow_map(position) * 2.0 - 1.0, 1.0);
#elif LAYER == REFRACTED && SUBMERGED
    position.y += max(rise, 0.0) * (1.0 / foreshortening(abs(rise) + APART, eye_rise, apart) - 1.0);
#elif LAYER == REFRACTED
    position.y += min(rise, 0.0) * (foreshortening(eye_rise + APART, abs(rise), apart) - 1.0);
#elif LAYER == REFLECTED
    position.y -= 2.0 * rise;
#endif
    return view_projection * vec4(position, 1.0);
}
