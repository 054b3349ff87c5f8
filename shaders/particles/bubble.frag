// Past the critical angle a bubble is a mirror, so its rim shows the bright surface from on top and
// the deep from below. Its middle is clear.
#include "world.glsl"
#include "depth.glsl"

in vec2 sprite_coord;
flat in vec3 bright;
flat in vec3 dark;
flat in vec2 look;
layout(location = 0) out vec4 colour;
#if LAYER == REFRACTED
layout(location = 1) out vec4 submerged_depth; // see layers.glsl; 0, since the bubble is already attenuated for its depth
#endif

void main()
{
    // Tuned by eye. Lengths are in the bubble's radius.
    const float RIM_START = 0.45, RIM_FULL = 0.8, RIM_BASE = 0.18, DARK_BELOW = -0.5, BRIGHT_ABOVE = 0.75;
    const float SPOT_CORE = 0.1, SPOT_RADIUS = 0.3, SPOT_BRIGHTNESS = 0.8, DOT_BRIGHTNESS = 0.75;
    const float CLEAR_OPACITY = 0.1, RIM_OPACITY = 0.8, SOFT_EDGE = 0.4, SHARP_EDGE = 0.86;
    const vec2 SPOT_CENTRE = vec2(0.15, -0.38);

    float radial = length(sprite_coord), rim = smoothstep(RIM_START, RIM_FULL, radial), detail = look.y;
    float spot = 1.0 - smoothstep(SPOT_CORE, SPOT_RADIUS, distance(sprite_coord, SPOT_CENTRE));
    float rim_light = rim * (RIM_BASE + smoothstep(DARK_BELOW, BRIGHT_ABOVE, sprite_coord.y));
    float lit = mix(DOT_BRIGHTNESS, max(rim_light, SPOT_BRIGHTNESS * spot), detail);
    float coverage = 1.0 - smoothstep(mix(SOFT_EDGE, SHARP_EDGE, detail), 1.0, radial);
    float alpha = mix(1.0, CLEAR_OPACITY + RIM_OPACITY * max(rim, spot), detail) * coverage * look.x;
#if LAYER == DIRECT
    alpha *= step(0.0, depth_gap());
#elif LAYER == REFRACTED
    submerged_depth = vec4(0.0, 1.0, 0.0, alpha);
#endif
    colour = vec4(mix(dark, bright, lit), alpha);
}
