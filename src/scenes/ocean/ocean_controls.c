/* The ocean's commands, keys and mouse. */
#include "scenes/ocean/ocean.h"

#include "io/model/mesh_file.h"
#include "io/text/words.h"

static const float click_cells = 4;   /* a click's radius and depth, in wake cells */
static const float click_windows = 8; /* a click's reach beyond the camera's target */
static const char *const boat_names[] = {BOAT_NAMES, "own", NULL};

static struct sea_position position_of(const struct command *command, size_t first)
{
    return (struct sea_position){command->arguments[first].number,
                                 command->arguments[first + 1].number};
}

static bool splash_at(struct ocean *ocean, struct sea_position position, float amount, float radius,
                      struct failure *failure)
{
    const vec2s place = from_anchor(ocean, position);
    const tarn_result result =
        tarn_ocean_splash(ocean->sea, (tarn_place){place.x, place.y}, amount, radius);
    ocean->patch->sampled = 0;
    if (result == TARN_OK && !ocean->scene.host->loop_steps)
        splashes_plunge(&ocean->splashes, tarn_ocean_water(ocean->sea), place, 0.5f * radius,
                        2 * sqrtf(TARN_GRAVITY * fabsf(amount)));
    return result != TARN_ERROR_OUTSIDE
               ? succeeded(result, failure)
               : fail_usage(failure,
                            "%g, %g is outside the %g m that have wakes and splashes, round the "
                            "boats or else the origin; a larger wake_cell reaches further",
                            position.x, position.z, WAKE_CELLS * ocean->def.ripple_cell_size);
}

static bool splash(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct ocean *ocean = ocean_of(scene);
    return splash_at(ocean, position_of(command, 0), argument(command, 2),
                     argument_or(command, 3, click_cells * ocean->def.ripple_cell_size), failure);
}

static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct ocean *ocean = ocean_of(scene);
    const struct sea_position centre = patch_centre(ocean), cell = position_of(command, 0);
    const double spacing = patch_spacing(ocean), middle = (scene->grid.width - 1) / 2.0;
    return splash_at(ocean,
                     (struct sea_position){centre.x + (cell.x - middle) * spacing,
                                           centre.z + (cell.z - middle) * spacing},
                     argument(command, 2),
                     command->count > 3 ? argument(command, 3) * (float)spacing
                                        : click_cells * ocean->def.ripple_cell_size,
                     failure);
}

static bool add_boat(struct scene *scene, const struct command *command, struct failure *failure)
{
    static const enum entity_kind kinds[] = {ENTITY_CATAMARAN, ENTITY_TUGBOAT, ENTITY_SPEEDBOAT,
                                             ENTITY_USER_MODEL};
    struct ocean *ocean = ocean_of(scene);
    if (!(command->count > 4 ? ocean_launch_towed : ocean_launch)(
            ocean, kinds[command->arguments[0].word], position_of(command, 1),
            argument_or(command, 3, 0), argument_or(command, 4, 0), failure))
        return false;
    ocean->entities.items[ocean->entities.vehicle_count - 1].launch.by_command = true;
    return true;
}

#define PLACE NUMBER("X", -1e7, 1e7), NUMBER("Z", -1e7, 1e7)
#define BOAT {"KIND", PARAM_CHOICE, .words = boat_names}, PLACE, NUMBER("HEADING", -3600, 3600)
#define AMPLITUDE NUMBER("AMPLITUDE", -100, 100)

const struct command_spec *const ocean_commands[] = {
    &(const struct command_spec){"splash", "start a train of rings; all in metres",
                                 ARGUMENTS(PLACE, AMPLITUDE, NUMBER("RADIUS", 0, 1000)), 1,
                                 .apply = splash},
    &(const struct command_spec){
        "drop", "the same at a point of the grid, with a radius in its cells",
        ARGUMENTS(CELL_ARGUMENTS(NUMBER), AMPLITUDE, NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE)), 1,
        true, .apply = drop},
    &steer_command,
    &vessel_command,
    &(const struct command_spec){
        "boat", "add a boat, or your own hull; heading 0 is +z and 90 is +x", ARGUMENTS(BOAT), 1,
        .apply = add_boat, .undo = entities_undo_add_vehicle},
    &(const struct command_spec){
        "tow", "add one and follow it, held to a course and m/s until it is steered",
        ARGUMENTS(BOAT, NUMBER("SPEED", 0, 30)), .apply = add_boat,
        .undo = entities_undo_add_vehicle},
    CAMERA_COMMANDS,
    NULL,
};

static const struct binding keys[] = {
    {.shown = "W A S D, left stick", "steer", ACTION_STEER, .applies = has_vehicle},
    {"v", "V, pad Y", "next boat; the last carries on by itself", ACTION_CALL,
     .call = helm_next_vehicle, .label = "Next boat", .featured = true, .applies = has_vehicles},
    WIND_BINDING("b", "B, pad B"),
    {.shown = "Click", .help = "splash"},
    {.shown = "Drop a file", .help = "sail a model"},
    RAIN_BINDING,
    {0},
};

const struct binding *const ocean_bindings[] = {keys, environment_bindings, camera_bindings, NULL};

void ocean_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines)
{
    const struct ocean *ocean = const_ocean_of(scene);
    helm_follow_stick(&ocean->entities, setting_word(scene->settings, OCEAN_CRUISE) == 1, mouse,
                      lines);
    if (!mouse.left || mouse.was_left || !mouse.placed)
        return;
    const struct frame_ocean *drawn = &frame->world.water.ocean;
    const struct sea_position anchor = in_drifting_frame(ocean, ocean->anchor);
    const vec2s origin =
        xy((float)(drawn->origin_x - anchor.x), (float)(drawn->origin_z - anchor.z));
    struct ray ray = frame_ray(frame, mouse.position);
    ray.origin = glms_vec3_add(ray.origin, xyz(origin.x, 0, origin.y));
    const float click_reach =
        glms_vec3_distance(frame->camera.eye, frame->camera.target) +
        click_windows * (float)ocean->def.ripple_cells * ocean->def.ripple_cell_size;
    float distance;
    if (tarn_water_cast_ray(tarn_ocean_water(ocean->sea), to_library(ray.origin),
                            to_library(ray.direction), click_reach, &distance) != TARN_OK)
        return;
    const vec3s at = glms_vec3_muladds(ray.direction, distance, ray.origin);
    const struct sea_position position = to_world(ocean, to_library(at));
    if (wake_windows_cover(ocean->sea, xy(at.x, at.z)))
        command_lines_add(lines, "splash %.3f %.3f %.3g", position.x, position.z,
                          -click_cells * ocean->def.ripple_cell_size);
}

void ocean_open_file(const char *path, struct command_lines *lines)
{
    char quoted[PATH_LIMIT] = "";
    words_append_quoted(quoted, sizeof quoted, path);
    if (mesh_file_is_named(path))
        command_lines_add(lines, "set hull %s", quoted);
}

void ocean_status(const struct scene *scene, char *buffer, size_t size)
{
    helm_status(scene, buffer, size);
    text_append(buffer, size, "Waves\t%.2g m\n",
                tarn_ocean_describe(const_ocean_of(scene)->sea).significant_height);
    scene_append_setting(scene, WORLD_QUALITY, buffer, size);
}
