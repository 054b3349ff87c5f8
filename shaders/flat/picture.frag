// The picture pixel for pixel, over a dark chequer where it is transparent.
uniform sampler2D image;

out vec4 colour;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 shown = texelFetch(image, ivec2(pixel.x, textureSize(image, 0).y - 1 - pixel.y), 0);
    float chequer = ((pixel.x ^ pixel.y) & 16) == 0 ? 0.13 : 0.18;
    colour = vec4(mix(vec3(chequer), shown.rgb, shown.a), 1.0);
}
