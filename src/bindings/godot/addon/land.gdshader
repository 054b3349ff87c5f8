// Plain sand, grass and rock, on the cells of a world or a flow.
shader_type spatial;
#include "sampling.gdshaderinc"

varying vec3 point_here;

void vertex()
{
    VERTEX.xz = (VERTEX.xz + 0.5 - tarn_parameters[TARN_CELLS].zw) / tarn_parameters[TARN_CELLS].xy;
    VERTEX.y = tarn_ground(VERTEX.xz).x;
    point_here = VERTEX;
}

void fragment()
{
    vec3 ground = tarn_ground(point_here.xz);
    ALBEDO = as_albedo(tarn_ground_colour(point_here.xz, ground));
    NORMAL = mat3(VIEW_MATRIX) * normalize(vec3(-ground.y, 1.0, -ground.z));
    SPECULAR = 0.1;
}
