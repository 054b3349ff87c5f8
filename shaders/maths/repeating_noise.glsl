// Tileable noise over the unit square, for textures that are baked once.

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

// Two independent channels of fractal value noise, centred on 0.
vec2 value_fbm(vec2 at, float period, int octaves, float gain)
{
    vec2 sum = vec2(0.0);
    float weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        vec2 lattice_point = at * period + 0.37 * float(i), cell = floor(lattice_point), t = smoothstep(0.0, 1.0, lattice_point - cell);
        sum += weight * (mix(mix(random_at(cell, period), random_at(cell + vec2(1.0, 0.0), period), t.x),
                             mix(random_at(cell + vec2(0.0, 1.0), period), random_at(cell + 1.0, period), t.x), t.y) - 0.5);
        period *= 2.0;
        weight *= gain;
    }
    return sum;
}
