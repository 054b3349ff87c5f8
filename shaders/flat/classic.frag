#include "shape_fragment.glsl"

uniform sampler2D image;

in vec3 light;
in vec2 place;
out vec4 colour;

void main()
{
    colour = vec4(shaped(light * texture(image, place).rgb, light), 1.0);
}
