#include "lighting.glsl"

uniform sampler2D plant_image;

in vec3 position;
in vec3 facing; // here: the place in the image, and how far it has faded in
out vec4 colour;

void main()
{
    vec4 leaves = texture(plant_image, facing.xy);
    float alpha = smoothstep(0.15, 0.7, leaves.a) * facing.z;
    if (alpha < 0.02)
        discard;
    vec3 lit = leaves.rgb * leaves.rgb * light_above(position, normalize(sun + vec3(0.0, 1.0, 0.0)), 0.85);
    colour = vec4(seen_from_eye(lit, position).rgb, alpha);
}
