// The sky, as a map and as a few smooth colours.
uniform sampler2D sky_map;

// The map is the upper half of the view, projected stereographically from below, which gives the
// horizon the most texels. Its alpha is how much of the sun would show there.
const float SKY_RADIUS = 0.495;

vec4 sky_toward(vec3 ray)
{
    return textureLod(sky_map, ray.xz * (SKY_RADIUS / (1.0 + abs(ray.y))) + 0.5, 0.0);
}

vec3 horizon_along(vec3 ray)
{
    float sunward = dot(ray.xz, sun_bearing), square = sunward * sunward;
    return mix(horizon_side, sunward > 0.0 ? horizon_toward : horizon_away, sunward > 0.0 ? square * square * square : square);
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
