// The open sea. Each cascade gives the slopes that a pixel can show, and the rest becomes roughness
// (Bruneton, Neyret and Holzschuch, 2010).
#include "surface.glsl"
#include "ocean.glsl"

uniform sampler2D slopes_0;
uniform sampler2D slopes_1;
uniform sampler2D slopes_2;
uniform float significant_height;
uniform float whitecaps;
uniform float ripples_variance;

in vec3 position;
in vec2 origin;
in float crest;
in vec2 bends[3];
in vec2 gusts;
out vec4 colour;

const vec3 FOAM = vec3(0.92, 0.95, 0.96);
const float FOAMS_SUN = 0.72; // all of it would burn out the foam's texture

// A pixel covers a long, thin piece of the sea. Its length is taken as shorter than it is, to keep
// the detail across it, and at high quality there are two samples along it.
const float SHORTENING = QUALITY == 0 ? 2.5 : 4.0;
struct Footprint {
    vec2 along; // from its middle to a sample
    float level; // the base 2 logarithm of a sample's width, in metres
};

Footprint footprint_of(vec2 place)
{
    vec2 across = dFdx(place), down = dFdy(place), longer = dot(across, across) > dot(down, down) ? across : down;
    float maximum = length(longer) + 1e-6, minimum = abs(across.x * down.y - across.y * down.x) / maximum;
    return Footprint(longer * 0.25, log2(max(max(0.8 * minimum, maximum / SHORTENING), 1e-6)));
}

vec4 filtered(sampler2D map, vec2 at, float scale, Footprint footprint)
{
    float level = footprint.level + log2(scale * float(textureSize(map, 0).x));
    if (QUALITY < 2)
        return textureLod(map, at, level + 0.35);
    return 0.5 * (textureLod(map, at + footprint.along * scale, level) + textureLod(map, at - footprint.along * scale, level));
}

vec4 slopes_of(sampler2D map, vec4 cascade, vec2 bend, Footprint footprint)
{
    return slope_moments(filtered(map, origin * cascade.z + cascade.xy + bend, cascade.z, footprint));
}

// Slopes of about unit variance that change from one pixel to the next, and twinkle: the ripples
// again, at whatever scale suits the pixel.
vec2 grain(Footprint footprint)
{
    const mat2 TURN = mat2(0.6, 0.8, -0.8, 0.6);
    float side = float(textureSize(tile_map, 0).x);
    float scale = exp2(-max(floor(footprint.level), -8.0)) / side * (QUALITY == 2 ? 0.7 : 1.0);
    vec2 slope = textureLod(tile_map, fract(TURN * origin * scale), 0.0).xy;
    return slope * inversesqrt(ripples_variance + 1e-6);
}

// Dense foam is solid. As it thins it opens into holes, and in a gale the last of it lies in streaks.
vec2 foam_of(float caps, float churned, Footprint footprint)
{
    float gale = clamp(4.0 * (whitecaps - 0.035), 0.0, 0.5);
    if (caps + churned + gale < 0.004)
        return vec2(0.0);
    vec4 streaks = pattern(STREAKS, origin, footprint.level);
    float froth = pattern(FROTH, origin, footprint.level - 0.3).r, relief = 0.0;
    float blur = smoothstep(-2.2, 1.0, footprint.level);
    if (QUALITY > 0 && footprint.level < -2.5) {
        // From near by it has smaller holes, and stands up in lumps that are lit from one side.
        const float SMALLER = 6.0, LUMP = 0.05;
        float near = 1.0 - smoothstep(-4.0, -2.5, footprint.level);
        relief = near * (froth - pattern(FROTH, origin + sun_bearing * LUMP, footprint.level - 0.3).r);
        froth += near * 0.5 * (pattern(FROTH, origin * SMALLER, footprint.level + log2(SMALLER) - 0.3).r - 0.5);
    }
    float density = caps * (0.35 + 0.6 * streaks.g + 0.7 * streaks.r) + churned;
    density += gale * gusts.x * mix(smoothstep(0.45, 1.0, streaks.g), 0.1, 0.85 * blur);
    density = min(density, 0.72 + 0.2 * density);
    float cover = mix(smoothstep(0.0, 0.85, 1.2 * density + froth - 0.9), min(density * (0.2 + 0.75 * density), 0.9), 0.14 + 0.86 * blur);
    return vec2(cover * min(12.0 * density, 1.0), 0.62 + 0.45 * froth * cover + 0.5 * relief);
}

