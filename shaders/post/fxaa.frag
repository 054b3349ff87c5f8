// Post-process antialiasing, in the manner of Lottes's FXAA: blur along an edge, not across it.
uniform sampler2D image;

in vec2 screen;
out vec4 colour;

const vec2 LUMA = vec2(0.35, 0.65);
const float MIN_CONTRAST = 0.1;
const float DIRECTION_REDUCE = 0.04, MAX_SPAN = 3.0, TAP_OFFSET = 0.42; // the last two are in texels

float luma_at(vec2 texcoord)
{
    return dot(textureLod(image, texcoord, 0.0).rg, LUMA);
}

void main()
{
    vec2 texcoord = screen * 0.5 + 0.5, texel = 1.0 / vec2(textureSize(image, 0));
    colour = texelFetch(image, ivec2(gl_FragCoord.xy), 0);

    // Most pixels are on no edge, and two samples tell: derivatives show an edge within this block of
    // four pixels, and the mean of the four round the block's corner shows one just outside it.
    float here = dot(colour.rg, LUMA);
    vec2 outward = mod(floor(gl_FragCoord.xy), 2.0) - 0.5;
    if (max(fwidth(here), 2.0 * abs(luma_at(texcoord + outward * texel) - here)) < MIN_CONTRAST)
        return;

    float a = luma_at(texcoord - texel), b = luma_at(texcoord + vec2(texel.x, -texel.y));
    float c = luma_at(texcoord + vec2(-texel.x, texel.y)), d = luma_at(texcoord + texel);
    vec2 along = vec2(c + d - a - b, a + c - b - d);
    along = clamp(along / (min(abs(along.x), abs(along.y)) + DIRECTION_REDUCE), -MAX_SPAN, MAX_SPAN);
    along /= min(max(abs(along.x), abs(along.y)) + 1e-3, 1.0);
    vec2 tap = along * texel * TAP_OFFSET;
    colour = 0.5 * (textureLod(image, texcoord + tap, 0.0) + textureLod(image, texcoord - tap, 0.0));
}
