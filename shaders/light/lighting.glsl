// The light that falls on things, above the water and below, and what the way to the eye does to it.
#include "world.glsl"
#include "point_lights.glsl"
#include "sky.glsl"

uniform sampler2DShadow shadow_map;
uniform sampler2D wave_caustics;
uniform sampler2D tile_caustics;
uniform sampler2D rain_map;

float shadow_at(vec3 at)
{
#if VERTEX_STAGE // where Direct3D can't compile textureLod on a shadow map
    return texture(shadow_map, at);
#else
    return textureLod(shadow_map, at, 0.0);
#endif
}

// The share of the sun that is not hidden. `softness` is in texels.
float sun_reaching(vec3 point, vec3 normal, float softness)
{
    vec3 at = in_shadow_map(point + normal * (1.6 * shadow_texel));
    float spread = softness * shadow_step;
#if QUALITY == 0
    float lit = shadow_at(at);
#elif QUALITY == 1
    float lit = 0.5 * (shadow_at(at + vec3(0.5, 0.3, 0.0) * spread) + shadow_at(at - vec3(0.5, 0.3, 0.0) * spread));
#else
    float lit = 0.0;
    for (int i = 0; i < 12; i++) { // a sunflower's spiral
        float turn = 2.39996 * float(i);
        lit += shadow_at(at + vec3(cos(turn), sin(turn), 0.0) * (2.2 * spread * sqrt((float(i) + 0.5) / 12.0))) / 12.0;
    }
#endif
    vec2 outward = abs(at.xy - 0.5);
    return mix(lit, 1.0, smoothstep(0.44, 0.5, max(outward.x, outward.y)));
}

float focused_at(vec2 entry, float footprint)
{
#if FLOWING
    float light = 1.0;
#else
    vec2 at = entry * to_wave_caustics.xy + to_wave_caustics.zw, inside = 0.5 - abs(at - 0.5);
    float light = mix(1.0, textureLod(wave_caustics, at, 0.0).r, clamp(min(inside.x, inside.y) * 50.0, 0.0, 1.0));
#endif
#if TILED
    // A wake is smoother than a real one, and would focus the sun into a line.
    light = min(light, 1.4) * textureLod(tile_caustics, entry * tile_scale, log2(footprint * tile_scale * float(textureSize(tile_caustics, 0).x))).r;
#endif
    return light;
}

// How much the waves have concentrated the sun at a point: 1 under flat water.
vec3 caustics_at(vec3 point)
{
    const float PIXEL_ANGLE = 0.002; // with some to spare, for ground that is seen aslant
    float footprint = PIXEL_ANGLE * distance(eye, point);
    vec2 entry = entry_of(point);
    vec3 light = vec3(focused_at(entry, footprint));
#if QUALITY == 2
    vec2 dispersion = sun_below.xz * point.y * 0.012; // blue bends more than red
    light.r = focused_at(entry - dispersion, footprint);
    light.b = focused_at(entry + dispersion, footprint);
#endif
    // Nearer the surface the light has had less way to gather in. Far deeper, it has spread again.
    float fraction = -point.y / caustic_depth;
    return mix(vec3(1.0), light, clamp(min(0.25 + fraction, 2.4 - fraction), 0.0, 1.0));
}

// Slopes, and in z the variance of those that were averaged away (Olano and Baker, 2010).
vec4 slope_moments(vec4 texel)
{
    texel.z = max(texel.z - dot(texel.xy, texel.xy), 0.0);
    return texel;
}

const float RAIN_TILE = 4.4; // metres; see rain_map.frag

vec3 lamplight(vec3 point, vec3 normal)
{
    vec3 total = vec3(0.0);
#if LAMPS // a software renderer pays for a loop even when it is empty
    for (int i = 0; i < light_count; i++) {
        vec3 toward;
        float reach;
        total += light_at(i, point, toward, reach) * max(dot(normal, toward), 0.0);
    }
#endif
    return total;
}