// The light that comes up through the surface.
vec3 from_the_deep(Facet facet, vec3 refracted, vec4 here, float bubbles, float sun_visibility)
{
    // A flank that is tilted to the sun takes in more of it.
    float taken = clamp(dot(facet.normal, sun) / max(sun.y, 0.35), 0.5, 1.5);
    const vec3 GREENING = vec3(1.0, 1.22, 0.8); // by what lives near the surface
    // A crest sees more of the sky than a trough does.
    float open = 1.0 + clamp(position.y / (0.3 + 0.9 * significant_height), -0.5, 0.7);
    vec3 glow = deep_colour(mix(0.6, 1.0, sun_visibility) * taken) * GREENING * open;

    // Light that enters the back of a crest is scattered on out of its front, and loses its red.
    const float THROUGH_CREST = 3.2, CREST_GLOW = 0.15, BUBBLE_GLOW = 0.11;
    vec3 tint = exp(-extinction * THROUGH_CREST) * GREENING;
    float thin = smoothstep(0.15, 1.25, crest / (0.25 + 0.33 * significant_height));
    float sunward = 0.5 + 0.5 * dot(facet.arriving.xz, sun_bearing);
    float facing = clamp(0.12 - 2.2 * dot(facet.normal.xz, facet.arriving.xz), 0.0, 1.0);
    glow += tint * (CREST_GLOW * thin * facing) * (1.3 * ambient_up + sunlight * (sun_visibility * sunward * sunward * (1.0 - 0.7 * sun.y) * min(0.3 + 3.0 * sun.y, 1.0)));
    glow += tint * (BUBBLE_GLOW * bubbles) * (ambient_up + sunlight * (sun_visibility * sun.y));

    const float HULLS_DEPTH = 0.25, NOTHING = 0.99; // metres, as a rule
    vec4 sunken = textureLod(refraction_layer, on_screen(here + view_projection * vec4(facet.normal.x, 0.0, facet.normal.z, 0.0) * HULLS_DEPTH), 0.0);
    return sunken.a > NOTHING ? glow : through_water(mix(glow, sunken.rgb, 0.6), glow, 0.6 + 4.0 * max(unpack_depth(sunken.a), 0.0) / max(-refracted.y, 0.3));
}

vec3 shade_water(Facet facet, float bubbles, float sun_visibility)
{
    // Of the facets in a pixel, those that lean toward the eye fill most of it. They see higher sky,
    // and reflect less. One that leans away would be hidden by the one before it.
    float deviation = sqrt(facet.variance), seen = -dot(facet.normal, facet.arriving);
    float lean = 0.9 * facet.variance / (max(seen, 0.0) + deviation) * (1.0 + facet.arriving.y);
    vec3 normal = normalize(facet.normal - facet.arriving * (lean + max(0.015 - seen, 0.0)));
    vec3 reflected = reflect(facet.arriving, normal);
    // A ray that heads down meets another wave, which is darker than the sky.
    float escapes = smoothstep(-0.35, 0.05, reflected.y);
    reflected.y = abs(reflected.y);
    vec4 here = view_projection * vec4(position, 1.0);

    vec3 sky = mix(sky_toward(reflected).rgb, blurred_sky_toward(reflected), 0.9 * smoothstep(0.02, 0.12, deviation));
    // Roughness spreads a thing's image thin.
    vec4 things = mirrored(here, facet.arriving, reflected, reflection_distance) * (1.0 - 0.55 * smoothstep(0.03, 0.12, deviation));
    float reflectance = fresnel(max(-dot(normal, facet.arriving), 0.0), INDEX) * (0.4 + 0.6 * escapes);
    vec3 passed = from_the_deep(facet, refract(facet.arriving, normal, 1.0 / INDEX), here, bubbles, sun_visibility);
    return mix(passed, sky * (1.0 - things.a) + things.rgb, reflectance);
}

