// The picture from under water, over the part of the lens that is under the surface. Water climbs the
// glass in a meniscus, which refracts what is under it, is dark where it mirrors the deep, and has a
// bright lip. Premultiplied.
#include "lighting.glsl"

uniform sampler2D sunken_image;
uniform sampler2D level_map; // see level.frag
uniform float level_reach;   // from its middle to its edge, in distances to the near plane

in vec2 screen;
out vec4 colour;

// Tuned by eye. A band is the meniscus's height, and lengths on the screen run from -1 to 1.
const float MENISCUS_HEIGHT = 0.032, REFRACTION_SHIFT = 0.07, DARKENING = 0.62, LIP_BAND = -0.62;
const float TAU = 6.283185;

void main()
{
    vec4 near = screen_to_ray * vec4(screen, -1.0, 1.0);
    vec3 lens = near.xyz / near.w;
    float depth = textureLod(level_map, 0.5 + 0.5 * lens.xz * vec2(1.0, -1.0) / level_reach, 0.0).r - lens.y;
    // A lens that faces up or down meets the surface at a graze, so the band is measured on the screen.
    vec2 gradient = vec2(dFdx(depth), dFdy(depth)) / vec2(dFdx(screen.x), dFdy(screen.y));
    float steepness = max(length(gradient), 0.02);
    float wobble = 0.25 * sin(screen.x * 5.0 + TAU * cycle(0.4)) + 0.15 * sin(screen.x * 13.0 - TAU * cycle(0.7));
    float band = depth / (MENISCUS_HEIGHT * steepness * (1.0 + wobble));

    vec2 refracted = screen + gradient / steepness * (REFRACTION_SHIFT * exp(-0.5 * band * band));
    vec3 sunken = textureLod(sunken_image, refracted * 0.5 + 0.5, 0.0).rgb * (1.0 - DARKENING * exp(-3.0 * band * band));
    float coverage = smoothstep(-0.85, -0.6, band), lip = exp(-40.0 * (band - LIP_BAND) * (band - LIP_BAND));
    colour = vec4(sunken * coverage + (0.35 * horizon_side + 0.1 * sunlight) * lip, coverage);
}
