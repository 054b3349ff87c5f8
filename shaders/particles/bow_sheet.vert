// The sheet that a bow throws. src/frame/world.h describes its vertices.
#include "lighting.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 metres;
layout(location = 2) in float progress;
layout(location = 3) in float strength;

out vec3 position;
out vec4 on_sheet; // its metres, progress and strength
out float sun_visibility;

void main()
{
    position = vertex_position;
    on_sheet = vec4(metres, progress, strength);
    sun_visibility = sun_visibility_at(position, sun, 1.0);
    gl_Position = view_projection * vec4(position, 1.0);
}
