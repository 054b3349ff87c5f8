// A quad on the water that bounds a raindrop's ring of ripples.
#include "perspective.glsl"
#include "sprite.glsl"

layout(location = 0) in vec2 point;
layout(location = 1) in vec3 ring; // its age, its final radius and its strength

out vec2 offset; // in units of the final radius
flat out vec2 age_and_strength;

void main()
{
    const float START_RADIUS = 0.12, GROWTH = 1.5; // ring.frag has the same
    offset = (2.0 * sprite_corner(gl_VertexID) - 1.0) * min(START_RADIUS + GROWTH * ring.x, 1.0);
    age_and_strength = ring.xz;
    vec2 corner = point + offset * ring.y;
    vec3 ray = right * corner.x + ahead * corner.y + down * eye_height;
    vec2 pixel = middle * ray.z + ray.xy * focal_length;
    gl_Position = vec4((2.0 * pixel / frame_size - ray.z) * vec2(1.0, -1.0), 0.0, ray.z);
}
