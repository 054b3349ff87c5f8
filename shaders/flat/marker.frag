// A white line with a dark fringe, which shows on any colour of water.
in float side;
out vec4 colour;

void main()
{
    float outward = abs(side);
    colour = vec4(vec3(1.0 - smoothstep(0.3, 0.7, outward)), 0.85 * (1.0 - smoothstep(0.4, 1.0, outward)));
}
