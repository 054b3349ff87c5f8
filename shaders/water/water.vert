// A lattice over a window. With ENDLESS, it spreads from there to the horizon.
#include "world.glsl"
#include "grid.glsl"

uniform vec4 window; // its centre and its span
uniform vec2 tiles;
uniform float sharpness;
uniform float gathering; // from 0 to 1: how far the vertices are drawn toward the eye
uniform sampler2D tile_map;

out vec3 position;
out vec2 origin; // before crests are sharpened

const float HORIZON = 5000.0;

void main()
{
    vec2 at = grid_cell(gl_VertexID) / tiles * 2.0 - 1.0;
    origin = window.xy + at * window.zw * 0.5;
    vec2 middle = ENDLESS == 1 ? eye.xz : clamp(eye.xz, window.xy - window.zw * 0.5, window.xy + window.zw * 0.5);
    vec2 edge = (ENDLESS == 1 ? eye.xz : window.xy) + sign(at) * window.zw * (ENDLESS == 1 ? 0.8 : 0.5);
    origin = mix(origin, mix(middle, edge, abs(at) * (0.03 + 0.97 * at * at)), gathering);
    float shown = 1.0; // how much of the waves it is fine enough for
#if ENDLESS
    vec2 fourth = at * at * at * at;
    origin += at * HORIZON * fourth * fourth * fourth * fourth;
    shown = 1.0 - smoothstep(0.62, 0.76, max(abs(at.x), abs(at.y)));
#endif
    vec3 waves = waves_at(origin).xyz * shown;
#if TILED
    // The wind's ripples are shapes only where the vertices are close enough for them.
    float ripple = textureLod(tile_map, origin * tile_scale, 0.0).w;
    waves.z += ripple / (100.0 * tile_scale) * gathering * (1.0 - smoothstep(1.0, 4.0, distance(origin, eye.xz)));
#endif
    position = vec3(origin + sharpness * clamp(waves.xy, -1.0, 1.0), waves.z).xzy;
    gl_Position = view_projection * vec4(position, 1.0);
}
