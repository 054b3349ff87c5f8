// Foam's pattern and its light, on any water. Include it after lighting.glsl and footprint.glsl.
uniform sampler2D foam_pattern;

// Tuned by eye.
const vec3 FOAM_TRANSMITTANCE = vec3(0.26, 0.3, 0.32);
const float FOAM_SUN = 0.9;       // all of the sun would burn out its texture
const float FOAM_LUMP = 0.09;     // metres
const float FOAM_SHARPENING = 0.3; // mip levels

TarnFoamPattern still_foam_pattern(vec2 xz, float level)
{
    float sharper = level - FOAM_SHARPENING, fine = 0.5, relief = 0.0;
    vec4 coarse = blurred(foam_pattern, xz * TARN_COARSE_FOAM_SCALE, TARN_COARSE_FOAM_SCALE, sharper);
#if QUALITY > 0
    fine = blurred(foam_pattern, xz.yx * TARN_FINE_FOAM_SCALE, TARN_FINE_FOAM_SCALE, sharper).r;
    relief = blurred(foam_pattern, (xz + FOAM_LUMP * sun_bearing) * TARN_COARSE_FOAM_SCALE, TARN_COARSE_FOAM_SCALE, sharper).r - coarse.r;
#endif
#if QUALITY == 2
    relief += 0.5 * (blurred(foam_pattern, (xz + 0.2 * FOAM_LUMP * sun_bearing).yx * TARN_FINE_FOAM_SCALE, TARN_FINE_FOAM_SCALE, sharper).r - fine);
#endif
    return TarnFoamPattern(coarse, fine, relief, level);
}

vec3 foam_radiance(TarnFoam foam, vec3 position, vec3 normal, float sun_visibility)
{
#if SUBMERGED
    // Foam transmits some daylight, diffusely.
    const float GAIN = 0.6;
    return FOAM_TRANSMITTANCE * (ambient_up + sunlight * sun.y) * (GAIN * foam.sunlit);
#else
    // Bubbles face in all directions, so foam catches more of a low sun than a plane would.
    const float SUNWARD_TILT = 0.25, UPWARD_TILT = 0.6, SUN_IN_SHADOW = 0.12;
    vec3 light = light_above(position, normalize(normal + SUNWARD_TILT * sun + UPWARD_TILT * UP), FOAM_SUN * foam.sunlit * mix(SUN_IN_SHADOW, 1.0, sun_visibility));
    // Its shadows are lit through the water, which greens them.
    const vec3 SHADOW_TINT = vec3(0.84, 1.0, 0.92);
    return TARN_FOAM_ALBEDO * foam.brightness * light * mix(SHADOW_TINT, vec3(1.0), min(foam.sunlit, 1.0));
#endif
}
