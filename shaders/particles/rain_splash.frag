#include "frame.glsl"
#include "depth.glsl"

in vec2 place;
flat in vec4 shown;
flat in vec2 look;
out vec4 colour;

void main()
{
    // A fan of jets, whose tips fly on after their feet have gone.
    vec2 from_foot = vec2(place.x, 0.5 * place.y + 0.65);
    float age = look.x, angle = atan(from_foot.x, from_foot.y), jets = 0.5 + 0.5 * sin(angle * 13.0 + look.y * 50.0);
    float tip = sqrt(age) * (0.65 + 0.25 * sin(angle * 4.3 + look.y * 90.0)), along = length(from_foot);
    float alpha = smoothstep(tip * age, tip, along) * (1.0 - smoothstep(tip, tip + 0.1, along)) * mix(1.0, jets * jets, min(0.4 + 2.0 * age, 1.0));
    colour = vec4(shown.rgb, shown.a * alpha * (1.0 - smoothstep(0.6, 0.9, abs(angle))) * (1.0 - age * age) * step(0.0, gap_behind()));
}
