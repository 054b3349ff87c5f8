// Makes a map of slopes, height and foam from a field of heights and, with TILED, the tile of ripples.
// FINER is set for a map that is finer than the field.
#include "frame.glsl"

uniform sampler2D height_field;
uniform sampler2D foam_field;
uniform sampler2D wake_field;   // with WAKES; see frame_wakes
uniform vec3 wakes;             // its origin and spacing
uniform vec2 wakes_corner;
uniform bool has_foam;
uniform bool fades_out;
uniform vec2 field_origin;
uniform float steepness;
uniform sampler2D tile_map;
uniform float tile_gain;

in vec2 screen;
out vec4 colour;

float height_of(ivec2 cell)
{
    return texelFetch(height_field, clamp(cell, ivec2(0), textureSize(height_field, 0) - 1), 0).r;
}

// Central differences along x and z, per cell, and the height.
vec3 nearest_sample(vec2 at)
{
    ivec2 cell = ivec2(at + 0.5);
    return vec3(0.5 * (height_of(cell + ivec2(1, 0)) - height_of(cell - ivec2(1, 0))),
                0.5 * (height_of(cell + ivec2(0, 1)) - height_of(cell - ivec2(0, 1))), height_of(cell));
}

// A cubic B-spline's curvature is continuous, and so are the caustics that it casts.
vec4 spline_weights(float t)
{
    float s = 1.0 - t;
    return vec4(s * s * s, 4.0 - 6.0 * t * t + 3.0 * t * t * t, 4.0 - 6.0 * s * s + 3.0 * s * s * s, t * t * t) / 6.0;
}

vec4 spline_derivatives(float t)
{
    float s = 1.0 - t;
    return vec4(-s * s, t * (3.0 * t - 4.0), s * (4.0 - 3.0 * s), t * t) / 2.0;
}

vec3 spline_sample(vec2 at)
{
    ivec2 first = ivec2(floor(at)) - 1;
    vec2 f = fract(at);
    vec4 across = spline_weights(f.x), across_slopes = spline_derivatives(f.x), rows, row_slopes;
    for (int z = 0; z < 4; z++) {
        vec4 row = vec4(height_of(first + ivec2(0, z)), height_of(first + ivec2(1, z)), height_of(first + ivec2(2, z)), height_of(first + ivec2(3, z)));
        rows[z] = dot(row, across);
        row_slopes[z] = dot(row, across_slopes);
    }
    vec4 down = spline_weights(f.y);
    return vec3(dot(row_slopes, down), dot(rows, spline_derivatives(f.y)), dot(rows, down));
}

vec2 wake_slopes(vec2 xz)
{
    vec2 at = (xz - wakes.xy) / wakes.z + 0.5, f = fract(at);
    ivec2 size = textureSize(wake_field, 0), first = ivec2(floor(at) + wakes_corner) - 1;
    mat3 heights;
    for (int i = 0; i < 9; i++)
        heights[i / 3][i % 3] = texelFetch(wake_field, (first + ivec2(i % 3, i / 3)) & (size - 1), 0).r;
    // A quadratic B-spline's weights, and their slopes.
    vec3 across = 0.5 * vec3((1.0 - f.x) * (1.0 - f.x), 1.0 + 2.0 * f.x * (1.0 - f.x), f.x * f.x);
    vec3 down = 0.5 * vec3((1.0 - f.y) * (1.0 - f.y), 1.0 + 2.0 * f.y * (1.0 - f.y), f.y * f.y);
    vec2 slopes = vec2(dot(vec3(f.x - 1.0, 1.0 - 2.0 * f.x, f.x), heights * down), dot(across, heights * vec3(f.y - 1.0, 1.0 - 2.0 * f.y, f.y)));
    return at == clamp(at, vec2(1.0), vec2(size - 1)) ? slopes / wakes.z : vec2(0.0);
}

float foam_of(ivec2 cell)
{
    return texelFetch(foam_field, clamp(cell, ivec2(0), textureSize(foam_field, 0) - 1), 0).r;
}

float foam_sample(vec2 at)
{
#if FINER
    ivec2 cell = ivec2(floor(at));
    vec2 f = fract(at);
    return mix(mix(foam_of(cell), foam_of(cell + ivec2(1, 0)), f.x), mix(foam_of(cell + ivec2(0, 1)), foam_of(cell + 1), f.x), f.y);
#else
    return foam_of(ivec2(at + 0.5));
#endif
}

void main()
{
    const float FADE_EDGE = 0.995, FADE_RATE = 20.0; // on the screen's -1 to 1
    vec2 xz = (screen * 0.5 + 0.5 - to_wave_map.zw) / to_wave_map.xy;
    vec4 waves = vec4(0.0);
    vec2 at = (xz - field_origin) / wave_spacing;
    waves.xyz = FINER == 1 ? spline_sample(at) : nearest_sample(at);
    waves.xy *= steepness / wave_spacing;
#if WAKES
    waves.xy += steepness * wake_slopes(xz);
#endif
    if (has_foam)
        waves.w = foam_sample(at);
    if (fades_out)
        waves *= clamp((FADE_EDGE - max(abs(screen.x), abs(screen.y))) * FADE_RATE, 0.0, 1.0);
#if TILED
    const float HEIGHT_UNIT = 0.01; // of the tile's side
    waves.xyz += tile_gain * textureLod(tile_map, xz * tile_scale, 0.0).xyw * vec3(1.0, 1.0, HEIGHT_UNIT / tile_scale);
#endif
    colour = waves;
}
