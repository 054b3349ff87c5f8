// Cascade uniforms, for the vertex and fragment stages. src/frame/world.h describes the cascades.
uniform vec4 cascades[4]; // xy: uv offset; z: uv per metre; w: 1 if the cascade has data
uniform float significant_height;
uniform int carried_cascades; // how many, from the first, the height field or the flow also simulates
uniform vec4 field_bounds; // the centre and the half size of the field that also simulates cascades
uniform float field_rim;   // metres inside that field's edge, over which the cascades blend back in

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

// From 0 well inside the field to 1 at its edge and beyond.
float offshore_at(vec2 xz)
{
    vec2 inside = field_bounds.zw - abs(xz - field_bounds.xy);
    float inshore = clamp(min(inside.x, inside.y) / field_rim, 0.0, 1.0);
    return 1.0 - (FLOW == 1 ? smoothstep(0.0, 1.0, inshore) : inshore);
}

// A cascade fades out inside a field that also simulates it, and in shallow water.
float cascade_weight(int index, float offshore, float exposure)
{
    return index < carried_cascades ? offshore * exposure : exposure;
}
