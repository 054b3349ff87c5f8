// Cascade uniforms, for the vertex and fragment stages. src/frame/world.h describes the cascades.
uniform vec4 cascades[4]; // xy: uv offset; z: uv per metre; w: 1 if the cascade has data
uniform float significant_height;
uniform int carried_cascades; // how many, from the first, the height field or the flow also simulates

// A pair of affine rows for each pattern that tiles the sea. They take a position to the pattern's u and v.
uniform vec4 pattern_axes[6];
const int FOAM = 0, GUSTS = 2, STREAKS = 4;

vec2 pattern_uv(int which, vec2 xz)
{
    return vec2(dot(pattern_axes[which].xyz, vec3(xz, 1.0)), dot(pattern_axes[which + 1].xyz, vec3(xz, 1.0)));
}

// `level` is the base 2 logarithm of the metres to blur it over.
vec4 sea_pattern(sampler2D map, int which, vec2 xz, float level)
{
    return textureLod(map, pattern_uv(which, xz), level + log2(length(pattern_axes[which + 1].xy) * float(textureSize(map, 0).x)));
}

// A cascade fades out inside a field that also simulates it, and in shallow water.
float cascade_weight(int index, float offshore, float exposure)
{
    return index < carried_cascades ? offshore * exposure : exposure;
}
