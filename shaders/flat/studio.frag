// The smooth look's backdrop.
#include "frame.glsl"
#include "studio.glsl"

in vec2 screen;
out vec4 colour;

void main()
{
    vec3 ray = normalize((screen_to_ray * vec4(screen, 1.0, 1.0)).xyz);
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    colour = vec4(studio_along(eye, ray) + dither / 255.0, 1.0);
}
