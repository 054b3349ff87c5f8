// A lattice that is fine round the camera's target and reaches the horizon.
#include "coast.glsl"

layout(location = 0) in vec3 vertex_position; // y is how much of the waves it is fine enough to show

uniform mat4 view_projection;
uniform vec2 lattice_centre;
uniform float sharpness;

out vec3 position;
out vec2 origin; // before crests are sharpened

void main()
{
    origin = vertex_position.xz + lattice_centre;
    vec3 waves = waves_at(origin).xyz * vertex_position.y;
    vec2 place = origin + sharpness * clamp(waves.xy, -0.6, 0.6);
    position = vec3(place.x, waves.z, place.y);
    gl_Position = view_projection * vec4(position, 1.0);
}
