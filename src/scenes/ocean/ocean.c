/* The ocean's parameters and its stepping. */
#include "scenes/ocean/ocean.h"

#include <stdlib.h>

static const float default_wake_cell = 0.36f, cells_per_hull = 21;

static bool has_own_hull(const struct scene *scene)
{
    return scene->settings->values[OCEAN_HULL].path != NULL;
}

static const struct param params[OCEAN_PARAM_COUNT] = {
    [VIEW_CAMERA] = CAMERA_PARAM("demo", "free", "chase", "aboard", "wake"),
    [VIEW_LOOK] = LOOK_PARAM("realistic", "realistic"),
    VIEW_PARAMS,
    WORLD_PARAMS("32", "20", "ocean"),
    WEATHER_PARAMS("9", "215", "0", "9", "170", 20),
    [WEATHER_DEPTH] = {"depth", PARAM_NUMBER, "1000", 0.1, 10000, "m",
                       .help = "shallow water slows long waves, and lowers the wind's",
                       .label = "Depth", .group = GROUP_WATER},
    [OCEAN_VEHICLES] = {"vehicles", PARAM_FLAGS, "catamaran,tugboat", .words = WORDS(BOAT_NAMES),
                        .help = "the boats that the scene starts with", .label = "Boats",
                        .group = GROUP_VEHICLES},
    HULL_PARAMS(OCEAN_HULL, has_own_hull),
    [OCEAN_CRUISE] = {"cruise", PARAM_CHOICE, "on", .words = WORDS("off", "on"),
                      .help = "whether boats that nobody steers go by themselves",
                      .label = "Autopilot", .group = GROUP_VEHICLES},
    [OCEAN_CRUISE_SPEED] = {"cruise_speed", PARAM_NUMBER, "5.6", 0, 7, "m/s",
                            .help = "how fast they then go", .label = "Cruising speed",
                            .group = GROUP_VEHICLES},
    [OCEAN_BUOYS] = {"buoys", PARAM_INTEGER, "2", 0, MAX_BUOYS,
                     .help = "how many; one that is left far astern is laid again ahead",
                     .label = "Buoys", .group = GROUP_VEHICLES},
    [OCEAN_WAKE_CELL] = {"wake_cell", PARAM_NUMBER, "auto", 0.002, 20, "m", WORDS("auto"),
                         .help =
                             "wakes and splashes have 512 of these each way, round each group of "
                             "boats; auto is 0.36, or suits your own hull",
                         .label = "Wakes' cell", .group = GROUP_ADVANCED},
    [OCEAN_GRID] = {"grid", PARAM_SIZE, "256", TARN_GRID_MIN_SIDE, TARN_CAUSTICS_MAX_SIDE, "points",
                    .structural = true,
                    .help = "the points along each side of the square that is exported",
                    .label = "Export's grid", .group = GROUP_ADVANCED},
    [OCEAN_PATCH] = {"patch", PARAM_NUMBER, "256", 1, 100000, "m",
                     .help = "the side of that square, round the followed boat or else the origin",
                     .label = "Export's side", .group = GROUP_ADVANCED},
    [OCEAN_TILE] = {"tile", PARAM_CHOICE, "off", .words = WORDS("off", "on"),
                    .help = "the sea repeats exactly over that square, and exports leave out wakes",
                    .label = "Tile", .group = GROUP_ADVANCED},
};

_Static_assert(ENTITY_CATAMARAN == 0 && ENTITY_SPEEDBOAT == 2, "the flags of `vehicles` are kinds");

static bool check(const struct settings *settings, struct failure *failure)
{
    const struct extent grid = settings->values[OCEAN_GRID].size;
    return (grid.width == grid.height ||
            fail_usage(failure, "grid: the ocean's is square, so give one number")) &&
           own_hull_check(settings->values + OCEAN_HULL, failure);
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    struct prefab own = {0};
    const bool valid = own_hull_create(NULL, settings->values + OCEAN_HULL, &own, failure);
    *grid = settings->values[OCEAN_GRID].size;
    prefab_free(&own);
    return valid;
}

