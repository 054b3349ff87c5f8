shader_type spatial;
render_mode cull_disabled, depth_draw_always, skip_vertex_transform;
#include "sampling.gdshaderinc"

uniform vec3 camera;

varying vec3 point_here;
varying vec4 rest_here;

void vertex()
{
    TarnVertex made = tarn_vertex(round(VERTEX.xz), INSTANCE_ID);
    point_here = made.position;
    rest_here = made.rest;
    VERTEX = (MODELVIEW_MATRIX * vec4(made.position, 1.0)).xyz;
    NORMAL = VIEW_MATRIX[1].xyz;
}

void fragment()
{
    TarnSurface water = tarn_surface(point_here, rest_here, dFdx(rest_here.xy), dFdy(rest_here.xy), camera);
    if (water.opacity <= 0.0) {
        discard;
    }
    ALBEDO = as_albedo(water.albedo);
    ALPHA = water.opacity;
    NORMAL = mat3(VIEW_MATRIX) * water.normal;
    ROUGHNESS = water.roughness;
    SPECULAR = 0.357; // 0.16 times its square is the reflectance
}
