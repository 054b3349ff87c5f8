// A small blur, for each step down and up the chain. It keeps only what is over the threshold.
uniform sampler2D image;
uniform float threshold;

in vec2 screen;
out vec4 colour;

// A pixel's excess is clamped to this multiple of the threshold, or glints would flicker as fireflies.
const float LIMIT = 12.0;
const float MAX_HALF_FLOAT = 65504.0;

vec3 bright_pass(vec2 texcoord)
{
    vec3 light = textureLod(image, texcoord, 0.0).rgb;
    light = all(lessThan(light, vec3(MAX_HALF_FLOAT))) ? light : vec3(0.0); // one NaN would spread over the whole chain
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return threshold > 0.0 ? light * (clamp(peak - threshold, 0.0, LIMIT * threshold) / peak) : light;
}

void main()
{
    vec2 texcoord = screen * 0.5 + 0.5, texel = 1.0 / vec2(textureSize(image, 0)), other = vec2(texel.x, -texel.y);
    colour = vec4(0.25 * (bright_pass(texcoord - texel) + bright_pass(texcoord + texel) + bright_pass(texcoord - other) + bright_pass(texcoord + other)), 1.0);
}
