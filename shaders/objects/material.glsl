// Shared by the material shaders: object.vert's outputs, the shading models, and the output function.
#include "lighting.glsl"
#include "layers.glsl"
#include "noise.glsl"

uniform vec3 half_size;
uniform sampler2D foam_pattern; // its last two channels are smooth noise

in vec3 position;
in vec3 facing;
in vec3 local_position;
in vec3 local_normal;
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

// `gloss` is 1 for ground that rain pools on, and 0 for ground that absorbs it.
vec3 shade_matt(vec3 albedo, vec3 normal, float gloss)
{
    vec3 radiance = albedo * light_on(normal, sun_visibility_on(normal));
#if RAINY
    // Wet ground is darker. On the level it has a film that mirrors the sky, and rings in its puddles.
    if (!SHOWS_BELOW) {
        const float PUDDLE_SCALE = 0.06, PUDDLE_START = 0.62, PUDDLE_FULL = 0.72, PUDDLE_GROWTH = 0.2, STEEP_Y = 0.985, LEVEL_Y = 0.998;
        const float FILM_RINGS = 0.15, PUDDLE_RINGS = 0.5, FILM_GLOSS = 0.3, PUDDLE_GLOSS = 0.4, MAX_REFLECTANCE = 0.3;
        const float WET_BRIGHTNESS = 0.6, PUDDLE_BRIGHTNESS = 0.45;
        float hollows = texture(foam_pattern, position.xz * PUDDLE_SCALE).b, level = smoothstep(STEEP_Y, LEVEL_Y, normal.y);
        float puddle = smoothstep(PUDDLE_START - PUDDLE_GROWTH * rain, PUDDLE_FULL - PUDDLE_GROWTH * rain, hollows);
        vec4 drops = tarn_slope_moments(texture(rain_map, position.xz / RAIN_TILE));
        vec3 incident = normalize(position - eye);
        vec3 film_normal = normalize(vec3(drops.x, 0.0, drops.y) * (-FILM_RINGS - PUDDLE_RINGS * puddle) + normal);
        float reflectance = fresnel(abs(dot(incident, film_normal)), WATER_IOR) * level * gloss * (FILM_GLOSS + PUDDLE_GLOSS * puddle);
        vec3 darkened = radiance * mix(WET_BRIGHTNESS, PUDDLE_BRIGHTNESS, puddle * level), sky = blurred_sky_toward(reflect(incident, film_normal));
        radiance = mix(darkened, sky, min(reflectance, MAX_REFLECTANCE)) + ambient_up * (drops.w * level * gloss);
    }
#endif
    return radiance;
}

// Cook and Torrance's model: the GGX distribution, with Schlick's Fresnel and Kelemen's visibility.
vec3 shade(vec3 albedo, vec3 normal, float roughness, float metalness)
{
    const float DIELECTRIC_F0 = SHOWS_BELOW ? 0.02 : 0.04; // against water, a dielectric hardly reflects
    // Tuned by eye.
    const float MIN_ALPHA = 0.03, MIN_V_DOT_H = 0.1, MAX_SPECULAR = 400.0;
    const float BLUR_PER_ROUGHNESS = 1.4, HORIZON_BLEND = 0.15, GRAZING_GAIN = SHOWS_BELOW && SUBMERGED == 0 ? 0.2 : 0.8;

    float sun_visibility = sun_visibility_on(normal);
    vec3 light = light_on(normal, sun_visibility);
    vec3 view = normalize((LAYER == REFLECTED ? eye * vec3(1.0, -1.0, 1.0) : eye) - position);
    vec3 to_sun = SHOWS_BELOW ? sun_below : sun, halfway = normalize(view + to_sun);
    vec3 f0 = mix(vec3(DIELECTRIC_F0), albedo, metalness);

    float alpha = max(roughness * roughness, MIN_ALPHA), alpha2 = alpha * alpha;
    float n_dot_h = max(dot(normal, halfway), 0.0), v_dot_h = max(dot(view, halfway), MIN_V_DOT_H), n_dot_l = max(dot(normal, to_sun), 0.0);
    float ggx_denominator = n_dot_h * n_dot_h * (alpha2 - 1.0) + 1.0;
    float d_times_v = alpha2 / (4.0 * ggx_denominator * ggx_denominator * v_dot_h * v_dot_h);
    float specular = min(d_times_v, MAX_SPECULAR) * n_dot_l * sun_visibility;

    vec3 reflected = reflect(-view, normal);
    vec3 environment = mix(sky_toward(reflected).rgb, ambient_on(reflected), min(BLUR_PER_ROUGHNESS * roughness, 1.0));
    environment = mix(mix(ambient_down, upwelling(1.0), 0.5), environment, smoothstep(-HORIZON_BLEND, HORIZON_BLEND, reflected.y));
    vec3 sun_irradiance = sunlight;
    if (SHOWS_BELOW) {
        environment = light;
#if SUBMERGED
        // A hull's side mirrors the bright water above, and its bottom the dark below. Light that the waves have focused,
        // and that the bed throws back, plays over it.
        const float MIRRORED = 2.2, WINDOW_GAIN = 0.5, DAPPLE_SCALE = 0.21, DAPPLE_GAIN = 2.6, DAPPLE_DEPTH = 2.5, DAPPLE_BLUR = 1.5;
        environment = MIRRORED * inscattering(reflected) + WINDOW_GAIN * ambient_up * smoothstep(0.3, 0.8, reflected.y);
        vec2 entry = (entry_point(position - vec3(0.0, sea_level, 0.0)) + position.y * normal.xz) * DAPPLE_SCALE;
        float dapple = textureLod(foam_pattern, entry + vec2(cycle(0.05), 0.0), DAPPLE_BLUR).r * textureLod(foam_pattern, entry.yx - vec2(0.0, cycle(0.04)), DAPPLE_BLUR).r;
        float depth = max(sea_level - position.y, 0.0), reach = exp(-depth / DAPPLE_DEPTH) * (0.65 + 0.35 * normal.y) * float(GROUND == 0);
        light += sunlight_below() * downwelling_transmittance(depth + 1.0) * (DAPPLE_GAIN * sun_below.y * reach * dapple * dapple * dapple);
#endif
        sun_irradiance = sunlight_below() * exp(extinction * min(position.y - sea_level, 0.0));
    }
    float grazing = pow(1.0 - min(abs(dot(view, normal)), 1.0), 5.0) * (1.0 - roughness) * GRAZING_GAIN;
    vec3 reflectance = mix(f0, vec3(1.0), grazing);
    vec3 diffuse = albedo * light * ((1.0 - metalness) * (1.0 - grazing));
    return diffuse + reflectance * environment + f0 * sun_irradiance * specular;
}

// It may discard, so call it last.
void write_material(vec3 radiance)
{
    write_layer(radiance, position, rise, sea_level, GROUND == 1 ? GROUND_OVERLAP : OBJECT_OVERLAP);
}
