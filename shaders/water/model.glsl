// The model of the water's look, as functions that read no uniform. The viewer includes this, and it is the first part of the
// tarn_water.glsl that games get. So it keeps to what GLSL 3.30, ES 3.00 and Godot's shading language share.
// Lengths are in metres, with y up, and colours are linear. A "level" is the base 2 logarithm of a pixel's footprint.
// Numbers that are local to a function are tuned by eye.

const float TARN_SPLIT_WITHIN = 2.5; // times a tile's side
const float TARN_COARSE_FOAM_SCALE = 1.0 / 9.0, TARN_FINE_FOAM_SCALE = 5.0 / 9.0; // repeats in a metre
const float TARN_FOAM_RESOLVED_LEVEL = -2.2, TARN_FOAM_UNRESOLVED_LEVEL = 1.0;
const float TARN_LONGEST_THINNESS = 0.55; // how much of the longest waves' height lets light through
const float TARN_BUBBLE_OPACITY = 0.65;
const float TARN_LIP_GLOW = 1.3, TARN_TUBE_SHADE = 0.7; // see curl.glsl
const vec3 TARN_FOAM_ALBEDO = vec3(0.88, 0.91, 0.92), TARN_PLANKTON_TINT = vec3(1.0, 1.22, 0.8);

// Toward the distance at which a tile gives way to a larger one, its vertices morph onto that one's, so there is no
// seam and nothing pops (Strugar, 2009).
float tarn_morph(float distance_in_sides)
{
    return smoothstep(1.6 * TARN_SPLIT_WITHIN, 1.98 * TARN_SPLIT_WITHIN, distance_in_sides);
}

// A cubic B-spline, from four bilinear samples (Sigg and Hadwiger, 2005). `cascade` has a uv offset, the uv per metre,
// and 1 if there is data. Its waves fade out as the vertices get too far apart for them.
vec3 tarn_displacement(sampler2DArray motions, float layer, vec4 cascade, vec2 rest, float vertex_spacing)
{
    const float FADE_START = 3.0, FADE_END = 14.0; // texels between vertices
    float side = float(textureSize(motions, 0).x);
    float resolved = cascade.w * (1.0 - smoothstep(FADE_START, FADE_END, vertex_spacing * cascade.z * side));
    if (resolved == 0.0) {
        return vec3(0.0);
    }
    vec2 at = fract(rest * cascade.z + cascade.xy) * side - 0.5;
    vec2 t = fract(at);
    vec2 s = 1.0 - t;
    vec2 first = s * s * s / 6.0, last = t * t * t / 6.0;
    vec2 second = 2.0 / 3.0 - t * t + 3.0 * last;
    vec2 upper = 1.0 - first - second;
    vec2 low = (at - t - 0.5 + second / (first + second)) / side, high = (at - t + 1.5 + last / upper) / side;
    vec3 north = mix(textureLod(motions, vec3(low, layer), 0.0).xyz, textureLod(motions, vec3(high.x, low.y, layer), 0.0).xyz, upper.x);
    vec3 south = mix(textureLod(motions, vec3(low.x, high.y, layer), 0.0).xyz, textureLod(motions, vec3(high, layer), 0.0).xyz, upper.x);
    return mix(north, south, upper.y) * resolved;
}

// In the distance, where a cascade gives only slopes, its uv is warped to hide its tiling. Both arguments are in its periods.
vec2 tarn_cascade_warp(vec2 periods, float eye_distance)
{
    const float AMPLITUDE = 0.27, WARP_START = 0.5, WARP_FULL = 2.5, MODULATION = 1.3;
    const vec2 FREQUENCY = vec2(1.13, 0.97), MODULATION_FREQUENCY = vec2(0.47, 0.59);
    vec2 warp = sin(periods.yx * FREQUENCY + MODULATION * sin(periods * MODULATION_FREQUENCY));
    return warp * (AMPLITUDE * smoothstep(WARP_START, WARP_FULL, eye_distance));
}

// From a filtered texel of slopes and their second moment, to slopes and their variance (Olano and Baker, 2010).
vec4 tarn_slope_moments(vec4 texel)
{
    return vec4(texel.xy, max(texel.z - dot(texel.xy, texel.xy), 0.0), texel.w);
}

