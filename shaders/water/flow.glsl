// A flow's fields, and textures that it advects. src/frame/bed.h describes each field.
// Include it after bed.glsl, footprint.glsl and foam.glsl.
#include "flow_fields.glsl"

uniform sampler2D tile_map; // the wind's ripples: slopes, the sum of their squares, and height
uniform float depth_scale;

// Tuned by eye.
const float FLOW_RIPPLING = 0.35;   // of sand
const float PHASE_STAGGER = 1.6;    // cycles of noisy phase offset, so that the surface doesn't pulse in unison
const float ADVECTION_BLUR = 0.2;   // mip levels
const float FINE_FOAM_SPEED = 0.4;  // as a fraction of the current's; at full shear it would look brushed
const float MIN_FLOW_CAUSTIC = 0.3;

vec4 sample_advected(sampler2D map, TarnAdvection advection, float scale, vec4 mean)
{
    vec4 first = blurred(map, advection.first * scale, scale, advection.level), second = blurred(map, advection.second * scale, scale, advection.level);
    return mean + (first - mean) * advection.weights.x + (second - mean) * advection.weights.y;
}

struct Flow {
    float depth; // negative on a bank
    vec2 slope, velocity;
    float foam, damp, turbulence, exposure;
    TarnAdvection advection, fine_advection; // in texture metres
};

// As `offshore` goes from 0 to 1, the flow gives way to open water that is `open_depth` deep.
Flow flow_at(vec2 cell, vec4 relief, vec4 noise, vec2 xz, Footprint footprint, float offshore, float open_depth)
{
    const float OPEN_TURBULENCE = 1.1, SEA_TURBULENCE = 0.6, SEA_TURBULENCE_GAIN = 0.4, SLOPE_FADE_RATE = CASCADES > 0 ? 1.0 : 1.5;
    const float FINE_SHARPENING = 0.7; // mip levels
    vec4 current = flow_current_at(cell), surface = flow_surface_at(cell);
    vec2 velocity = current.xy * (1.0 - offshore) / ground_scale;
    float phase = flow_cycles + PHASE_STAGGER * noise.w, level = footprint.level - log2(ground_scale) + ADVECTION_BLUR;
    // The wind ruffles a sea even where its current is slack.
    float turbulence = CASCADES > 0 ? 0.0 : sea_depth > 0.0 ? mix(SEA_TURBULENCE + SEA_TURBULENCE_GAIN * surface.w, OPEN_TURBULENCE, offshore) : surface.w;
    float depth = mix(current.w - relief.z, open_depth, offshore), foam = current.z * (1.0 - offshore);
    vec2 slope = surface.xy * (1.0 - min(SLOPE_FADE_RATE * offshore, 1.0));
    TarnAdvection coarse = tarn_advect(xz / ground_scale, velocity, phase, level);
    TarnAdvection fine = tarn_advect(xz / ground_scale, FINE_FOAM_SPEED * velocity, phase, level - FINE_SHARPENING);
    return Flow(depth, slope, velocity, foam, surface.z, turbulence, mix(surface.w, 1.0, offshore), coarse, fine);
}

// From 0 to 1: ground that the water has lately covered or splashed, or that rain has wetted.
float dampness(float damp, vec4 relief, vec4 noise)
{
    const float DRY_BELOW = 0.1, WET_ABOVE = 0.75, DRYING_PER_METRE = 4.0, RAIN_DAMPNESS = 0.6;
    float soaking = damp * (1.0 + noise.z) - DRYING_PER_METRE * max(relief.z, 0.0);
    return max(smoothstep(DRY_BELOW, WET_ABOVE, soaking), RAIN_DAMPNESS * rain);
}

// The caustic intensity on the bed, `shift` metres to the side of this fragment.
float flow_caustics(Flow flow, vec2 shift)
{
#if TILED || (CASCADES && QUALITY > 0)
    TarnAdvection on_bed = TarnAdvection(flow.advection.first + shift / ground_scale, flow.advection.second + shift / ground_scale, flow.advection.weights, flow.advection.level);
    return max(sample_advected(tile_caustics, on_bed, tile_scale * ground_scale, vec4(1.0)).r, MIN_FLOW_CAUSTIC);
#else
    return 1.0;
#endif
}

