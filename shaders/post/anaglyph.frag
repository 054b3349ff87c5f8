// The left eye's brightness, for the red channel. In its own colours, red things would be black to the
// other eye and flicker.
uniform sampler2D image;

out vec4 colour;

void main()
{
    const vec3 LUMA = vec3(0.3, 0.59, 0.11);
    colour = vec4(dot(texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb, LUMA));
}
