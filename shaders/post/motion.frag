// How far each point that is seen has moved since the last frame, in metres.
#include "frame.glsl"
#include "depth.glsl"

in vec3 motion;
out vec4 colour;

void main()
{
    const float TOLERANCE = 0.004; // of the distance
    if (depth_gap() * gl_FragCoord.w < -TOLERANCE)
        discard;
    colour = vec4(motion, 1.0);
}
