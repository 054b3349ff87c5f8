#include "lighting.glsl"

uniform sampler2D foam_pattern;

in vec3 position, normal, albedo;
in float level;
out vec4 colour;

void main()
{
    const float GRAIN_SCALE = 0.6;
    vec4 grain = ROCKS == 1 ? texture(foam_pattern, (position.xz + position.y * vec2(0.8, -0.7)) * (GRAIN_SCALE / ground_scale)) - 0.5 : vec4(0.0);
    vec3 light = light_below(position - vec3(0.0, level, 0.0), normalize(normal + grain.bra * vec3(1.2, 0.0, 1.2)), 1.0);
    colour = vec4(attenuate_to_eye(albedo * (1.0 + 0.35 * grain.r + 0.9 * grain.b) * light, position - eye, 1.0), 1.0);
}
