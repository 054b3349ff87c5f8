#include "shape_fragment.glsl"

uniform sampler2D image;

in vec3 light;
in vec2 texcoord;
out vec4 colour;

void main()
{
    colour = vec4(apply_shape(light * texture(image, texcoord).rgb, light), 1.0);
}
