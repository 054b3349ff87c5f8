// What any water's surface is shaded with. What lies in and over the water was drawn beforehand as
// flat water would show it, and each pixel's own reflected and refracted rays look it up there.
#include "lighting.glsl"

uniform sampler2D tile_map; // the wind's ripples: slopes, the sum of their squares, and height
uniform sampler2D refraction_layer;
uniform sampler2D reflection_layer;

struct Facet {
    vec3 arriving;
    vec3 normal;
    float variance; // of the slopes that are too small to show in this pixel
};

vec2 on_screen(vec4 clip)
{
    return clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
}

// A point of light on a Gaussian distribution of slopes (Cox and Munk, 1954). It gives a glint where
// the variance is small, and a glitter path where it is large.
float glitter(Facet facet, vec3 to_light, float variance)
{
    vec3 halfway = normalize(to_light - facet.arriving);
    float aligned = max(dot(halfway, facet.normal), 0.1), square = aligned * aligned;
    float slant = 1.0 - max(dot(halfway, to_light), 0.0), slant2 = slant * slant;
    float reflected = 0.02 + 0.98 * slant2 * slant2 * slant;
    float seen = max(-dot(facet.arriving, facet.normal), 0.0) + sqrt(variance);
    float glare = reflected * exp((1.0 - 1.0 / square) / variance) / (4.0 * variance * square * square * seen);
    // A true path would burn out. It is held back the more, the broader it is.
    return glare / (1.0 + glare * (0.025 + 2.2 * sqrt(variance)) + 14.0 * sqrt(variance));
}

// Premultiplied by how much of the sky it hides.
vec4 mirrored(vec4 here, vec3 arriving, vec3 reflected, float distance)
{
#if QUALITY > 0 || SUBMERGED
    vec4 shift = view_projection * vec4(reflected * vec3(1.0, -1.0, 1.0) - arriving, 0.0);
    return textureLod(reflection_layer, on_screen(here + shift * distance), 0.0);
#else
    return vec4(0.0);
#endif
}

// See rain_map.frag.
vec4 rain_at(vec2 place)
{
#if RAINY
    return slope_moments(texture(rain_map, place / RAIN_TILE, -1.0));
#else
    return vec4(0.0);
#endif
}

// Past the critical angle, all is reflected. Within it is Snell's window, where the whole sky is
// gathered, and so is brighter by the square of the index.
vec3 from_below(Facet facet, vec3 position)
{
    vec3 normal = -facet.normal;
    normal = normalize(normal - facet.arriving * max(dot(normal, facet.arriving) + 0.03, 0.0));
    vec3 reflected = reflect(facet.arriving, normal), refracted = refract(facet.arriving, normal, INDEX);
    reflected.y = -abs(reflected.y);
    refracted = normalize(vec3(refracted.x, max(refracted.y, 0.01), refracted.z));
    vec4 here = view_projection * vec4(position, 1.0);

    const float THINGS_ABOVE = 0.4, THINGS_BELOW = 1.0; // metres off, as a rule
    vec4 sky = sky_toward(refracted);
    float off_sun = 1.0 - dot(refracted, sun);
    vec3 passed = sky.rgb + sunlight * (sky.a * (25.0 * exp(-900.0 * off_sun) + 0.9 * exp(-25.0 * off_sun)));
    vec4 things = textureLod(refraction_layer, on_screen(here + view_projection * vec4(normal.x, 0.0, normal.z, 0.0) * THINGS_ABOVE), 0.0);
    things *= smoothstep(0.6, 0.68, facet.arriving.y); // flat water shows nothing outside the window
    passed = passed * (INDEX * INDEX * (1.0 - things.a)) + things.rgb;
    vec4 bed = mirrored(here, facet.arriving, reflected, THINGS_BELOW);
    // The slopes that are too small to show blur the window's rim.
    float facing = -dot(normal, facet.arriving), blur = 0.015 + sqrt(facet.variance);
    float reflectance = max(fresnel(min(facing + blur, 1.0), 1.0 / INDEX), 1.0 - smoothstep(0.661 - blur, 0.661 + 2.0 * blur, facing));
    return mix(passed, glow_along(reflected) * (1.0 - bed.a) + bed.rgb, reflectance);
}

// Foam lets some daylight through, and scatters it every way.
vec3 foam_from_below()
{
    return vec3(0.2, 0.3, 0.3) * (ambient_up + sunlight * sun.y);
}
