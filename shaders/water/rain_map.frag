// The rings of raindrops, over a square that repeats: slopes, the sum of their squares, and the white
// of each impact. They are capillary waves, so the shortest run ahead, and the middle goes calm.
#include "frame.glsl"

in vec2 screen;
out vec4 colour;

#include "repeating_noise.glsl"

const int LAYERS = 5;

// Tuned by eye. Lengths are in cells, and ages run from 0 to 1.
const float RATE = 1.25; // rings per cell per second
const float MAX_SLOPE = 0.6, COARSEST_CELLS = 5.0, LAYER_OFFSET = 0.37, JITTER = 0.3;
const float START_RADIUS = 0.02, RADIUS_GROWTH = 0.33, GROWTH_EXPONENT = 0.75;
const float CHIRP = 7.0, CHIRP_GROWTH = 15.0, PHASE_SPEED = 9.0;   // radians
const float CALM_START = 0.15, CALM_END = 0.55, FRONT_FADE = 0.7; // fractions of the front's radius
const float MIN_PROBABILITY = 0.1, PROBABILITY_GAIN = 1.1;
const float SPLASH_LIFE = 0.1, SPLASH_CORE = 0.012, SPLASH_RADIUS = 0.04;

void main()
{
    vec2 at = screen * 0.5 + 0.5, slope = vec2(0.0);
    float splash = 0.0, cycles = max(round(RATE * clock.y), 1.0);
    for (int layer = 0; layer < LAYERS; layer++) {
        // Each cell holds one ring at a time, at a new position in each cycle.
        float cells = COARSEST_CELLS + float(layer);
        vec2 lattice_point = at * cells + LAYER_OFFSET * float(layer), cell = mod(floor(lattice_point), cells);
        float time = mod(clock.x * cycles + random_at(cell, cells).x, cycles), age = fract(time);
        vec2 random = random_at(cell + cells * vec2(mod(floor(time), 97.0), layer), 997.0);
        vec2 offset = fract(lattice_point) - 0.5 - JITTER * (random - 0.5);
        float radial = length(offset), front = START_RADIUS + RADIUS_GROWTH * pow(age, GROWTH_EXPONENT), along = radial / front;
        float phase = along * along * (CHIRP + CHIRP_GROWTH * age) - PHASE_SPEED * age;
        float train = sin(phase) * smoothstep(CALM_START, CALM_END, along) * (1.0 - smoothstep(FRONT_FADE, 1.0, along));
        float has_drop = step(fract(random.x * 31.0), MIN_PROBABILITY + PROBABILITY_GAIN * rain);
        slope += offset * (has_drop * MAX_SLOPE * train * (1.0 - age) * (1.0 - 0.5 * age) / (radial + 1e-4));
        splash += has_drop * (1.0 - smoothstep(0.0, SPLASH_LIFE, age)) * (1.0 - smoothstep(SPLASH_CORE, SPLASH_RADIUS, radial));
    }
    colour = vec4(slope, dot(slope, slope), splash);
}
