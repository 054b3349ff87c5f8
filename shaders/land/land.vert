// A tile of the land. CUT is set for one that is shown as a block.
#include "world.glsl"
#include "bed.glsl"
#include "tiles.glsl"

out vec3 position;
out vec2 cell;
out vec3 skirt;

void main()
{
    TileVertex vertex = tile_vertex();
    vec2 xz = mix(cell_position(vertex.own), cell_position(vertex.even), vertex.morph);
    position = vec3(xz.x, mix(bed_height(vertex.own), bed_height(vertex.even), vertex.morph), xz.y);
    cell = morphed_cell(vertex);
    skirt = CUT == 1 ? skirt_of(vertex, position.y, bed_range.x) : vec3(0.0);
    position.y -= skirt.z;
    gl_Position = clip_position(position, position.y - reflection_height, reflection_height);
}
