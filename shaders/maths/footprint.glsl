// Anisotropic filtering for a plane at grazing angles, where a pixel's footprint is long and thin. The mip
// level is chosen for less than the major axis, which keeps the detail along the minor one.
const float MAX_ANISOTROPY = QUALITY == 0 ? 2.5 : QUALITY == 1 ? 5.0 : 8.0;
const int TAPS = QUALITY == 2 ? 4 : 1; // along the major axis
const float TAP_BIAS = QUALITY == 2 ? 0.0 : 0.3; // mip levels

struct Footprint {
    vec2 along;  // from one tap to the next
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
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++)
        sum += textureLod(map, at + footprint.along * (scale * (float(i) - 0.5 * float(TAPS - 1))), level + TAP_BIAS);
    return sum / float(TAPS);
}

vec4 filtered_layer(sampler2DArray map, vec3 at, float scale, Footprint footprint)
{
    float level = footprint.level + log2(scale * float(textureSize(map, 0).x));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++)
        sum += textureLod(map, at + vec3(footprint.along * (scale * (float(i) - 0.5 * float(TAPS - 1))), 0.0), level + TAP_BIAS);
    return sum / float(TAPS);
}

// A pattern that repeats, blurred over 2^level metres.
vec4 blurred(sampler2D map, vec2 at, float scale, float level)
{
    return textureLod(map, at, level + log2(scale * float(textureSize(map, 0).x)));
}

const mat2 DETILE_ROTATION = mat2(0.8, 0.6, -0.6, 0.8); // a rotation that keeps two copies of a pattern from lining up
