/* The shore's commands, keys and status. */
#include "io/model/mesh_file.h"
#include "io/text/words.h"
#include "scenes/shore/shore.h"

const struct command_spec *const shore_commands[] = {&tsunami_command,   &pour_command,
                                                     &site_drop_command, &spring_command,
                                                     &drain_command,     &plug_command,
                                                     EARTHWORK_COMMANDS, &toss_command,
                                                     &site_boat_command, &shore_tow_command,
                                                     &steer_command,     &vessel_command,
                                                     CAMERA_COMMANDS,    NULL};

void shore_save(const struct scene *scene, struct text_buffer *script)
{
    earthworks_save(const_site_of(scene), script);
    springs_save(const_site_of(scene), script);
    site_save_entities(const_site_of(scene), script);
}

static void next_tide(const struct scene *scene, struct command_lines *lines)
{
    const double tide = setting(scene->settings, SHORE_TIDE);
    command_lines_add(lines, "set tide %g", tide > 0 ? -1 : tide < 0 ? 0 : 1.2);
}

static void append_tide(const struct scene *scene, char *buffer, size_t size)
{
    text_append(buffer, size, "%.3g m", tide_wanted(const_shore_of(scene)));
}

static const struct binding keys[] = {
    {.shown = "W A S D, left stick", "steer", ACTION_STEER, .applies = has_vehicle},
    {"v", "V, pad Y", "next boat", ACTION_CALL, .call = helm_next_vehicle, .label = "Next boat",
     .applies = has_vehicles},
    {.shown = "Click or drag", .help = "use the tool"},
    {"right-click", "Right click", "next tool", ACTION_CYCLE, .param = SHORE_TOOL},
    {"1", "1", "pour", ACTION_RUN, "set tool pour"},
    {"2", "2", "drag a breakwater", ACTION_RUN, "set tool dam", .label = "Breakwater",
     .featured = true},
    {"3", "3", "dig", ACTION_RUN, "set tool dig", .label = "Dig", .featured = true},
    {"4", "4", "toss things in", ACTION_RUN, "set tool toss", .label = "Toss", .featured = true},
    WIND_BINDING("b", "B, pad B"),
    {"g", "G", "high, low or mean tide", ACTION_CALL, .call = next_tide, .label = "Tide",
     .append_state = append_tide, .featured = true},
    {"j", "J", "a tsunami", ACTION_RUN, "tsunami", .label = "Tsunami", .featured = true},
    RAIN_BINDING,
    {"t", "T", "next terrain", ACTION_CYCLE, .param = SHORE_TERRAIN},
    {.shown = "Drop a file", .help = "set a height map in the sea, or sail a model"},
    {0},
};

const struct binding *const shore_bindings[] = {keys, environment_bindings, camera_bindings, NULL};

/* The first view stands still, for the tools, and a boat would soon leave it. */
void shore_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines)
{
    (void)frame;
    const struct entities *entities = const_entities_of(scene);
    const size_t count = lines->count;
    helm_follow_stick(entities,
                      setting_word(scene->settings, SHORE_CRUISE) == 1 &&
                          entities->items[entities->helm].autopilot.steer,
                      mouse, lines);
    if (lines->count > count && setting_word(scene->settings, VIEW_CAMERA) == CAMERA_DEMO)
        command_lines_add(lines, "set camera chase");
}

void shore_open_file(const char *path, struct command_lines *lines)
{
    char quoted[PATH_LIMIT] = "";
    words_append_quoted(quoted, sizeof quoted, path);
    command_lines_add(lines, "set %s %s",
                      text_ends_with(path, ".csv") ? "tide"
                      : mesh_file_is_named(path)   ? "hull"
                                                   : "terrain",
                      quoted);
}

void shore_status(const struct scene *scene, char *buffer, size_t size)
{
    const struct site *site = const_site_of(scene);
    const tarn_world *world = const_shore_of(scene)->world;
    const tarn_world_view view = tarn_world_describe(world);
    scene_append_setting(scene, SHORE_TOOL, buffer, size);
    helm_status(scene, buffer, size);
    text_append(buffer, size, "Waves\t%.2g m at sea",
                tarn_ocean_describe(view.ocean).significant_height);
    const vec2s boat = xy(site->entities.follow.position.x, site->entities.follow.position.z),
                cell = nearest_cell(land_cell(&site->land, boat), site->land.grid);
    if (has_vehicle(scene) && site_contains(site, boat))
        text_append(buffer, size, ", %.2f m at the boat",
                    tarn_world_statistics_at(world, (int)cell.x, (int)cell.y).significant_height);
    text_append(buffer, size, "\nTide\t%.1f m\n", view.tide);
    scene_append_setting(scene, WORLD_QUALITY, buffer, size);
}