// Facets that lean toward the eye fill more of a pixel than those that lean away, so the mean visible normal leans
// toward it too (Ross, Dion and Potvin, 2005).
vec3 tarn_visible_normal(vec3 mean_normal, vec3 incident, float variance)
{
    const float MIN_COS_VIEW = 0.025; // a facet that faces further away would be hidden by the one before it
    float cos_view = -dot(mean_normal, incident);
    float tilt = variance / (max(cos_view, 0.0) + sqrt(variance) + 1e-6) * (1.0 + incident.y);
    return normalize(mean_normal - incident * (tilt + max(MIN_COS_VIEW - cos_view, 0.0)));
}

// Gusts roughen the short waves in some stretches, and leave others smooth. The noise is centred on 1.
float tarn_gust(float gust_noise)
{
    return 0.3 + 0.7 * gust_noise;
}

// The densities of foam and of bubbles. Whitecaps come in patches, and in a gale old foam lies in streaks along the wind.
vec2 tarn_whitecaps(float caps, float cover, float shelter, vec2 gusts, vec4 streaks, float level)
{
    const float UNIFORMITY_GAIN = 2.0, MAX_UNIFORMITY = 0.3, CAP_BASE = 0.35, CAP_STREAKS = 0.6, CAP_HOLES = 0.7;
    const float CAP_LIMIT = 0.72, CAP_LIMIT_GAIN = 0.2, CAP_AERATION = 0.7;
    const float STREAK_ONSET = 0.008, GALE_GAIN = 5.0, MAX_GALE = 0.45, STREAK_THRESHOLD = 0.45, MEAN_STREAK = 0.1, MAX_STREAK_BLUR = 0.85;
    float white = caps * mix(gusts.y * gusts.y, 1.0, min(UNIFORMITY_GAIN * cover, MAX_UNIFORMITY)) * shelter;
    float gale = clamp(GALE_GAIN * (cover - STREAK_ONSET), 0.0, MAX_GALE) * shelter;
    float unresolved = smoothstep(TARN_FOAM_RESOLVED_LEVEL, TARN_FOAM_UNRESOLVED_LEVEL, level);
    float fresh = min(white * (CAP_BASE + CAP_STREAKS * streaks.g + CAP_HOLES * streaks.r), CAP_LIMIT + CAP_LIMIT_GAIN * white);
    float old = gale * gusts.x * mix(smoothstep(STREAK_THRESHOLD, 1.0, streaks.g), MEAN_STREAK, MAX_STREAK_BLUR * unresolved);
    return vec2(fresh + old, CAP_AERATION * white);
}

// The same two for a flow's white water. `covered` is 0 where there is too little depth for bubbles. Most of the bubbles
// burst at once, and leave lace.
vec2 tarn_white_water(float amount, float covered)
{
    const float LACE = 0.3, LACE_FULL = 0.22, THICK = 0.72, THICK_START = 0.2, THICK_FULL = 0.9, AERATION = 1.1, AERATION_ONSET = 0.08;
    return vec2(LACE * smoothstep(0.0, LACE_FULL, amount) + THICK * smoothstep(THICK_START, THICK_FULL, amount),
                AERATION * covered * smoothstep(AERATION_ONSET, 1.0, amount));
}

// The density of the line of foam that swash pushes up a beach. `climb` is the water's speed uphill.
float tarn_swash_edge(float depth, float climb)
{
    const float DENSITY = 0.75, EDGE_DEPTH = 0.015, INNER_DEPTH = 0.075, BACKWASH = 0.3, FULL_CLIMB = 0.3;
    return DENSITY * (1.0 - smoothstep(EDGE_DEPTH, INNER_DEPTH, depth)) * mix(BACKWASH, 1.0, smoothstep(-FULL_CLIMB, FULL_CLIMB, climb));
}

// A height field can't overturn, so a breaker's shape is only drawn. Its crest leans forward, the further the steeper its front
// is. curl.glsl throws the lip. `drop` is how far the surface falls in the next `reach` metres along `heading`.
// Returns the displacement, and how far the front leans, from 0 to 1.
vec4 tarn_breaker(vec2 heading, float drop, float reach, float foam)
{
    const float PLUNGING_SLOPE = 0.27, THROW = 0.95, DROOP = 0.22, ONSET = 0.03, FULL = 0.35;
    float steepness = clamp(drop / (PLUNGING_SLOPE * reach), 0.0, 1.0), lean = steepness * steepness * smoothstep(ONSET, FULL, foam);
    return vec4(heading.x * THROW * reach * lean, -DROOP * drop * lean * lean, heading.y * THROW * reach * lean, lean);
}

