// One tile of the open sea. See render/realistic/ocean.c.
#include "world.glsl"
#include "grid.glsl"
#include "ocean.glsl"

uniform sampler2D motion_0;
uniform sampler2D motion_1;
uniform sampler2D motion_2;
uniform sampler2D motion_3;
uniform vec3 tile;        // its corner and its side
uniform float cells;      // along that
uniform float eye_height;
uniform vec2 far_origin; // the frame's, on the sea

out vec3 position;
out vec2 origin;  // where this water rests
out float crest;  // the height of the waves that are thin enough for light to cross
out vec2 bends[3];
out vec2 gusts; // two kinds of noise, about 1

const float SPLIT_WITHIN = 2.5;

// A cubic B-spline, from four bilinear samples (Sigg and Hadwiger, 2005).
vec3 motion(sampler2D map, vec4 cascade, float spacing)
{
    float side = float(textureSize(map, 0).x);
    // Waves fade out as the vertices get too far apart for them.
    float shown = cascade.w * (1.0 - smoothstep(3.0, 14.0, spacing * cascade.z * side));
    if (shown == 0.0)
        return vec3(0.0);
    vec2 at = fract(origin * cascade.z + cascade.xy) * side - 0.5, t = fract(at), s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 second = 2.0 / 3.0 - t * t + 3.0 * last, upper = 1.0 - first - second;
    vec2 low = (at - t - 0.5 + second / (first + second)) / side, high = (at - t + 1.5 + last / upper) / side;
    vec3 sum = mix(mix(textureLod(map, low, 0.0).xyz, textureLod(map, vec2(high.x, low.y), 0.0).xyz, upper.x),
                   mix(textureLod(map, vec2(low.x, high.y), 0.0).xyz, textureLod(map, high, 0.0).xyz, upper.x), upper.y);
    return sum * shown;
}

// Far off, where a cascade has no more say in the sea's shape, it is bent so that its copies differ.
vec2 bend(vec4 cascade, float away)
{
    vec2 tiles = (origin + far_origin) * cascade.z;
    return sin(tiles.yx * vec2(1.13, 0.97) + 1.3 * sin(tiles * vec2(0.47, 0.59))) * (0.27 * smoothstep(0.5, 2.5, away * cascade.z));
}

float distance_to(vec2 place)
{
    return length(vec3(place - eye.xz, eye_height));
}

void main()
{
    vec2 cell = grid_cell(gl_VertexID);
    float sides = distance_to(tile.xy + cell / cells * tile.z) / tile.z;
    cell -= mod(cell, 2.0) * smoothstep(SPLIT_WITHIN + 1.45, 2.0 * SPLIT_WITHIN - 0.05, sides);
    origin = tile.xy + cell / cells * tile.z;

    float spacing = distance_to(origin) / (1.5 * SPLIT_WITHIN * cells);
    vec3 longest = motion(motion_0, cascades[0], spacing);
    vec3 shorter = motion(motion_1, cascades[1], spacing) + motion(motion_2, cascades[2], spacing) + motion(motion_3, cascades[3], spacing);
    position = vec3(origin.x, 0.0, origin.y) + longest + shorter;
    float wake = textureLod(wave_map, position.xz * to_wave_map.xy + to_wave_map.zw, log2(spacing / wave_spacing)).z;
    position.y += wake;
    crest = 0.55 * longest.y + shorter.y + 0.45 * wake;
    for (int i = 0; i < 3; i++)
        bends[i] = bend(cascades[i + 1], distance(eye, position));
    gusts = mix(2.0 * pattern(GUSTS, origin, 3.0).ba, vec2(1.0), smoothstep(80.0, 400.0, spacing));
    gl_Position = view_projection * vec4(position, 1.0);
}
