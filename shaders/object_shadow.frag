out vec4 colour;

void main()
{
    colour = vec4(1.0, 1.0 - gl_FragCoord.z, 0.0, 1.0);
}
