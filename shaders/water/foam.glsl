// Foam, on any water. Dense foam is solid. As it thins it dissolves into holes and then lace, by
// thresholding the pattern that foam_pattern.frag bakes. Include it after lighting.glsl and footprint.glsl.
uniform sampler2D foam_pattern;

// Repeats in a metre. The second is a multiple of the first, so that both tile over 9 metres.
const float COARSE_FOAM_SCALE = 1.0 / 9.0, FINE_FOAM_SCALE = 5.0 / 9.0;

// Tuned by eye.
const vec3 FOAM_ALBEDO = vec3(0.88, 0.91, 0.92), FOAM_TRANSMITTANCE = vec3(0.2, 0.3, 0.3);
const float FOAM_SUN = 0.75;      // all of the sun would burn out its texture
const float FOAM_THRESHOLD = 0.93, FOAM_SOFTNESS = 0.68;
const float FOAM_PATCHINESS = 0.9;
const float FOAM_LUMP = 0.035;    // metres
const float FOAM_SHARPENING = 0.3; // mip levels
const float FOAM_RESOLVED_LEVEL = -2.2, FOAM_UNRESOLVED_LEVEL = 1.0; // log2 of a footprint in metres

struct FoamPattern {
    vec4 coarse;
    float fine;
    float relief; // positive on the side of a lump that faces the sun
    float level;  // of the footprint that it was filtered over
};

struct Foam {
    float coverage, brightness;
};

FoamPattern still_foam_pattern(vec2 xz, float level)
{
    float sharper = level - FOAM_SHARPENING, fine = 0.5, relief = 0.0;
#if QUALITY > 0
    fine = blurred(foam_pattern, xz.yx * FINE_FOAM_SCALE, FINE_FOAM_SCALE, sharper).r;
    relief = fine - blurred(foam_pattern, (xz + FOAM_LUMP * sun_bearing).yx * FINE_FOAM_SCALE, FINE_FOAM_SCALE, sharper).r;
#endif
    return FoamPattern(blurred(foam_pattern, xz * COARSE_FOAM_SCALE, COARSE_FOAM_SCALE, sharper), fine, relief, level);
}

// `density` is 1 for solid foam.
Foam foam_of(FoamPattern pattern, float density)
{
    const float MAX_DENSITY = 1.15, FADE_DENSITY = 0.1, STREAK_WEIGHT = 0.2, FINE_WEIGHT = 0.6, THIN_BOOST = 0.45;
    const float MEAN_LINEAR = 0.2, MEAN_QUADRATIC = 0.7, MAX_MEAN = 0.9, MIN_MEAN_WEIGHT = 0.1;
    const float BASE_BRIGHTNESS = 0.58, THICK_BRIGHTNESS = 0.47, RELIEF_BRIGHTNESS = 0.45;
    density = clamp(density, 0.0, MAX_DENSITY);
    float order = mix(pattern.coarse.r, pattern.coarse.g, STREAK_WEIGHT) + FINE_WEIGHT * (pattern.fine - 0.5);
    float amount = mix(density, sqrt(density), THIN_BOOST) * (1.0 + FOAM_PATCHINESS * (pattern.coarse.b - 0.5));
    float coverage = smoothstep(0.0, FOAM_SOFTNESS, order + amount - FOAM_THRESHOLD);
    // Filtering flattens the pattern, and thresholding that would give all or nothing. So distant foam takes its mean coverage.
    float mean_coverage = min(density * (MEAN_LINEAR + MEAN_QUADRATIC * density), MAX_MEAN);
    float unresolved = smoothstep(FOAM_RESOLVED_LEVEL, FOAM_UNRESOLVED_LEVEL, pattern.level);
    coverage = mix(coverage, mean_coverage, mix(MIN_MEAN_WEIGHT, 1.0, unresolved)) * smoothstep(0.0, FADE_DENSITY, density);
    return Foam(coverage, BASE_BRIGHTNESS + THICK_BRIGHTNESS * order * coverage + RELIEF_BRIGHTNESS * pattern.relief);
}

vec3 foam_radiance(Foam foam, vec3 position, vec3 normal, float sun_visibility)
{
#if SUBMERGED
    // Foam transmits some daylight, diffusely.
    const float GAIN = 1.3;
    return FOAM_TRANSMITTANCE * (ambient_up + sunlight * sun.y) * (GAIN * foam.brightness * foam.brightness);
#else
    // Bubbles face in all directions, so foam catches more of a low sun than a plane would.
    const float SUNWARD_TILT = 0.2, SUN_IN_SHADOW = 0.12;
    vec3 light = light_above(position, normalize(normal + SUNWARD_TILT * sun), FOAM_SUN * mix(SUN_IN_SHADOW, 1.0, sun_visibility));
    return FOAM_ALBEDO * foam.brightness * light;
#endif
}
