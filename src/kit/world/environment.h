/* The settings that every realistic scene shares: its quality, its daylight and its water's colour.
 */
#ifndef TARN_KIT_WORLD_ENVIRONMENT_H
#define TARN_KIT_WORLD_ENVIRONMENT_H

#include "kit/world/camera.h"

/* These parameters follow the camera's. A scene's own start at WORLD_PARAM_COUNT. */
enum {
    WORLD_QUALITY = VIEW_PARAM_COUNT,
    WORLD_SUN_ELEVATION,
    WORLD_SUN_HEADING,
    WORLD_CLOUDS,
    WORLD_HAZE,
    WORLD_EXPOSURE,
    WORLD_WATER_COLOUR,
    WORLD_CLARITY,
    WORLD_PARAM_COUNT
};

/* The arguments are the scene's defaults, as text. */
// clang-format off
#define WORLD_PARAMS(elevation, heading, colour) \
    [WORLD_QUALITY] = {"quality", PARAM_CHOICE, "medium", .words = WORDS("low", "medium", "high"), \
        .help = "how much the realistic look spends on a frame", \
        .label = "Quality", .group = GROUP_VIEW, .applies = camera_is_realistic}, \
    [WORLD_SUN_ELEVATION] = {"sun_elevation", PARAM_NUMBER, elevation, -10, 90, "degrees", \
        .help = "the sun's height over the horizon; below 0 is dusk", \
        .label = "Sun's height", .group = GROUP_LIGHT, .applies = camera_is_realistic}, \
    [WORLD_SUN_HEADING] = {"sun_heading", PARAM_NUMBER, heading, -360, 360, "degrees", \
        .help = "the way to the sun; 0 is +z and 90 is +x", \
        .label = "Sun's heading", .group = GROUP_LIGHT, .applies = camera_is_realistic}, \
    [WORLD_CLOUDS] = {"clouds", PARAM_NUMBER, "0.3", 0, 1, \
        .help = "0 is a clear sky, and 1 is overcast", \
        .label = "Clouds", .group = GROUP_LIGHT, .applies = camera_is_realistic}, \
    [WORLD_HAZE] = {"haze", PARAM_NUMBER, "0.2", 0, 1, \
        .help = "0 is mountain air, and 1 is mist", \
        .label = "Haze", .group = GROUP_LIGHT, .applies = camera_is_realistic}, \
    [WORLD_EXPOSURE] = {"exposure", PARAM_NUMBER, "0", -5, 5, "stops", \
        .help = "brightens or darkens the picture from what suits the light", \
        .label = "Exposure", .group = GROUP_LIGHT, .applies = camera_is_realistic}, \
    [WORLD_WATER_COLOUR] = {"water_colour", PARAM_CHOICE, colour, \
        .words = WORDS("pool", "tropical", "ocean", "lake", "muddy"), \
        .help = "how the water absorbs and scatters light", \
        .label = "Water colour", .group = GROUP_LIGHT, .applies = camera_is_realistic}, \
    [WORLD_CLARITY] = {"clarity", PARAM_NUMBER, "1", 0.05, 20, \
        .help = "at 2, one sees twice as far through the water", \
        .label = "Clarity", .group = GROUP_LIGHT, .applies = camera_is_realistic}
#define RAINFALL_PARAM \
    {"rainfall", PARAM_NUMBER, "0", 0, 1000, "mm an hour", \
        .help = "rain, which here is only drawn; 2 is light and 50 a cloudburst", \
        .label = "Rainfall", .group = GROUP_LIGHT}
// clang-format on

/* Fills in the world's quality, its environment but for the focus, and its water's colour. */
void environment_describe(const struct scene *scene, double seconds, struct frame_world *world);

/* Adds the command that stops the rain or, if there is none, sets it to `rainfall`. */
void environment_toggle_rain(const struct scene *scene, size_t param, double rainfall,
                             struct command_lines *lines);

/* Adds rain, and the sky that goes with it. Call after environment_describe. */
void environment_rain(struct frame_environment *environment, double millimetres_an_hour,
                      vec2s wind);

/* For a scene with no edge: puts the focus where the camera looks. */
void environment_focus(const struct frame_camera *camera, struct frame_environment *environment);

extern const struct binding environment_bindings[];

#endif
