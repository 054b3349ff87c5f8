#include "kit/world/environment.h"

#include "kit/scene.h"

/* Absorption and scattering coefficients (1/m) for red, green and blue, in the order of
 * `water_colour`. Pure water's absorption is near the ocean's. Dissolved matter absorbs more blue,
 * and silt scatters. */
static const struct {
    vec3s absorption, scattering;
} water_optics[] = {
    {{{0.30f, 0.062f, 0.040f}}, {{0.006f, 0.018f, 0.024f}}},
    {{{0.46f, 0.125f, 0.105f}}, {{0.003f, 0.009f, 0.017f}}},
    {{{0.45f, 0.075f, 0.035f}}, {{0.002f, 0.003f, 0.006f}}},
    {{{0.55f, 0.30f, 0.55f}}, {{0.020f, 0.030f, 0.020f}}},
    {{{2.2f, 2.8f, 4.5f}}, {{1.0f, 0.8f, 0.55f}}},
};

/* Tuned for the look of rain. */
enum { HALF_RAIN_MM_PER_HOUR = 12 };     /* the rainfall that is drawn at half strength */
static const float overcast_rain = 0.5f; /* the strength at which clouds fill the sky */
static const float full_rain_gloom = 0.85f, full_rain_haze = 0.72f;

/* In a loop they go round a circle. */
static vec2s cloud_drift(double seconds, double loop_seconds)
{
    const double speed = 0.0018, turn = loop_seconds > 0 ? 2 * GLM_PI / loop_seconds : 0;
    const double along = turn > 0 ? sin(turn * seconds) / turn : seconds,
                 across = turn > 0 ? cos(turn * seconds) / turn : 0;
    return (vec2s){{(float)remainder(0.39 + speed * (0.6 * along + 0.8 * across), 1),
                    (float)remainder(0.05 + speed * (0.8 * along - 0.6 * across), 1)}};
}

void environment_describe(const struct scene *scene, double seconds, struct frame_world *world)
{
    const struct settings *settings = scene->settings;
    const float elevation = glm_rad(setting_float(settings, WORLD_SUN_ELEVATION)),
                azimuth = glm_rad(setting_float(settings, WORLD_SUN_HEADING));
    const float horizontal =
        fmaxf(cosf(elevation), 1e-3f); /* so that a sun overhead still has a heading */
    const double period = scene_loop_seconds(scene) > 0 ? scene_loop_seconds(scene) : 120;
    world->quality = (enum frame_quality)setting_word(settings, WORLD_QUALITY);
    world->environment = (struct frame_environment){
        .sun = {{horizontal * sinf(azimuth), sinf(elevation), horizontal * cosf(azimuth)}},
        .clouds = setting_float(settings, WORLD_CLOUDS),
        .haze = setting_float(settings, WORLD_HAZE),
        .exposure = setting_float(settings, WORLD_EXPOSURE),
        .cloud_drift = cloud_drift(seconds, scene_loop_seconds(scene)),
        .seconds = (float)fmod(seconds, period),
        .period = (float)period};

    const int colour = setting_word(settings, WORLD_WATER_COLOUR);
    const float clarity = setting_float(settings, WORLD_CLARITY);
    world->water.absorption = glms_vec3_divs(water_optics[colour].absorption, clarity);
    world->water.scattering = glms_vec3_divs(water_optics[colour].scattering, clarity);
}

void environment_rain(struct frame_environment *environment, double millimetres_an_hour, vec2s wind)
{
    const float rain = (float)(millimetres_an_hour / (millimetres_an_hour + HALF_RAIN_MM_PER_HOUR));
    environment->rain = rain;
    environment->wind = wind;
    environment->clouds = glm_lerp(environment->clouds, 1, glm_smoothstep(0, overcast_rain, rain));
    environment->gloom = fmaxf(environment->gloom, full_rain_gloom * rain);
    environment->haze = fmaxf(environment->haze, full_rain_haze * rain);
}

/* The shadowed area grows as the camera draws back, in powers of two, so that it seldom changes. */
void environment_focus(const struct frame_camera *camera, struct frame_environment *environment)
{
    const float distance = glms_vec3_distance(camera->target, camera->eye);
    const vec3s focus = glms_vec3_lerp(camera->target, camera->eye, fminf(0.25f, 8 / distance));
    environment->focus = (vec2s){{focus.x, focus.z}};
    environment->reach = 64 * exp2f(fmaxf(ceilf(log2f(distance / 70)), 0));
}

/* Lowers the sun a stage toward night, and then wraps round to noon. */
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

void environment_toggle_rain(const struct scene *scene, size_t param, double rainfall,
                             struct command_lines *lines)
{
    command_lines_add(lines, "set %s %g", scene->type->params[param].name,
                      setting(scene->settings, param) > 0 ? 0 : rainfall);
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
