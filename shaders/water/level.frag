// The surface's height over the eye, within LEVEL_REACH lenses each way, as a byte and its remainder.
#include "world.glsl"

in vec3 position;
out vec4 colour;

void main()
{
    float level = 254.0 * clamp(0.5 + 0.5 * (position.y - eye.y) / (LEVEL_REACH * nearest), 0.0, 1.0);
    colour = vec4(floor(level) / 255.0, fract(level), 0.0, 1.0);
}