static tarn_ocean_def make_ocean_def(const struct ocean *ocean)
{
    const struct settings *settings = ocean->scene.settings;
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = setting_float(settings, WEATHER_WIND);
    def.wind_direction = setting_float(settings, WEATHER_WIND_DIRECTION);
    def.fetch = setting_float(settings, WEATHER_FETCH);
    def.depth = setting_float(settings, WEATHER_DEPTH);
    def.choppiness = setting_float(settings, WEATHER_CHOPPINESS);
    def.swell = setting_float(settings, WEATHER_SWELL);
    def.swell_period = setting_float(settings, WEATHER_SWELL_PERIOD);
    def.swell_direction = setting_float(settings, WEATHER_SWELL_DIRECTION);
    def.current = ocean->scene.host->loop_steps ? 0 : setting_float(settings, WEATHER_CURRENT);
    def.current_direction = setting_float(settings, WEATHER_CURRENT_DIRECTION);
    def.seed = ocean->def.seed;
    def.tiles = setting_word(settings, OCEAN_TILE) == 1;
    if (def.tiles)
        def.length = setting_float(settings, OCEAN_PATCH);
    def.loop = scene_loop_seconds(&ocean->scene);
    def.step_seconds = 1.0f / OCEAN_STEPS_PER_SECOND;
    def.ripple_cells = WAKE_CELLS;
    def.extra_windows = WAKE_WINDOWS - 1;
    def.ripple_cell_size = default_wake_cell;
    if (setting_word(settings, OCEAN_WAKE_CELL) == NO_WORD)
        def.ripple_cell_size = setting_float(settings, OCEAN_WAKE_CELL);
    else if (has_own_hull(&ocean->scene))
        def.ripple_cell_size =
            fmaxf(setting_float(settings, OCEAN_HULL + HULL_LENGTH) / cells_per_hull, 0.15f);
    def.runtime = ocean->scene.host->runtime;
    return def;
}

static tarn_result add_body(struct scene *scene, const tarn_body_def *def, tarn_body_id *id)
{
    return tarn_ocean_add_body(ocean_of(scene)->sea, def, id);
}

/* Adds the boats to a new sea, keeping their state. */
static bool move_boats_to(struct ocean *ocean, tarn_ocean *sea, struct failure *failure)
{
    struct entities *entities = &ocean->entities;
    tarn_body_id ids[MAX_VEHICLES];
    for (size_t i = 0; i < entities->vehicle_count; i++) {
        struct entity boat = entities->items[i];
        boat.before = entity_state(entities, &boat);
        const tarn_body_def body = entity_body(&boat);
        if (!succeeded(tarn_ocean_add_body(sea, &body, &ids[i]), failure))
            return false;
    }
    for (size_t i = 0; i < entities->vehicle_count; i++)
        entities->items[i].id = ids[i];
    return true;
}

enum { NEW_HULL = 1, NEW_VEHICLES = 2 };

/* Recreates the sea, and whatever the NEW_ flags in `what` name. The old hull must outlive the old
 * sea, which uses it. */
