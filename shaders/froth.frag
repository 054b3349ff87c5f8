// Paints the sea's patterns, which all repeat. Red is the order in which foam goes as it thins, spread
// about evenly from 0 to 1. Green is the same for streaks, and the last two are smooth noise.
in vec2 screen;
out vec4 colour;

// Two numbers from 0 to 1, by Jarzynski and Olano's PCG hash (2020).
vec2 random_at(vec2 cell, float period)
{
    uvec2 bits = uvec2(mod(cell + 0.5, period) + 7.0 * period) * 1664525u + 1013904223u;
    for (int i = 0; i < 2; i++) {
        bits.x += bits.y * 1664525u;
        bits.y += bits.x * 1664525u;
        bits ^= bits >> 16;
    }
    return vec2(bits >> 8) / 16777216.0;
}

// Two kinds of value noise, about 0.
vec2 smooth_noise(vec2 at, float period, int octaves, float gain)
{
    vec2 sum = vec2(0.0);
    float weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        vec2 place = at * period + 0.37 * float(i), cell = floor(place), rest = smoothstep(0.0, 1.0, place - cell);
        sum += weight * (mix(mix(random_at(cell, period), random_at(cell + vec2(1.0, 0.0), period), rest.x),
                             mix(random_at(cell + vec2(0.0, 1.0), period), random_at(cell + 1.0, period), rest.x), rest.y) - 0.5);
        period *= 2.0;
        weight *= gain;
    }
    return sum;
}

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
    vec2 at = screen * 0.5 + 0.5, bent = at + 0.035 * smooth_noise(at, 9.0, 4, 0.5);
    vec2 rough = smooth_noise(at, 5.0, 6, 0.75);
    float foam = from_holes(bent, 11.0) + 0.8 * from_holes(bent, 29.0) + 0.55 * from_holes(bent, 83.0) + 0.55 * rough.x;
    float streaks = 0.3 - abs(smooth_noise(bent, 8.0, 4, 0.55).y) + 0.5 * rough.y;
    colour = vec4(evened(foam, 0.34), evened(streaks - 0.09, 0.22), 0.5 + 0.62 * smooth_noise(at, 7.0, 5, 0.58));
}
