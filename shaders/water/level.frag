// The surface's height above the eye, in units of the near plane's distance.
#include "world.glsl"

in vec3 position;
out vec4 colour;

void main()
{
    colour = vec4((position.y - eye.y) / nearest);
}
