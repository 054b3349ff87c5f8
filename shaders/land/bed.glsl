// The bed's fields. src/frame/bed.h says what each is.
#include "lattice.glsl"

uniform sampler2D bed_map;
uniform sampler2DArray ground_map;
uniform vec2 bed_range; // the heights of a block's base and of the land's top

// Where the lattice extends to the horizon, the bed slopes down from its edge.
const float SHELF_SLOPE = 0.25;

float interpolated_bed(vec2 texel)
{
    vec2 first = min(floor(texel), vec2(textureSize(bed_map, 0) - 2)), t = texel - first;
    ivec2 at = ivec2(first);
    return mix(mix(texelFetch(bed_map, at, 0).r, texelFetch(bed_map, at + ivec2(1, 0), 0).r, t.x),
               mix(texelFetch(bed_map, at + ivec2(0, 1), 0).r, texelFetch(bed_map, at + 1, 0).r, t.x), t.y);
}

float bed_height(vec2 cell)
{
    vec2 stored = clamp(cell, vec2(-margin), lattice_cells - 1.0 + margin);
#if FLOW && CASCADES // vertices may lie between cells
    float height = interpolated_bed(stored + margin);
#else
    float height = texelFetch(bed_map, ivec2(stored + margin), 0).r;
#endif
    return height - SHELF_SLOPE * cell_size * distance(clamp_to_reach(cell), stored);
}

vec2 ground_uv(vec2 cell)
{
    return (cell + margin + 0.5) / (lattice_cells + 2.0 * margin);
}

vec4 relief_at(vec2 cell)
{
    return textureLod(ground_map, vec3(ground_uv(cell), 0.0), 0.0);
}

vec4 cover_at(vec2 cell)
{
    return textureLod(ground_map, vec3(ground_uv(cell), 1.0), 0.0);
}
