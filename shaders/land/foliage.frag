uniform sampler2D image;

in vec2 uv;
in vec3 light;
in vec3 haze;
flat in float min_alpha;
out vec4 colour;

void main()
{
    // Tuned by eye. Dark texels count as thinner, so the alpha test cuts them first.
    const float DARK_OPACITY = 0.42, GREEN_OPACITY = 3.0, BRIGHTNESS = 1.2;
    vec4 leaves = texture(image, uv);
    if (leaves.a * min(DARK_OPACITY + GREEN_OPACITY * leaves.g, 1.0) < min_alpha)
        discard;
    colour = vec4(leaves.rgb * light * BRIGHTNESS + haze, 1.0);
}
