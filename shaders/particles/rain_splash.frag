#include "frame.glsl"
#include "depth.glsl"

in vec2 sprite_coord;
flat in vec4 shown;
flat in vec2 look;
out vec4 colour;

void main()
{
    // Tuned by eye. Angles are in radians.
    const float JET_FREQUENCY = 13.0, TIP_FREQUENCY = 4.3, TIP_LENGTH = 0.65, TIP_VARIATION = 0.25, TIP_SOFTNESS = 0.1;
    const float START_BREAKUP = 0.4, BREAKUP_RATE = 2.0, FAN_FADE_START = 0.6, FAN_FADE_END = 0.9;

    // A fan of jets, whose tips fly on after their feet have gone.
    vec2 from_foot = vec2(sprite_coord.x, 0.5 * sprite_coord.y + 0.65);
    float age = look.x, angle = atan(from_foot.x, from_foot.y), jets = 0.5 + 0.5 * sin(angle * JET_FREQUENCY + look.y * 50.0);
    float tip = sqrt(age) * (TIP_LENGTH + TIP_VARIATION * sin(angle * TIP_FREQUENCY + look.y * 90.0)), along = length(from_foot);
    float breakup = mix(1.0, jets * jets, min(START_BREAKUP + BREAKUP_RATE * age, 1.0));
    float alpha = smoothstep(tip * age, tip, along) * (1.0 - smoothstep(tip, tip + TIP_SOFTNESS, along)) * breakup;
    float fan = 1.0 - smoothstep(FAN_FADE_START, FAN_FADE_END, abs(angle));
    colour = vec4(shown.rgb, shown.a * alpha * fan * (1.0 - age * age) * step(0.0, depth_gap()));
}
