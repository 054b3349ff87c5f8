#include "frame.glsl"
#include "depth.glsl"

in vec2 sprite_coord;
flat in vec4 shown;
out vec4 colour;

void main()
{
    colour = vec4(shown.rgb, shown.a * clamp(2.0 - 2.0 * dot(sprite_coord, sprite_coord), 0.0, 1.0) * step(0.0, depth_gap()));
}
