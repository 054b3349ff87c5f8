#include "basin.glsl"

in vec3 position;
in vec3 facing;
out vec4 colour;

void main()
{
    vec3 normal = normalize(facing);
    float sunny = sun_reaching(position, 0.0);
#if SUBMERGED
    vec3 light = light_below(position, normal, sunny);
#else
    // Some sun comes back off the waves and plays on the wall.
    vec3 light = light_above(position, normal, sunny) + sunlight * 0.07 * caustics_at(position * vec3(1.0, -1.0, 1.0) + normal * 0.4);
#endif
    colour = seen_from_eye(lining_at(position, normal) * light, position);
}
