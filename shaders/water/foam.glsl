// Foam, on any water. Dense foam is solid. As it thins it opens into holes, in the order that
// froth.frag gives, and the last of it is lace. It comes after lighting.glsl and footprint.glsl.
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

struct FoamPattern {
    vec4 coarse;
    float fine;
    float relief; // positive on the side of a lump that faces the sun
    float level;  // of the footprint that it was filtered over
};

struct Foam {
    float coverage, brightness;
};

FoamPattern still_foam_pattern(vec2 place, float level)
{
    float sharper = level - FOAM_SHARPENING, fine = 0.5, relief = 0.0;
#if QUALITY > 0
    fine = blurred(foam_pattern, place.yx * FINE_FOAM_SCALE, FINE_FOAM_SCALE, sharper).r;
    relief = fine - blurred(foam_pattern, (place + FOAM_LUMP * sun_bearing).yx * FINE_FOAM_SCALE, FINE_FOAM_SCALE, sharper).r;
#endif
    return FoamPattern(blurred(foam_pattern, place * COARSE_FOAM_SCALE, COARSE_FOAM_SCALE, sharper), fine, relief, level);
}

// `density` is 1 for solid foam.
Foam foam_of(FoamPattern pattern, float density)
{
    density = clamp(density, 0.0, 1.15);
    float order = mix(pattern.coarse.r, pattern.coarse.g, 0.2) + 0.6 * (pattern.fine - 0.5);
    float amount = mix(density, sqrt(density), 0.45) * (1.0 + FOAM_PATCHINESS * (pattern.coarse.b - 0.5));
    float coverage = smoothstep(0.0, FOAM_SOFTNESS, order + amount - FOAM_THRESHOLD);
    // Filtering flattens the pattern, and a threshold of that would be all or nothing. So far foam takes the mean.
    float mean_coverage = min(density * (0.2 + 0.7 * density), 0.9), unresolved = smoothstep(-2.2, 1.0, pattern.level);
    coverage = mix(coverage, mean_coverage, mix(0.1, 1.0, unresolved)) * smoothstep(0.0, 0.1, density);
    return Foam(coverage, 0.58 + 0.47 * order * coverage + 0.45 * pattern.relief);
}

vec3 foam_radiance(Foam foam, vec3 position, vec3 normal, float sun_visibility)
{
#if SUBMERGED
    // It lets some daylight through, and scatters that every way.
    return FOAM_TRANSMITTANCE * (ambient_up + sunlight * sun.y) * (1.3 * foam.brightness * foam.brightness);
#else
    // Its bubbles face every way, so it takes more of a low sun than a plane would.
    return FOAM_ALBEDO * foam.brightness * light_above(position, normalize(normal + 0.2 * sun), FOAM_SUN * mix(0.12, 1.0, sun_visibility));
#endif
}
