#include "lighting.glsl"
#include "sprite.glsl"

layout(location = 0) in vec3 centre;
layout(location = 1) in float radius;
layout(location = 2) in float vertex_age;
layout(location = 3) in float vertex_seed;
layout(location = 4) in float vertex_kind;

out vec2 sprite_coord; // across it, from -1 to 1
flat out int kind;
flat out float age;
flat out float seed;
flat out float softness;
flat out vec3 light;

void main()
{
    const float SOFTNESS = 0.6, DEPTH_BIAS = 0.6; // radii
    const float SUN_VISIBILITY = 0.85;
    sprite_coord = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    kind = int(vertex_kind);
    age = vertex_age;
    seed = vertex_seed;
    softness = SOFTNESS * radius;
    light = light_above(centre, normalize(sun + vec3(0.0, 1.0, 0.0)), SUN_VISIBILITY);
    vec3 to_eye = normalize(eye - centre), right = right_of(to_eye);
    gl_Position = view_projection * vec4(centre + (right * sprite_coord.x + cross(to_eye, right) * sprite_coord.y + DEPTH_BIAS * to_eye) * radius, 1.0);
}
