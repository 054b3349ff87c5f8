// The smooth look's environment: a dark room, whose air glows with the lamps.
const vec3 FLOOR = vec3(0.01, 0.025, 0.045), HORIZON = vec3(0.07, 0.14, 0.22), CEILING = vec3(0.02, 0.03, 0.07);

vec3 studio_along(vec3 from, vec3 ray)
{
    const float HORIZON_FALLOFF = 2.6, LAMP_RADIUS = 0.12, SCATTERING = 0.03, GREY = 0.3, GREYING = 0.3; // tuned by eye
    const float HALF_PI = 1.570796;
    vec3 room = mix(HORIZON, ray.y < 0.0 ? FLOOR : CEILING, 1.0 - exp(-HORIZON_FALLOFF * abs(ray.y)));
    // The light that air scatters from a point, summed along a ray (Sun and others, 2005). The second
    // lamp is at the eye, and would only fog the picture.
    for (int i = 0; i < LIGHTS; i += 2) {
        vec3 to_lamp = (light_position_and_range[i].xyz - from) / light_colour_and_falloff[i].w;
        float along = dot(to_lamp, ray), miss_distance = length(to_lamp - along * ray) + LAMP_RADIUS;
        vec3 lamp = light_colour_and_falloff[i].rgb;
        float airlight = SCATTERING * (HALF_PI + atan(along / miss_distance)) / miss_distance;
        room += mix(lamp, vec3(GREY), GREYING) * airlight;
    }
    return room;
}
