// Composites the underwater image over the submerged part of the lens (the near plane). Water climbs the
// glass in a meniscus, which refracts what is under it, is dark where it mirrors the deep, and has a
// bright lip. Premultiplied.
#include "lighting.glsl"

uniform sampler2D sunken_image;
uniform sampler2D level_map; // see level.frag
uniform float level_reach;   // the level map's half width, in units of the near plane's distance

in vec2 screen;
out vec4 colour;

// Tuned by eye. A band is the meniscus's height, and lengths on the screen run from -1 to 1.
const float MENISCUS_HEIGHT = 0.032, REFRACTION_SHIFT = 0.07, DARKENING = 0.62, LIP_BAND = -0.62;
const float REFRACTION_FALLOFF = 0.5, DARKENING_FALLOFF = 3.0, LIP_FALLOFF = 40.0; // of Gaussians, per band squared
const float COVERAGE_START = -0.85, COVERAGE_FULL = -0.6, LIP_SKY = 0.35, LIP_SUN = 0.1, MIN_STEEPNESS = 0.02;
const vec3 LONG_WOBBLE = vec3(0.25, 5.0, 0.4), SHORT_WOBBLE = vec3(0.15, 13.0, 0.7); // amplitude, wave number, Hz

const float TAU = 6.283185;

void main()
{
    vec4 near = screen_to_ray * vec4(screen, -1.0, 1.0);
    vec3 lens = near.xyz / near.w;
    float depth = textureLod(level_map, 0.5 + 0.5 * lens.xz * vec2(1.0, -1.0) / level_reach, 0.0).r - lens.y;
    // A lens that faces up or down meets the surface at a graze, so the band is measured on the screen.
    vec2 gradient = vec2(dFdx(depth), dFdy(depth)) / vec2(dFdx(screen.x), dFdy(screen.y));
    float steepness = max(length(gradient), MIN_STEEPNESS);
    float wobble = LONG_WOBBLE.x * sin(screen.x * LONG_WOBBLE.y + TAU * cycle(LONG_WOBBLE.z)) +
                   SHORT_WOBBLE.x * sin(screen.x * SHORT_WOBBLE.y - TAU * cycle(SHORT_WOBBLE.z));
    float band = depth / (MENISCUS_HEIGHT * steepness * (1.0 + wobble));

    vec2 refracted = screen + gradient / steepness * (REFRACTION_SHIFT * exp(-REFRACTION_FALLOFF * band * band));
    float darkening = DARKENING * exp(-DARKENING_FALLOFF * band * band);
    vec3 underwater = textureLod(sunken_image, refracted * 0.5 + 0.5, 0.0).rgb * (1.0 - darkening);
    float coverage = smoothstep(COVERAGE_START, COVERAGE_FULL, band), lip = exp(-LIP_FALLOFF * (band - LIP_BAND) * (band - LIP_BAND));
    colour = vec4(underwater * coverage + (LIP_SKY * horizon_side + LIP_SUN * sunlight) * lip, coverage);
}
