// The light that falls on things, above the water and below.
#include "daylight.glsl"
#include "point_lights.glsl"

uniform sampler2D shadow_map;
uniform vec2 shadow_centre;
uniform vec2 shadow_scale;
uniform vec2 shadow_heights; // what the map's 0 is, and one over its range
uniform sampler2D caustic_field;
uniform vec2 caustic_scale;
uniform vec4 flash; // a fireball's place and strength
const vec3 FLAME = vec3(1.0, 0.4, 0.08);
uniform float focus_depth; // where the caustics were cast

// The blurred map has the share of the sun that is covered, and that times the cover's height.
float sun_reaching(vec3 point, float slack)
{
    vec2 cover = textureLod(shadow_map, (entry_of(point) - shadow_centre) * shadow_scale + 0.5, 0.0).rg;
    float above = cover.g - cover.r * (point.y + slack - shadow_heights.x) * shadow_heights.y;
    return 1.0 - clamp(above / (0.12 * shadow_heights.y), 0.0, cover.r);
}

vec3 caustics_at(vec3 point)
{
    vec2 place = entry_of(point) * caustic_scale + 0.5;
    vec3 light = vec3(texture(caustic_field, place).r);
#if QUALITY == 2
    vec2 spread = sun_below.xz * caustic_scale * point.y * 0.012; // blue bends more than red
    light.r = texture(caustic_field, place - spread).r;
    light.b = texture(caustic_field, place + spread).r;
#endif
    // Nearer the surface the light has had less way to gather in. Shadows stay shadows.
    return mix(min(light * 2.5, 1.0), light, clamp(0.25 - point.y / focus_depth, 0.0, 1.0));
}

vec3 lamplight(vec3 point, vec3 normal)
{
    vec3 total = vec3(0.0);
    if (COAST) {
        vec3 toward = flash.xyz - point;
        float square = dot(toward, toward);
        total = FLAME * flash.w * max(dot(normal, toward) * inversesqrt(square + 1.0) * 0.7 + 0.3, 0.0) / (square + 12.0);
    }
#if DUSK
    for (int i = 0; i < LIGHTS; i++) {
        vec3 toward;
        float reach;
        total += light_at(i, point, toward, reach) * max(dot(normal, toward), 0.0);
    }
#endif
    return total;
}

vec3 light_above(vec3 point, vec3 normal, float sunny)
{
    vec3 ambient = mix(vec3(0.27, 0.30, 0.29), vec3(0.29, 0.37, 0.50), 0.5 + 0.5 * normal.y);
    return ambient * skylight + sunlight * max(dot(normal, sun), 0.0) * sunny + lamplight(point, normal);
}

vec3 light_below(vec3 point, vec3 normal, float sunny)
{
    // Waves spread the sun's direction, so it reaches a little way round.
    float facing = clamp(dot(normal, sun_below) * 0.85 + 0.15, 0.0, 1.0);
    vec3 focused = caustics_at(point);
    vec3 light = vec3(0.33, 0.43, 0.52) * (0.9 + 0.1 * normal.y) * skylight +
                 sunlight * focused * (0.7 * facing * sunny) + lamplight(point, normal) * max(focused, 0.65);
    return light * exp2(1.4427 * 1.1 * ABSORPTION * min(point.y, 0.0));
}

// The last thing that a shader does with a point that is seen directly.
vec4 seen_from_eye(vec3 colour, vec3 point)
{
#if SUBMERGED
    return developed(through_water(colour, distance(eye, point)));
#else
    float far = distance(eye, point);
    return developed(mix(colour, HAZE * skylight, far / (far + 2500.0)));
#endif
}
