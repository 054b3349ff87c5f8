// What every material's shader has: object.vert's outputs, and ways to light a point and put it out.
#include "lighting.glsl"
#include "layers.glsl"
#include "noise.glsl"

uniform vec3 half_size;
uniform sampler2D foam_pattern; // its last two channels are smooth noise

in vec3 position;
in vec3 facing;
in vec3 own_position;
in vec3 own_facing;
in vec2 uv;
in vec3 base_colour;
in vec2 finish; // roughness and metalness
in float rise;  // above the water
in float sea_level;

float sun_visibility_on(vec3 normal)
{
    return SHOWS_BELOW ? sun_visibility_below(position, normal) : sun_visibility_at(position, normal, 1.0);
}

vec3 light_on(vec3 normal, float sun_visibility)
{
    return SHOWS_BELOW ? light_below(position - vec3(0.0, sea_level, 0.0), normal, sun_visibility) : light_above(position, normal, sun_visibility);
}

// `gloss` is 1 for ground that rain lies on, and 0 for ground that drinks it.
vec3 shade_matt(vec3 albedo, vec3 normal, float gloss)
{
    vec3 radiance = albedo * light_on(normal, sun_visibility_on(normal));
#if RAINY
    // Wet ground is darker. On the level it has a film that mirrors the sky, and rings in its puddles.
    if (!SHOWS_BELOW) {
        float puddle = smoothstep(0.62 - 0.2 * rain, 0.72 - 0.2 * rain, texture(foam_pattern, position.xz * 0.06).b), level = smoothstep(0.985, 0.998, normal.y);
        vec4 drops = slope_moments(texture(rain_map, position.xz / RAIN_TILE));
        vec3 incident = normalize(position - eye), film = normalize(vec3(drops.x, 0.0, drops.y) * (-0.15 - 0.5 * puddle) + normal);
        float fraction = fresnel(abs(dot(incident, film)), INDEX) * level * gloss * (0.3 + 0.4 * puddle);
        radiance = mix(radiance * mix(0.6, 0.45, puddle * level), blurred_sky_toward(reflect(incident, film)), min(fraction, 0.3)) + ambient_up * (drops.w * level * gloss);
    }
#endif
    return radiance;
}

// Cook and Torrance's model: the GGX distribution, with Schlick's Fresnel and Kelemen's visibility.
vec3 shade(vec3 albedo, vec3 normal, float roughness, float metalness)
{
    float sun_visibility = sun_visibility_on(normal);
    vec3 light = light_on(normal, sun_visibility);
    vec3 view = normalize((LAYER == REFLECTED ? eye * vec3(1.0, -1.0, 1.0) : eye) - position);
    vec3 to_sun = SHOWS_BELOW ? sun_below : sun, halfway = normalize(view + to_sun);
    // Against water, a dielectric hardly reflects.
    vec3 head_on = mix(vec3(SHOWS_BELOW ? 0.01 : 0.04), albedo, metalness);

    float alpha = max(roughness * roughness, 0.03), square = alpha * alpha;
    float aligned = max(dot(normal, halfway), 0.0), turned = max(dot(view, halfway), 0.1);
    float peak = aligned * aligned * (square - 1.0) + 1.0;
    float glint = min(square / (4.0 * peak * peak * turned * turned), 400.0) * max(dot(normal, to_sun), 0.0) * sun_visibility;

    vec3 reflected = reflect(-view, normal);
    vec3 around = mix(sky_toward(reflected).rgb, ambient_on(reflected), min(1.4 * roughness, 1.0));
    around = mix(mix(ambient_down, upwelling(1.0), 0.5), around, smoothstep(-0.15, 0.15, reflected.y));
    vec3 sun_here = sunlight;
    if (SHOWS_BELOW) {
        around = light;
        sun_here = sunlight_below() * exp(extinction * min(position.y - sea_level, 0.0));
    }
    float grazing = pow(1.0 - min(abs(dot(view, normal)), 1.0), 5.0) * (1.0 - roughness) * (SHOWS_BELOW ? 0.2 : 0.8);
    vec3 mirrored = mix(head_on, vec3(1.0), grazing);
    return albedo * light * ((1.0 - metalness) * (1.0 - grazing)) + mirrored * around + head_on * sun_here * glint;
}

// It may discard, so it comes last.
void write_material(vec3 radiance)
{
    write_layer(radiance, position, rise, sea_level, GROUND == 1 ? GROUND_OVERLAP : OBJECT_OVERLAP);
}
