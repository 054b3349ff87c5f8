// One vertex of the sheet.
#include "frame.glsl"
#include "grid.glsl"

layout(location = 0) in float height;
layout(location = 1) in vec2 packed_normal;

uniform vec3 sheet_origin;
uniform vec2 cell_spacing;

vec3 sheet_position(vec2 cell)
{
    return sheet_origin + vec3(cell.x * cell_spacing.x, height, cell.y * cell_spacing.y);
}

vec3 sheet_normal()
{
    vec2 level = packed_normal * sign(cell_spacing) / 32752.0;
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);
}
