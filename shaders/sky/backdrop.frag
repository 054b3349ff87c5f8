#include "lighting.glsl"

in vec2 screen;
out vec4 colour;

// It is drawn at twice its true size, as it seems to be.
const float SUN_RADIUS = 0.0095;
const float SUN_BRIGHTNESS = 60.0;

void main()
{
    vec3 ray = normalize((screen_to_ray * vec4(screen, 1.0, 1.0)).xyz);
#if SUBMERGED
    colour = vec4(inscattering(ray), 1.0);
#else
    vec4 sky = sky_toward(normalize(vec3(ray.x, max(ray.y, 0.0), ray.z)));
    // The light is kept a little over the horizon. The disc goes down behind it.
    float away = distance(ray, sun_height > -0.016 ? normalize(vec3(sun.x, sun_height, sun.z)) : sun) / SUN_RADIUS;
    float disc = SUN_BRIGHTNESS * (1.0 - smoothstep(0.85, 1.1, away)) + 1.5 / (1.0 + 0.3 * away * away) + 0.25 / (1.0 + 0.01 * away * away);
    colour = vec4(sky.rgb + sunlight * (disc * sky.a), 1.0);
#endif
}
