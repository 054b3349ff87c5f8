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
    vec3 x = light * (0.66 * exposure);
    vec3 root = sqrt(clamp(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 0.0, 1.0));
    // Jimenez's interleaved gradient noise, a level high, keeps bands out of the sky.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    colour = vec4(root * (1.138 - 0.138 * root) + dither / 255.0, 1.0);
}
