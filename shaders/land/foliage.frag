uniform sampler2D image;

in vec2 uv;
in vec3 light;
in vec3 haze;
flat in float min_alpha;
out vec4 colour;

void main()
{
    vec4 leaves = texture(image, uv);
    if (leaves.a * min(0.42 + 3.0 * leaves.g, 1.0) < min_alpha)
        discard;
    colour = vec4(leaves.rgb * light * 1.2 + haze, 1.0);
}