// Slopes and their variance. Ripples are larger and steeper where the water is turbulent, and die out in the last inch.
vec3 flow_ripples(Flow flow)
{
#if TILED
    const float SECOND_SCALE = SUBMERGED == 1 ? 2.9 : 0.31, SHEET_DEPTH = 0.12;
    const float SHEET_STRENGTH = 0.3, CALM_STRENGTH = 0.3, STRENGTH_GAIN = 1.1, SECOND_WEIGHT = 0.5, SECOND_GAIN = 1.2;
    float scale = tile_scale * ground_scale;
    vec3 first = sample_advected(tile_map, flow.advection, scale, vec4(0.0)).xyz;
    vec2 second = sample_advected(tile_map, flow.advection, SECOND_SCALE * scale, vec4(0.0)).xy;
    float depth_fade = mix(SHEET_STRENGTH, 1.0, smoothstep(0.0, SHEET_DEPTH * depth_scale, flow.depth));
    float strength = depth_fade * (CALM_STRENGTH + STRENGTH_GAIN * flow.turbulence);
    float variance = max(first.z / (flow.advection.weights.x + flow.advection.weights.y) - dot(first.xy, first.xy), 0.0);
    vec2 slope = first.xy + second * (SECOND_WEIGHT + SECOND_GAIN * flow.turbulence);
    return vec3(slope * strength, 0.5 * variance * strength * strength);
#else
    return vec3(0.0);
#endif
}

// A beach's open water has the tile's own spectrum, at a far larger scale.
vec3 offshore_waves(vec2 xz, Footprint footprint)
{
#if TILED
    const float SCALE = 0.03, GAIN = 1.5;
    return tarn_slope_moments(blurred(tile_map, xz * (tile_scale * SCALE), tile_scale * SCALE, footprint.level)).xyz * vec3(GAIN, GAIN, GAIN * GAIN);
#else
    return vec3(0.0);
#endif
}

// Fast water stands in waves across its path. Three fixed trains of them are each shown where the flow runs their way.
// Returns slopes and height, for a unit amplitude.
vec3 standing_waves(vec2 xz, Flow flow, vec4 noise)
{
    const float WAVE_NUMBER = 1.7, PHASE_NOISE = 5.0, CALM_BELOW = 0.45, FULL_ABOVE = 1.1; // the last two are of turbulence
    const mat3x2 HEADINGS = mat3x2(1.0, 0.0, 0.5, 0.866, -0.5, 0.866);
    vec3 alignment = flow.velocity * HEADINGS * inversesqrt(dot(flow.velocity, flow.velocity) + 0.3);
    vec3 phases = xz * HEADINGS * (WAVE_NUMBER / ground_scale) + PHASE_NOISE * (noise.zwz + 5.0 * noise.xyy), square = alignment * alignment;
    vec3 weights = square * square * smoothstep(CALM_BELOW, FULL_ABOVE, flow.turbulence) * (1.0 + 2.0 * noise.w);
    return vec3(HEADINGS * (weights * cos(phases)), dot(weights, sin(phases)));
}

// From 0 to 1: the silt that a flow carries where it runs fast over soil. A channel's gravel and a beach's sand give little.
float scour(Flow flow, vec4 cover)
{
    const float CALM_BELOW = 0.08, FULL_ABOVE = 0.6, FLOOD_START = 2.0, FLOOD_FULL = 2.9; // the last two are drawn speeds
    float soil = max(1.0 - 1.6 * (cover.x + cover.y), smoothstep(FLOOD_START, FLOOD_FULL, length(flow.velocity)));
    const float GLASSY_SILT = 0.12, BROKEN_FOAM = 0.45; // water that is still smooth has not yet stirred the bed up
    float stirred = mix(GLASSY_SILT, 1.0, max(smoothstep(0.0, BROKEN_FOAM, flow.foam), 1.0 - smoothstep(0.3, 1.2, flow.depth / ground_scale)));
    return sea_depth > 0.0 ? 0.0 : smoothstep(CALM_BELOW, FULL_ABOVE, flow.turbulence) * max(soil, 0.0) * stirred;
}
