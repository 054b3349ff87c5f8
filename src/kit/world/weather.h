/* The open sea's weather, as parameters and keys. */
#ifndef TARN_KIT_WORLD_WEATHER_H
#define TARN_KIT_WORLD_WEATHER_H

#include "kit/world/environment.h"

/* These follow the environment's. A scene's own start at WEATHER_PARAM_COUNT. */
enum {
    WEATHER_WIND = WORLD_PARAM_COUNT,
    WEATHER_WIND_DIRECTION,
    WEATHER_FETCH,
    WEATHER_DEPTH, /* each scene has its own row for this */
    WEATHER_CHOPPINESS,
    WEATHER_SWELL,
    WEATHER_SWELL_PERIOD,
    WEATHER_SWELL_DIRECTION,
    WEATHER_CURRENT,
    WEATHER_CURRENT_DIRECTION,
    WEATHER_GLOOM,
    WEATHER_RAINFALL,
    WEATHER_PARAM_COUNT
};

#define WEATHER_BLEND_SECONDS 2.5f

/* The arguments are the scene's defaults, as text, and its fastest current. */
// clang-format off
#define WEATHER_PARAMS(wind, wind_direction, swell, swell_period, swell_direction, max_current) \
    [WEATHER_WIND] = {"wind", PARAM_NUMBER, wind, 0, 40, "m/s", \
        .help = "the wind's speed, 10 m up; with 0 there is no wind sea", \
        .label = "Wind", .group = GROUP_WAVES}, \
    [WEATHER_WIND_DIRECTION] = {"wind_direction", PARAM_NUMBER, wind_direction, -360, 360, "degrees", \
        .help = "the heading that its waves travel toward; 0 is +z and 90 is +x", \
        .label = "Wind's heading", .group = GROUP_WAVES, .applies = weather_has_wind}, \
    [WEATHER_FETCH] = {"fetch", PARAM_NUMBER, "60", 0.01, 10000, "km", \
        .help = "how much water the wind has crossed; more makes longer, higher waves", \
        .label = "Fetch", .group = GROUP_WAVES, .applies = weather_has_wind}, \
    [WEATHER_CHOPPINESS] = {"choppiness", PARAM_NUMBER, "1", 0, 2, \
        .help = "how far the water moves sideways, which sharpens crests; 1 is true", \
        .label = "Choppiness", .group = GROUP_WAVES}, \
    [WEATHER_SWELL] = {"swell", PARAM_NUMBER, swell, 0, 20, "m", \
        .help = "the significant height of waves from a far storm; 0 for none", \
        .label = "Swell", .group = GROUP_WAVES}, \
    [WEATHER_SWELL_PERIOD] = {"swell_period", PARAM_NUMBER, swell_period, 2, 30, "s", \
        .help = "the time from one of its crests to the next", \
        .label = "Swell's period", .group = GROUP_WAVES, .applies = weather_has_swell}, \
    [WEATHER_SWELL_DIRECTION] = {"swell_direction", PARAM_NUMBER, swell_direction, -360, 360, "degrees", \
        .help = "the heading that it travels toward", \
        .label = "Swell's heading", .group = GROUP_WAVES, .applies = weather_has_swell}, \
    [WEATHER_CURRENT] = {"current", PARAM_NUMBER, "0", 0, max_current, "m/s", \
        .help = "it carries the waves, the wakes and the boats along; a loop has none", \
        .label = "Current", .group = GROUP_WATER}, \
    [WEATHER_CURRENT_DIRECTION] = {"current_direction", PARAM_NUMBER, "90", -360, 360, "degrees", \
        .help = "the heading that it flows toward", \
        .label = "Current's heading", .group = GROUP_WATER, .applies = weather_has_current}, \
    [WEATHER_GLOOM] = {"gloom", PARAM_NUMBER, "0", 0, 1, \
        .help = "low, dark storm clouds, which also dim the sun", \
        .label = "Storm clouds", .group = GROUP_LIGHT}, \
    [WEATHER_RAINFALL] = RAINFALL_PARAM
#define WIND_BINDING(key, shown) \
    {key, shown, "more wind, and round to a calm", ACTION_CALL, .call = weather_next_wind, \
        .label = "Wind", .append_state = weather_append_wind, .featured = true}
#define RAIN_BINDING \
    {"i", "I", "rain on or off", ACTION_CALL, .call = weather_toggle_rain, .label = "Rain", \
        .is_on = weather_is_raining, .featured = true}
// clang-format on

bool weather_has_wind(const struct scene *scene);
bool weather_has_swell(const struct scene *scene);
bool weather_has_current(const struct scene *scene);
bool weather_is_raining(const struct scene *scene);
void weather_next_wind(const struct scene *scene, struct command_lines *lines);
void weather_append_wind(const struct scene *scene, char *buffer, size_t size);
void weather_toggle_rain(const struct scene *scene, struct command_lines *lines);

/* As environment_describe, with this weather's sky and rain, for a frame that has its camera. */
void weather_describe(const struct scene *scene, double seconds, struct frame *frame);

#endif