void main()
{
    Footprint footprint = footprint_of(origin);
    vec3 offset = position - eye;
    float away = length(offset);

    // Gusts roughen some stretches, and leave others smooth.
    float gust = 0.3 + 0.7 * gusts.x;
    vec4 longest = slopes_of(slopes_0, cascades[0], vec2(0.0), footprint);
    vec4 longer = slopes_of(slopes_1, cascades[1], bends[0], footprint);
    vec4 shorter = slopes_of(slopes_2, cascades[2], bends[1], footprint);
    vec4 shortest = slopes_of(tile_map, cascades[3], bends[2], footprint);
    vec4 wake = filtered(wave_map, position.xz * to_wave_map.xy + to_wave_map.zw, to_wave_map.x, footprint);
    vec3 fine = shorter.xyz * vec3(vec2(0.6 + 0.4 * gust), gust) + shortest.xyz * vec3(gust, gust, gust * gust);
    vec4 drops = rain_at(origin);
    vec3 all = drops.xyz + longest.xyz + longer.xyz + fine + vec3(wake.xy, water_roughness * water_roughness * gust);

    // Roughness is made of facets, of which few catch the sun. So for that, some of it is grain. From
    // near by, the grain is itself the capillary ripples.
    const float GRAINY = 0.55, SUNS_VARIANCE = 0.00012;
    float near = 1.0 - smoothstep(-8.5, -6.8, footprint.level), grainy = mix(GRAINY, 0.9, near) * (1.0 - smoothstep(-1.0, 2.0, footprint.level));
    vec2 tilt = grain(footprint) * sqrt(grainy * all.z), sparkling = all.xy + tilt;
    Facet glinting = Facet(offset / away, normalize(vec3(-sparkling.x, 1.0, -sparkling.y)), all.z * (1.0 - grainy) + SUNS_VARIANCE);
    all += vec3(tilt, -grainy * all.z) * near;
    Facet facet = Facet(glinting.arriving, normalize(vec3(-all.x, 1.0, -all.y)), all.z);

    // Whitecaps come in patches. A wake's crest breaks where it is steep.
    float caps = whitecaps > 0.0 ? longest.w * longer.w * shorter.w : 0.0;
    caps *= mix(gusts.y * gusts.y, 1.0, min(2.0 * whitecaps, 0.3));
    float churned = 0.75 * wake.w + 0.7 * smoothstep(0.08, 0.5, wake.z) * smoothstep(0.1, 0.45, length(wake.xy));
    vec2 foam = foam_of(caps, churned, footprint);

#if SUBMERGED
    colour = vec4(toward_eye(mix(from_below(facet, position), foam_from_below() * (1.5 * foam.y * foam.y * foam.y), 0.85 * foam.x), offset, 1.0), 1.0);
#else
    float sun_visibility = sun_reaching(position, vec3(0.0, 1.0, 0.0), 1.0);
    vec3 water = shade_water(facet, min(caps + churned, 1.0), sun_visibility) + sunlight * (sun_visibility * glitter(glinting, sun, glinting.variance));
    water = mix(water, FOAM * foam.y * light_above(position, facet.normal, FOAMS_SUN * sun_visibility), foam.x);

    // Haze lies low, and the Earth's curve brings the horizon to 3.6 km times the root of the height.
    const float HAZE_HEIGHT = 250.0, CLEARER = 0.4;
    float hazy = CLEARER * away * HAZE_HEIGHT / (HAZE_HEIGHT + abs(eye.y));
    colour = vec4(through_air(water, facet.arriving, hazy), 1.0);
#endif
}
