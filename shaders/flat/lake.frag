// A photograph's water already holds the reflected scene. A tilted facet reflects the view ray in a new
// direction, and flat water elsewhere in the photograph reflects in that same direction. So each pixel
// takes its colour from there.
#include "perspective.glsl"

uniform sampler2D image;
uniform sampler2D shore_map; // how far the shore is
uniform sampler2D breeze_map;     // the breeze
uniform sampler2D ring_map;     // the rings, from ring.frag
uniform vec2 corner, size;
uniform float soft_edge;
uniform vec3 bright, dark;
uniform vec2 breeze_lengths;
uniform float breeze_slope;
uniform bool has_rings, opaque, premultiplied, shows_water;

out vec4 colour;

const float SHORE_LEVELS_PER_PIXEL = 2.0;
const float SHORE_MARGIN = 1.5;  // shore map texels: how far filtering can spread a distance
const float SHORE_SLANT = 0.88;  // a chamfer distance is up to this much too long
const float RING_SLOPE = 0.03;   // as far as it moves reflections; its light shows more
const float FAR_WAVES = 5.3;     // a magnified copy of the longer waves keeps distant water alive
const vec3 MARKED = vec3(0.1, 0.55, 1.0);

// Tuned by eye.
const float SHORT_BREEZE = 0.55, LONG_BREEZE = 0.75, FAR_BREEZE = 0.5;
const float BODY_BRIGHTNESS = 0.12, MIN_RAY_Z = 0.05, SHORE_DAMPING = 1.5, NEAR_TAP = 0.93, FAR_TAP = 1.07;
const float BREEZE_TILT = 2.0, RING_TILT = 0.12, SIDE_LIGHT = 0.3, CREST_LIGHT = 0.4, TROUGH_SHADE = 0.15, FULL_CREST = 1.2;

vec4 photo_at(vec2 pixel)
{
    ivec2 texels = textureSize(image, 0);
    vec2 point = 1.0 - abs(1.0 - abs(pixel / size)); // mirrored at the edges
    return textureLod(image, point, max(log2(float(texels.x) / size.x) - 0.5, 0.0));
}

// Slopes, in standard deviations. The mipmaps filter out waves that are shorter than a pixel's footprint.
vec4 breeze_at(vec2 point, float side, float footprint)
{
    float level = log2(footprint * float(textureSize(breeze_map, 0).x) / side);
    return (textureLod(breeze_map, point / side, level) * 255.0 - 128.0) * (3.0 / 127.0);
}

vec2 breeze(vec2 point, float footprint)
{
    return SHORT_BREEZE * breeze_at(point, breeze_lengths.y, footprint).zw + LONG_BREEZE * breeze_at(point, breeze_lengths.x, footprint).xy +
           FAR_BREEZE * breeze_at(point + 11.0, FAR_WAVES * breeze_lengths.x, footprint).xy;
}

// Schlick's Fresnel term, plus the light that the water's body scatters.
float brightness(float facing)
{
    return BODY_BRIGHTNESS + pow(1.0 - clamp(facing, 0.0, 1.0), 5.0);
}

vec4 water_at(vec2 pixel, vec3 ray, float edge_distance)
{
    vec3 incident = normalize(ray);
    float cos_incident = dot(incident, down), across = eye_height / (cos_incident * length(ray));
    vec2 point = eye_height / cos_incident * vec2(dot(incident, right), dot(incident, ahead));
    vec4 parts = has_rings ? texelFetch(ring_map, ivec2(gl_FragCoord.xy), 0) : vec4(0.0);
    float strength = smoothstep(0.0, soft_edge, edge_distance);
    vec2 rings = (parts.xy - parts.zw) * strength;
    vec2 waves = breeze(point, across * max(0.5 / cos_incident, 1.0)) * breeze_slope * strength;

    vec2 slope = waves + RING_SLOPE * rings;
    vec3 normal = normalize(-down - slope.x * right - slope.y * ahead);
    vec3 flat_ray = reflect(reflect(incident, normal), down);
    vec2 shift = flat_ray.xy / max(flat_ray.z, MIN_RAY_Z) * focal_length - ray.xy;
    // Objects on the shore are near, so their reflections shift less. This also keeps the sample off the land.
    shift *= edge_distance / (edge_distance + SHORE_DAMPING * length(shift));
    vec4 reflection = (photo_at(pixel + shift * NEAR_TAP) + photo_at(pixel + shift * FAR_TAP)) / 2.0;

    // A facet that leans toward the eye mirrors less, and mirrors the open sky.
    vec2 toward = normalize(point + vec2(0.0, 1e-4));
    float tilt = dot(waves * BREEZE_TILT + rings * RING_TILT, toward);
    vec3 light = reflection.rgb * reflection.rgb * brightness(cos_incident + tilt) / brightness(cos_incident);
    float crest = dot(rings, toward) + SIDE_LIGHT * rings.x;
    light = mix(light, bright * bright, CREST_LIGHT * smoothstep(0.0, FULL_CREST, crest));
    light = mix(light, dark * dark, TROUGH_SHADE * smoothstep(0.0, FULL_CREST, -crest));
    return vec4(sqrt(min(light, 1.0)), reflection.a);
}

void main()
{
    vec2 in_frame = vec2(gl_FragCoord.x, frame_size.y - gl_FragCoord.y), pixel = in_frame - corner;
    vec3 ray = vec3(in_frame - middle, focal_length);
    float shore = textureLod(shore_map, pixel / size, 0.0).r * 255.0 / SHORE_LEVELS_PER_PIXEL;
    float below = dot(ray, down) / max(length(down.xy), 1e-6);
    float edge_distance = min((shore - SHORE_MARGIN) * SHORE_SLANT * size.x / float(textureSize(shore_map, 0).x) - 1.0, below - 1.0);
    if (any(greaterThan(abs(pixel / size - 0.5), vec2(0.5))))
        colour = vec4(0.0, 0.0, 0.0, opaque);
    else if (edge_distance > 0.0)
        colour = water_at(pixel, ray, edge_distance);
    else
        colour = textureSize(image, 0) == ivec2(size) ? texelFetch(image, ivec2(pixel), 0) : photo_at(pixel);
    if (shows_water && all(lessThan(abs(pixel / size - 0.5), vec2(0.5))))
        colour = mix(colour, vec4(MARKED, 1.0), min(shore, 1.0) * (0.16 + 0.16 * smoothstep(0.0, soft_edge, edge_distance) + 0.7 * (1.0 - smoothstep(1.0, 2.5, shore))));
    if (premultiplied)
        colour.rgb *= colour.a;
}
