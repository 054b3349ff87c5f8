// A flow's fields, and patterns that drift with it. src/frame/bed.h says what each field is.
// It comes after bed.glsl, footprint.glsl and foam.glsl.
#include "flow_fields.glsl"

uniform sampler2D tile_map; // the wind's ripples: slopes, the sum of their squares, and height
uniform float depth_grain;
uniform float flow_cycles;

// Tuned by eye.
const float FLOW_RIPPLING = 0.35;   // of sand
const float DRIFT_STAGGER = 1.6;    // cycles by which noise puts places out of step, so that the whole doesn't pulse
const float DRIFT_BLUR = 0.6;       // mip levels
const float FINE_FOAM_DRIFT = 0.4;  // of the current's; at full shear it would look brushed
const float MIN_FLOW_CAUSTIC = 0.3;

// Texture advection by two copies that take turns, each fading in and out as it is stretched (Max and
// Becker, 1995; Vlachos, 2010). The weights' squares add up to 1, which keeps the contrast steady.
struct Drift {
    vec2 first, second, weights;
    float level;
};

Drift drift_of(vec2 place, vec2 velocity, float lag, float level)
{
    const vec2 JUMP = vec2(21.0, 27.0) / 64.0; // each cycle starts from a new part of the pattern
    const float JUMP_RANGE = 37.0;
    vec2 phases = flow_cycles + lag + vec2(0.0, 0.5), ages = fract(phases) - 0.5, cycles = mod(floor(phases), 64.0);
    vec2 first = place - velocity * ages.x + fract(JUMP * cycles.x) * JUMP_RANGE;
    vec2 second = place - velocity * ages.y + fract(JUMP * cycles.y + 0.37) * JUMP_RANGE;
    return Drift(first, second, normalize(1.0 - 2.0 * abs(ages)), level);
}

vec4 drifting(sampler2D map, Drift drift, float scale, vec4 mean)
{
    vec4 first = blurred(map, drift.first * scale, scale, drift.level), second = blurred(map, drift.second * scale, scale, drift.level);
    return mean + (first - mean) * drift.weights.x + (second - mean) * drift.weights.y;
}

struct Flow {
    float depth; // negative on a bank
    vec2 slope;
    float foam, damp, turbulence;
    Drift drift, fine_drift; // in grains
};

// As `offshore` goes from 0 to 1, the flow gives way to open water that is `open_depth` deep.
Flow flow_at(vec2 cell, vec4 relief, vec4 noise, vec2 place, Footprint footprint, float offshore, float open_depth)
{
    const float OPEN_TURBULENCE = 1.1;
    vec4 current = flow_current_at(cell), surface = flow_surface_at(cell);
    vec2 velocity = current.xy * (1.0 - offshore) / grain;
    float lag = DRIFT_STAGGER * noise.w, level = footprint.level - log2(grain) + DRIFT_BLUR;
    // The wind ruffles a sea even where its current is slack.
    float turbulence = sea_depth > 0.0 || CASCADES > 0 ? mix(0.6 + 0.4 * surface.w, OPEN_TURBULENCE, offshore) : surface.w;
    return Flow(mix(current.w - relief.z, open_depth, offshore), surface.xy * (1.0 - min(1.5 * offshore, 1.0)), current.z * (1.0 - offshore), surface.z, turbulence,
                drift_of(place / grain, velocity, lag, level), drift_of(place / grain, FINE_FOAM_DRIFT * velocity, lag, level - 0.7));
}

// From 0 to 1: ground that the water has lately covered or splashed, or that rain has wetted.
float dampness(float damp, vec4 relief, vec4 noise)
{
    return max(smoothstep(0.1, 0.75, damp * (1.0 + noise.z) - 4.0 * max(relief.z, 0.0)), 0.6 * rain);
}

// On the bed, `shift` metres from under this place.
float flow_caustics(Flow flow, vec2 shift)
{
#if TILED
    Drift on_bed = Drift(flow.drift.first + shift / grain, flow.drift.second + shift / grain, flow.drift.weights, flow.drift.level);
    return max(drifting(tile_caustics, on_bed, tile_scale * grain, vec4(1.0)).r, MIN_FLOW_CAUSTIC);
#else
    return 1.0;
#endif
}

// Slopes and their variance. Ripples are larger and steeper where the water is turbulent, and die out in the last inch.
vec3 flow_ripples(Flow flow)
{
#if TILED
    const float SECOND_SCALE = SUBMERGED == 1 ? 2.9 : 0.31, SHEET_DEPTH = 0.12;
    float scale = tile_scale * grain;
    vec3 first = drifting(tile_map, flow.drift, scale, vec4(0.0)).xyz;
    vec2 second = drifting(tile_map, flow.drift, SECOND_SCALE * scale, vec4(0.0)).xy;
    float strength = mix(0.3, 1.0, smoothstep(0.0, SHEET_DEPTH * depth_grain, flow.depth)) * (0.3 + 1.1 * flow.turbulence);
    float variance = max(first.z / (flow.drift.weights.x + flow.drift.weights.y) - dot(first.xy, first.xy), 0.0);
    return vec3((first.xy + second * (0.5 + 1.2 * flow.turbulence)) * strength, 0.5 * variance * strength * strength);
#else
    return vec3(0.0);
#endif
}

// A beach's open water has the tile's own spectrum, at a far larger scale.
vec3 offshore_waves(vec2 place, Footprint footprint)
{
#if TILED
    const float SCALE = 0.03, GAIN = 1.5;
    return slope_moments(blurred(tile_map, place * (tile_scale * SCALE), tile_scale * SCALE, footprint.level)).xyz * vec3(GAIN, GAIN, GAIN * GAIN);
#else
    return vec3(0.0);
#endif
}

FoamPattern flow_foam_pattern(Flow flow)
{
    vec4 coarse = drifting(foam_pattern, flow.drift, COARSE_FOAM_SCALE, vec4(0.5));
    vec4 fine = QUALITY > 0 ? drifting(foam_pattern, flow.fine_drift, FINE_FOAM_SCALE, vec4(0.5)) : vec4(0.5);
    return FoamPattern(coarse, fine.r, 0.7 * dot(fine.zw + coarse.wz - 1.0, sun_bearing), flow.drift.level - DRIFT_BLUR);
}
