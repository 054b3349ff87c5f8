// A vertex of one tile of the CDLOD quadtree. See src/render/realistic/tiles.c. Include it after lattice.glsl.
#include "grid.glsl"

uniform vec4 tile;     // xy: its first cell; z: cells between vertices; w: cells along its side
uniform vec4 tile_eye; // the eye in cells, and the distance past which tiles grow no coarser
uniform float tile_quads;

struct TileVertex {
    vec2 own, even; // this vertex's cell, and that of the parent tile's vertex which it morphs to
    float morph;    // from 0 at `own` to 1 at `even`
};

float cells_from_eye(vec2 cell)
{
    return min(distance(tile_eye.xyz, vec3(cell.x, 0.0, cell.y)), tile_eye.w);
}

TileVertex tile_vertex()
{
    vec2 index = grid_cell(gl_VertexID), own = tile.xy + index * tile.z;
    return TileVertex(own, own - mod(index, 2.0) * tile.z, tarn_morph(cells_from_eye(own) / tile.w));
}

vec2 morphed_cell(TileVertex vertex)
{
    return mix(clamp_to_reach(vertex.own), clamp_to_reach(vertex.even), vertex.morph);
}

// The typical distance between vertices at a cell, in metres. It is continuous from tile to tile.
float vertex_spacing(vec2 cell)
{
    return cells_from_eye(cell) * cell_size / (1.5 * TARN_SPLIT_WITHIN * tile_quads);
}

// Land that is cut out as a block has a skirt: vertices two steps past its edge drop to `base`.
// Returns which way the side faces along x and z, and how far this vertex drops.
vec3 skirt_of(TileVertex vertex, float height, float base)
{
    vec2 cell = mix(vertex.own, vertex.even, vertex.morph), past = (cell - nearest_cell(cell)) / (tile.z * (1.0 + vertex.morph));
    return vec3(past, (height - base) * clamp(max(abs(past.x), abs(past.y)) - 1.0, 0.0, 1.0));
}
