// What the open sea's two shaders share.
uniform vec4 cascades[4]; // an offset and a scale into each one's maps, and 1 if it has any
uniform sampler2D foam_pattern; // see froth.frag

// Each takes a place to one coordinate of that, in pairs.
uniform vec4 patterns[6];
const int FROTH = 0, GUSTS = 2, STREAKS = 4;

// `level` is the base 2 logarithm of the metres to blur it over.
vec4 pattern(int which, vec2 place, float level)
{
    vec2 at = vec2(dot(patterns[which].xy, place) + patterns[which].z, dot(patterns[which + 1].xy, place) + patterns[which + 1].z);
    return textureLod(foam_pattern, at, level + log2(length(patterns[which + 1].xy) * float(textureSize(foam_pattern, 0).x)));
}
