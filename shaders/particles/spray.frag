// A sheet starts as a clear film with white threads in it. From its rim inward it tears into many
// drops, of which a few large ones last longest.
#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D specks_map; // see specks.frag

in vec2 sprite_coord;
in vec4 uv;
flat in vec3 light;
flat in vec4 look;
out vec4 colour;

const vec3 FILM_TINT = vec3(0.74, 0.83, 0.86), WHITE_TINT = vec3(1.2);

// A sheet that is rooted to a hull is a fan of streaks. It has a ragged white rim, which draws back as it ages, and drops beyond that.
vec4 rooted_sheet(vec4 specks, vec4 drawn_out)
{
    // Tuned by eye. Lengths are from 0 at the root to 1 at the far end.
    const float RIM = 0.8, RIM_RETREAT = 0.75, RAGGEDNESS = 0.7, RIM_WIDTH = 0.1, ROOT_WIDTH = 0.55;
    const float FILM_OPACITY = 0.3, STREAK_OPACITY = 0.45, RIM_OPACITY = 0.75, GAIN = 1.35;
    const vec3 GLASS_TINT = vec3(0.34, 0.56, 0.6);
    float along = 0.5 + 0.5 * sprite_coord.y, across = sprite_coord.x / mix(ROOT_WIDTH, 1.0, along);
    float inside = RIM - RIM_RETREAT * look.y + RAGGEDNESS * (drawn_out.a - 0.5) - 0.25 * across * across - along;
    float whole = smoothstep(0.0, 0.025, inside), rim = whole * (1.0 - smoothstep(0.0, RIM_WIDTH, inside));
    float white = min(STREAK_OPACITY * drawn_out.r + RIM_OPACITY * rim, 1.0);
    float film = whole * (FILM_OPACITY + white) * smoothstep(0.0, 0.08, along - 0.7 * look.y * look.y) * (1.0 - smoothstep(0.3, 0.7, look.y));
    float drops = (1.0 - whole) * max(specks.g * smoothstep(-0.45, 0.0, inside), specks.b) * (1.0 - smoothstep(0.9, 1.0, along));
    float alpha = max(film, drops) * (1.0 - smoothstep(0.5, 1.0, abs(across))) * (1.0 - smoothstep(0.4, 0.8, look.y));
    return vec4(light * mix(GLASS_TINT, WHITE_TINT, max(white, drops)), min(GAIN * alpha * look.x, 1.0) * clamp(3.0 * depth_gap() / look.w, 0.0, 1.0));
}

void main()
{
    // Tuned by eye. The ranges are of `intact`.
    const float TEAR_RATE = 1.05, FILM_OPACITY = 0.07, THREAD_OPACITY = 0.6, FADE_RATE = 5.0, HAZE_OPACITY = 0.32; // the last is of drops too small to see
    const float FILM_START = 0.15, FILM_FULL = 0.6, SMALL_START = -0.3, SMALL_FULL = 0.5, LARGE_START = -1.0, LARGE_FULL = -0.4;
    const float MIST_OPACITY = 0.4, MIST_CONTRAST = 1.2, DROP_WHITENESS = 0.8;

    vec4 specks = texture(specks_map, uv.xy), drawn_out = texture(specks_map, uv.zw);
    if (look.z > 1.5) {
        colour = rooted_sheet(specks, drawn_out);
        return;
    }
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
