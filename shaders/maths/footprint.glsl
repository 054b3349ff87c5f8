// Anisotropic filtering for a plane at grazing angles, where a pixel's footprint is long and thin. The mip
// level is chosen for less than the major axis, which keeps the detail along the minor one.
const float MAX_ANISOTROPY = QUALITY == 0 ? 2.5 : 4.0;
const float ONE_TAP_BIAS = 0.35; // mip levels; high quality takes two taps along the major axis instead

struct Footprint {
    vec2 along;  // from the footprint's centre to either tap
    float level; // the base 2 logarithm of a tap's width, in metres
};

Footprint footprint_of(vec2 point)
{
    const float SHARPENING = 0.8;
    vec2 across = dFdx(point), down = dFdy(point), major = dot(across, across) > dot(down, down) ? across : down;
    float major_length = length(major) + 1e-6, minor_length = abs(across.x * down.y - across.y * down.x) / major_length;
    float tap_width = max(SHARPENING * minor_length, major_length / MAX_ANISOTROPY);
    return Footprint(major * 0.25, log2(max(tap_width, 1e-6)));
}

// `scale` is the map's repeats in a metre.
vec4 filtered(sampler2D map, vec2 at, float scale, Footprint footprint)
{
    float level = footprint.level + log2(scale * float(textureSize(map, 0).x));
    vec2 tap = footprint.along * scale;
    return QUALITY < 2 ? textureLod(map, at, level + ONE_TAP_BIAS) : 0.5 * (textureLod(map, at + tap, level) + textureLod(map, at - tap, level));
}

vec4 filtered_layer(sampler2DArray map, vec3 at, float scale, Footprint footprint)
{
    float level = footprint.level + log2(scale * float(textureSize(map, 0).x));
    vec3 tap = vec3(footprint.along * scale, 0.0);
    return QUALITY < 2 ? textureLod(map, at, level + ONE_TAP_BIAS) : 0.5 * (textureLod(map, at + tap, level) + textureLod(map, at - tap, level));
}

// A pattern that repeats, blurred over 2^level metres.
vec4 blurred(sampler2D map, vec2 at, float scale, float level)
{
    return textureLod(map, at, level + log2(scale * float(textureSize(map, 0).x)));
}

const mat2 DETILE_ROTATION = mat2(0.8, 0.6, -0.6, 0.8); // a rotation that keeps two copies of a pattern from lining up
