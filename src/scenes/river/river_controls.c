/* The river's commands, keys and status. */
#include "io/model/mesh_file.h"
#include "io/text/words.h"
#include "kit/plots/plot.h"
#include "scenes/river/river.h"

const struct command_spec *const river_commands[] = {&edge_command,      &pour_command,
                                                     &site_drop_command, &spring_command,
                                                     &drain_command,     &plug_command,
                                                     &section_command,   EARTHWORK_COMMANDS,
                                                     &toss_command,      &site_boat_command,
                                                     &steer_command,     &vessel_command,
                                                     CAMERA_COMMANDS,    NULL};

void river_save(const struct scene *scene, struct text_buffer *script)
{
    const struct river *river = const_river_of(scene);
    edges_save(river, script);
    earthworks_save(&river->site, script);
    springs_save(&river->site, script);
    sections_save(river, script);
    site_save_entities(&river->site, script);
}

static void cycle_time_scale(const struct scene *scene, struct command_lines *lines)
{
    const double now = setting(scene->settings, RIVER_TIME_SCALE),
                 maximum = 8 * sqrtf(const_river_of(scene)->site.land.scale);
    command_lines_add(lines, "set time_scale %g", now < maximum / 1.5 ? 3 * now : 1);
}

static void append_speed(const struct scene *scene, char *buffer, size_t size)
{
    text_append(buffer, size, "%.3g\xC3\x97", setting(scene->settings, RIVER_TIME_SCALE));
}

static bool is_raining(const struct scene *scene)
{
    return setting(scene->settings, RIVER_RAINFALL) > 0 || const_river_of(scene)->rain_record.path;
}

/* On real terrain streams take many minutes to form, so time is sped up, to about five substeps a
 * step. */
static void toggle_rain(const struct scene *scene, struct command_lines *lines)
{
    const struct land *land = &const_river_of(scene)->site.land;
    const float cloudburst = fmaxf(roundf(20 / sqrtf(land->scale)), 1) * 100,
                time_scale = fminf(plot_round_up(25 * land->cell_size), 1e5f);
    command_lines_add(lines, "set rainfall %g", is_raining(scene) ? 0 : fminf(cloudburst, 1e4f));
    if (!is_raining(scene) && !land->landscape && setting(scene->settings, RIVER_TIME_SCALE) == 1 &&
        time_scale > 1)
        command_lines_add(lines, "set time_scale %g", time_scale);
}

static bool has_dam(const struct scene *scene)
{
    return earthwork_newest(const_site_of(scene), EARTH_DAM) != NULL;
}

static const struct binding keys[] = {
    {.shown = "Click or drag", .help = "use the tool"},
    {"right-click", "Right click", "next tool", ACTION_CYCLE, .param = RIVER_TOOL},
    {"1", "1", "pour", ACTION_RUN, "set tool pour", .label = "Pour", .featured = true},
    {"2", "2", "drag a dam across the water", ACTION_RUN, "set tool dam", .label = "Dam",
     .featured = true},
    {"3", "3", "dig", ACTION_RUN, "set tool dig", .label = "Dig", .featured = true},
    {"4", "4", "toss things in", ACTION_RUN, "set tool toss", .label = "Toss", .featured = true},
    {"b", "B, pad B", "breach the dam that holds the water", ACTION_RUN, "breach",
     .applies = has_dam, .label = "Breach", .featured = true},
    {"g", "G", "faster, and round to true speed", ACTION_CALL, .call = cycle_time_scale,
     .label = "Speed", .append_state = append_speed, .featured = true},
    {"i", "I", "rain on or off", ACTION_CALL, .call = toggle_rain, .label = "Rain",
     .is_on = is_raining, .featured = true},
    {"t", "T", "next terrain", ACTION_CYCLE, .param = RIVER_TERRAIN},
    {.shown = "W A S D, left stick", "steer", ACTION_STEER, .applies = has_vehicle},
    {"v", "V, pad Y", "next boat", ACTION_CALL, .call = helm_next_vehicle, .label = "Next boat",
     .applies = has_vehicles},
    {.shown = "Drop a file", .help = "flood a height map, or sail a model"},
    {0},
};

const struct binding *const river_bindings[] = {keys, environment_bindings, camera_bindings, NULL};

void river_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines)
{
    (void)frame;
    helm_follow_stick(const_entities_of(scene), false, mouse, lines);
}

void river_open_file(const char *path, struct command_lines *lines)
{
    char quoted[PATH_LIMIT] = "";
    words_append_quoted(quoted, sizeof quoted, path);
    if (text_ends_with(path, ".csv"))
        command_lines_add(lines, "edge west level %s", quoted);
    else
        command_lines_add(lines, "set %s %s", mesh_file_is_named(path) ? "hull" : "terrain",
                          quoted);
}

void river_status(const struct scene *scene, char *buffer, size_t size)
{
    const struct river *river = const_river_of(scene);
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    const double seconds = floor(river_water_seconds(scene));
    scene_append_setting(scene, RIVER_TOOL, buffer, size);
    text_append(buffer, size, "Clock\t%.0f:%02.0f:%02.0f", floor(seconds / 3600),
                fmod(floor(seconds / 60), 60), fmod(seconds, 60));
    if (setting(scene->settings, RIVER_TIME_SCALE) != 1)
        text_append(buffer, size,
                    view.cut_short ? ", behind %g times true speed" : ", at %g times true speed",
                    setting(scene->settings, RIVER_TIME_SCALE));
    text_append(buffer, size, "\n");
    helm_status(scene, buffer, size);
    scene_append_setting(scene, WORLD_QUALITY, buffer, size);
}
