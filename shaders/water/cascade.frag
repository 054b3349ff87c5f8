// Interpolates a cascade between two steps. It writes the displacement or, with SLOPES, the displaced
// surface's slopes, the sum of their squares, and its foam.
uniform sampler2D cells;
uniform sampler2D previous_cells; // a step before
uniform float blend;
uniform float scale; // cells in a metre

out vec4 colour;

vec4 cell(int x, int z)
{
    ivec2 at = (ivec2(gl_FragCoord.xy) + ivec2(x, z)) & (textureSize(cells, 0) - 1);
    return mix(texelFetch(previous_cells, at, 0), texelFetch(cells, at, 0), blend);
}

void main()
{
#if SLOPES
    const float MIN_NORMAL_Y = 0.35;
    vec3 tangent_x = (cell(1, 0) - cell(-1, 0)).xyz * (0.5 * scale) + vec3(1.0, 0.0, 0.0);
    vec3 tangent_z = (cell(0, 1) - cell(0, -1)).xyz * (0.5 * scale) + vec3(0.0, 0.0, 1.0);
    vec3 normal = cross(tangent_z, tangent_x);
    vec2 slope = -normal.xz / max(normal.y, MIN_NORMAL_Y);
    colour = vec4(slope, dot(slope, slope), cell(0, 0).w);
#else
    colour = cell(0, 0);
#endif
}