static bool rebuild(struct ocean *ocean, unsigned what, struct failure *failure)
{
    struct scene *scene = &ocean->scene;
    struct entities *entities = &ocean->entities;
    const struct value *values = scene->settings->values;
    if (!entities_prepare_wanted(scene, values[OCEAN_VEHICLES].flags, failure))
        return false;
    const tarn_ocean_def def = make_ocean_def(ocean);
    struct prefab new_hull = {0};
    tarn_ocean *sea = NULL;
    const bool made =
        (!(what & NEW_VEHICLES) || entities_back_up(scene, true, failure)) &&
        (!(what & NEW_HULL) || own_hull_create(scene, values + OCEAN_HULL, &new_hull, failure)) &&
        succeeded(tarn_ocean_create(&def, &sea), failure) &&
        succeeded(tarn_ocean_set_anchor(sea, ocean->anchor.x, ocean->anchor.z), failure) &&
        ((what & NEW_VEHICLES) || move_boats_to(ocean, sea, failure));
    tarn_ocean_destroy(made ? ocean->sea : sea);
    if (made && (what & NEW_HULL)) {
        const struct prefab old = entities->prefabs[ENTITY_USER_MODEL];
        entities->prefabs[ENTITY_USER_MODEL] = new_hull;
        new_hull = old;
        own_hull_print_guesses(values + OCEAN_HULL, &entities->prefabs[ENTITY_USER_MODEL]);
    }
    prefab_free(&new_hull);
    if (!made)
        return false;

    ocean->sea = sea;
    tarn_spray_clear(ocean->splashes.spray);
    ocean->def = def;
    ocean->changes++;
    open_sea_view_free(&ocean->open_sea);
    wake_windows_park(sea);
    entities->count = entities->vehicle_count;
    entities->add_body = add_body;
    entities->bodies = tarn_ocean_bodies(sea);
    if (scene->steps > 0)
        tarn_ocean_set_time(sea, scene_seconds(scene, 1));
    ocean_move_anchor(ocean, what & NEW_VEHICLES ? (struct sea_position){0, 0} : ocean->anchor);
    if (what & NEW_VEHICLES) {
        entities_clear(entities);
        ocean_populate(ocean);
    }
    ocean_follow(ocean, true);
    ocean_lay_buoys(ocean);
    ocean_warn_of_losses(ocean);
    return true;
}

static bool reset(struct scene *scene, struct failure *failure)
{
    ocean_of(scene)->def.seed = scene->random.state;
    return rebuild(ocean_of(scene), NEW_HULL | NEW_VEHICLES, failure);
}

static bool resize_patch(struct ocean *ocean, struct failure *failure)
{
    const struct extent grid = ocean->scene.settings->values[OCEAN_GRID].size;
    float *heights = calloc((size_t)(grid.width + 2) * (size_t)(grid.height + 2), sizeof(float));
    if (!heights)
        return fail_memory(failure);
    free(ocean->patch->heights);
    *ocean->patch = (struct patch){heights};
    ocean->scene.grid = grid;
    return true;
}

static bool create(struct scene *scene, struct failure *failure)
{
    struct ocean *ocean = ocean_of(scene);
    const struct camera_rig rig = ocean_camera_rig();
    camera_start(scene, &rig);
    ocean->entities.follows_heave = true;
    ocean->patch = calloc(1, sizeof *ocean->patch);
    return (ocean->patch || fail_memory(failure)) && resize_patch(ocean, failure) &&
           entities_prepare(scene, ENTITY_RED_BUOY, 1, failure) &&
           entities_prepare(scene, ENTITY_GREEN_BUOY, 1, failure) &&
           splashes_create(scene, &ocean->splashes, 0, failure) && reset(scene, failure);
}

static void destroy(struct scene *scene)
{
    struct ocean *ocean = ocean_of(scene);
    open_sea_view_free(&ocean->open_sea);
    tarn_ocean_destroy(ocean->sea);
    entities_free(&ocean->entities);
    splashes_free(&ocean->splashes);
    if (ocean->patch)
        free(ocean->patch->heights);
    free(ocean->patch);
}

/* Before the first step there is nothing to blend from. */
static bool change_weather(struct ocean *ocean, struct failure *failure)
{
    const bool at_once = ocean->scene.steps == 0;
    if (at_once && !ocean->scene.host->loop_steps)
        return rebuild(ocean, 0, failure);
    ocean->def = make_ocean_def(ocean);
    ocean->changes++;
    ocean->open_sea.ripples_are_final = false;
    return succeeded(tarn_ocean_set_weather(ocean->sea, &ocean->def, WEATHER_BLEND_SECONDS),
                     failure);
}

