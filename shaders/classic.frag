uniform sampler2D image;

in vec3 light;
in vec2 place;
out vec4 colour;

void main()
{
    colour = vec4(light * texture(image, place).rgb, 1.0);
}
