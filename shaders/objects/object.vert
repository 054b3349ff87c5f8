// Any mesh, in any layer. GROUND is set for one that meets the water at the still level.
#include "world.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_colour;
layout(location = 4) in vec3 vertex_finish; // roughness, metalness, and a wire's radius

uniform mat4 transform;
uniform vec3 sea_plane;
uniform vec3 material_colour;
uniform vec2 material_finish;

out vec3 position;
out vec3 facing;
out vec3 local_position;
out vec3 local_normal;
out vec2 uv;
out vec3 base_colour;
out vec2 finish;
out float rise;
out float sea_level;
#if LAYER == MOTION
uniform mat4 last_transform;
out vec3 motion;
#endif

void main()
{
    position = (transform * vec4(vertex_position, 1.0)).xyz;
    facing = mat3(transform) * vertex_normal;
#if LAYER == MOTION
    motion = position - (last_transform * vec4(vertex_position, 1.0)).xyz;
#endif
#if !GROUND
    // A wire thinner than a pixel would break into crawling dots. It is kept a pixel wide until that
    // would be far too heavy, and then left out.
    const float WIRE_UNIT = 0.255;                       // metres for a normalised byte of 1
    const float MIN_PIXELS = 0.72, MAX_THICKENING = 4.0; // of its radius
    float wire = WIRE_UNIT * vertex_finish.z, pixel = pixel_angle * distance(eye, transform[3].xyz);
    position += facing * (LAYER != DIRECT || pixel > MAX_THICKENING * wire ? -wire : max(MIN_PIXELS * pixel - wire, 0.0));
#endif
    local_position = vertex_position;
    local_normal = vertex_normal;
    uv = vertex_uv;
    base_colour = pow(vertex_colour.rgb, vec3(2.2)) * material_colour;
    finish = vertex_finish.xy * material_finish;
    sea_level = dot(sea_plane, vec3(position.x, 1.0, position.z));
#if GROUND
    rise = position.y;
#else
    rise = position.y - sea_level - waves_at(position.xz).z;
#endif

    gl_Position = clip_position(position, rise, sea_level);
}
