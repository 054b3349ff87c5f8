/* The shore's parameters, its setting up and its stepping. */
#include "scenes/shore/shore.h"

#include <stdlib.h>

static const float spray_reach = 70; /* metres from the camera's target */

static bool has_own_hull(const struct scene *scene)
{
    return scene->settings->values[SHORE_HULL].path != NULL;
}

static bool has_map(const struct scene *scene)
{
    return scene->settings->values[SHORE_TERRAIN].path != NULL;
}

static bool has_landscape(const struct scene *scene)
{
    return !has_map(scene);
}

static const struct param params[SHORE_PARAM_COUNT] = {
    [VIEW_CAMERA] = CAMERA_PARAM("demo", "free", "chase", "aboard", "wake"),
    [VIEW_LOOK] = LOOK_PARAM("realistic", "realistic", "depth", "speed", "waves"),
    VIEW_PARAMS,
    WORLD_PARAMS("40", "-115", "tropical"),
    WEATHER_PARAMS("5", "105", "1.7", "9", "84", 5),
    [WEATHER_DEPTH] =
        {"depth", PARAM_NUMBER, "auto", 1, 10000, "m", WORDS("auto"), true,
         "of the open sea, to which the bed eases round the land; auto is that of its deepest edge",
         .label = "Depth", .group = GROUP_WATER},
    [SHORE_TERRAIN] = {"terrain", PARAM_FILE, "island", .words = WORDS(ISLAND_NAMES),
                       .structural = true,
                       .help =
                           "the land; a file is a height map, as real elevations or as an image",
                       .label = "Terrain", .group = GROUP_SHAPE},
    MAP_PARAMS(SHORE_MAP_READING),
    TERRAIN_SIZE_PARAMS(SHORE_TERRAIN_SIZE, has_map),
    [SHORE_SEA_LEVEL] =
        {"sea_level", PARAM_NUMBER, "auto", -12000, 25000, "m", WORDS("auto"), true,
         "the map's height at mean tide; auto is 0, or else its lowest if that is far above",
         .label = "Sea level", .group = GROUP_SHAPE, .applies = has_map},
    [SHORE_GRID] = {"grid", PARAM_SIZE, "auto", 2, TARN_WORLD_MAX_SIDE, "cells", WORDS("auto"),
                    true,
                    "the land's; one number is for the longer side; auto is a map's own samples up "
                    "to 512, and otherwise 336",
                    .label = "Grid", .group = GROUP_ADVANCED},
    [SHORE_MANNING] = {"manning", PARAM_NUMBER, "0.02", 0, 1, .structural = true,
                       .help = "the bed's friction: 0.02 is sand, and 0.06 a reef",
                       .label = "Friction", .group = GROUP_WATER},
    [SHORE_VEHICLES] = {"vehicles", PARAM_FLAGS, "catamaran,speedboat", .words = WORDS(BOAT_NAMES),
                        .help = "the boats that the scene starts with", .label = "Boats",
                        .group = GROUP_VEHICLES},
    [SHORE_TIDE] = {"tide", PARAM_NUMBER, "0", -20, 20, "m",
                    .help = "the sea's height over its mean, which it reaches at 3 cm a second; a "
                            "file is a gauge's record",
                    .label = "Tide", .group = GROUP_WATER, .takes_file = true},
    [SHORE_TIME_SCALE] =
        {"time_scale", PARAM_NUMBER, "1", 0.001, 1000,
         .help = "the water's seconds in each of the scene's; a step's cost grows with it",
         .label = "Time scale", .group = GROUP_WATER},
    [SHORE_CRUISE] =
        {"cruise", PARAM_CHOICE, "on", .words = WORDS("off", "on"),
         .help = "whether those boats go round the land until they are steered, or lie at moorings",
         .label = "Autopilot", .group = GROUP_VEHICLES},
    [SHORE_CRUISE_SPEED] = {"cruise_speed", PARAM_NUMBER, "5", 0, 7, "m/s",
                            .help = "how fast they then go", .label = "Cruising speed",
                            .group = GROUP_VEHICLES},
    [SHORE_COLOUR_RANGE] = {"colour_range", PARAM_NUMBER, "auto", 1e-4, 1e4, .words = WORDS("auto"),
                            .help = "the value at the top of a chart's legend",
                            .label = "Colour range", .group = GROUP_VIEW, .applies = site_is_chart},
    SITE_PARAMS(SHORE_TOOL, "toss", has_landscape, has_own_hull),
};

