// The sky, as a map, as clouds that drift over that, and as a few smooth colours. The clouds' numbers are tuned by eye.
uniform sampler2D sky_map;
uniform sampler2D cloud_map;

// The map is the upper half of the view, projected stereographically from below, which gives the
// horizon the most texels. Its alpha is how much of the clouds and the sun would show there.
const float SKY_RADIUS = 0.495;
const float OPAQUE_CLOUD = 0.26; // the density over the threshold that hides what is behind it

vec4 cloudless_sky_toward(vec3 ray)
{
    return textureLod(sky_map, ray.xz * (SKY_RADIUS / (1.0 + abs(ray.y))) + 0.5, 0.0);
}

vec3 horizon_along(vec3 ray)
{
    float sunward = dot(ray.xz, sun_bearing), square = sunward * sunward;
    return mix(horizon_side, sunward > 0.0 ? horizon_toward : horizon_away, sunward > 0.0 ? square * square * square : square);
}

// Where a ray meets the clouds' base, which is a shallow dome, in repeats of their map.
vec2 cloud_base_along(vec3 ray)
{
    const float DOME_SCALE = 0.1875, DOME_CURVATURE = 0.15;
    return ray.xz * (DOME_SCALE / (abs(ray.y) + DOME_CURVATURE));
}

float cloud_density(vec2 at)
{
    return textureLod(cloud_map, at + cloud_drift, 0.0).r;
}

// Unless the sky is overcast, the clouds leave a gap for the sun.
float cloud_threshold_along(vec3 ray)
{
    const float SUN_GAP = 0.6, GAP_NARROWNESS = 45.0;
    float near_sun = max(1.0 - GAP_NARROWNESS * (1.0 - dot(ray, sun)), 0.0);
    return cloud_threshold + SUN_GAP * near_sun * near_sun * (1.0 - overcast);
}

// From 0, lit, to 1, for a cloud's underside.
float cloud_base_shade(float density, float thickness, vec3 ray)
{
    const float BASE_SHADE = 0.25, THICKNESS_SHADE = 1.5, MAX_THICKNESS = 0.7, OVERCAST_SHADE = 0.5, OVERCAST_CONTRAST = 0.65;
    return mix(BASE_SHADE + THICKNESS_SHADE * min(thickness, MAX_THICKNESS), OVERCAST_SHADE + OVERCAST_CONTRAST * density * min(5.0 * ray.y, 1.0), overcast);
}

// The alpha is how much of the sun would show.
vec4 with_cloud(vec4 sky, vec3 ray, vec3 cloud, float cover)
{
    cover *= sky.a * mix(smoothstep(0.0, 0.12, ray.y), 1.0, overcast) * smoothstep(-0.03, 0.14, ray.y);
    return vec4(mix(sky.rgb, cloud, cover), (sky.a - cover) * (1.0 - overcast));
}

// With flat clouds, which will do for reflections.
vec4 sky_toward(vec3 ray)
{
    float density = cloud_density(cloud_base_along(ray)), thickness = density - cloud_threshold_along(ray);
    vec3 cloud = mix(cloud_lit, cloud_shaded, clamp(cloud_base_shade(density, thickness, ray), 0.0, 1.0));
    // Mirrored in a sea, a sharp edge would be drawn out into contour lines.
    const float SOFTNESS = CASCADES > 0 ? 0.5 : 0.0;
    return with_cloud(cloudless_sky_toward(ray), ray, cloud, smoothstep(-0.5 * SOFTNESS, OPAQUE_CLOUD + SOFTNESS, thickness));
}

// The fraction of the sun that clouds let through. The eye stands in their gap, so their shadows start some way off.
float cloud_shadow_at(vec3 point)
{
    const float REPEATS_PER_METRE = 1.0 / 2600.0, SUNNY_WITHIN = 50.0, SHADED_BEYOND = 240.0, OPACITY = 0.85;
    float thickness = cloud_density(point.xz * REPEATS_PER_METRE + cloud_origin) - cloud_threshold;
    return 1.0 - OPACITY * (1.0 - overcast) * smoothstep(-0.05, OPAQUE_CLOUD, thickness) * smoothstep(SUNNY_WITHIN, SHADED_BEYOND, distance(point.xz, eye.xz));
}

// The sky as a rough surface reflects it.
vec3 blurred_sky_toward(vec3 ray)
{
    float lowness = 1.0 - abs(ray.y), square = lowness * lowness;
    return mix(zenith, horizon_along(ray), square * square);
}

// Aerial perspective. The horizon's colour is the in-scattered radiance of an infinite path.
vec3 through_air(vec3 colour, vec3 ray, float distance)
{
    return mix(horizon_along(ray), colour, exp(-haze_density * distance));
}

vec3 ambient_on(vec3 normal)
{
    vec3 level = mix(ambient_away, ambient_toward, 0.5 + 0.5 * dot(normal.xz, sun_bearing));
    return mix(level, normal.y > 0.0 ? ambient_up : ambient_down, abs(normal.y));
}
