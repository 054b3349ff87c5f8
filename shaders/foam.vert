// Bouga's shoreline foam: the texture slides up the strip and back, and fades as it goes.
#include "coast.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 strip; // U, 1 on the dry side, and the time offset

uniform mat4 view_projection;
uniform float foam_time;

out vec3 position;
out vec3 along;

void main()
{
    // It rides the waves. Drawing it a little toward the eye keeps it out of the water and the sand.
    position = vertex_position;
    position.y += waves_at(position.xz).z * (1.0 - strip.y);
    along = vec3(strip.xy, strip.z + foam_time);
    gl_Position = view_projection * vec4(position + normalize(eye - position) * min(0.9, 0.2 * distance(eye, position)), 1.0);
}
