// The patterns that are drawn over an object's own colour. They are fitted to its half size.
#include "material.glsl"

const int PANELS = 1, PLANKS = 2, BANDS = 3, STONE = 4, HULL = 5, FAIRED_HULL = 6;

uniform int pattern;
uniform float shine;

const vec3 WHITE = vec3(0.82);

vec3 panels()
{
    vec3 way = own_position / half_size;
    float turn = atan(way.z, way.x) * (3.0 / 3.141593) + 3.0;
    vec3 bright = turn < 2.0 ? vec3(0.78, 0.025, 0.02) : turn < 4.0 ? vec3(0.9, 0.55, 0.01) : vec3(0.015, 0.14, 0.7);
    return abs(way.y) > 0.975 || mod(turn, 2.0) < 1.0 ? WHITE : bright;
}

// Boards in a frame, on whichever face this is.
vec3 planks()
{
    vec3 side = abs(own_facing);
    vec2 place = side.y > 0.7 ? own_position.xz : side.x > 0.7 ? own_position.zy : own_position.xy;
    vec2 reach = side.y > 0.7 ? half_size.xz : side.x > 0.7 ? half_size.zy : half_size.xy;
    vec2 inside = reach - abs(place);
    float batten = min(0.09, 0.4 * min(reach.x, reach.y)), edge = min(inside.x, inside.y) - batten;
    if (edge < 0.0 && inside.x < inside.y)
        place = place.yx;
    float board = edge < 0.0 ? 40.0 : place.y / 0.16;
    float gap = edge < 0.0 ? -edge : min(edge, 0.16 * (0.5 - abs(fract(board) - 0.5)));
    float grain = noise(vec2(place.x * 3.0 + floor(board) * 7.0, place.y * 55.0));
    return base_colour * (0.62 + 0.3 * grain + 0.3 * hash(vec2(floor(board), 3.0))) * (0.35 + 0.65 * smoothstep(0.0, 0.012, gap));
}

vec3 bands()
{
    float longest = max(half_size.x, max(half_size.y, half_size.z));
    float along = half_size.x == longest ? own_position.x : half_size.y == longest ? own_position.y : own_position.z;
    return abs(abs(along) / longest - 0.36) < 0.13 ? WHITE : base_colour;
}

// A part of 1 is the outside, with its height over the waterline, and 2 is a laid deck. A hull that
// isn't ours has those guessed.
vec3 hull()
{
    vec2 part = pattern == FAIRED_HULL ? uv : vec2(own_facing.y > 0.8 ? 2.0 * step(0.35, finish.x) : 1.0, own_position.y + 0.14 * half_size.y + 0.14);
    float plank = own_position.x / 0.11, blur = fwidth(plank), seam = smoothstep(0.4 - blur, 0.46 + blur, abs(fract(plank) - 0.5)) * max(1.0 - blur, 0.3);
    float along = noise(vec2(own_position.z * (part.x > 1.5 ? 1.3 : 7.0), part.x > 1.5 ? floor(plank) * 3.0 : 0.6 * part.y)), edge = fwidth(part.y) + 1e-4;
    vec3 deck = vec3(0.33, 0.2, 0.1) * (0.7 + 0.6 * along) * (1.0 - 0.55 * seam);
    // Streaks run down from the scuppers, over a boot top and the antifouling.
    vec3 side = mix(mix(base_colour, vec3(0.16, 0.09, 0.05), 0.3 * along * along * along), base_colour.r > 0.5 ? vec3(0.01, 0.04, 0.16) : WHITE, clamp((0.21 - part.y) / edge, 0.0, 1.0));
    side = mix(side, (SUBMERGED == 1 ? vec3(0.45, 0.16, 0.12) : vec3(0.2, 0.028, 0.018)) * (0.8 + 0.4 * along), clamp((0.14 - part.y) / edge, 0.0, 1.0));
    return part.x > 1.5 ? deck : part.x > 0.5 ? side : base_colour;
}

vec3 shade_patterned(vec3 tint)
{
    vec3 side = abs(own_facing);
    vec4 grain = texture(foam_pattern, 0.21 * (side.y > 0.7 ? own_position.xz : side.x > side.z ? own_position.zy : own_position.xy));
    vec3 albedo = pattern == PANELS ? panels() : pattern == PLANKS ? planks() : pattern == BANDS ? bands() : pattern >= HULL ? hull() : base_colour;
    albedo *= pattern == STONE ? 0.55 + 0.7 * grain.b + 0.2 * grain.r : 1.0;
    // Waves keep a band wet over the waterline, which is wider on a larger thing. The rest
    // dries in patches.
    float band = 0.05 + 0.035 * max(half_size.x, half_size.z), runs = grain.a;
    float dry = smoothstep(0.7, 1.0, rise / (band * (0.8 + 0.5 * runs))) * (1.0 - smoothstep(0.0, 0.5, max(shine, min(4.0 * rain, 0.7)) - 0.4 * runs));
    // Only a two-sided material shows its back, and a mirror turns triangles over.
    vec3 normal = normalize(gl_FrontFacing == (LAYER != REFLECTED) ? facing : -facing);
    return shade(albedo * tint * mix(SUBMERGED == 1 ? 1.0 : 0.88 - 0.35 * finish.x, 1.0, dry), normal, mix(SHOWS_BELOW ? finish.x : 0.16, finish.x, dry), finish.y);
}
