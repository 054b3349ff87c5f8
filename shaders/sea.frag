// The open sea. Each cascade gives the slopes that a pixel can show, and the rest becomes roughness
// (Bruneton, Neyret and Holzschuch, 2010).
#include "surface.glsl"

uniform sampler2D slopes_0;
uniform sampler2D slopes_1;
uniform sampler2D slopes_2;
uniform sampler2D foam_pattern; // see froth.frag
uniform vec4 cascades[4];
uniform vec4 patterns[6]; // each takes a place to one coordinate: of froth, of gusts and of streaks
uniform float significant_height;
uniform float whitecaps;

in vec3 position;
in vec2 origin;
in float crest;
out vec4 colour;

const vec3 FOAM = vec3(0.80, 0.83, 0.84);
const float MOST_FOAM = 2.2;

// A pixel covers a long, thin piece of the sea. Samples along it keep the detail across it.
const float SAMPLES = QUALITY == 0 ? 1.0 : 2.0, SHARPENING = QUALITY == 0 ? 2.5 : 2.0;
struct Footprint {
    vec2 along; // from its middle to a sample
    float level; // the base 2 logarithm of a sample's width, in metres
};

Footprint footprint_of(vec2 place)
{
    vec2 across = dFdx(place), down = dFdy(place), longer = dot(across, across) > dot(down, down) ? across : down;
    float most = length(longer) + 1e-6, least = abs(across.x * down.y - across.y * down.x) / most;
    return Footprint(longer * 0.25, log2(max(max(0.8 * least, most / (SAMPLES * SHARPENING)), 1e-6)));
}

vec4 filtered(sampler2D map, vec2 at, vec2 scale, Footprint footprint)
{
    float level = footprint.level + log2(scale.x * float(textureSize(map, 0).x));
#if QUALITY == 0
    return textureLod(map, at, level);
#else
    return 0.5 * (textureLod(map, at + footprint.along * scale, level) + textureLod(map, at - footprint.along * scale, level));
#endif
}

// Far off, where a cascade has no more say in the sea's shape, it is bent so that its copies differ.
vec4 slopes_of(sampler2D map, vec4 cascade, Footprint footprint, float away)
{
    vec2 at = origin * cascade.z + cascade.xy, slow = (origin - eye.xz * 0.0) * cascade.z;
    vec2 bend = sin(slow.yx * vec2(1.13, 0.97) + 1.3 * sin(slow * vec2(0.47, 0.59)));
    at += bend * (0.22 * smoothstep(0.5, 3.0, away * cascade.z));
    return unpack_slopes(filtered(map, at, cascade.zz, footprint));
}

vec4 pattern(int index, float level)
{
    vec3 place = vec3(origin, 1.0);
    vec2 at = vec2(dot(patterns[index].xyz, place), dot(patterns[index + 1].xyz, place));
    return textureLod(foam_pattern, at, level + log2(length(patterns[index + 1].xy) * float(textureSize(foam_pattern, 0).x)));
}

// The light that comes up through the surface.
vec3 from_the_deep(Facet facet, vec3 bent, vec4 here, float bubbles, float sunny)
{
    // A flank that is tilted to the sun takes in more of it.
    float taken = clamp(dot(facet.normal, sun) / max(sun.y, 0.35), 0.5, 1.5);
    vec3 glow = deep_colour(mix(0.6, 1.0, sunny) * taken);

    // Light that enters the back of a crest is scattered on out of its front, and loses its red.
    const float THROUGH_CREST = 3.2, CREST_GLOW = 0.16, BUBBLE_GLOW = 0.13;
    const vec3 GREENING = vec3(1.0, 1.0, 0.72); // by what lives near the surface
    vec3 tint = exp(-extinction * THROUGH_CREST) * GREENING;
    float thin = smoothstep(-0.1, 1.0, crest / (0.25 + 0.33 * significant_height));
    float sunward = 0.5 + 0.5 * dot(facet.arriving.xz, sun_bearing);
    float facing = clamp(0.12 - 2.2 * dot(facet.normal.xz, facet.arriving.xz), 0.0, 1.0);
    glow += tint * (CREST_GLOW * thin * facing) * (0.8 * ambient_up + sunlight * (sunny * sunward * sunward * (1.0 - 0.7 * sun.y)));
    glow += tint * (BUBBLE_GLOW * bubbles) * (ambient_up + sunlight * (sunny * sun.y));

    const float HULLS_DEPTH = 0.25, NOTHING = 0.99; // metres, as a rule
    vec4 sunken = textureLod(refraction_layer, on_screen(here + view_projection * vec4(facet.normal.x, 0.0, facet.normal.z, 0.0) * HULLS_DEPTH), 0.0);
    return sunken.a > NOTHING ? glow : through_water(mix(glow, sunken.rgb, 0.6), glow, 0.6 + 4.0 * max(unpack_depth(sunken.a), 0.0) / max(-bent.y, 0.3));
}