// Thick foam stands up from the water in lumps, which boil. `phase` is in seconds, and may wrap at 64. These are the two places,
// in repeats of tarn_foam_pattern, at which to sample for the lumps.
const float TARN_LUMP_SCALE = 1.0 / 16.0;
vec4 tarn_lump_places(vec2 place, float phase)
{
    return vec4(place, place.yx) * TARN_LUMP_SCALE + vec4(5.0, 3.0, -4.0, -6.0) * (phase / 64.0);
}

// The middle of each of the pattern's cells is a billow.
vec2 tarn_lumps(vec4 first, vec4 second)
{
    const float BILLOWS = 0.16;
    return first.ba + second.ba - 1.0 + BILLOWS * vec2(1.0 - first.r - second.r, second.r - first.r);
}

vec3 tarn_roller(vec2 lumps, float foam, float size)
{
    const float LUMPY_FOAM = 0.35, BULK = 0.2, HEIGHT = 1.1, SIDEWAYS = 0.7;
    return vec3(SIDEWAYS * lumps.y, BULK + HEIGHT * lumps.x, SIDEWAYS * (lumps.x - lumps.y)) * (size * smoothstep(LUMPY_FOAM, 1.0, foam));
}

// A crest sees more of the sky than a trough does, and is thin enough for light to cross. Returns how much more, and how thin.
vec2 tarn_crest(float height, float thin_height, float wave_height)
{
    const float SKY_HEIGHT = 0.3, SKY_HEIGHT_GAIN = 0.9, MAX_OCCLUSION = 0.5, MAX_EXPOSURE = 0.7;
    const float THIN_HEIGHT = 0.25, THIN_HEIGHT_GAIN = 0.33, THIN_START = -0.05, THIN_FULL = 1.15;
    return vec2(clamp(height / (SKY_HEIGHT + SKY_HEIGHT_GAIN * wave_height), -MAX_OCCLUSION, MAX_EXPOSURE),
                smoothstep(THIN_START, THIN_FULL, thin_height / (THIN_HEIGHT + THIN_HEIGHT_GAIN * wave_height)));
}

// Subsurface scattering: the fraction of the light on a crest's back that comes out of its front, without its red.
vec3 tarn_crest_glow(vec3 attenuation, float translucency, vec3 surface_normal, vec3 incident)
{
    const float PATH = 3.6, GAIN = 0.26, FLAT_FACING = 0.1, FACING_GAIN = 2.6;
    const float STEEP_THINNESS = 0.3; // a steep wavelet is thin, however low it stands
    float facing = clamp(FLAT_FACING - FACING_GAIN * dot(surface_normal.xz, incident.xz), 0.0, 1.0);
    return exp(-attenuation * PATH) * (GAIN * facing * (translucency + STEEP_THINNESS * facing * facing * min(0.2 + 6.0 * translucency, 1.0)));
}

// The fraction of daylight that the bubbles under foam scatter back up.
vec3 tarn_bubble_glow(vec3 attenuation, float bubbles)
{
    const float PATH = 2.2, GAIN = 0.2;
    return exp(-attenuation * PATH) * (GAIN * bubbles);
}

// Over a bright bed a swell would not show, so the bed is darkened under a face that is turned to the eye or from the sun.
float tarn_swell_shade(vec2 slope, vec3 incident, vec3 to_sun)
{
    const float FACING_SHADE = 2.6, SUNWARD_SHADE = 1.6, MAX_SHADE = 0.55, MAX_LIGHTENING = 0.2;
    return clamp(dot(slope, FACING_SHADE * incident.xz + SUNWARD_SHADE * to_sun.xz), -MAX_LIGHTENING, MAX_SHADE);
}

// Flow mapping: two advected copies, half a cycle apart, cross-fade as they are stretched (Max and Becker, 1995;
// Vlachos, 2010). The weights' squares add up to 1, which keeps the contrast steady.
struct TarnAdvection {
    vec2 first, second, weights;
    float level;
};

// A cycle is a second long, and the phase may wrap at 64.
TarnAdvection tarn_advect(vec2 place, vec2 velocity, float phase, float level)
{
    const vec2 JUMP = vec2(21.0, 27.0) / 64.0; // each cycle starts from a new part of the pattern
    const float JUMP_RANGE = 37.0, SECOND_OFFSET = 0.37;
    vec2 phases = phase + vec2(0.0, 0.5);
    vec2 ages = fract(phases) - 0.5, cycles = mod(floor(phases), 64.0);
    vec2 first = place - velocity * ages.x + fract(JUMP * cycles.x) * JUMP_RANGE;
    vec2 second = place - velocity * ages.y + fract(JUMP * cycles.y + SECOND_OFFSET) * JUMP_RANGE;
    return TarnAdvection(first, second, normalize(1.0 - 2.0 * abs(ages)), level);
}

