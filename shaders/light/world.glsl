// What the realistic look's shaders share. The renderer defines QUALITY (0 to 2), SUBMERGED (the eye
// is under water), TILED (the water has a tile of ripples), FLOWING (it is a stream, with
// no still level and no map of waves), RAINY and LAYER, which is one of these.
#define DIRECT 0
#define REFRACTED 1
#define REFLECTED 2
#define SHADOW 3
#define LEVEL 4

#include "frame.glsl"

uniform sampler2D wave_map;

const float INDEX = 1.333;
const float LEVEL_REACH = 2.5; // see level.frag

// Whether this layer shows what is under the water.
const bool SHOWS_BELOW = (LAYER == REFRACTED) != (SUBMERGED == 1);

// Slopes along x and z, height, and foam.
vec4 waves_at(vec2 place)
{
#if FLOWING
    return vec4(0.0);
#else
    return textureLod(wave_map, place * to_wave_map.xy + to_wave_map.zw, 0.0);
#endif
}

// Where the sunlight that reaches a point under water came in.
vec2 entry_of(vec3 point)
{
    return point.xz - min(point.y, 0.0) * sun_below.xz / sun_below.y;
}

// The point's place in the shadow map. Under water, that is where it would be if its ray hadn't bent.
vec3 in_shadow_map(vec3 point)
{
    return (to_shadow * vec4(point + (FLOWING == 1 ? 0.0 : min(point.y, 0.0)) * (sun - sun_below / sun_below.y), 1.0)).xyz;
}

// Flat water makes a depth look shallower by tan(refracted) / tan(incident). This finds the ray
// that joins a point in the air to one in the water.
float foreshortening(float air, float water, float apart)
{
    float ratio = 0.6;
    for (int i = 0; i < 5; i++) {
        float slope = apart / (air + water * ratio);
        ratio = inversesqrt(INDEX * INDEX + slope * slope * (INDEX * INDEX - 1.0));
    }
    return ratio;
}

// The refracted layer keeps each pixel's depth under the still level in its alpha, from 0 at a metre
// above to 1 for no bed at all.
float pack_depth(float depth)
{
    depth = max(depth, -1.0);
    return (depth + 1.0) / (depth + 5.0);
}

float unpack_depth(float alpha)
{
    return (5.0 * alpha - 1.0) / max(1.0 - alpha, 1e-3);
}