// The share that is reflected, for unpolarised light. `ratio` is the far side's index over the near.
float fresnel(float facing, float ratio)
{
    float far = sqrt(max(ratio * ratio - 1.0 + facing * facing, 0.0));
    float s = (facing - far) / (facing + far);
    float p = (ratio * ratio * facing - far) / (ratio * ratio * facing + far);
    return 0.5 * (s * s + p * p);
}

// The sun's light just under the surface, square to its beam. Refraction widens a low sun's beam.
vec3 sunlight_below()
{
    float slant = 1.0 - sun.y, square = slant * slant;
    return sunlight * (0.98 * (1.0 - square * square * slant) * sun.y / sun_below.y);
}

vec3 light_above(vec3 point, vec3 normal, float sun_visibility)
{
    return ambient_on(normal) + sunlight * (max(dot(normal, sun), 0.0) * sun_visibility) + lamplight(point, normal);
}

// The share of the light that gets down to a depth. What is scattered mostly goes on down, so only what
// is absorbed is lost. An eye under water adapts to the light at its own depth, as a diver's does.
vec3 reaching_down(float depth)
{
    const float ADAPTED = SUBMERGED == 1 ? 0.75 : 0.0, MAX_ADAPTED = 4.0;
    return exp(-extinction * (1.0 - 1.4 * water_albedo) * ((depth - ADAPTED * min(min(depth, eye_depth + 1.0), MAX_ADAPTED)) / sun_below.y));
}

// Light that the bed and the walls pass between them makes up for the sky that they hide.
vec3 diffuse_below(vec3 normal)
{
#if SUBMERGED
    // From near by, the undersides of things show that it is white enough to have colours in.
    return (mix(ambient_up, ambient_up.ggg, 0.6) + 0.27 * sunlight_below() * sun_below.y) * (0.85 + 0.3 * normal.y + 0.3 * dot(normal.xz, sun_bearing));
#else
    return (ambient_up + 0.4 * ambient_down) * (0.9 + 0.1 * normal.y);
#endif
}

vec3 light_below(vec3 point, vec3 normal, float sun_visibility)
{
    float facing = max(dot(normal, sun_below), 0.0);
    vec3 focused = caustics_at(point);
    vec3 light = diffuse_below(normal) + sunlight_below() * focused * (facing * sun_visibility) + lamplight(point, normal) * max(focused, 0.65);
    return light * reaching_down(max(-point.y, 0.0));
}

// The colour of water with no bed.
vec3 deep_colour(float sun_visibility)
{
    return water_albedo * (ambient_up + sunlight_below() * (sun_below.y * sun_visibility));
}

// What endless water looks like from within. It scatters most of the light onward, so it is far
// brighter toward the surface and the sun than it is from above.
vec3 glow_along(vec3 ray)
{
    float onward = 0.5 + 0.5 * dot(ray, sun_below);
    vec3 light = ambient_up + sunlight_below() * (sun_below.y * (0.7 + 1.1 * onward * onward * onward * onward));
    return water_albedo / (0.36 + 4.2 * water_albedo.b) * light * exp2(1.7 * ray.y) * exp(-0.6 * extinction * eye_depth);
}

// The Beer-Lambert law, with the water's own glow in place of what it takes.
vec3 through_water(vec3 colour, vec3 glow, float path)
{
    return mix(glow, colour, exp(-extinction * path));
}

// For a point on the eye's side of the surface. `fraction` is the part of the way that counts.
vec3 toward_eye(vec3 colour, vec3 offset, float fraction)
{
    float path = length(offset);
#if SUBMERGED
    // The first few metres are let off some of their loss of red, so that what is near keeps its colour.
    return through_water(colour, glow_along(offset / path), fraction * path * (0.3 + path / (path + 9.0)));
#else
    return through_air(colour, offset / path, path * fraction);
#endif
}
