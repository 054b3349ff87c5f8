layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;

uniform mat4 view_projection;

out vec3 position;
out vec3 facing;

void main()
{
    position = vertex_position;
    facing = vertex_normal;
    gl_Position = view_projection * vec4(position * vec3(1.0, MIRRORED == 1 ? -1.0 : 1.0, 1.0), 1.0);
}
