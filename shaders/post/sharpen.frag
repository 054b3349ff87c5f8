// Makes up for the blur of temporal antialiasing, with an unsharp mask.
uniform sampler2D image;

in vec2 screen;
out vec4 colour;

void main()
{
    const float STRENGTH = 0.45;
    vec2 texcoord = screen * 0.5 + 0.5, corner = 0.5 / vec2(textureSize(image, 0));
    vec3 here = textureLod(image, texcoord, 0.0).rgb;
    vec3 blurred = 0.5 * (textureLod(image, texcoord + corner, 0.0).rgb + textureLod(image, texcoord - corner, 0.0).rgb);
    colour = vec4(here + STRENGTH * (here - blurred), 1.0);
}