vec3 shade_water(Facet facet, float bubbles, float sunny)
{
    // Of the facets in a pixel, those that lean toward the eye fill most of it. They see higher sky,
    // and reflect less. One that leans away would be hidden by the one before it.
    float deviation = sqrt(facet.variance), seen = -dot(facet.normal, facet.arriving);
    float lean = 0.9 * facet.variance / (max(seen, 0.0) + deviation) * (1.0 + facet.arriving.y);
    vec3 normal = normalize(facet.normal - facet.arriving * (lean + max(0.015 - seen, 0.0)));
    vec3 bounce = reflect(facet.arriving, normal);
    // A ray that heads down meets another wave, which is darker than the sky.
    float escapes = smoothstep(-0.35, 0.05, bounce.y);
    bounce.y = abs(bounce.y);
    vec4 here = view_projection * vec4(position, 1.0);

    vec3 sky = mix(sky_toward(bounce).rgb, blurred_sky_toward(bounce), 0.9 * smoothstep(0.02, 0.12, deviation));
    vec4 things = mirrored(here, facet.arriving, bounce, reflection_distance);
    float share = fresnel(max(-dot(normal, facet.arriving), 0.0), INDEX) * (0.4 + 0.6 * escapes);
    vec3 passed = from_the_deep(facet, refract(facet.arriving, normal, 1.0 / INDEX), here, bubbles, sunny);
    return mix(passed, sky * (1.0 - things.a) + things.rgb, share) + sunlight * (sunny * glitter(facet, sun, facet.variance));
}

void main()
{
    Footprint footprint = footprint_of(origin);
    vec3 offset = position - eye;
    float away = length(offset);

    // Gusts roughen some stretches, and leave others smooth.
    vec4 gusts = pattern(2, footprint.level + 1.0);
    float gust = 0.3 + 1.4 * gusts.b;
    vec4 longest = unpack_slopes(filtered(slopes_0, origin * cascades[0].z + cascades[0].xy, cascades[0].zz, footprint));
    vec4 longer = slopes_of(slopes_1, cascades[1], footprint, away);
    vec4 shorter = slopes_of(slopes_2, cascades[2], footprint, away);
    vec4 shortest = slopes_of(tile_map, cascades[3], footprint, away);
    vec4 wake = filtered(wave_map, position.xz * to_wave_map.xy + to_wave_map.zw, to_wave_map.xy, footprint) * unpack_vector.x + unpack_vector.y;

    vec3 fine = shorter.xyz * vec3(vec2(0.6 + 0.4 * gust), gust) + shortest.xyz * vec3(gust, gust, gust * gust);
    vec3 all = longest.xyz + longer.xyz + fine + vec3(wake.xy, water_roughness * water_roughness * gust);
    Facet facet = Facet(offset / away, normalize(vec3(-all.x, 1.0, -all.y)), all.z);

    // Dense foam is solid. As it thins it opens into holes, and the last of it lies in streaks.
    float caps = whitecaps > 0.0 ? longest.w * longer.w * shorter.w * (MOST_FOAM * MOST_FOAM * MOST_FOAM) * (0.4 + 1.2 * gusts.a) : 0.0;
    float streaks = pattern(4, footprint.level + 0.5).g, froth = pattern(0, footprint.level + 0.5).r;
    float density = caps * (0.55 + 0.9 * streaks) + wake.w * 0.8 + min(2.2 * whitecaps, 0.36) * smoothstep(0.62, 1.0, streaks) * gust;
    float blur = smoothstep(-3.5, 0.0, footprint.level);
    float foam = mix(smoothstep(0.0, 0.55, 1.15 * density + froth - 1.0), 0.85 * min(density, 1.0), 0.12 + 0.88 * blur);

    float sunny = sun_reaching(position, vec3(0.0, 1.0, 0.0), 1.0);
    vec3 water = shade_water(facet, min(caps + wake.w, 1.0), sunny);
    vec3 lit = light_above(position, normalize(facet.normal + 0.2 * sun), sunny);
    water = mix(water, FOAM * lit * (0.8 + 0.25 * froth), foam);

    // Haze lies low, and the Earth's curve brings the horizon to 3.6 km times the root of the height.
    const float HAZE_HEIGHT = 250.0, CLEARER = 0.4;
    float hazy = CLEARER * away * HAZE_HEIGHT / (HAZE_HEIGHT + abs(eye.y));
    colour = vec4(through_air(water, facet.arriving, hazy), 1.0);
}
