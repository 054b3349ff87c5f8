#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D foam_pattern;

in vec2 place;
in vec2 uv;
flat in vec3 light;
flat in vec4 look;
flat in vec2 facing;
out vec4 colour;

void main()
{
    float age = look.x, out_of = length(place), order = texture(foam_pattern, uv).r;
    float film = order + 0.95 * (1.0 - out_of * out_of) - 1.0 - 0.9 * sqrt(age);
    float foam = 0.8 * smoothstep(0.0, 0.3, film) * (1.0 - smoothstep(0.75, 1.0, out_of));

    // A train of waves. Their far sides mirror the low sky, and their near sides show the deep.
    float train = sin(out_of * (13.0 + 14.0 * age)) * smoothstep(0.2, 0.7, out_of) * (1.0 - smoothstep(0.8, 1.0, out_of));
    float slope = train * (0.35 - 0.65 * dot(place, facing)) * (1.0 - age) * (1.0 - age);
    vec4 shown = look.y > 0.5 ? vec4(slope > 0.0 ? light : 0.1 * light * water_albedo, abs(slope) * (slope > 0.0 ? 0.22 : 0.4)) : vec4(light * (0.75 + 0.3 * order), foam);
    colour = vec4(shown.rgb, shown.a * look.z * clamp(2.0 + 2.0 * gap_behind() / look.w, 0.0, 1.0));
}
