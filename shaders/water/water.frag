// The surface of water that lies near the still level.
#include "surface.glsl"
#include "foam.glsl"

uniform float swell_height; // the root mean square
uniform vec3 far_waves; // what to multiply the tile's slopes and heights by, and see frame_far_waves

in vec3 position;
in vec2 origin;
out vec4 colour;

// Liberties. Over a bright bed a true reflection is too faint to seat a thing in the water, and a
// thing's sunken part is too like the rest of it to show its waterline.
const float SKY_GAIN = 1.25, MIRROR_GAIN = 2.0, MAX_MIRROR_GAIN = 0.16;
const float WATERLINE_METRES = 0.45;

vec3 lamp_glitter(Facet facet)
{
    const float LAMP_VARIANCE = 0.003, LAMP_GAIN = 1.2; // lamps are large, and softer than the sun
    vec3 total = vec3(0.0);
#if LAMPS
    for (int i = 0; i < light_count; i++) {
        vec3 toward;
        float reach;
        vec3 light = light_at(i, position, toward, reach);
        total += light * (LAMP_GAIN * glitter(facet, toward, facet.variance + LAMP_VARIANCE) + 0.25 * water_albedo);
    }
#endif
    return total;
}

// How far a wave shifts the bed depends on its depth, so first feel for that. Of two depths the
// lesser is right, or things near the surface would be smeared over what lies beyond them.
vec3 see_bed(vec4 here, vec3 arriving, vec3 refracted, vec3 glow)
{
    float steep = -arriving.y, shallower = steep * inversesqrt(INDEX * INDEX - 1.0 + steep * steep);
    vec4 descent = view_projection * vec4(refracted.x / -refracted.y, -shallower, refracted.z / -refracted.y, 0.0);
    const float DEEPEST_SHIFT = 6.0, NO_BED = 0.99;
    vec4 straight = textureLod(refraction_layer, on_screen(here), 0.0);
    float depth = clamp(unpack_depth(straight.a) + position.y, 0.0, DEEPEST_SHIFT);
    vec4 found = textureLod(refraction_layer, on_screen(here + descent * depth), 0.0);
#if QUALITY > 0
    depth = clamp(unpack_depth(found.a) + position.y, 0.0, depth);
    found = textureLod(refraction_layer, on_screen(here + descent * depth), 0.0);
#endif
    found = found.a > NO_BED ? straight : found;
    depth = max(unpack_depth(found.a) + position.y, 0.0);
    return through_water(found.rgb, glow, depth / -refracted.y + (FOAMY == 1 ? 0.0 : WATERLINE_METRES));
}

vec3 from_above(Facet facet, vec4 waves, float sun_visibility)
{
    // Of the facets in a pixel, those that lean toward the eye fill most of it. They see higher sky,
    // and reflect less. One that leans away would be hidden by the one before it.
    float deviation = sqrt(facet.variance);
    vec3 normal = normalize(facet.normal - facet.arriving * (deviation * (1.0 + facet.arriving.y)));
    normal = normalize(normal - facet.arriving * max(dot(normal, facet.arriving) + 0.03, 0.0));
    vec3 reflected = reflect(facet.arriving, normal), refracted = refract(facet.arriving, normal, 1.0 / INDEX);
    reflected.y = abs(reflected.y);
    vec4 here = view_projection * vec4(position, 1.0);

    // A flank that is tilted to the sun takes in more of it. Light also comes through thin crests, and
    // back off the bubbles under foam.
    float taken = clamp(dot(facet.normal, sun) / max(sun.y, 0.3), 0.4, 1.6);
    vec3 glow = deep_colour(mix(0.45, 1.0, sun_visibility) * taken);
    vec3 passed = see_bed(here, facet.arriving, vec3(refracted.x, min(refracted.y, -0.2), refracted.z), glow);
#if FOAMY
    const float THROUGH_CREST = 4.0, CREST_GLOW = 0.42, BUBBLE_GLOW = 0.2;
    passed += (ambient_up + sunlight * sun_visibility * 0.7) * exp(-extinction * THROUGH_CREST) * (CREST_GLOW * max(waves.z - 0.02, 0.0) + BUBBLE_GLOW * min(waves.w, 1.0));
#endif

    vec3 sky = mix(sky_toward(reflected).rgb, blurred_sky_toward(reflected), 0.85 * smoothstep(0.01, 0.06, deviation));
    vec4 things = mirrored(here, facet.arriving, reflected, reflection_distance);
    float reflectance = fresnel(-dot(normal, facet.arriving), INDEX);
    float sky_reflectance = min(reflectance * SKY_GAIN + 0.1 * rain, 0.5 + 0.5 * reflectance);
    float object_reflectance = mix(reflectance, 1.0, min(MIRROR_GAIN * reflectance, MAX_MIRROR_GAIN));
    vec3 water = passed * ((1.0 - 0.4 * rain) * (1.0 - mix(reflectance, object_reflectance, things.a))) + sky * (sky_reflectance * (1.0 - things.a)) + things.rgb * object_reflectance;
    return water + sunlight * (sun_visibility * glitter(facet, sun, facet.variance)) + lamp_glitter(facet);
}

