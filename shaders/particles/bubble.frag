// Past the critical angle a bubble is a mirror, so its rim shows the bright surface from on top and
// the deep from below. Its middle is clear.
#include "world.glsl"
#include "depth.glsl"

in vec2 place;
flat in vec3 bright;
flat in vec3 dark;
flat in vec2 look;
layout(location = 0) out vec4 colour;
#if LAYER == REFRACTED
layout(location = 1) out vec4 sunken_depth; // see layers.glsl; it has been dimmed for its own depth already
#endif

void main()
{
    float out_of = length(place), rim = smoothstep(0.45, 0.8, out_of);
    float spot = 1.0 - smoothstep(0.1, 0.3, distance(place, vec2(0.15, -0.38)));
    float lit = mix(0.75, max(rim * (0.18 + smoothstep(-0.5, 0.75, place.y)), 0.8 * spot), look.y);
    float alpha = mix(1.0, 0.1 + 0.8 * max(rim, spot), look.y) * (1.0 - smoothstep(mix(0.4, 0.86, look.y), 1.0, out_of)) * look.x;
#if LAYER == DIRECT
    alpha *= step(0.0, gap_behind());
#elif LAYER == REFRACTED
    sunken_depth = vec4(0.0, 1.0, 0.0, alpha);
#endif
    colour = vec4(mix(dark, bright, lit), alpha);
}
