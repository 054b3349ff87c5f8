in vec2 offset;
flat in vec3 reach;
flat in vec4 ink;

out vec4 colour;

void main()
{
    float outside = length(max(abs(offset) - reach.xy, 0.0)) - reach.z;
    colour = vec4(ink.rgb, ink.a * clamp(0.5 - outside, 0.0, 1.0));
}
