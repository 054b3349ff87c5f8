#include "patterns.glsl"

uniform sampler2D image;

void main()
{
    vec3 radiance = shade_patterned(texture(image, uv).rgb);
    write_material(radiance);
}
