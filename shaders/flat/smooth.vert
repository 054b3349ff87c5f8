#include "sheet_vertex.glsl"
#include "shape_vertex.glsl"
#include "spline.glsl"

out vec3 position;
out vec3 vertex_normal;
out vec2 cell;

void main()
{
    cell = grid_cell(gl_VertexID);
    position = apply_shape(sheet_position(cell));
#if FILTERED
    position.y = sheet_origin.y + spline_at(cell).x;
#endif
    vertex_normal = sheet_normal();
    gl_Position = view_projection * vec4(position, 1.0);
}
