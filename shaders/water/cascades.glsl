// What both stages know of the cascades. src/frame/world.h says what they are.
uniform vec4 cascades[4]; // an offset and a scale into each one's maps, and 1 if it has any
uniform float significant_height;
uniform int carried_cascades; // so many of the first are in the height field or the flow too

// Each takes a place to one coordinate of a pattern that repeats over the sea, in pairs.
uniform vec4 pattern_axes[6];
const int FROTH = 0, GUSTS = 2, STREAKS = 4;

vec2 in_pattern(int which, vec2 place)
{
    return vec2(dot(pattern_axes[which].xyz, vec3(place, 1.0)), dot(pattern_axes[which + 1].xyz, vec3(place, 1.0)));
}

// `level` is the base 2 logarithm of the metres to blur it over.
vec4 sea_pattern(sampler2D map, int which, vec2 place, float level)
{
    return textureLod(map, in_pattern(which, place), level + log2(length(pattern_axes[which + 1].xy) * float(textureSize(map, 0).x)));
}

// A cascade gives way to a field that carries it, and to shallow water.
float cascade_weight(int index, float offshore, float exposure)
{
    return index < carried_cascades ? offshore * exposure : exposure;
}
