#include "water_vertex.glsl"
#include "shape_vertex.glsl"

uniform mat4 view_projection;

out vec3 position;
out vec3 vertex_normal;
out vec2 cell;

void main()
{
    cell = water_cell();
    position = shaped(water_position(cell));
    vertex_normal = water_normal();
    gl_Position = view_projection * vec4(position, 1.0);
}
