// A photograph's water is a mirror that has already been looked into. A tilted facet sends the eye's
// ray another way, and the flat water that would have sent it that way is elsewhere in the same
// photograph. So each pixel takes its colour from there.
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
const float SHORE_MARGIN = 1.5;  // of its pixels: what filtering can carry a distance over
const float SHORE_SLANT = 0.88;  // a chamfer distance is up to this much too long
const float RING_SLOPE = 0.03;   // as far as it moves reflections; its light shows more
const float FAR_WAVES = 5.3;     // a magnified copy of the longer waves keeps distant water alive
const vec3 MARKED = vec3(0.1, 0.55, 1.0);

vec4 photo_at(vec2 pixel)
{
    ivec2 texels = textureSize(image, 0);
    vec2 place = 1.0 - abs(1.0 - abs(pixel / size)); // mirrored at the edges
    return textureLod(image, place, max(log2(float(texels.x) / size.x) - 0.5, 0.0));
}

// In standard deviations. Waves that are shorter than a pixel is deep have gone in the mipmaps.
vec4 breeze_at(vec2 place, float side, float footprint)
{
    float level = log2(footprint * float(textureSize(breeze_map, 0).x) / side);
    return (textureLod(breeze_map, place / side, level) * 255.0 - 128.0) * (3.0 / 127.0);
}

vec2 breeze(vec2 place, float footprint)
{
    return 0.55 * breeze_at(place, breeze_lengths.y, footprint).zw + 0.75 * breeze_at(place, breeze_lengths.x, footprint).xy +
           0.5 * breeze_at(place + 11.0, FAR_WAVES * breeze_lengths.x, footprint).xy;
}

// Schlick's form, with what the water's own body adds.
float brightness(float facing)
{
    return 0.12 + pow(1.0 - clamp(facing, 0.0, 1.0), 5.0);
}

vec4 water_at(vec2 pixel, vec3 ray, float room)
{
    vec3 way = normalize(ray);
    float fall = dot(way, down), across = eye_height / (fall * length(ray));
    vec2 place = eye_height / fall * vec2(dot(way, right), dot(way, ahead));
    vec4 parts = has_rings ? texelFetch(ring_map, ivec2(gl_FragCoord.xy), 0) : vec4(0.0);
    float strength = smoothstep(0.0, soft_edge, room);
    vec2 rings = (parts.xy - parts.zw) * strength;
    vec2 waves = breeze(place, across * max(0.5 / fall, 1.0)) * breeze_slope * strength;

    vec2 slope = waves + RING_SLOPE * rings;
    vec3 normal = normalize(-down - slope.x * right - slope.y * ahead);
    vec3 like = reflect(reflect(way, normal), down);
    vec2 shift = like.xy / max(like.z, 0.05) * focal_length - ray.xy;
    // What stands on the shore is near, so its reflection moves less there. Nor can land be reached.
    shift *= room / (room + 1.5 * length(shift));
    vec4 seen = (photo_at(pixel + shift * 0.93) + photo_at(pixel + shift * 1.07)) / 2.0;

    // A facet that leans toward the eye mirrors less, and mirrors the open sky.
    vec2 toward = normalize(place + vec2(0.0, 1e-4));
    float lean = dot(waves * 2.0 + rings * 0.12, toward);
    vec3 light = seen.rgb * seen.rgb * brightness(fall + lean) / brightness(fall);
    float crest = dot(rings, toward) + 0.3 * rings.x;
    light = mix(light, bright * bright, 0.4 * smoothstep(0.0, 1.2, crest));
    light = mix(light, dark * dark, 0.15 * smoothstep(0.0, 1.2, -crest));
    return vec4(sqrt(min(light, 1.0)), seen.a);
}

void main()
{
    vec2 in_frame = vec2(gl_FragCoord.x, frame_size.y - gl_FragCoord.y), pixel = in_frame - corner;
    vec3 ray = vec3(in_frame - middle, focal_length);
    float shore = textureLod(shore_map, pixel / size, 0.0).r * 255.0 / SHORE_LEVELS_PER_PIXEL;
    float below = dot(ray, down) / max(length(down.xy), 1e-6);
    float room = min((shore - SHORE_MARGIN) * SHORE_SLANT * size.x / float(textureSize(shore_map, 0).x) - 1.0, below - 1.0);
    if (any(greaterThan(abs(pixel / size - 0.5), vec2(0.5))))
        colour = vec4(0.0, 0.0, 0.0, opaque);
    else if (room > 0.0)
        colour = water_at(pixel, ray, room);
    else
        colour = textureSize(image, 0) == ivec2(size) ? texelFetch(image, ivec2(pixel), 0) : photo_at(pixel);
    if (shows_water && all(lessThan(abs(pixel / size - 0.5), vec2(0.5))))
        colour = mix(colour, vec4(MARKED, 1.0), min(shore, 1.0) * (0.16 + 0.16 * smoothstep(0.0, soft_edge, room) + 0.7 * (1.0 - smoothstep(1.0, 2.5, shore))));
    if (premultiplied)
        colour.rgb *= colour.a;
}
