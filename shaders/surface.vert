#include "water_vertex.glsl"

uniform mat4 view_projection;

out vec3 position;

void main()
{
    position = water_position(water_cell());
    gl_Position = view_projection * vec4(position, 1.0);
}
