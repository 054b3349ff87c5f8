#include "daylight.glsl"

uniform mat4 screen_to_ray;

in vec2 screen;
out vec4 colour;

void main()
{
    vec3 ray = normalize((screen_to_ray * vec4(screen, 1.0, 1.0)).xyz);
#if SUBMERGED
    colour = developed(SCATTERED * skylight);
#else
    ray.y = max(ray.y, 0.0);
    colour = developed(sky_toward(ray) + sunlight * 30.0 * smoothstep(0.9997, 0.99985, dot(ray, sun)));
#endif
}
