// Direct3D's fixed-function lighting, as the demo had it: per vertex, diffuse only, no gamma.
#include "sheet_vertex.glsl"
#include "shape_vertex.glsl"
#include "point_lights.glsl"

uniform float ambient;
uniform float texture_per_cell;

out vec3 light;
out vec2 texcoord;

void main()
{
    vec2 cell = grid_cell(gl_VertexID);
    vec3 position = apply_shape(sheet_position(cell));
    vec3 normal = sheet_normal();

    light = vec3(ambient);
    for (int i = 0; i < LIGHTS; i++) {
        vec3 to_light;
        float range_fraction;
        vec3 incident = point_light_at(i, position, to_light, range_fraction);
        light += incident * max(dot(normal, to_light), 0.0) * step(range_fraction, 1.0);
    }
    light = min(light, 1.0);

    // Rows run away from the camera, so the image's top goes on the far side.
    texcoord = cell * vec2(1.0, -1.0) * texture_per_cell;
    gl_Position = view_projection * vec4(position, 1.0);
}
