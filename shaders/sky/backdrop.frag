#include "lighting.glsl"

in vec2 screen;
out vec4 colour;

// Tuned by eye.
const float SUN_RADIUS = 0.0095; // radians: twice the true size, which is how large it seems
const float SUN_BRIGHTNESS = 60.0, LIMB_START = 0.85, LIMB_END = 1.1;
const float AUREOLE_GAIN = 1.5, AUREOLE_FALLOFF = 0.3, GLOW_GAIN = 0.25, GLOW_FALLOFF = 0.01;
const float SUNSET_HEIGHT = -0.016; // below this sine of the sun's elevation, the disc is the moon

// The clouds are a stack of slices, each of which is smaller than the one under it. A slice is dark where more cloud lies
// over it, or toward the sun. With only one slice, its upper edge is lit as if it had a top.
vec4 sky_with_deep_clouds(vec3 ray)
{
    const int SLICES = QUALITY == 2 ? 24 : 1;
    const float DEPTH = 0.15, TAPER = 0.5, SLICE_OPACITY = QUALITY == 2 ? 0.4 : 1.0, TOP_STEP = 0.035;
    const float BILLOW_GAIN = 0.3;
    const vec2 BILLOW_SHEAR = vec2(0.31, 0.17);
    const float LIGHT_STEP = 0.014, SELF_SHADOW = 1.3, LIT_ABOVE = 0.6, LINING_GAIN = 1.2, LINING_SHARPNESS = 12.0, LINING_EXTINCTION = 3.0, GLOW_GAIN = 0.25;
    vec2 base = cloud_base_along(ray), to_light = LIGHT_STEP * (sun.xz - ray.xz * sun.y * 1.6) - (QUALITY == 2 ? 0.0 : TOP_STEP) * base;
    float threshold = cloud_threshold_along(ray), sunward = max(dot(ray, sun), 0.0), lining = LINING_GAIN * pow(sunward, LINING_SHARPNESS);
    float dither = QUALITY == 2 ? fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) : 0.0;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SLICES; i++) {
        float height = (float(i) + dither) / float(SLICES);
        vec2 at = base * (1.0 + DEPTH * height);
        // Billows differ from slice to slice, or the sides would be fluted.
        float billows = QUALITY == 2 ? BILLOW_GAIN * (1.0 - overcast) * textureLod(cloud_map, (at + cloud_drift) * 5.0 + height * BILLOW_SHEAR, 0.0).r : 0.0;
        float density = cloud_density(at), thickness = density + billows - threshold - TAPER * height * height;
        float shadowing = SELF_SHADOW * (1.0 - overcast) * (cloud_density(at + to_light) - density);
        float shade = cloud_base_shade(density, thickness, ray) * (1.0 - smoothstep(0.0, LIT_ABOVE, height) * (1.0 - overcast)) + shadowing + 0.8 * billows;
        // Thin cloud near the sun scatters its light forward.
        float glow = lining * exp(-LINING_EXTINCTION * max(thickness, 0.0)) + GLOW_GAIN * overcast * sunward * sunward * sunward;
        float opacity = smoothstep(0.0, OPAQUE_CLOUD, thickness) * mix(SLICE_OPACITY, 1.0, overcast);
        sum += vec4(mix(cloud_lit, cloud_shaded, clamp(shade, 0.0, 1.0)) * (1.0 + glow), 1.0) * (opacity * (1.0 - sum.a));
    }
    return with_cloud(cloudless_sky_toward(ray), ray, sum.rgb / max(sum.a, 1e-4), sum.a);
}

void main()
{
    vec3 ray = normalize((screen_to_ray * vec4(screen, 1.0, 1.0)).xyz);
#if SUBMERGED
    colour = vec4(inscattering(ray), 1.0);
#else
    vec4 sky = sky_with_deep_clouds(normalize(vec3(ray.x, max(ray.y, 0.0), ray.z)));
    // The key light is clamped a little above the horizon, but the disc sets behind it.
    float radii = distance(ray, sun_height > SUNSET_HEIGHT ? normalize(vec3(sun.x, sun_height, sun.z)) : sun) / SUN_RADIUS;
    float disc = SUN_BRIGHTNESS * (1.0 - smoothstep(LIMB_START, LIMB_END, radii));
    float aureole = AUREOLE_GAIN / (1.0 + AUREOLE_FALLOFF * radii * radii), glow = GLOW_GAIN / (1.0 + GLOW_FALLOFF * radii * radii);
    colour = vec4(sky.rgb + sunlight * ((disc + aureole + glow) * sky.a), 1.0);
#endif
}
