#include "frame.glsl"
#include "depth.glsl"

in vec2 place;
flat in vec4 shown;
out vec4 colour;

void main()
{
    vec2 body = 1.0 - place * place;
    colour = vec4(shown.rgb, 1.5 * shown.a * body.x * body.y * step(0.0, depth_gap()));
}
