/* The coast's commands, keys and mouse. */
#include "scenes/coast/coast.h"

#include "io/model/mesh_file.h"
#include "io/text/words.h"

static const float click_amplitude = 2.5f;

static bool splash_at(struct scene *scene, vec2s position, float amplitude, struct failure *failure)
{
    struct coast *coast = coast_of(scene);
    splashes_plunge(&coast->splashes, tarn_sea_water(coast->sea), position, 0.6f,
                    3.2f * fminf(fabsf(amplitude), 6));
    return succeeded(
        tarn_waves_splash(tarn_sea_waves(coast->sea), position.x, position.y, amplitude), failure);
}

static vec2s position_of(const struct command *command, size_t first)
{
    return (vec2s){{argument(command, first), argument(command, first + 1)}};
}

static vec2s position_of_cell(const struct coast *coast, const struct command *command)
{
    return glms_vec2_sub(
        glms_vec2_scale(glms_vec2_adds(position_of(command, 0), 0.5f), coast->cell_size),
        coast_half_size(coast));
}

static bool splash(struct scene *scene, const struct command *command, struct failure *failure)
{
    return splash_at(scene, position_of(command, 0), argument(command, 2), failure);
}

static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    return splash_at(scene, position_of_cell(coast_of(scene), command), argument(command, 2),
                     failure);
}

static bool point(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    coast_of(scene)->pointer = position_of_cell(coast_of(scene), command);
    return true;
}

static bool press(struct scene *scene, const struct command *command, struct failure *failure)
{
    return !text_is(command->spec->name, "press") ||
           splash_at(scene, coast_of(scene)->pointer, click_amplitude, failure);
}

static bool add_vehicle(struct scene *scene, const struct command *command, struct failure *failure)
{
    const enum entity_kind kind = (enum entity_kind)command->arguments[0].word;
    struct coast *coast = coast_of(scene);
    if (!coast_launch(coast, kind, position_of(command, 1),
                      designs[kind].role == ROLE_AIRCRAFT ? argument_or(command, 4, 6) : 0,
                      argument_or(command, 3, 0), 0, failure))
        return false;
    coast->entities.items[coast->entities.vehicle_count - 1].launch.by_command = true;
    return true;
}

/* Returns the vehicle at the helm and turns its autopilot off. Fails if it lacks the given role. */
static struct entity *take_over(struct scene *scene, const struct command *command, enum role role,
                                struct failure *failure)
{
    struct coast *coast = coast_of(scene);
    struct entity *boat = &coast->entities.items[coast->entities.helm];
    if (coast->entities.vehicle_count == 0 || role_of(boat) != role) {
        failure_set(failure, ERROR_USAGE, "%s: choose %s first, with the command vessel",
                    command->spec->name, role == ROLE_TURRET ? "a turret" : "an aircraft");
        return NULL;
    }
    if (!is_steered(scene, boat))
        boat->controls.throttle = boat->controls.rudder = boat->controls.climb = 0;
    boat->controls.until = UINT64_MAX;
    return boat;
}

static bool climb(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct entity *craft = take_over(scene, command, ROLE_AIRCRAFT, failure);
    if (craft)
        craft->controls.climb = argument(command, 0);
    return craft != NULL;
}

static bool engine(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct entity *craft = take_over(scene, command, ROLE_AIRCRAFT, failure);
    if (craft)
        craft->rotor.is_stopped = command->arguments[0].word == 0;
    return craft != NULL;
}

static bool aim(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct entity *turret = take_over(scene, command, ROLE_TURRET, failure);
    if (turret)
        turret_aim(turret, argument(command, 0), argument(command, 1));
    return turret != NULL;
}

static bool fire(struct scene *scene, const struct command *command, struct failure *failure)
{
    const struct entity *turret = take_over(scene, command, ROLE_TURRET, failure);
    return turret && turret_fire(coast_of(scene), turret, failure);
}

static const char *const switch_words[] = {"off", "on", NULL};

#define PLACE NUMBER("X", -1e4, 1e4), NUMBER("Z", -1e4, 1e4)
#define KIND \
    { \
        "KIND", PARAM_CHOICE, .words = WORDS(VEHICLE_NAMES, "own") \
    }
#define HEADING NUMBER("HEADING", -3600, 3600)
#define AMPLITUDE NUMBER("AMPLITUDE", -100, 100)

