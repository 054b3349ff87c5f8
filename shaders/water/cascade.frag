// From a cascade's displacements to the displaced surface's slopes, the sum of their squares, and its foam. That is
// TARN_TEXTURE_SLOPES, which the graphics card makes in far less time.
uniform sampler2DArray cascade_motions;
uniform int cascade;
uniform float scale; // cells in a metre

out vec4 colour;

vec4 cell(int x, int z)
{
    return texelFetch(cascade_motions, ivec3((ivec2(gl_FragCoord.xy) + ivec2(x, z)) & (textureSize(cascade_motions, 0).xy - 1), cascade), 0);
}

void main()
{
    const float MIN_NORMAL_Y = 0.35; // where a crest folds over
    vec3 tangent_x = (cell(1, 0) - cell(-1, 0)).xyz * (0.5 * scale) + vec3(1.0, 0.0, 0.0);
    vec3 tangent_z = (cell(0, 1) - cell(0, -1)).xyz * (0.5 * scale) + vec3(0.0, 0.0, 1.0);
    vec3 normal = cross(tangent_z, tangent_x);
    vec2 slope = -normal.xz / max(normal.y, MIN_NORMAL_Y);
    colour = vec4(slope, dot(slope, slope), cell(0, 0).w);
}
