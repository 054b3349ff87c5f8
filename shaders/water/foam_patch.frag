#include "frame.glsl"
#include "depth.glsl"

uniform sampler2D foam_pattern;

in vec2 sprite_coord;
in vec2 uv;
flat in vec3 light;
flat in vec4 look;
flat in vec2 facing;
out vec4 colour;

void main()
{
    // Tuned by eye. Edges are in sprite radii.
    const float CENTRE_DENSITY = 0.95, FOAM_DECAY = 0.9, FOAM_OPACITY = 0.8, FOAM_SOFTNESS = 0.3, FOAM_EDGE = 0.75;
    const float FOAM_BRIGHTNESS = 0.75, FOAM_CONTRAST = 0.3;
    const float RING_PHASE = 13.0, RING_PHASE_GROWTH = 14.0; // radians from the centre to the rim
    const float CALM_START = 0.2, CALM_END = 0.7, RING_EDGE = 0.8, RING_SLOPE = 0.35, RING_VIEW_SLOPE = 0.65;
    const float SKY_OPACITY = 0.22, DEEP_OPACITY = 0.4, DEEP_BRIGHTNESS = 0.1;

    float age = look.x, radial = length(sprite_coord), order = texture(foam_pattern, uv).r;
    float film = order + CENTRE_DENSITY * (1.0 - radial * radial) - 1.0 - FOAM_DECAY * sqrt(age);
    float foam = FOAM_OPACITY * smoothstep(0.0, FOAM_SOFTNESS, film) * (1.0 - smoothstep(FOAM_EDGE, 1.0, radial));
    vec4 foam_colour = vec4(light * (FOAM_BRIGHTNESS + FOAM_CONTRAST * order), foam);

    // A train of waves. Their far sides reflect the low sky, and their near sides show deep water.
    float wave = sin(radial * (RING_PHASE + RING_PHASE_GROWTH * age));
    float train = wave * smoothstep(CALM_START, CALM_END, radial) * (1.0 - smoothstep(RING_EDGE, 1.0, radial));
    float slope = train * (RING_SLOPE - RING_VIEW_SLOPE * dot(sprite_coord, facing)) * (1.0 - age) * (1.0 - age);
    vec4 ring_colour = vec4(slope > 0.0 ? light : DEEP_BRIGHTNESS * light * water_albedo, abs(slope) * (slope > 0.0 ? SKY_OPACITY : DEEP_OPACITY));

    vec4 shown = look.y > 0.5 ? ring_colour : foam_colour;
    float depth_fade = clamp(2.0 + 2.0 * depth_gap() / look.w, 0.0, 1.0);
    colour = vec4(shown.rgb, shown.a * look.z * depth_fade);
}
