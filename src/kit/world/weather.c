#include "kit/world/weather.h"

#include "kit/scene.h"

static const float sea_haze = 0.4f, haze_height = 250;

bool weather_has_wind(const struct scene *scene)
{
    return setting(scene->settings, WEATHER_WIND) > 0;
}

bool weather_has_swell(const struct scene *scene)
{
    return setting(scene->settings, WEATHER_SWELL) > 0;
}

bool weather_has_current(const struct scene *scene)
{
    return setting(scene->settings, WEATHER_CURRENT) > 0;
}

/* Cycles through the mid-range speeds of every second Beaufort force. */
void weather_next_wind(const struct scene *scene, struct command_lines *lines)
{
    static const double winds[] = {2.5, 6.5, 12, 19, 26};
    size_t next = 0;
    while (next < COUNT_OF(winds) && winds[next] <= setting(scene->settings, WEATHER_WIND))
        next++;
    command_lines_add(lines, "set wind %g", winds[next % COUNT_OF(winds)]);
}

void weather_append_wind(const struct scene *scene, char *buffer, size_t size)
{
    text_append(buffer, size, "%.3g m/s", setting(scene->settings, WEATHER_WIND));
}

void weather_toggle_rain(const struct scene *scene, struct command_lines *lines)
{
    environment_toggle_rain(scene, WEATHER_RAINFALL, 20, lines);
}

bool weather_is_raining(const struct scene *scene)
{
    return setting(scene->settings, WEATHER_RAINFALL) > 0;
}

/* In m/s. */
static vec2s weather_wind(const struct scene *scene)
{
    const float heading = glm_rad(setting_float(scene->settings, WEATHER_WIND_DIRECTION));
    return glms_vec2_scale((vec2s){{sinf(heading), cosf(heading)}},
                           setting_float(scene->settings, WEATHER_WIND));
}

void weather_describe(const struct scene *scene, double seconds, struct frame *frame)
{
    struct frame_environment *environment = &frame->world.environment;
    environment_describe(scene, seconds, &frame->world);
    environment->gloom = setting_float(scene->settings, WEATHER_GLOOM);
    environment_rain(environment, setting(scene->settings, WEATHER_RAINFALL), weather_wind(scene));
    /* Sea air is clear, and its haze lies low. */
    environment->clearing = 1 - sea_haze * haze_height / (haze_height + fabsf(frame->camera.eye.y));
    environment_focus(&frame->camera, environment);
}
