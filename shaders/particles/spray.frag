// A sheet starts as a clear film with white threads in it. From its rim inward it tears into many
// drops, of which a few large ones last longest.
#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D specks_map; // see specks.frag

in vec2 place;
in vec2 uv;
flat in vec3 light;
flat in vec4 look;
out vec4 colour;

void main()
{
    vec4 specks = texture(specks_map, uv);
    float body = max(1.0 - dot(place, place), 0.0), whole = body * (0.5 + specks.a) - 1.05 * look.y;
    float film = smoothstep(0.15, 0.6, whole) * (0.07 + 0.6 * specks.r);
    float drops = max(specks.g * smoothstep(-0.3, 0.5, whole), specks.b * smoothstep(-1.0, -0.4, whole)) * min(4.0 * body, 1.0);
    float alpha = look.z > 0.0 ? max(film, drops) * min(5.0 * (1.0 - look.y), 1.0) : look.z < 0.0 ? body * body * (0.4 + 1.2 * specks.a) : min(2.0 * body, 1.0);
    colour = vec4(light * mix(vec3(0.74, 0.83, 0.86), vec3(1.2), look.z > 0.0 ? max(drops, specks.r) : 0.8), alpha * look.x * clamp(gap_behind() / look.w, 0.0, 1.0));
}
