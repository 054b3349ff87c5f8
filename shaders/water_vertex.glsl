// One vertex of the water's mesh. Its place in the grid comes from its index.
layout(location = 0) in float height;
layout(location = 1) in vec2 packed_normal;

uniform int water_stride;
uniform vec3 water_origin;
uniform vec2 water_spacing;

vec2 water_cell()
{
    int row = gl_VertexID / water_stride;
    return vec2(gl_VertexID - row * water_stride, row);
}

vec3 water_position(vec2 cell)
{
    return water_origin + vec3(cell.x * water_spacing.x, height, cell.y * water_spacing.y);
}

vec3 water_normal()
{
    vec2 level = packed_normal * sign(water_spacing) / 32752.0;
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);
}
