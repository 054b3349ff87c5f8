// Paints the sky's map: the clear sky from its table, then clouds, hills and haze.
#include "frame.glsl"
#include "perlin.glsl"
#include "sky.glsl"

uniform sampler2D image; // see atmosphere.h
uniform vec3 true_sun;
uniform vec3 cloud_lit;
uniform vec3 cloud_shaded;
uniform float clouds;
uniform float gloom;
uniform bool has_hills;

in vec2 screen;
out vec4 colour;

const float PI = 3.14159265;
const float HAZE_HEIGHT = 70.0; // metres

float fractal(vec2 at, int octaves)
{
    const mat2 NEXT = mat2(1.62, 1.22, -1.22, 1.62);
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * perlin(at);
        at = NEXT * at + 7.3;
        weight *= 0.53;
    }
    return sum;
}

vec3 clear_sky(vec3 ray, vec2 bearing)
{
    vec2 turns = vec2(acos(clamp(dot(bearing, sun_bearing), -1.0, 1.0)) / PI, asin(min(ray.y, 1.0)) * 2.0 / PI);
    vec2 size = vec2(textureSize(image, 0));
    return textureLod(image, (sqrt(turns) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// One layer, on a shallow dome. A cloud is dark where more of it lies toward the light.
vec4 with_clouds(vec3 sky, vec3 ray)
{
    vec2 at = ray.xz * (1.5 / (ray.y + 0.15)) + vec2(3.1, 0.4);
    float sunward = max(dot(ray, true_sun), 0.0), overcast = smoothstep(0.55, 0.97, clouds);
    // While the sun shines, it has a gap to shine through.
    float minimum = mix(0.55, -0.12, min(clouds / 0.55, 1.0)) - 1.0 * overcast + 0.5 * pow(sunward, 150.0) * (1.0 - overcast);
    float body = fractal(at, 6), thickness = body - minimum;
    if (clouds == 0.0 || thickness <= 0.0)
        return vec4(sky, 1.0);

    vec2 to_light = 0.13 * (true_sun.xz - ray.xz * true_sun.y * 1.6);
    float shade = 0.2 + 0.75 * min(thickness, 0.7) + 1.7 * (fractal(at + to_light, 4) - body);
    shade = mix(shade, 0.5 + 0.65 * body * smoothstep(0.0, 0.2, ray.y), overcast);
    vec3 cloud = mix(cloud_lit, cloud_shaded, clamp(shade, 0.0, 1.0));
    // Thin cloud near the sun scatters its light forward.
    cloud *= 1.0 + 1.2 * pow(sunward, 12.0) * exp(-3.0 * thickness) + 0.25 * overcast * pow(sunward, 5.0);
    float far = mix(smoothstep(0.01, 0.17, ray.y), 1.0, overcast);
    cloud = mix(horizon_along(ray), cloud, smoothstep(-0.03, 0.14, ray.y));
    float cover = smoothstep(0.0, 0.26, thickness) * far;
    return vec4(mix(sky, cloud, cover), 1.0 - cover);
}

// Heavy, rolling cloud, lit from under its far edge, with curtains of rain along the horizon.
vec4 with_storm(vec4 sky, vec3 ray, vec2 bearing)
{
    vec2 at = ray.xz * (0.85 / (ray.y + 0.17)) + vec2(11.3, 5.2);
    at += 0.11 * vec2(fractal(at * 0.9 + 4.1, 3), fractal(at * 0.9 - 2.7, 3));
    float body = fractal(at, 6), lit = 0.42 - 0.62 * body + 0.8 * (fractal(at - 0.09 * bearing, 4) - body);
    vec3 cloud = zenith * (0.3 + 1.2 * smoothstep(-0.2, 1.25, lit) + 1.2 * smoothstep(0.75, 1.3, lit));
    float rain = smoothstep(-0.1, 0.6, fractal(bearing * 3.0 + ray.y * 1.5, 4)) * smoothstep(0.0, 0.03, ray.y);
    vec3 far = mix(horizon_along(ray), zenith * 1.1, 0.6 * rain);
    cloud = mix(far, cloud, smoothstep(0.0, 0.11, ray.y + 0.05 * body - 0.01) * smoothstep(0.0, 0.02, ray.y));
    float cover = smoothstep(-0.25, 0.1, body + 1.7 * gloom - 0.8) * min(6.0 * gloom, 1.0);
    return mix(sky, vec4(cloud, 0.0), cover);
}

// Three ranges and a line of trees, each a profile round the horizon at its own distance.
vec4 with_hills(vec4 sky, vec3 ray, vec2 bearing)
{
    const vec3 RANGES[3] = vec3[](vec3(0.075, 2.2, 3600.0), vec3(0.046, 3.1, 1900.0), vec3(0.025, 4.5, 900.0)); // height, features, metres
    float mottle = fractal(bearing * 60.0 + ray.y * vec2(130.0, -170.0), 3);
    vec3 light = ambient_up + sunlight * (0.6 * sun.y + 0.3 * max(-dot(bearing, sun.xz), 0.0));
    // They are lower under a low sun, which would otherwise light the scene from behind them.
    float room = 1.0 - 0.6 * pow(max(dot(bearing, sun_bearing), 0.0), 10.0);
    for (int i = 0; i < 4; i++) {
        float top = 0.011 + 0.014 * fractal(bearing * 9.0 + 20.5, 2) + 0.011 * abs(fractal(bearing * 55.0, 3));
        vec3 albedo = vec3(0.035, 0.075, 0.03) * (0.8 + 0.7 * mottle + 14.0 * ray.y);
        float distance = 300.0;
        if (i < 3) {
            top = RANGES[i].x * room * (0.8 + 0.75 * fractal(bearing * RANGES[i].y + float(i) * 13.3, 5));
            albedo = vec3(0.045, 0.09, 0.06) * (1.0 + 0.6 * mottle);
            distance = RANGES[i].z;
        }
        // Air that is not endless is bluer than the horizon.
        vec3 air = mix(horizon_along(ray), zenith, 0.55 * exp(-haze_density * 900.0));
        vec3 land = mix(air, albedo * light, exp(-haze_density * distance));
        sky = mix(sky, vec4(land, 0.0), smoothstep(-0.001, 0.001, max(top, 0.004) - ray.y));
    }
    return sky;
}

void main()
{
    vec2 at = screen * (0.5 / SKY_RADIUS);
    float outward = length(at), square = min(outward * outward, 1.0);
    if (outward > 1.03) {
        colour = vec4(0.0);
        return;
    }
    vec2 bearing = at / max(outward, 1e-6);
    vec3 ray = vec3(2.0 * sqrt(square) * bearing, 1.0 - square).xzy / (1.0 + square);
    colour = with_clouds(clear_sky(ray, bearing), ray);
    float clear = exp(-haze_density * HAZE_HEIGHT / (ray.y + 0.004));
    colour = vec4(mix(horizon_along(ray), colour.rgb, clear), colour.a * sqrt(clear));
    if (gloom > 0.0)
        colour = with_storm(colour, ray, bearing);
    if (has_hills && ray.y < 0.14)
        colour = with_hills(colour, ray, bearing);
}
