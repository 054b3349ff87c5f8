layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_place; // across the sprite, -1 to 1, and its age, 0 to 1
layout(location = 2) in vec4 vertex_kind;  // how much it is fire, and spray; then a seed

uniform mat4 view_projection;

out vec3 place;
out vec3 kind;

void main()
{
    place = vertex_place;
    kind = vertex_kind.rgb;
    gl_Position = view_projection * vec4(vertex_position, 1.0);
}
