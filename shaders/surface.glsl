// What any water's surface is shaded with. What lies in and over the water was drawn beforehand as
// flat water would show it, and each pixel's own reflected and refracted rays look it up there.
#include "lighting.glsl"

uniform sampler2D tile_map; // the wind's ripples: slopes, the sum of their squares, and height
uniform sampler2D refraction_layer;
uniform sampler2D reflection_layer;

struct Facet {
    vec3 arriving;
    vec3 normal;
    float variance; // of the slopes that are too small to show in this pixel
};

vec2 on_screen(vec4 clip)
{
    return clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
}

// A point of light on a Gaussian distribution of slopes (Cox and Munk, 1954). It gives a glint where
// the variance is small, and a glitter path where it is large.
float glitter(Facet facet, vec3 to_light, float variance)
{
    vec3 halfway = normalize(to_light - facet.arriving);
    float aligned = max(dot(halfway, facet.normal), 0.1), square = aligned * aligned;
    float slant = 1.0 - max(dot(halfway, to_light), 0.0), slant2 = slant * slant;
    float reflected = 0.02 + 0.98 * slant2 * slant2 * slant;
    float seen = max(-dot(facet.arriving, facet.normal), 0.0) + sqrt(variance);
    float glare = reflected * exp((1.0 - 1.0 / square) / variance) / (4.0 * variance * square * square * seen);
    // A true path would burn out. It is held back the more, the broader it is.
    return glare / (1.0 + glare * (0.025 + 2.2 * sqrt(variance)) + 14.0 * sqrt(variance));
}

// Premultiplied by how much of the sky it hides.
vec4 mirrored(vec4 here, vec3 arriving, vec3 bounce, float distance)
{
#if QUALITY > 0 || SUBMERGED
    vec4 shift = view_projection * vec4(bounce * vec3(1.0, -1.0, 1.0) - arriving, 0.0);
    return textureLod(reflection_layer, on_screen(here + shift * distance), 0.0);
#else
    return vec4(0.0);
#endif
}

// Slopes, and in z the variance of those that were averaged away (Olano and Baker, 2010).
vec4 unpack_slopes(vec4 texel)
{
    texel = texel * unpack_vector.x + unpack_vector.y;
    texel.z = max(texel.z / SQUARES_GAIN - dot(texel.xy, texel.xy), 0.0);
    return texel;
}
