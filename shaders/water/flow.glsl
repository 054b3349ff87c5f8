// A stream's lattice and fields. src/frame/flow.h says what each is.
uniform sampler2D relief_map;
uniform sampler2D current_map;
uniform vec4 lattice; // the first cell's place, a cell's size, and the margin
uniform vec2 cells;
uniform vec3 mirror;
uniform float sea_depth;
uniform float base;
uniform float top;

vec2 on_land(vec2 cell)
{
    return (cell + lattice.w + 0.5) / (cells + 2.0 * lattice.w);
}

vec2 on_water(vec2 cell)
{
    return (cell + 0.5) / cells;
}

// How far the water here has become the open sea, from 0 to 1.
float offshore(vec2 cell)
{
    return sea_depth > 0.0 ? smoothstep(0.0, 24.0, -cell.x) : 0.0;
}

float depth_at(vec2 cell, vec4 current, vec4 relief)
{
    return mix(current.w, sea_depth, offshore(cell)) - relief.z;
}
