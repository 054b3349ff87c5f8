#include "kit/world/environment.h"

#include "kit/scene.h"

/* By the metre, for red, green and blue, in the order of `water_colour`. Pure water's absorption is
 * near the ocean's. Dissolved matter takes more blue, and silt scatters. */
static const struct {
    vec3s absorption, scattering;
} waters[] = {
    {{{0.30f, 0.062f, 0.040f}}, {{0.006f, 0.018f, 0.024f}}},
    {{{0.46f, 0.125f, 0.105f}}, {{0.003f, 0.009f, 0.017f}}},
    {{{0.45f, 0.075f, 0.035f}}, {{0.002f, 0.003f, 0.006f}}},
    {{{0.55f, 0.30f, 0.55f}}, {{0.020f, 0.030f, 0.020f}}},
    {{{2.2f, 2.8f, 4.5f}}, {{1.0f, 0.8f, 0.55f}}},
};

void environment_describe(const struct scene *scene, double seconds, struct frame_world *world)
{
    const struct settings *settings = scene->settings;
    const float up = glm_rad(setting_float(settings, WORLD_SUN_ELEVATION)),
                round = glm_rad(setting_float(settings, WORLD_SUN_HEADING));
    const float level = fmaxf(cosf(up), 1e-3f); /* so that a sun overhead still has a heading */
    const double period = scene_loop_seconds(scene) > 0 ? scene_loop_seconds(scene) : 120;
    world->quality = (enum frame_quality)setting_word(settings, WORLD_QUALITY);
    world->environment =
        (struct frame_environment){.sun = {{level * sinf(round), sinf(up), level * cosf(round)}},
                                   .clouds = setting_float(settings, WORLD_CLOUDS),
                                   .haze = setting_float(settings, WORLD_HAZE),
                                   .exposure = setting_float(settings, WORLD_EXPOSURE),
                                   .seconds = (float)fmod(seconds, period),
                                   .period = (float)period};

    const int colour = setting_word(settings, WORLD_WATER_COLOUR);
    const float clarity = setting_float(settings, WORLD_CLARITY);
    world->water.absorption = glms_vec3_divs(waters[colour].absorption, clarity);
    world->water.scattering = glms_vec3_divs(waters[colour].scattering, clarity);
}

void environment_rain(struct frame_environment *environment, double millimetres_an_hour, vec2s wind)
{
    const float rain = (float)(millimetres_an_hour / (millimetres_an_hour + 12));
    environment->rain = rain;
    environment->wind = wind;
    environment->clouds = glm_lerp(environment->clouds, 1, glm_smoothstep(0, 0.5f, rain));
    environment->gloom = fmaxf(environment->gloom, 0.85f * rain);
    environment->haze = fmaxf(environment->haze, 0.72f * rain);
}

/* Shadows reach further as the camera draws back, in steps, so that they seldom change. */
void environment_focus(const struct frame_camera *camera, struct frame_environment *environment)
{
    const float distance = glms_vec3_distance(camera->target, camera->eye);
    const vec3s focus = glms_vec3_lerp(camera->target, camera->eye, fminf(0.25f, 8 / distance));
    environment->focus = (vec2s){{focus.x, focus.z}};
    environment->reach = 64 * exp2f(fmaxf(ceilf(log2f(distance / 70)), 0));
}

/* On toward night, and round to noon. */
static void next_hour(const struct scene *scene, struct command_lines *lines)
{
    static const int elevations[] = {65, 22, 7, 2, -4};
    const double now = setting(scene->settings, WORLD_SUN_ELEVATION);
    size_t next = 0;
    while (next < COUNT_OF(elevations) && elevations[next] >= now)
        next++;
    command_lines_add(lines, "set sun_elevation %d", elevations[next % COUNT_OF(elevations)]);
}

static void turn_sun(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "set sun_heading %g",
                      fmod(setting(scene->settings, WORLD_SUN_HEADING) + 390, 360));
}

void environment_toggle_rain(const struct scene *scene, size_t param, double usual,
                             struct command_lines *lines)
{
    command_lines_add(lines, "set %s %g", scene->type->params[param].name,
                      setting(scene->settings, param) > 0 ? 0 : usual);
}

const struct binding environment_bindings[] = {
    {"u", "U", "move the sun: afternoon, sunset, dusk, noon", ACTION_CALL, .call = next_hour,
     .label = "Time of day", .featured = true, .applies = camera_is_realistic},
    {"n", "N", "turn the sun round the sky", ACTION_CALL, .call = turn_sun, .label = "Turn the sun",
     .applies = camera_is_realistic},
    {"k", "K", "next water colour", ACTION_CYCLE, .param = WORLD_WATER_COLOUR},
    {"q", "Q", "next quality", ACTION_CYCLE, .param = WORLD_QUALITY},
    {0},
};
