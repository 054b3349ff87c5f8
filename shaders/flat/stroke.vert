// A quad round a frame_stroke.
#include "sprite.glsl"

layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 widths; // the rectangle's half, and the rounding
layout(location = 2) in vec4 paint;

uniform vec2 size;

out vec2 offset; // from its middle: along it and across
flat out vec3 reach;
flat out vec4 ink;

void main()
{
    vec2 half_line = (ends.zw - ends.xy) / 2.0;
    reach = vec3(length(half_line), widths);
    vec2 along = reach.x > 1e-4 ? half_line / reach.x : vec2(1.0, 0.0);
    offset = (2.0 * sprite_corner(gl_VertexID) - 1.0) * (reach.xy + reach.z + 1.0);
    vec2 pixel = ends.xy + half_line + along * offset.x + vec2(along.y, -along.x) * offset.y;
    ink = paint;
    gl_Position = vec4((2.0 * pixel / size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
