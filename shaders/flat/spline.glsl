// The cubic B-spline through a sheet's heights, whose slopes and curvature have no kinks at the cells.
uniform highp sampler2D heights;

// Its height, its two derivatives and its Laplacian, in cells.
vec4 spline_at(vec2 cell)
{
    // Each column has the coefficients of one of the four basis functions.
    const mat4 BASIS = mat4(1.0, -3.0, 3.0, -1.0, 4.0, 0.0, -6.0, 3.0, 1.0, 3.0, 3.0, -3.0, 0.0, 0.0, 0.0, 1.0) / 6.0;
    vec2 t = fract(cell);
    ivec2 first = ivec2(floor(cell)) - 1, last = textureSize(heights, 0) - 1;
    mat4 samples;
    for (int z = 0; z < 4; z++)
        for (int x = 0; x < 4; x++)
            samples[z][x] = texelFetch(heights, clamp(first + ivec2(x, z), ivec2(0), last), 0).r;
    mat4 terms = BASIS * samples * transpose(BASIS);
    vec4 along = vec4(1.0, t.x, t.x * t.x, t.x * t.x * t.x) * terms, down = vec4(1.0, t.y, t.y * t.y, t.y * t.y * t.y);
    vec4 across = terms * down;
    return vec4(dot(along, down), dot(across, vec4(0.0, 1.0, 2.0 * t.x, 3.0 * t.x * t.x)), dot(along, vec4(0.0, 1.0, 2.0 * t.y, 3.0 * t.y * t.y)),
                2.0 * (across.z + along.z) + 6.0 * (across.w * t.x + along.w * t.y));
}
