// The surface's height over the eye, in distances to the near plane.
#include "world.glsl"

in vec3 position;
out vec4 colour;

void main()
{
    colour = vec4((position.y - eye.y) / nearest);
}
