#include "lighting.glsl"

in vec2 screen;
out vec4 colour;

// Tuned by eye.
const float SUN_RADIUS = 0.0095; // radians: twice the true size, which is how large it seems
const float SUN_BRIGHTNESS = 60.0, LIMB_START = 0.85, LIMB_END = 1.1;
const float AUREOLE_GAIN = 1.5, AUREOLE_FALLOFF = 0.3, GLOW_GAIN = 0.25, GLOW_FALLOFF = 0.01;
const float SUNSET_HEIGHT = -0.016; // below this sine of the sun's elevation, the disc is the moon

void main()
{
    vec3 ray = normalize((screen_to_ray * vec4(screen, 1.0, 1.0)).xyz);
#if SUBMERGED
    colour = vec4(inscattering(ray), 1.0);
#else
    vec4 sky = sky_toward(normalize(vec3(ray.x, max(ray.y, 0.0), ray.z)));
    // The key light is clamped a little above the horizon, but the disc sets behind it.
    float radii = distance(ray, sun_height > SUNSET_HEIGHT ? normalize(vec3(sun.x, sun_height, sun.z)) : sun) / SUN_RADIUS;
    float disc = SUN_BRIGHTNESS * (1.0 - smoothstep(LIMB_START, LIMB_END, radii));
    float aureole = AUREOLE_GAIN / (1.0 + AUREOLE_FALLOFF * radii * radii), glow = GLOW_GAIN / (1.0 + GLOW_FALLOFF * radii * radii);
    colour = vec4(sky.rgb + sunlight * ((disc + aureole + glow) * sky.a), 1.0);
#endif
}
