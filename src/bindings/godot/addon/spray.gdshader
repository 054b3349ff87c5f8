shader_type spatial;
render_mode cull_disabled, depth_draw_never, skip_vertex_transform, specular_disabled;
#include "sampling.gdshaderinc"

varying vec4 rest_here;

void vertex()
{
    TarnVertex made = tarn_sprite(VERTEX.xy, INSTANCE_ID, INV_VIEW_MATRIX[0].xyz, INV_VIEW_MATRIX[1].xyz);
    rest_here = made.rest;
    VERTEX = (MODELVIEW_MATRIX * vec4(made.position, 1.0)).xyz;
}

void fragment()
{
    ALBEDO = as_albedo(TARN_FOAM_ALBEDO);
    ALPHA = tarn_sprite_opacity(rest_here);
    NORMAL = VIEW_MATRIX[1].xyz;
}