void main()
{
    // Waves that are too small for the pixel become roughness.
    vec2 footprints = fwidth(origin);
    float footprint = max(footprints.x, footprints.y), cells = footprint / wave_spacing;
    vec4 waves = waves_at(origin);
    vec2 ripples = vec2(0.0);
    float variance = water_roughness * water_roughness;
#if TILED
    // A second, larger copy, turned, hides the repeat.
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    const float LARGER = 0.23, WEAKER = 0.7;
    vec3 small = slope_moments(texture(tile_map, origin * tile_scale, -0.7)).xyz;
    vec4 large = slope_moments(texture(tile_map, TURN * origin * (tile_scale * LARGER)));
    ripples = small.xy + large.xy * TURN * WEAKER;
#if QUALITY > 0
    // From near by a third, smaller one keeps the water from looking like oil. It blurs to nothing.
    const float SMALLER = 4.3, FINE = 1.25;
    vec3 fine = slope_moments(texture(tile_map, origin * TURN * (tile_scale * SMALLER), -1.5)).xyz;
    ripples += TURN * fine.xy * FINE;
    variance = mix(variance, 0.1 * variance + FINE * FINE * fine.z, 1.0 - smoothstep(0.01, 0.12, footprint));
#endif
    variance += small.z + large.z * (WEAKER * WEAKER);
#if ENDLESS
    // Where the field's own waves die away, a third copy joins the second and takes over from them.
    const mat2 SLIGHT_TURN = mat2(0.94, -0.34, 0.34, 0.94);
    const float LARGEST = 0.131;
    vec2 bend = 6.0 * sin(origin.yx * vec2(0.047, 0.039) + 1.5 * sin(origin * vec2(0.0253, 0.0291)));
    vec4 largest = slope_moments(texture(tile_map, SLIGHT_TURN * (origin + bend) * (tile_scale * LARGEST), -1.0));
    vec2 inside = (0.5 - abs(origin * to_wave_map.xy + to_wave_map.zw - 0.5)) / to_wave_map.xy;
    float own = clamp(min(inside.x, inside.y) / far_waves.z, 0.0, 1.0);
    waves.xyz += vec3(0.8 * largest.xy * SLIGHT_TURN + 0.6 * large.xy * TURN, 0.88 * largest.w + 0.47 * large.w) * far_waves.xxy * sqrt(1.0 - own * own) * (1.0 + 0.5 * sin(bend.x * 0.4) * cos(bend.y * 0.5));
#endif
#endif
    vec4 drops = rain_at(origin);
    variance += 0.5 * drops.z;
    // A wake's steepest flank would mirror the horizon as a solid ribbon.
    vec2 slope = waves.xy * inversesqrt(1.0 + (FOAMY == 1 ? 9.0 * dot(waves.xy, waves.xy) : 0.0)) / (1.0 + 0.06 * cells * cells) + ripples + drops.xy;
    vec2 across = dFdx(slope), along = dFdy(slope);
    variance += 0.3 * (dot(across, across) + dot(along, along));
    Facet facet = Facet(normalize(position - eye), normalize(vec3(-slope.x, 1.0, -slope.y)), variance);

#if SUBMERGED
    float sun_visibility = 1.0;
    vec3 water = from_below(facet, position);
#else
    float sun_visibility = sun_reaching(position, vec3(0.0, 1.0, 0.0), 1.0);
    vec3 water = from_above(facet, waves, sun_visibility);
#endif
#if SUBMERGED
    float depth = 9.0;
#else
    float depth = max(unpack_depth(textureLod(refraction_layer, on_screen(view_projection * vec4(position, 1.0)), 0.0).a) + position.y, 0.0);
#endif
#if FOAMY
    // Steep crests break, and so do any that are high for the water that they are in. Those leave the
    // shallows laced, and whatever stands in the water has a collar.
    float gust = textureLod(foam_pattern, origin * 0.0043, 0.0).a, crest = waves.z * (0.2 + 1.5 * gust);
    float breaking = smoothstep(0.13, 0.5, crest) * smoothstep(0.03, 0.2, 0.6 * length(waves.xy) + 0.5 * max(crest - 0.12, 0.0));
    breaking += 1.3 * smoothstep(0.02, 0.5, (waves.z + 0.9 * length(waves.xy) - 0.04) / (depth + 0.4)) + 0.9 * smoothstep(0.05, 0.6, swell_height / (depth + 0.1));
    // Far off, where crests have blurred away, a gale's whitecaps are a pattern that they light up.
    float caps = textureLod(foam_pattern, origin * 0.011, 0.5).r * (0.55 + gust) + 0.8 * waves.z;
    breaking += 1.3 * smoothstep(0.12, 0.3, swell_height) * smoothstep(0.2, 0.8, footprint) * smoothstep(0.98, 1.3, caps);
    vec2 foam = foam_at(origin + 0.25 * ripples, 0.85 * waves.w + 0.6 * breaking);
    water = mix(water, SUBMERGED == 1 ? foam_from_below() : FOAM * foam.y * light_above(position, normalize(facet.normal + 0.25 * sun), 0.15 + 0.7 * sun_visibility), foam.x);
#else
    // Where it meets a thing it climbs a little, and mirrors that thing's dark underside.
    water *= 0.62 + 0.38 * smoothstep(0.0, 0.07, depth);
#endif
    // A liberty: under a flat grey sky, true reflections would hardly show the rings.
    water = water * (1.0 + 0.8 * min(dot(drops.xy, facet.arriving.xz), 0.0)) + ambient_up * (drops.w + 0.9 * max(dot(drops.xy, facet.arriving.xz), 0.0));
    colour = vec4(toward_eye(water, position - eye, 1.0), 1.0);
}