// Foam thins as it ages, so its density stands for its age. It is born thick and lumpy. It opens into holes, then cells and lace, and
// last into streaks, by a threshold on tarn_foam_pattern.
struct TarnFoamPattern {
    vec4 coarse;
    float fine;
    float relief; // positive on the side of a lump that faces the sun
    float level;  // that it was filtered over
};

struct TarnFoam {
    float coverage, brightness;
    float sunlit; // lumps shade each other
};

// `density` is 1 for solid foam.
TarnFoam tarn_foam_of(TarnFoamPattern pattern, float density)
{
    const float MAX_DENSITY = 1.15, FADE_DENSITY = 0.08, OLD_STREAKS = 0.3, STREAK_DENSITY = 0.3, FINE_WEIGHT = 0.42, PATCHINESS = 1.3;
    const float THRESHOLD = 0.98, NEAR_SOFTNESS = 0.1, FAR_SOFTNESS = 0.42, NEAR_LEVEL = -7.0, FILM_OPACITY = 0.28, OPAQUE_THICKNESS = 0.62, HALO = 0.09, HALO_WIDTH = 0.45;
    const float MEAN_LINEAR = 0.15, MEAN_QUADRATIC = 0.75, MAX_MEAN = 0.95, THICK_START = 0.5;
    const float THIN_BRIGHTNESS = 0.86, THICK_BRIGHTNESS = 1.08, CREASE_SHADE = 0.34, HOLLOW_BRIGHTNESS = 0.55, THIN_RELIEF = -0.3, THICK_RELIEF = 1.5;
    float dense = clamp(density, 0.0, MAX_DENSITY), thick = smoothstep(THICK_START, 1.0, dense);
    float streakiness = OLD_STREAKS * (1.0 - smoothstep(0.0, STREAK_DENSITY, dense));
    float order = mix(pattern.coarse.r, pattern.coarse.g, streakiness) + FINE_WEIGHT * (pattern.fine - 0.5);
    float thickness = order + dense * (1.0 + PATCHINESS * (1.0 - 0.6 * thick) * (pattern.coarse.b - 0.5)) - THRESHOLD;
    float softness = mix(NEAR_SOFTNESS, FAR_SOFTNESS, smoothstep(NEAR_LEVEL, TARN_FOAM_RESOLVED_LEVEL, pattern.level));
    float coverage = smoothstep(-0.4 * softness, softness, thickness) * mix(FILM_OPACITY, 1.0, smoothstep(0.0, OPAQUE_THICKNESS, thickness));
    coverage = max(coverage, HALO * smoothstep(-HALO_WIDTH, 0.0, thickness));
    // Filtering flattens the pattern, and thresholding that would give all or nothing. So distant foam takes its mean coverage.
    float mean_coverage = min(dense * (MEAN_LINEAR + MEAN_QUADRATIC * dense), MAX_MEAN);
    coverage = mix(coverage, mean_coverage, smoothstep(TARN_FOAM_RESOLVED_LEVEL, TARN_FOAM_UNRESOLVED_LEVEL, pattern.level));
    float sunlit = clamp(0.85 + pattern.relief * mix(THIN_RELIEF, THICK_RELIEF, thick), 0.1, 1.3);
    float thick_brightness = (THICK_BRIGHTNESS - CREASE_SHADE * order) * mix(HOLLOW_BRIGHTNESS, 1.0, smoothstep(0.2, 0.62, pattern.coarse.a));
    return TarnFoam(coverage * smoothstep(0.0, FADE_DENSITY, dense), mix(THIN_BRIGHTNESS, thick_brightness, thick), sunlit);
}

// The bubbles under foam hang in clouds.
float tarn_bubble_clouds(TarnFoamPattern pattern, float bubbles)
{
    return min(bubbles * (0.2 + 1.3 * pattern.coarse.a + 0.3 * pattern.coarse.r), 1.2);
}

// A window of wakes: slopes, height and foam. It has none outside its uv's 0 to 1.
vec4 tarn_window_texel(highp sampler2DArray wakes, int window, vec2 at, float level)
{
    return textureLod(wakes, vec3(at, float(window)), level) * step(max(abs(at.x - 0.5), abs(at.y - 0.5)), 0.5);
}
