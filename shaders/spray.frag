// A sheet tears as foam thins: holes open in it, and leave threads and then specks.
#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D foam_pattern;

in vec2 place;
in vec2 uv;
flat in vec3 light;
flat in vec4 look;
out vec4 colour;

void main()
{
    vec4 pattern = texture(foam_pattern, uv);
    float body = max(1.0 - dot(place, place), 0.0);
    float film = pattern.r + 0.9 * body - 0.85 - 0.85 * look.y;
    float sheet = smoothstep(0.0, 0.16, film) * (0.35 + 0.65 * pattern.r * pattern.r) * min(5.0 * body, 1.0);
    float mist = body * body * (2.0 * pattern.b);
    float alpha = look.z > 0.0 ? sheet : look.z < 0.0 ? mist : min(2.0 * body, 1.0);
    float shade = look.z > 0.0 ? 0.62 + 0.5 * pattern.r : 1.0;
    colour = vec4(light * shade, alpha * look.x * clamp(gap_behind() / look.w, 0.0, 1.0));
}
