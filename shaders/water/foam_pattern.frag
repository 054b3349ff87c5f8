// Bakes the sea's tileable patterns. Red is foam's dissolve threshold, distributed about uniformly from
// 0 to 1. Green is the same for streaks. Blue and alpha are smooth noise.
in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

// Foam opens into round holes, and lasts longest far from their middles (Worley, 1996).
float worley(vec2 at, float period)
{
    const float MIN_WEIGHT = 0.85, WEIGHT_RANGE = 0.5, MEAN_DISTANCE = 0.46;
    vec2 lattice_point = at * period, cell = floor(lattice_point);
    float nearest = 2.0;
    for (int i = 0; i < 9; i++) {
        vec2 neighbour = cell + vec2(i % 3 - 1, i / 3 - 1), random = random_at(neighbour, period);
        nearest = min(nearest, distance(lattice_point, neighbour + random) * (MIN_WEIGHT + WEIGHT_RANGE * fract(random.x * 97.0)));
    }
    return nearest - MEAN_DISTANCE;
}

// Maps a normally distributed value to a uniform one, by the logistic approximation of the normal CDF.
float to_uniform(float value, float deviation)
{
    return 1.0 / (1.0 + exp(-1.7 * value / deviation));
}

void main()
{
    // Tuned by eye.
    const float WARP = 0.035, MEDIUM_HOLES = 0.8, SMALL_HOLES = 0.55, FOAM_ROUGHNESS = 0.55, FOAM_DEVIATION = 0.34;
    const float RIDGE_HEIGHT = 0.3, STREAK_ROUGHNESS = 0.5, STREAK_MEAN = 0.09, STREAK_DEVIATION = 0.22, NOISE_CONTRAST = 0.62;

    vec2 at = screen * 0.5 + 0.5, warped = at + WARP * value_fbm(at, 9.0, 4, 0.5);
    vec2 rough = value_fbm(at, 5.0, 6, 0.75), noise = 0.5 + NOISE_CONTRAST * value_fbm(at, 7.0, 5, 0.58);
    float holes = worley(warped, 11.0) + MEDIUM_HOLES * worley(warped, 29.0) + SMALL_HOLES * worley(warped, 83.0);
    float foam = holes + FOAM_ROUGHNESS * rough.x;
    float streaks = RIDGE_HEIGHT - abs(value_fbm(warped, 8.0, 4, 0.55).y) + STREAK_ROUGHNESS * rough.y;
    colour = vec4(to_uniform(foam, FOAM_DEVIATION), to_uniform(streaks - STREAK_MEAN, STREAK_DEVIATION), noise);
}
