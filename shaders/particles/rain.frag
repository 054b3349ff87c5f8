#include "frame.glsl"
#include "depth.glsl"

in vec2 sprite_coord;
flat in vec4 shown;
out vec4 colour;

void main()
{
    vec2 body = 1.0 - sprite_coord * sprite_coord;
    colour = vec4(shown.rgb, 1.5 * shown.a * body.x * body.y * step(0.0, depth_gap()));
}
