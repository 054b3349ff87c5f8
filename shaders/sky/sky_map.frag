// Bakes the sky map: the clear sky from its table, then haze, storm clouds and hills. All but the table is tuned by eye.
#include "frame.glsl"
#include "perlin.glsl"
#include "sky.glsl"

uniform sampler2D image; // see atmosphere.h
uniform float gloom;
uniform bool has_hills;

in vec2 screen;
out vec4 colour;

const float PI = 3.14159265;
const float HAZE_HEIGHT = 70.0; // metres

float fbm(vec2 at, int octaves)
{
    const mat2 NEXT = mat2(1.62, 1.22, -1.22, 1.62);
    const float GAIN = 0.53, OCTAVE_OFFSET = 7.3;
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * perlin(at);
        at = NEXT * at + OCTAVE_OFFSET;
        weight *= GAIN;
    }
    return sum;
}

vec3 clear_sky(vec3 ray, vec2 bearing)
{
    vec2 angles = vec2(acos(clamp(dot(bearing, sun_bearing), -1.0, 1.0)) / PI, asin(min(ray.y, 1.0)) * 2.0 / PI);
    vec2 size = vec2(textureSize(image, 0));
    return textureLod(image, (sqrt(angles) * (size - 1.0) + 0.5) / size, 0.0).rgb;
}

// Heavy, rolling cloud, lit from under its far edge, with curtains of rain along the horizon.
vec4 with_storm(vec4 sky, vec3 ray, vec2 bearing)
{
    const float DOME_SCALE = 0.85, DOME_CURVATURE = 0.17, WARP = 0.11, WARP_SCALE = 0.9;
    const float LIGHT_STEP = 0.09, BASE_LIGHT = 0.42, DENSITY_SHADE = 0.62, EDGE_LIGHT = 0.8;
    const float CURTAIN_BRIGHTNESS = 1.1, CURTAIN_OPACITY = 0.6;

    vec2 at = ray.xz * (DOME_SCALE / (ray.y + DOME_CURVATURE)) + vec2(11.3, 5.2);
    at += WARP * vec2(fbm(at * WARP_SCALE + 4.1, 3), fbm(at * WARP_SCALE - 2.7, 3));
    float density = fbm(at, 6), lit = BASE_LIGHT - DENSITY_SHADE * density + EDGE_LIGHT * (fbm(at - LIGHT_STEP * bearing, 4) - density);
    float brightness = 0.3 + 1.2 * smoothstep(-0.2, 1.25, lit) + 1.2 * smoothstep(0.75, 1.3, lit);
    vec3 cloud = zenith * brightness;
    float rain = smoothstep(-0.1, 0.6, fbm(bearing * 3.0 + ray.y * 1.5, 4)) * smoothstep(0.0, 0.03, ray.y);
    vec3 far = mix(horizon_along(ray), zenith * CURTAIN_BRIGHTNESS, CURTAIN_OPACITY * rain);
    cloud = mix(far, cloud, smoothstep(0.0, 0.11, ray.y + 0.05 * density - 0.01) * smoothstep(0.0, 0.02, ray.y));
    float cover = smoothstep(-0.25, 0.1, density + 1.7 * gloom - 0.8) * min(6.0 * gloom, 1.0);
    return mix(sky, vec4(cloud, 0.0), cover);
}

// Three ranges and a line of trees, each a profile round the horizon at its own distance.
vec4 with_hills(vec4 sky, vec3 ray, vec2 bearing)
{
    const vec3 RANGES[3] = vec3[](vec3(0.075, 2.2, 3600.0), vec3(0.046, 3.1, 1900.0), vec3(0.025, 4.5, 900.0)); // height, features, metres
    const vec3 TREE_ALBEDO = vec3(0.035, 0.075, 0.03), HILL_ALBEDO = vec3(0.045, 0.09, 0.06);
    const float TREE_DISTANCE = 300.0, AIR_DISTANCE = 900.0; // metres
    const float SUNWARD_DIP = 0.6, DIP_SHARPNESS = 10.0, AIR_BLUENESS = 0.55, MIN_HEIGHT = 0.004, EDGE_SOFTNESS = 0.001;

    float mottle = fbm(bearing * 60.0 + ray.y * vec2(130.0, -170.0), 3);
    vec3 light = ambient_up + sunlight * (0.6 * sun.y + 0.3 * max(-dot(bearing, sun.xz), 0.0));
    // They are lower under a low sun, which would otherwise light the scene from behind them.
    float height_scale = 1.0 - SUNWARD_DIP * pow(max(dot(bearing, sun_bearing), 0.0), DIP_SHARPNESS);
    for (int i = 0; i < 4; i++) {
        float top = 0.011 + 0.014 * fbm(bearing * 9.0 + 20.5, 2) + 0.011 * abs(fbm(bearing * 55.0, 3));
        vec3 albedo = TREE_ALBEDO * (0.8 + 0.7 * mottle + 14.0 * ray.y);
        float distance = TREE_DISTANCE;
        if (i < 3) {
            top = RANGES[i].x * height_scale * (0.8 + 0.75 * fbm(bearing * RANGES[i].y + float(i) * 13.3, 5));
            albedo = HILL_ALBEDO * (1.0 + 0.6 * mottle);
            distance = RANGES[i].z;
        }
        // In-scattering over a finite path is bluer than the horizon.
        vec3 air = mix(horizon_along(ray), zenith, AIR_BLUENESS * exp(-haze_density * AIR_DISTANCE));
        vec3 land = mix(air, albedo * light, exp(-haze_density * distance));
        sky = mix(sky, vec4(land, 0.0), smoothstep(-EDGE_SOFTNESS, EDGE_SOFTNESS, max(top, MIN_HEIGHT) - ray.y));
    }
    return sky;
}

void main()
{
    const float MAP_BORDER = 1.03, MAX_HILL_HEIGHT = 0.14;
    vec2 at = screen * (0.5 / SKY_RADIUS);
    float outward = length(at), square = min(outward * outward, 1.0);
    if (outward > MAP_BORDER) {
        colour = vec4(0.0);
        return;
    }
    vec2 bearing = at / max(outward, 1e-6);
    vec3 ray = vec3(2.0 * sqrt(square) * bearing, 1.0 - square).xzy / (1.0 + square);
    colour = vec4(mix(clear_sky(ray, bearing), blurred_sky_toward(ray), overcast), 1.0);
    float clear = exp(-haze_density * HAZE_HEIGHT / (ray.y + 0.004));
    colour = vec4(mix(horizon_along(ray), colour.rgb, clear), colour.a * sqrt(clear));
    if (gloom > 0.0)
        colour = with_storm(colour, ray, bearing);
    if (has_hills && ray.y < MAX_HILL_HEIGHT)
        colour = with_hills(colour, ray, bearing);
}