static bool check(const struct settings *settings, struct failure *failure)
{
    return own_hull_check(settings->values + SHORE_HULL, failure);
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    struct land land;
    struct prefab own = {0};
    const bool valid = shore_lay_out(settings, &land, failure) &&
                       record_check(settings->values[SHORE_TIDE].path, QUANTITY_LEVEL, failure) &&
                       own_hull_create(NULL, settings->values + SHORE_HULL, &own, failure);
    *grid = land.grid;
    land_free(&land);
    prefab_free(&own);
    return valid;
}

/* Cost estimate, in steps of a plain grid's cell. The ocean's part is the same at any size. */
static double work(const struct settings *settings, struct extent grid)
{
    const double cell = setting_or(settings, SHORE_TERRAIN_SIZE, ISLAND_WIDTH) / grid.width;
    return setting(settings, SHORE_TIME_SCALE) *
           (2e6 + 20.0 * (grid.width + 48) * (grid.height + 48) / glm_clamp((float)cell, 0.1f, 2));
}

static tarn_world_weather weather_of(const struct settings *settings)
{
    return (tarn_world_weather){setting_float(settings, WEATHER_WIND),
                                setting_float(settings, WEATHER_WIND_DIRECTION),
                                setting_float(settings, WEATHER_FETCH),
                                setting_float(settings, WEATHER_CHOPPINESS),
                                setting_float(settings, WEATHER_SWELL),
                                setting_float(settings, WEATHER_SWELL_PERIOD),
                                setting_float(settings, WEATHER_SWELL_DIRECTION),
                                setting_float(settings, WEATHER_CURRENT),
                                setting_float(settings, WEATHER_CURRENT_DIRECTION)};
}

static bool create_world(const struct shore *shore, const struct land *land, tarn_world **world,
                         struct failure *failure)
{
    const struct scene *scene = &shore->site.scene;
    const struct record *tides = &shore->tide_record;
    tarn_world_def def = tarn_world_default_def();
    def.land = land_terrain(land);
    def.weather = weather_of(scene->settings);
    def.depth = (float)setting_or(scene->settings, WEATHER_DEPTH, 0);
    def.tide = tides->path
                   ? glm_clamp(record_mean(tides, tides->since, 1.0 / SITE_STEPS_PER_SECOND),
                               -TARN_WORLD_MAX_TIDE, TARN_WORLD_MAX_TIDE)
                   : setting_float(scene->settings, SHORE_TIDE);
    def.manning = setting_float(scene->settings, SHORE_MANNING);
    def.seed = shore->seed;
    def.wake_windows = WAKE_WINDOWS;
    def.wake_cells = SHORE_WAKE_CELLS;
    if (has_own_hull(scene))
        def.wake_cell_size =
            fmaxf(setting_float(scene->settings, SHORE_HULL + HULL_LENGTH) / 15, 0.2f);
    def.runtime = scene->host->runtime;
    const tarn_spring river = landscape_spring(land->landscape, land->scale);
    return succeeded(tarn_world_create(&def, world), failure) &&
           succeeded(tarn_world_set_springs(*world, &river, river.discharge > 0), failure);
}

static tarn_result add_body(struct scene *scene, const tarn_body_def *def, tarn_body_id *id)
{
    return tarn_world_add_body(shore_of(scene)->world, def, id);
}

/* Takes ownership of a new world and its land. */
static void start(struct shore *shore, tarn_world *world, bool keeps_view)
{
    struct site *site = &shore->site;
    const tarn_world_view cells = tarn_world_describe(world);
    shore->world = world;
    shore->changes++;
    wake_windows_park(cells.ocean);
    shore->phase = SHORE_NEW;
    shore->due_steps = 0;
    shore->tide = cells.tide;
    shore->tide_record.since = 0;
    shore->tsunami = (struct tsunami){0};
    site->tool_scale = site->land.cell_size;
    site->entities.bodies = tarn_world_bodies(world);
    site->entities.steps = 0;
    site->scene.grid = site->land.grid;
    if (!keeps_view) {
        const struct camera_rig rig = shore_camera_rig(shore);
        camera_start(&site->scene, &rig);
        site->scene.camera.origin_y = site->land.datum;
    }
    shore->deferred->is_settled = true; /* what is launched here floats on the water as it is */
    shore_populate(shore);
    flotsam_populate(site);
    shore->deferred->is_settled = false;
    shore_follow(shore, true);
}

