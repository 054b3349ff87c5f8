// A sheet starts as a clear film with white threads in it. From its rim inward it tears into many
// drops, of which a few large ones last longest.
#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D specks_map; // see specks.frag

in vec2 sprite_coord;
in vec2 uv;
flat in vec3 light;
flat in vec4 look;
out vec4 colour;

const vec3 FILM_TINT = vec3(0.74, 0.83, 0.86), WHITE_TINT = vec3(1.2);

void main()
{
    // Tuned by eye. The ranges are of `intact`.
    const float TEAR_RATE = 1.05, FILM_OPACITY = 0.07, THREAD_OPACITY = 0.6, FADE_RATE = 5.0, HAZE_OPACITY = 0.32; // the last is of drops too small to see
    const float FILM_START = 0.15, FILM_FULL = 0.6, SMALL_START = -0.3, SMALL_FULL = 0.5, LARGE_START = -1.0, LARGE_FULL = -0.4;
    const float MIST_OPACITY = 0.4, MIST_CONTRAST = 1.2, DROP_WHITENESS = 0.8;

    vec4 specks = texture(specks_map, uv);
    float body = max(1.0 - dot(sprite_coord, sprite_coord), 0.0), intact = body * (0.5 + specks.a) - TEAR_RATE * look.y;
    float film = smoothstep(FILM_START, FILM_FULL, intact) * (FILM_OPACITY + THREAD_OPACITY * specks.r);
    float small_drops = specks.g * smoothstep(SMALL_START, SMALL_FULL, intact), large_drops = specks.b * smoothstep(LARGE_START, LARGE_FULL, intact);
    float drops = max(small_drops, large_drops) * min(4.0 * body, 1.0);

    float sheet_alpha = max(max(film, drops), HAZE_OPACITY * body * specks.a * specks.a) * min(FADE_RATE * (1.0 - look.y), 1.0);
    float mist_alpha = body * body * (MIST_OPACITY + MIST_CONTRAST * specks.a), drop_alpha = min(2.0 * body, 1.0);
    float alpha = look.z > 0.0 ? sheet_alpha : look.z < 0.0 ? mist_alpha : drop_alpha;
    vec3 tint = mix(FILM_TINT, WHITE_TINT, look.z > 0.0 ? max(drops, specks.r) : DROP_WHITENESS);
    colour = vec4(light * tint, alpha * look.x * clamp(depth_gap() / look.w, 0.0, 1.0));
}
