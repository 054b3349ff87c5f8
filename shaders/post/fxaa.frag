// Antialiasing after the fact, in the manner of Lottes's FXAA: blur along an edge, not across it.
uniform sampler2D image;

in vec2 screen;
out vec4 colour;

const vec2 LUMA = vec2(0.35, 0.65);
const float MIN_CONTRAST = 0.1;

float brightness(vec2 place)
{
    return dot(textureLod(image, place, 0.0).rg, LUMA);
}

void main()
{
    vec2 place = screen * 0.5 + 0.5, texel = 1.0 / vec2(textureSize(image, 0));
    colour = texelFetch(image, ivec2(gl_FragCoord.xy), 0);

    // Most pixels are on no edge, and two samples tell: derivatives show an edge within this block of
    // four pixels, and the mean of the four round the block's corner shows one just outside it.
    float here = dot(colour.rg, LUMA);
    vec2 outward = mod(floor(gl_FragCoord.xy), 2.0) - 0.5;
    if (max(fwidth(here), 2.0 * abs(brightness(place + outward * texel) - here)) < MIN_CONTRAST)
        return;

    float a = brightness(place - texel), b = brightness(place + vec2(texel.x, -texel.y));
    float c = brightness(place + vec2(-texel.x, texel.y)), d = brightness(place + texel);
    vec2 along = vec2(c + d - a - b, a + c - b - d);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.04), -3.0, 3.0);
    along /= min(max(abs(along.x), abs(along.y)) + 1e-3, 1.0);
    colour = 0.5 * (textureLod(image, place + along * texel * 0.42, 0.0) + textureLod(image, place - along * texel * 0.42, 0.0));
}