const struct command_spec *const coast_commands[] = {
    &(const struct command_spec){"splash", "start a ring; all in metres",
                                 ARGUMENTS(PLACE, AMPLITUDE), .apply = splash},
    &steer_command,
    &vessel_command,
    &(const struct command_spec){"boat",
                                 "add a vehicle, or your own hull; heading 0 is +z and 90 is +x",
                                 ARGUMENTS(KIND, PLACE, HEADING), 1, .apply = add_vehicle,
                                 .undo = entities_undo_add_vehicle},
    &(const struct command_spec){"launch", "the same, with an aircraft's height over the ground",
                                 ARGUMENTS(KIND, PLACE, HEADING, NUMBER("ALTITUDE", 0, 1000)),
                                 .apply = add_vehicle, .undo = entities_undo_add_vehicle},
    &(const struct command_spec){"climb", "an aircraft's rate, from -1 to 1 of 4 m/s",
                                 ARGUMENTS(NUMBER("RATE", -1, 1)), .apply = climb},
    &(const struct command_spec){"engine", "turn an aircraft's off or on",
                                 ARGUMENTS({"STATE", PARAM_CHOICE, .words = switch_words}),
                                 .apply = engine},
    &(const struct command_spec){"aim", "point a turret, in degrees",
                                 ARGUMENTS(HEADING, NUMBER("ELEVATION", -10, 80)), .apply = aim},
    &(const struct command_spec){"fire", "fire a turret's shell, at 26 m/s", .apply = fire},
    &(const struct command_spec){
        "drop", "a splash at a cell; particles have their own radius",
        ARGUMENTS(CELL_ARGUMENTS(NUMBER), AMPLITUDE, NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE)), 1,
        true, .apply = drop},
    &(const struct command_spec){"poke", "the same", ARGUMENTS(CELL_ARGUMENTS(INTEGER), AMPLITUDE),
                                 0, true, .apply = drop},
    &(const struct command_spec){"pointer", "move the mouse to a cell",
                                 ARGUMENTS(CELL_ARGUMENTS(NUMBER)), 0, true, .apply = point},
    &(const struct command_spec){"press", "click there", .apply = press},
    &(const struct command_spec){"release", "end the click", .apply = press},
    CAMERA_COMMANDS,
    NULL,
};

static void trigger(const struct scene *scene, struct command_lines *lines)
{
    const struct coast *coast = const_coast_of(scene);
    const struct entity *boat = &coast->entities.items[coast->entities.helm];
    if (coast->entities.vehicle_count > 0 && role_of(boat) == ROLE_TURRET)
        command_lines_add(lines, "fire");
    if (coast->entities.vehicle_count > 0 && role_of(boat) == ROLE_AIRCRAFT)
        command_lines_add(lines, "engine %s", boat->rotor.is_stopped ? "on" : "off");
}

static size_t count_role(const struct scene *scene, enum role role)
{
    const struct coast *coast = const_coast_of(scene);
    size_t count = 0;
    for (size_t i = 0; i < coast->entities.vehicle_count; i++)
        count += role_of(&coast->entities.items[i]) == role;
    return count;
}

static bool has_aircraft(const struct scene *scene)
{
    return count_role(scene, ROLE_AIRCRAFT) > 0;
}

static bool has_trigger(const struct scene *scene)
{
    return has_aircraft(scene) || count_role(scene, ROLE_TURRET) > 0;
}

static void toggle_rain(const struct scene *scene, struct command_lines *lines)
{
    environment_toggle_rain(scene, COAST_RAINFALL, 20, lines);
}

static bool is_raining(const struct scene *scene)
{
    return setting(scene->settings, COAST_RAINFALL) > 0;
}

static const struct binding keys[] = {
    {.shown = "W A S D, left stick",
     "steer, fly, or aim a turret",
     ACTION_STEER,
     .applies = has_vehicle},
    {.shown = "R F, triggers", "aircraft: climb, descend", ACTION_STEER, .applies = has_aircraft},
    {"space", "Space, pad A", "turret: fire; aircraft: engine", ACTION_CALL, .call = trigger,
     .label = "Fire or engine", .featured = true, .applies = has_trigger},
    {"v", "V, pad Y", "next vehicle; the last carries on by itself", ACTION_CALL,
     .call = helm_next_vehicle, .label = "Next vehicle", .featured = true, .applies = has_vehicles},
    {"h", "H, pad B", "bring in the aircraft and turrets", ACTION_RUN,
     "set vehicles catamaran,tugboat,helicopter,twinfan,turret", .label = "All vehicles",
     .featured = true},
    {.shown = "Click", .help = "splash"},
    {"t", "T", "next terrain", ACTION_CYCLE, .param = COAST_TERRAIN},
    {.shown = "Drop a file", .help = "sail a model, or use a height map"},
    {"i", "I", "rain on or off", ACTION_CALL, .call = toggle_rain, .label = "Rain",
     .is_on = is_raining, .featured = true},
    {0},
};

const struct binding *const coast_bindings[] = {keys, environment_bindings, camera_bindings, NULL};

void coast_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines)
{
    const struct coast *coast = const_coast_of(scene);
    helm_follow_stick(&coast->entities, setting_word(scene->settings, COAST_CRUISE) == 1, mouse,
                      lines);
    const vec2s half = coast_half_size(coast);
    const tarn_shore shore = tarn_sea_shore(coast->sea);
    vec3s at;
    if (mouse.left && !mouse.was_left && mouse.placed &&
        ray_meets_level(frame_ray(frame, mouse.position), 0, &at) && fabsf(at.x) < half.x - 0.01f &&
        fabsf(at.z) < half.y - 0.01f &&
        (!shore.distances || tarn_shore_distance(shore, at.x, at.z) > shore.spacing))
        command_lines_add(lines, "splash %.2f %.2f %g", at.x, at.z, click_amplitude);
}

void coast_open_file(const char *path, struct command_lines *lines)
{
    char quoted[PATH_LIMIT] = "";
    words_append_quoted(quoted, sizeof quoted, path);
    command_lines_add(lines, "set %s %s", mesh_file_is_named(path) ? "hull" : "terrain", quoted);
}

void coast_status(const struct scene *scene, char *buffer, size_t size)
{
    const struct coast *coast = const_coast_of(scene);
    helm_status(scene, buffer, size);
    text_append(buffer, size, "Particles\t%zu\n", tarn_waves_count(tarn_sea_waves(coast->sea)));
    scene_append_setting(scene, WORLD_QUALITY, buffer, size);
}
