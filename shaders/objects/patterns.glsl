// The patterns that are drawn over an object's own colour. They are fitted to its half size.
#include "material.glsl"

const int PANELS = 1, PLANKS = 2, BANDS = 3, STONE = 4, HULL = 5, FAIRED_HULL = 6;

uniform int pattern;
uniform float shine;

const vec3 WHITE = vec3(0.82);

vec3 panels()
{
    const vec3 RED = vec3(0.78, 0.025, 0.02), YELLOW = vec3(0.9, 0.55, 0.01), BLUE = vec3(0.015, 0.14, 0.7);
    const float CAP_HEIGHT = 0.975;
    vec3 direction = local_position / half_size;
    float sector = atan(direction.z, direction.x) * (3.0 / 3.141593) + 3.0;
    vec3 bright = sector < 2.0 ? RED : sector < 4.0 ? YELLOW : BLUE;
    return abs(direction.y) > CAP_HEIGHT || mod(sector, 2.0) < 1.0 ? WHITE : bright;
}

// Boards in a frame, on whichever face this is.
vec3 planks()
{
    vec3 side = abs(local_normal);
    vec2 texcoord = side.y > 0.7 ? local_position.xz : side.x > 0.7 ? local_position.zy : local_position.xy;
    vec2 face_half_size = side.y > 0.7 ? half_size.xz : side.x > 0.7 ? half_size.zy : half_size.xy;
    vec2 inside = face_half_size - abs(texcoord);
    const float BATTEN_WIDTH = 0.09, BOARD_WIDTH = 0.16, GAP_WIDTH = 0.012; // metres
    const float MAX_BATTEN_FRACTION = 0.4, BATTEN_SEED = 40.0;
    float batten = min(BATTEN_WIDTH, MAX_BATTEN_FRACTION * min(face_half_size.x, face_half_size.y)), edge = min(inside.x, inside.y) - batten;
    if (edge < 0.0 && inside.x < inside.y)
        texcoord = texcoord.yx;
    float board = edge < 0.0 ? BATTEN_SEED : texcoord.y / BOARD_WIDTH;
    float gap = edge < 0.0 ? -edge : min(edge, BOARD_WIDTH * (0.5 - abs(fract(board) - 0.5)));
    float grain = noise(vec2(texcoord.x * 3.0 + floor(board) * 7.0, texcoord.y * 55.0));
    float tone = 0.62 + 0.3 * grain + 0.3 * hash(vec2(floor(board), 3.0)), occlusion = 0.35 + 0.65 * smoothstep(0.0, GAP_WIDTH, gap);
    return base_colour * tone * occlusion;
}

vec3 bands()
{
    const float BAND_CENTRE = 0.36, BAND_HALF_WIDTH = 0.13; // of the half length
    float longest = max(half_size.x, max(half_size.y, half_size.z));
    float along = half_size.x == longest ? local_position.x : half_size.y == longest ? local_position.y : local_position.z;
    return abs(abs(along) / longest - BAND_CENTRE) < BAND_HALF_WIDTH ? WHITE : base_colour;
}

// `part.x` is 1 for the hull's outside and 2 for a planked deck, and `part.y` is the height above the
// waterline. A faired hull has these in its UVs. For any other hull they are estimated.
vec3 hull()
{
    const vec3 TEAK = vec3(0.33, 0.2, 0.1), RUST = vec3(0.16, 0.09, 0.05), NAVY = vec3(0.01, 0.04, 0.16);
    const vec3 ANTIFOULING = SUBMERGED == 1 ? vec3(0.45, 0.16, 0.12) : vec3(0.2, 0.028, 0.018);
    const float PLANK_WIDTH = 0.11, BOOT_TOP_HEIGHT = 0.21, ANTIFOULING_HEIGHT = 0.14; // metres

    vec2 part = pattern == FAIRED_HULL ? uv : vec2(local_normal.y > 0.8 ? 2.0 * step(0.35, finish.x) : 1.0, local_position.y + 0.14 * half_size.y + 0.14);
    float plank = local_position.x / PLANK_WIDTH, blur = fwidth(plank);
    float seam = smoothstep(0.4 - blur, 0.46 + blur, abs(fract(plank) - 0.5)) * max(1.0 - blur, 0.3);
    float along = noise(vec2(local_position.z * (part.x > 1.5 ? 1.3 : 7.0), part.x > 1.5 ? floor(plank) * 3.0 : 0.6 * part.y)), edge = fwidth(part.y) + 1e-4;
    vec3 deck = TEAK * (0.7 + 0.6 * along) * (1.0 - 0.55 * seam);
    // Streaks run down from the scuppers, over a boot top and the antifouling.
    vec3 topsides = mix(base_colour, RUST, 0.3 * along * along * along), boot_top = base_colour.r > 0.5 ? NAVY : WHITE;
    vec3 side = mix(topsides, boot_top, clamp((BOOT_TOP_HEIGHT - part.y) / edge, 0.0, 1.0));
    side = mix(side, ANTIFOULING * (0.8 + 0.4 * along), clamp((ANTIFOULING_HEIGHT - part.y) / edge, 0.0, 1.0));
    return part.x > 1.5 ? deck : part.x > 0.5 ? side : base_colour;
}

vec3 shade_patterned(vec3 tint)
{
    vec3 side = abs(local_normal);
    vec4 grain = texture(foam_pattern, 0.21 * (side.y > 0.7 ? local_position.xz : side.x > side.z ? local_position.zy : local_position.xy));
    vec3 albedo = pattern == PANELS ? panels() : pattern == PLANKS ? planks() : pattern == BANDS ? bands() : pattern >= HULL ? hull() : base_colour;
    albedo *= pattern == STONE ? 0.55 + 0.7 * grain.b + 0.2 * grain.r : 1.0;
    // Waves keep a band wet over the waterline, which is wider on a larger thing. The rest
    // dries in patches.
    const float MIN_BAND = 0.05, BAND_PER_SIZE = 0.035; // the first is in metres
    const float RAIN_WETTING = 4.0, MAX_RAIN_WETNESS = 0.7, WET_BRIGHTNESS = 0.88, ROUGH_DARKENING = 0.35, WET_ROUGHNESS = 0.16;
    float band = MIN_BAND + BAND_PER_SIZE * max(half_size.x, half_size.z), runs = grain.a;
    float above_band = smoothstep(0.7, 1.0, rise / (band * (0.8 + 0.5 * runs)));
    float wetness = max(shine, min(RAIN_WETTING * rain, MAX_RAIN_WETNESS));
    float dry = above_band * (1.0 - smoothstep(0.0, 0.5, wetness - 0.4 * runs));
    // Only a two-sided material shows back faces, and reflection reverses the winding.
    vec3 normal = normalize(gl_FrontFacing == (LAYER != REFLECTED) ? facing : -facing);
    float brightness = mix(SUBMERGED == 1 ? 1.0 : WET_BRIGHTNESS - ROUGH_DARKENING * finish.x, 1.0, dry);
    float roughness = mix(SHOWS_BELOW ? finish.x : WET_ROUGHNESS, finish.x, dry);
    return shade(albedo * tint * brightness, normal, roughness, finish.y);
}
