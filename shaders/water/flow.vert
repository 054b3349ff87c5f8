// A tile of the land, or of the water where that is higher. CUT is set for a block with no margin.
#include "world.glsl"
#include "grid.glsl"
#include "flow.glsl"

const float SPLIT_WITHIN = 2.5;

uniform sampler2D bed_map;
uniform vec4 tile; // its first cell, the cells from one vertex to the next, and those along its side
uniform vec3 eye_cell;
uniform float bend;

out vec3 position;
out vec2 cell;
out vec3 cut; // which way a block's side faces along x and z, and how far down it this is

vec3 surface_at(vec2 at)
{
    vec2 inside = clamp(at, vec2(0.0), cells - 1.0), past = clamp(at - inside, -lattice.w, lattice.w);
    at = inside + past;
    vec2 square = past * past / 1024.0, beyond = past * (1.0 + square + 0.01 * square * square * square * square);
    beyond.y += bend * beyond.x * abs(beyond.x) / (120.0 + abs(beyond.x) * (1.0 + abs(beyond.x) / 600.0));
    float height = texelFetch(bed_map, ivec2(at + lattice.w), 0).r;
#if WET || (LAYER == DIRECT && !SUBMERGED)
    height += max(depth_at(at, texelFetch(current_map, ivec2(inside), 0), texelFetch(relief_map, ivec2(at + lattice.w), 0)), 0.0);
#endif
    vec2 place = lattice.xy + (inside + beyond) * lattice.z;
    return vec3(place.x, height, place.y);
}

void main()
{
    // Odd vertices slide onto even ones, by the distance at which the next larger tile takes over.
    vec2 own = tile.xy + grid_cell(gl_VertexID) * tile.z, even = own - mod(grid_cell(gl_VertexID), 2.0) * tile.z;
    float slid = smoothstep(1.6, 1.98, distance(eye_cell, vec3(own.x, 0.0, own.y)) / (SPLIT_WITHIN * tile.w));
    position = mix(surface_at(own), surface_at(even), slid);
    cell = mix(clamp(own, vec2(-lattice.w), cells - 1.0 + lattice.w), clamp(even, vec2(-lattice.w), cells - 1.0 + lattice.w), slid);
    cut = vec3(0.0);
#if CUT
    vec2 at = mix(own, even, slid), past = (at - clamp(at, vec2(0.0), cells - 1.0)) / (tile.z * (1.0 + slid));
    float dropped = clamp(max(abs(past.x), abs(past.y)) - 1.0, 0.0, 1.0);
    cut = vec3(past, (position.y - base) * dropped);
    position.y -= cut.z;
#endif

#if LAYER == SHADOW
    gl_Position = vec4(in_shadow_map(position) * 2.0 - 1.0, 1.0);
#elif LAYER == REFLECTED
    gl_Position = view_projection * vec4(position.x, 2.0 * dot(mirror, vec3(position.x, 1.0, position.z)) - position.y, position.z, 1.0);
#else
    gl_Position = view_projection * vec4(position, 1.0);
#endif
}