/* Makes the world anew. `param` is the one that changed, or SHORE_PARAM_COUNT for a reset. The
 * user's edits are replayed unless the ground changed. */
static bool rebuild(struct shore *shore, size_t param, struct failure *failure)
{
    struct site *site = &shore->site;
    struct scene *scene = &site->scene;
    struct land land;
    if (!shore_lay_out(scene->settings, &land, failure))
        return false;
    const bool same_ground = shore->world && land_is_same(&land, &site->land),
               is_of_land = param >= SHORE_TERRAIN && param <= SHORE_GRID;
    if (same_ground && is_of_land) {
        land_free(&land);
        return true;
    }
    const bool new_land = is_of_land && param != SHORE_GRID;
    tarn_world *world = NULL;
    struct prefab own = {0};
    struct drawn_cells drawn = {0};
    float *levels =
        calloc((size_t)(land.grid.width + 2) * (size_t)(land.grid.height + 2), sizeof *levels);
    if (!((levels || fail_memory(failure)) &&
          entities_prepare_wanted(scene, scene->settings->values[SHORE_VEHICLES].flags, failure) &&
          scene_back_up_edits(scene, new_land ? EDITS_DISCARDED : EDITS_REPLAYED, failure) &&
          create_world(shore, &land, &world, failure) &&
          drawn_cells_create(&drawn, &land, world, failure) &&
          own_hull_create(scene, site_hull_values(site), &own, failure))) {
        tarn_world_destroy(world);
        drawn_cells_free(&drawn);
        prefab_free(&own);
        land_free(&land);
        free(levels);
        return false;
    }
    if (!same_ground)
        fputs(land.remarks, stderr);
    const bool keeps_view = shore->world && !new_land;
    open_sea_view_free(&shore->open_sea);
    tarn_world_destroy(shore->world);
    drawn_cells_free(&shore->drawn);
    site_clear(site);
    site->land = land;
    site->levels = levels;
    site->entities.prefabs[ENTITY_USER_MODEL] = own;
    own_hull_print_guesses(site_hull_values(site), &own);
    shore->drawn = drawn;
    start(shore, world, keeps_view);
    return true;
}

static bool reset(struct scene *scene, struct failure *failure)
{
    shore_of(scene)->seed = scene->random.state;
    return rebuild(shore_of(scene), SHORE_PARAM_COUNT, failure);
}

static bool create(struct scene *scene, struct failure *failure)
{
    struct shore *shore = shore_of(scene);
    struct site *site = &shore->site;
    site->type = &shore_site;
    site->dry_threshold = 0.012f;
    site->has_waves = site->entities.follows_heave = true;
    site->entities.add_body = add_body;
    shore->deferred = calloc(1, sizeof *shore->deferred);
    return (shore->deferred || fail_memory(failure)) &&
           splashes_create(scene, &site->splashes, 0, failure) && tide_load(shore, failure) &&
           reset(scene, failure);
}

static void destroy(struct scene *scene)
{
    struct shore *shore = shore_of(scene);
    open_sea_view_free(&shore->open_sea);
    tarn_world_destroy(shore->world);
    site_destroy(&shore->site);
    drawn_cells_free(&shore->drawn);
    record_free(&shore->tide_record);
    free(shore->deferred);
}

/* Before the first step there is nothing to blend from, so the weather and the tide start anew. */
static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    struct shore *shore = shore_of(scene);
    const bool is_weather =
        param >= WEATHER_WIND && param <= WEATHER_CURRENT_DIRECTION && param != WEATHER_DEPTH;
    if (param == SHORE_TIDE && !tide_load(shore, failure))
        return false;
    if (param == WEATHER_DEPTH || (param >= SHORE_TERRAIN && param <= SHORE_VEHICLES) ||
        param >= SHORE_HULL ||
        (scene->steps == 0 && (is_weather || param == SHORE_TIDE || param == SHORE_CRUISE)))
        return rebuild(shore, param, failure);
    if (param == SHORE_FLOTSAM)
        flotsam_populate(&shore->site);
    if (!is_weather)
        return true;
    const tarn_world_weather weather = weather_of(scene->settings);
    shore->changes++;
    shore->open_sea.ripples_are_final = false;
    return succeeded(tarn_world_set_weather(shore->world, &weather, WEATHER_BLEND_SECONDS),
                     failure);
}

