// Paints the sea's patterns, which all repeat. Red is the order in which foam goes as it thins, spread
// about evenly from 0 to 1. Green is the same for streaks, and the last two are smooth noise.
in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

// Foam opens into round holes, and lasts longest far from their middles (Worley, 1996).
float from_holes(vec2 at, float period)
{
    vec2 place = at * period, cell = floor(place);
    float nearest = 2.0;
    for (int i = 0; i < 9; i++) {
        vec2 other = cell + vec2(i % 3 - 1, i / 3 - 1), random = random_at(other, period);
        nearest = min(nearest, distance(place, other + random) * (0.85 + 0.5 * fract(random.x * 97.0)));
    }
    return nearest - 0.46;
}

// From a bell of about this deviation.
float evened(float value, float deviation)
{
    return 1.0 / (1.0 + exp(-1.7 * value / deviation));
}

void main()
{
    vec2 at = screen * 0.5 + 0.5, refracted = at + 0.035 * smooth_noise(at, 9.0, 4, 0.5);
    vec2 rough = smooth_noise(at, 5.0, 6, 0.75);
    float foam = from_holes(refracted, 11.0) + 0.8 * from_holes(refracted, 29.0) + 0.55 * from_holes(refracted, 83.0) + 0.55 * rough.x;
    float streaks = 0.3 - abs(smooth_noise(refracted, 8.0, 4, 0.55).y) + 0.5 * rough.y;
    colour = vec4(evened(foam, 0.34), evened(streaks - 0.09, 0.22), 0.5 + 0.62 * smooth_noise(at, 7.0, 5, 0.58));
}
