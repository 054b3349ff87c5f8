// What the coast's land, water and foam share.
#include "lighting.glsl"

uniform sampler2D shore_field; // the land's height
uniform vec2 shore_scale;
uniform sampler2D lace_image;

const vec3 SAND = vec3(0.60, 0.49, 0.32);
const vec3 FOAM = vec3(0.86, 0.89, 0.90);

float bed_at(vec2 place)
{
    return textureLod(shore_field, place * shore_scale + 0.5, 0.0).r;
}

// The wave field, fading to flat at its edge: slopes, height and foam.
vec4 waves_at(vec2 place)
{
    vec2 inside = 0.5 - abs(place * facet_scale);
    return textureLod(facet_field, place * facet_scale + 0.5, 0.0) * clamp(min(inside.x, inside.y) * 60.0, 0.0, 1.0);
}

// Bubbles: a net of bright lines, broken up by noise.
float lace_at(vec2 place)
{
    return clamp(texture(lace_image, place).r * 2.6 - 1.25, 0.0, 1.0) + 0.3 * (noise(abs(fract(place) - 0.5) * 26.0) - 0.4);
}

// Dense foam is solid. As it thins, only the net is left.
float foam_cover(float density, float lace)
{
    return smoothstep(0.0, 0.8, density * (0.55 + 1.4 * lace) - 0.1);
}
