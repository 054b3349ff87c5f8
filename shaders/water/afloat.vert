// Patches of foam and rings, which lie on the surface.
#include "spray.glsl"

out vec2 place; // across it, from -1 to 1
out vec2 uv;
flat out vec3 light;
flat out vec4 look;   // its age, whether it is a ring, its strength, and how far behind the water it may be
flat out vec2 facing; // the way to the eye

void main()
{
    bool is_ring = int(kind) == RING;
    float size = radius * (is_ring ? 0.12 + 0.88 * age : 0.8 + 0.7 * sqrt(age));
    vec3 to_eye = normalize(eye - centre);
    float pixels = size / (pixel_angle * distance(eye, centre));
    look = vec4(age, float(is_ring), is_ring ? smoothstep(4.0, 14.0, pixels * sqrt(abs(to_eye.y))) : smoothstep(0.0, 0.06, age), (0.03 + 0.2 * size) / (abs(to_eye.y) + 0.1));
    facing = normalize(to_eye.xz + 1e-5);
#if SUBMERGED
    light = toward_eye(0.5 * (ambient_up + sunlight * sun.y), centre - eye, 1.0);
#else
    light = toward_eye(0.8 * light_above(centre, vec3(0.0, 1.0, 0.0), 0.8 * sun_visibility_at(centre, sun, 1.0)), centre - eye, 1.0);
#endif
    place = sprite_corner(gl_VertexID) * 2.0 - 1.0;
    uv = own_pattern(place, 0.2);
    gl_Position = view_projection * vec4(centre + vec3(place.x, 0.0, place.y) * size, 1.0);
}
