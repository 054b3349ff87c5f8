// The picture from under water, where the lens is. Water climbs the glass in a meniscus, which
// bends what is under it, is dark where it mirrors the deep, and has a bright lip. Premultiplied.
#include "lighting.glsl"

uniform sampler2D image;        // from under water
uniform sampler2D second_image; // see level.frag

in vec2 screen;
out vec4 colour;

const float MENISCUS = 0.016; // its height, over the lens's distance

float level_of(ivec2 texel)
{
    vec2 stored = texelFetch(second_image, clamp(texel, ivec2(0), textureSize(second_image, 0) - 1), 0).rg;
    return ((stored.x * 255.0 + stored.y) / 127.0 - 1.0) * LEVEL_REACH;
}

void main()
{
    vec4 near = screen_to_ray * vec4(screen, -1.0, 1.0);
    vec3 lens = near.xyz / near.w;
    vec2 at = (0.5 + 0.5 * lens.xz * vec2(1.0, -1.0) / LEVEL_REACH) * vec2(textureSize(second_image, 0)) - 0.5, rest = fract(at);
    ivec2 texel = ivec2(at);
    float under = mix(mix(level_of(texel), level_of(texel + ivec2(1, 0)), rest.x), mix(level_of(texel + ivec2(0, 1)), level_of(texel + 1), rest.x), rest.y) - lens.y;
    // A lens that faces up or down meets the surface at a graze, so the band is measured on the screen.
    vec2 downhill = vec2(dFdx(under), dFdy(under)) / vec2(dFdx(screen.x), dFdy(screen.y));
    float steepness = max(length(downhill), 0.02), band = under / (2.0 * MENISCUS * steepness);
    band /= 1.0 + 0.25 * sin(screen.x * 5.0 + 6.283185 * cycle(0.4)) + 0.15 * sin(screen.x * 13.0 - 6.283185 * cycle(0.7));

    float near_line = exp(-0.5 * band * band);
    vec3 sunken = textureLod(image, (screen + downhill / steepness * (0.07 * near_line)) * 0.5 + 0.5, 0.0).rgb;
    sunken *= 1.0 - 0.62 * exp(-3.0 * band * band);
    float cover = smoothstep(-0.85, -0.6, band), lip = exp(-40.0 * (band + 0.62) * (band + 0.62));
    colour = vec4(sunken * cover + (0.35 * horizon_side + 0.1 * sunlight) * lip, cover);
}
