// The rings of raindrops, over a square that repeats: slopes, the sum of their squares, and the white
// of each impact. They are capillary waves, so the shortest run ahead, and the middle goes calm.
#include "frame.glsl"

in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

const int LAYERS = 5;
const float RATE = 1.25, STEEPEST = 0.6;

void main()
{
    vec2 at = screen * 0.5 + 0.5, slope = vec2(0.0);
    float white = 0.0, turns = max(round(RATE * clock.y), 1.0);
    for (int layer = 0; layer < LAYERS; layer++) {
        // Each cell holds one ring at a time, in a new place for each turn.
        float cells = 5.0 + float(layer);
        vec2 place = at * cells + 0.37 * float(layer), cell = mod(floor(place), cells);
        float time = mod(clock.x * turns + random_at(cell, cells).x, turns), age = fract(time);
        vec2 chance = random_at(cell + cells * vec2(mod(floor(time), 97.0), layer), 997.0);
        vec2 away = fract(place) - 0.5 - 0.3 * (chance - 0.5);
        float out_of = length(away), front = 0.02 + 0.33 * pow(age, 0.75), along = out_of / front;
        float train = sin(along * along * (7.0 + 15.0 * age) - 9.0 * age) * smoothstep(0.15, 0.55, along) * (1.0 - smoothstep(0.7, 1.0, along));
        float falls = step(fract(chance.x * 31.0), 0.1 + 1.1 * rain);
        slope += away * (falls * STEEPEST * train * (1.0 - age) * (1.0 - 0.5 * age) / (out_of + 1e-4));
        white += falls * (1.0 - smoothstep(0.0, 0.1, age)) * (1.0 - smoothstep(0.012, 0.04, out_of));
    }
    colour = vec4(slope, dot(slope, slope), white);
}
