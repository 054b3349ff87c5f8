// From linear light to the display's values.
uniform sampler2D image;
uniform sampler2D bloom_image;
uniform float exposure;
uniform float bloom_strength;

in vec2 screen;
out vec4 colour;

void main()
{
#if QUALITY == 0
    vec3 light = textureLod(image, screen * 0.5 + 0.5, 0.0).rgb;
#else
    vec3 light = texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb;
    light += bloom_strength * textureLod(bloom_image, screen * 0.5 + 0.5, 0.0).rgb;
#endif
    // Narkowicz's fit of the ACES curve, then a fit of sRGB's.
    const float PRE_EXPOSURE = 0.66;
    vec3 x = light * (PRE_EXPOSURE * exposure);
    vec3 mapped = clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0);
    vec3 root = sqrt(mapped), srgb = root * (1.138 - 0.138 * root);
    // Dithering by one 8-bit step, with Jimenez's interleaved gradient noise, keeps banding out of the sky.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    colour = vec4(srgb + dither / 255.0, TEMPORAL == 1 ? texelFetch(image, ivec2(gl_FragCoord.xy), 0).a : 1.0);
}