static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    struct ocean *ocean = ocean_of(scene);
    if (param >= WEATHER_WIND && param <= WEATHER_CURRENT_DIRECTION)
        return change_weather(ocean, failure);
    if (param >= OCEAN_HULL && param < OCEAN_CRUISE)
        return rebuild(ocean, NEW_HULL | NEW_VEHICLES, failure);
    switch (param) {
    case OCEAN_VEHICLES: return rebuild(ocean, NEW_VEHICLES, failure);
    case OCEAN_BUOYS: ocean_lay_buoys(ocean); return true;
    case OCEAN_GRID: return resize_patch(ocean, failure);
    case OCEAN_PATCH:
        ocean->patch->sampled = 0;
        return !ocean->def.tiles || rebuild(ocean, 0, failure);
    case OCEAN_WAKE_CELL:
    case OCEAN_TILE: return rebuild(ocean, 0, failure);
    default: return true;
    }
}

static bool start_loop(struct scene *scene, struct failure *failure)
{
    if (scene_loop_seconds(scene) > TARN_OCEAN_LONGEST_LOOP)
        return fail_usage(failure, "--loop: the ocean's is at most %.0f steps",
                          TARN_OCEAN_LONGEST_LOOP * OCEAN_STEPS_PER_SECOND);
    return rebuild(ocean_of(scene), NEW_VEHICLES, failure);
}

/* A loop has no bodies, and its waves are already periodic. */
static bool rewind_loop(struct scene *scene, struct failure *failure)
{
    (void)scene;
    (void)failure;
    return true;
}

static void step_spray(struct ocean *ocean)
{
    const tarn_water *water = tarn_ocean_water(ocean->sea);
    tarn_spray *spray = ocean->splashes.spray;
    const vec3s middle = ocean->scene.camera.rig.home.target;
    tarn_spray_set_wind(spray, tarn_water_wind(water));
    entities_splash(&ocean->entities, &ocean->splashes, water);
    if (ocean->def.wind > 12)
        tarn_spray_churn(spray, water, (tarn_place){middle.x, middle.z}, (tarn_place){55, 55},
                         0.5f);
    tarn_spray_step(spray, water, 1);
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    (void)maximum;
    (void)showing;
    struct ocean *ocean = ocean_of(scene);
    ocean_lay_buoys(ocean);
    ocean_steer(ocean);
    tarn_ocean_step(ocean->sea, 1);
    ocean->changes++;
    ocean_follow(ocean, false);
    /* Spray is not periodic, so a loop has none. */
    if (!scene->host->loop_steps)
        step_spray(ocean);
    return 1;
}

static void measure(const struct scene *scene, struct report *report)
{
    const struct ocean *ocean = const_ocean_of(scene);
    report_heights(report, ocean_heights(scene), patch_spacing(ocean));
    report->hull = own_hull_report(&ocean->entities.prefabs[ENTITY_USER_MODEL]);
}

static bool report_body(const struct scene *scene, size_t index, struct report_body *body)
{
    const struct ocean *ocean = const_ocean_of(scene);
    if (!entities_report_body(scene, index, body))
        return false;
    const struct sea_position position = to_world(ocean, body->position);
    body->position = (tarn_vec3){(float)position.x, body->position.y, (float)position.z};
    return true;
}

const struct scene_type ocean_scene = {
    .name = "ocean",
    .help = "the open sea, from a calm to a storm, and boats' wakes on it",
    .steps_per_second = OCEAN_STEPS_PER_SECOND,
    .has_camera = true,
    .size = sizeof(struct ocean),
    .params = params,
    .param_count = OCEAN_PARAM_COUNT,
    .featured = WORDS("wind", "fetch", "swell", "vehicles", "camera"),
    .commands = ocean_commands,
    .bindings = ocean_bindings,
    .check = check,
    .validate = validate,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = reset,
    .rewind = rewind_loop,
    .start_loop = start_loop,
    .save = ocean_save,
    .step = step,
    .describe = ocean_describe,
    .follow_mouse = ocean_follow_mouse,
    .open_file = ocean_open_file,
    .status = ocean_status,
    .heights = ocean_heights,
    .height = ocean_height,
    .placement = ocean_placement,
    .layers = ocean_layers,
    .measure = measure,
    .body = report_body,
};
