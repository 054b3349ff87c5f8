#include "patterns.glsl"

void main()
{
    vec3 radiance = shade_patterned(vec3(1.0));
    write_material(radiance);
}