/* It is only for the picture, and too small to see on a large map. */
static void step_spray(struct shore *shore)
{
    struct site *site = &shore->site;
    const struct scene *scene = &site->scene;
    const tarn_water *water = tarn_world_water(shore->world);
    tarn_spray *spray = site->splashes.spray;
    const vec3s middle =
        has_vehicle(scene) && setting_word(scene->settings, VIEW_CAMERA) >= CAMERA_CHASE
            ? site->entities.follow.position
        : scene->camera.mode == CAMERA_FREE ? scene->camera.start.target
                                            : scene->camera.rig.home.target;
    tarn_spray_set_wind(spray, tarn_water_wind(water));
    entities_splash(&site->entities, &site->splashes, water);
    tarn_spray_churn(spray, water, (tarn_place){middle.x, middle.z},
                     (tarn_place){spray_reach, spray_reach}, 0.5f);
    tarn_spray_step(spray, water, 1);
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    (void)maximum;
    (void)showing;
    struct shore *shore = shore_of(scene);
    struct entities *entities = &shore->site.entities;
    const double time_scale = setting(scene->settings, SHORE_TIME_SCALE), rounding = 1e-6;
    tarn_world *world = shore_get_under_way(shore);
    shore->due_steps += time_scale;
    springs_follow_records(&shore->site, time_scale / SITE_STEPS_PER_SECOND);
    for (; (double)entities->steps < shore->due_steps - rounding; entities->steps++) {
        tide_step(shore);
        shore_steer(shore);
        tarn_world_step(world, 1);
        shore->changes++;
        shore_follow(shore, false);
        if (time_scale <= 3)
            step_spray(shore);
        else
            tarn_spray_clear(shore->site.splashes.spray);
    }
    return 1;
}

static double water_seconds(const struct scene *scene)
{
    return tarn_world_describe(const_shore_of(scene)->world).time;
}

/* Under the first view's target if that is deep enough, or else the deepest of its row. */
static vec2s open_water(const struct scene *scene)
{
    const struct site *site = const_site_of(scene);
    const vec3s target = scene->camera.rig.home.target;
    const tarn_heights bed = site->type->bed(site);
    vec2s cell = nearest_cell(land_cell(&site->land, xy(target.x, target.z)), scene->grid);
    const float *row = bed.cells + (int)cell.y * bed.stride;
    for (int x = 0; x < bed.width && row[(int)cell.x] > -0.5f; x++)
        cell.x = row[x] < row[(int)cell.x] ? (float)x : cell.x;
    return cell;
}

static void measure(const struct scene *scene, struct report *report)
{
    const struct site *site = const_site_of(scene);
    const tarn_heights levels = shore_heights(scene), bed = site->type->bed(site);
    for (int z = 0; z < bed.height; z++) {
        for (int x = 0; x < bed.width; x++) {
            const double level = levels.cells[z * levels.stride + x],
                         depth = level - site->land.datum - bed.cells[z * bed.stride + x];
            if (depth <= site->dry_threshold)
                continue;
            report->max_height = fmax(report->max_height, fabs(level));
            report->volume += depth * site->land.cell_size * site->land.cell_size;
        }
    }
    report->map = site->land.summary;
    report->hull = own_hull_report(&site->entities.prefabs[ENTITY_USER_MODEL]);
}

const struct scene_type shore_scene = {
    .name = "shore",
    .help = "one water from the horizon to the beach: surf, tides, a river's mouth and a harbour",
    .steps_per_second = SITE_STEPS_PER_SECOND,
    .has_camera = true,
    .size = sizeof(struct shore),
    .params = params,
    .param_count = SHORE_PARAM_COUNT,
    .featured = WORDS("swell", "wind", "tide", "terrain", "look", "camera"),
    .file_param = "terrain",
    .commands = shore_commands,
    .bindings = shore_bindings,
    .check = check,
    .validate = validate,
    .work = work,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = reset,
    .save = shore_save,
    .step = step,
    .describe = shore_describe,
    .follow_mouse = shore_follow_mouse,
    .toolboxes = (const struct toolbox *const[]){&site_toolbox, NULL},
    .open_file = shore_open_file,
    .status = shore_status,
    .heights = shore_heights,
    .height = shore_height,
    .placement = site_placement,
    .locate = site_locate,
    .water_seconds = water_seconds,
    .open_water = open_water,
    .layers = shore_layers,
    .measure = measure,
    .body = site_report_body,
};
