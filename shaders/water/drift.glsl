// Textures that drift with a stream. Two copies take turns, each fading in and out as it is stretched
// (Max and Becker, 1995; Vlachos, 2010).
uniform sampler2D surface_map;
uniform float grain;
uniform float depth_grain;
uniform float cycles;

// Where each copy of the textures is read, and its weight. The weights' squares add up to 1, which
// keeps the contrast the same all through a cycle.
struct Drift {
    vec2 first, second, weights;
};

Drift drift_of(vec2 place, vec2 velocity, float lag)
{
    const vec2 HOP = vec2(21.0, 27.0) / 64.0; // so that no cycle is like the last
    vec2 turns = cycles + lag + vec2(0.0, 0.5), ages = fract(turns) - 0.5, hops = mod(floor(turns), 64.0);
    return Drift(place - velocity * ages.x + fract(HOP * hops.x) * 37.0, place - velocity * ages.y + fract(HOP * hops.y + 0.37) * 37.0,
                 normalize(1.0 - 2.0 * abs(ages)));
}

// The hops would read as a tiny texture, so the level of detail comes from the still place.
vec4 drifting(sampler2D map, Drift drift, float scale, float footprint, vec4 mean)
{
    float level = log2(footprint * scale * float(textureSize(map, 0).x));
    return mean + (textureLod(map, drift.first * scale, level) - mean) * drift.weights.x + (textureLod(map, drift.second * scale, level) - mean) * drift.weights.y;
}

float footprint_at(vec2 place)
{
    vec2 across = dFdx(place), along = dFdy(place);
    return sqrt(sqrt(dot(across, across) * dot(along, along))) + 0.15 * max(length(across), length(along));
}
