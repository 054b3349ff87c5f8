/* The river's parameters, its setting up and its stepping. */
#include "scenes/river/river.h"

#include <stdlib.h>

static const float drying_seconds = 14;
enum { DRYING_STEPS = 3, MAX_SETTLING_CELLS = 600 * 600 };

static bool has_own_hull(const struct scene *scene)
{
    return scene->settings->values[RIVER_HULL].path != NULL;
}

static bool has_map(const struct scene *scene)
{
    return scene->settings->values[RIVER_TERRAIN].path != NULL;
}

static bool has_landscape(const struct scene *scene)
{
    return !has_map(scene);
}

static const struct param params[RIVER_PARAM_COUNT] = {
    [VIEW_CAMERA] = CAMERA_PARAM("demo", "free", "chase", "aboard"),
    [VIEW_LOOK] = LOOK_PARAM("realistic", "realistic", "depth", "speed"),
    VIEW_PARAMS,
    WORLD_PARAMS("47", "5", "tropical"),
    [RIVER_TERRAIN] = {"terrain", PARAM_FILE, "valley", .words = WORDS(LANDSCAPE_NAMES),
                       .structural = true,
                       .help =
                           "the land; a file is a height map, as real elevations or as an image",
                       .label = "Terrain", .group = GROUP_SHAPE},
    MAP_PARAMS(RIVER_MAP),
    TERRAIN_SIZE_PARAMS(RIVER_TERRAIN_SIZE, has_map),
    [RIVER_GRID] = {"grid", PARAM_SIZE, "auto", 2, TARN_FLOW_MAX_SIDE, "cells", WORDS("auto"), true,
                    "one number is for the longer side, and a map keeps its shape within two; auto "
                    "is a map's own samples up to 512, and "
                    "otherwise 256",
                    .label = "Grid", .group = GROUP_ADVANCED},
    [RIVER_WATER] =
        {"water", PARAM_FILE, "auto", -12000, 25000, "m", WORDS("auto", "dry"), true,
         "the first level, or a .npy of levels; auto is the terrain's own, and dry on a map",
         .label = "First water", .group = GROUP_WATER},
    [RIVER_FILL] =
        {"fill", PARAM_CHOICE, "all", .words = WORDS("all", "sea"), .structural = true,
         .help =
             "whether the first water fills all that lies below it, or only what the sea can reach",
         .label = "It fills", .group = GROUP_WATER},
    [RIVER_CURRENT] =
        {"current", PARAM_FILE, "none", .words = WORDS("none"), .structural = true,
         .help = "the first velocity: a .npy of rows, columns, and x and z at the cells' middles",
         .label = "First current", .group = GROUP_ADVANCED},
    [RIVER_MANNING] = {"manning", PARAM_NUMBER, "0.03", 0, 1,
                       .help = "the bed's friction: 0 is none, 0.012 concrete, 0.035 a stream and "
                               "0.1 a wood; a file is a map of it",
                       .label = "Friction", .group = GROUP_WATER, .takes_file = true},
    [RIVER_INFILTRATION] = {"infiltration", PARAM_NUMBER, "0", 0, 100000, "mm an hour",
                            .help = "how fast water soaks in: about 1 for clay, 10 for loam and "
                                    "100 for sand; a file is a map of it",
                            .label = "Infiltration", .group = GROUP_WATER, .takes_file = true},
    [RIVER_RAINFALL] = {"rainfall", PARAM_NUMBER, "0", 0, 100000, "mm an hour",
                        .help = "2 is light and 50 a cloudburst; a file is a gauge's record",
                        .label = "Rainfall", .group = GROUP_WAVES, .takes_file = true},
    [RIVER_DISPERSION] = {"dispersion", PARAM_CHOICE, "off", .words = WORDS("off", "on"),
                          .help = "short waves travel slower than long ones, and shoal and break "
                                  "as real ones do; rivers and floods don't need it",
                          .label = "Dispersion", .group = GROUP_WAVES},
    [RIVER_TIME_SCALE] = {"time_scale", PARAM_NUMBER, "1", 0.001, 100000,
                          .help = "the water's seconds in each of the scene's",
                          .label = "Time scale", .group = GROUP_WATER},
    SITE_PARAMS(RIVER_TOOL, "pour", has_landscape, has_own_hull),
    [RIVER_COLOUR_RANGE] = {"colour_range", PARAM_NUMBER, "auto", 1e-4, 1e4, .words = WORDS("auto"),
                            .help = "the depth or the speed at the top of a chart's legend",
                            .label = "Colour range", .group = GROUP_VIEW, .applies = site_is_chart},
    [RIVER_EXAGGERATION] =
        {"exaggeration", PARAM_NUMBER, "auto", 0.1, 100, .words = WORDS("auto"),
         .help = "how many times their size heights are drawn; auto is 1, but on maps over 2 km",
         .label = "Exaggeration", .group = GROUP_VIEW, .applies = camera_is_used},
};

static bool check(const struct settings *settings, struct failure *failure)
{
    return own_hull_check(settings->values + RIVER_HULL, failure);
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    struct land land;
    struct initial_water first;
    struct prefab own = {0};
    const bool valid =
        river_lay_out(settings, &land, &first, failure) &&
        soil_apply(params, settings, &land, NULL, false, failure) &&
        record_check(settings->values[RIVER_RAINFALL].path, QUANTITY_RAIN, failure) &&
        own_hull_create(NULL, settings->values + RIVER_HULL, &own, failure);
    *grid = land.grid;
    land_free(&land);
    initial_water_free(&first);
    prefab_free(&own);
    return valid;
}

/* Cost estimate. A substep costs about 20 steps of a plain grid, and at the default size a wave
 * crosses a cell in five steps. */
static double work(const struct settings *settings, struct extent grid)
{
    const double size = setting_word(settings, RIVER_TERRAIN_SIZE) == NO_WORD
                            ? setting(settings, RIVER_TERRAIN_SIZE)
                            : LANDSCAPE_WIDTH,
                 substeps = setting(settings, RIVER_TIME_SCALE) / 4 * grid.width / 256 *
                            sqrt(LANDSCAPE_WIDTH / size);
    return 20.0 * grid.width * grid.height * fmax(substeps, 1);
}

static void update_wetness(struct river *river, float seconds)
{
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    const float film = river->site.dry_threshold,
                dried = seconds / drying_seconds / sqrtf(river->site.land.scale),
                minimum = river->rainfall > 0 ? 0.4f : 0;
    for (int z = 0; z < view.height; z++) {
        const float *restrict depths = view.depths + z * view.stride;
        float *restrict damp = river->damp + (ptrdiff_t)z * view.width;
        for (int x = 0; x < view.width; x++)
            damp[x] = depths[x] > film ? 1 : glm_max(damp[x] - dried, minimum);
    }
}

/* Runs the flow toward a steady state. A grid too fine to wait for starts from the initial
 * estimate. */
static void spin_up(struct river *river)
{
    const struct land *land = &river->site.land;
    const tarn_flow_def def = river_flow_def(river, land);
    tarn_flow_def settling = def;
    settling.step_seconds = sqrtf(land->scale) / 2;
    settling.rainfall = 0;
    tarn_flow_tune(river->flow, &settling);
    const bool settles =
        land->landscape && river->initial_water.settles && land_cells(land) <= MAX_SETTLING_CELLS;
    for (int i = 0; settles && (float)i < 2 * land->landscape->settling_seconds; i++) {
        tarn_flow_step(river->flow, 1);
        update_wetness(river, settling.step_seconds);
    }
    tarn_flow_tune(river->flow, &def);
    update_wetness(river, 0);
    river->start_seconds = tarn_flow_describe(river->flow).time;
}

static void populate(struct river *river)
{
    site_build_scenery(&river->site);
    if (river->initial_water.levels)
        tarn_flow_set_water(river->flow, river->initial_water.levels,
                            river->initial_water.velocities);
    spin_up(river);
    flotsam_populate(&river->site);
    site_moor_own_hull(&river->site);
}

static void release(struct river *river)
{
    tarn_flow_destroy(river->flow);
    site_clear(&river->site);
    initial_water_free(&river->initial_water);
    flow_view_free(&river->flow_view);
    free(river->gaugings.rows);
    river->gaugings = (struct gaugings){0};
    free(river->damp);
}

static tarn_result add_body(struct scene *scene, const tarn_body_def *def, tarn_body_id *id)
{
    return tarn_flow_add_body(river_of(scene)->flow, def, id);
}

/* Loads the rainfall setting. A time series starts at the current time. */
static bool load_rainfall(struct river *river, struct failure *failure)
{
    const struct value *rainfall = &river->site.scene.settings->values[RIVER_RAINFALL];
    struct record record = {0};
    if (rainfall->path && !record_load(&record, rainfall->path, QUANTITY_RAIN, 0, failure))
        return false;
    record_free(&river->rain_record);
    river->rain_record = record;
    river->rain_record.since = tarn_flow_describe(river->flow).time;
    river->rainfall = (float)rainfall->number;
    return true;
}

/* Rebuilds the scene from the settings. `param` is the one that changed, or RIVER_PARAM_COUNT for a
 * reset. The user's edits are replayed unless the ground changed, and their edges are kept unless
 * `terrain` did. */
static bool rebuild(struct river *river, size_t param, struct failure *failure)
{
    struct scene *scene = &river->site.scene;
    struct land land;
    struct initial_water first;
    if (!river_lay_out(scene->settings, &land, &first, failure))
        return false;
    const bool same_ground = river->flow && land_is_same(&land, &river->site.land),
               new_land = param < RIVER_GRID && !same_ground,
               same_land = !(new_land && param == RIVER_TERRAIN);
    if (same_ground && param <= RIVER_GRID) {
        land_free(&land);
        initial_water_free(&first);
        return true;
    }
    const tarn_flow_def def = river_flow_def(river, &land);
    tarn_flow *flow = NULL;
    struct prefab own = {0};
    float *levels = calloc((size_t)(land.grid.width + 2) * (size_t)(land.grid.height + 2),
                           sizeof *levels),
          *damp = calloc(land_cells(&land), sizeof *damp);
    if (!(((levels && damp) || fail_memory(failure)) &&
          scene_back_up_edits(scene, new_land ? EDITS_DISCARDED : EDITS_REPLAYED, failure) &&
          succeeded(tarn_flow_create(&def, &flow), failure) &&
          edges_apply(river, &land, &first, flow, same_land, failure) &&
          soil_apply(params, scene->settings, &land, flow,
                     edges_drain_outside(river, &first, same_land), failure) &&
          own_hull_create(scene, scene->settings->values + RIVER_HULL, &own, failure))) {
        tarn_flow_destroy(flow);
        prefab_free(&own);
        land_free(&land);
        initial_water_free(&first);
        free(levels);
        free(damp);
        return false;
    }
    const bool same_view = river->flow && same_land && land.scale == river->site.land.scale &&
                           land.datum == river->site.land.datum;
    release(river);
    if (!same_land)
        edges_clear(river);
    river->site.land = land;
    river->initial_water = first;
    river->flow = flow;
    river->site.tool_scale = land.scale;
    river->site.dry_threshold =
        land.cell_size < 0.5f ? 0.012f * land.cell_size : 0.006f * sqrtf(land.cell_size / 0.5f);
    river->site.levels = levels;
    river->damp = damp;
    river->sections.count = 0;
    river->site.entities.add_body = add_body;
    river->warned = false;
    river->site.entities.bodies = tarn_flow_bodies(flow);
    river->site.entities.prefabs[ENTITY_USER_MODEL] = own;
    scene->grid = land.grid;
    fputs(land.remarks, stderr);
    own_hull_print_guesses(scene->settings->values + RIVER_HULL, &own);
    populate(river);
    river->rain_record.since = river->start_seconds;
    if (!same_view) {
        const struct camera_rig rig = river_camera_rig(river);
        camera_start(scene, &rig);
        scene->camera.origin_y = land.datum;
    }
    return true;
}

static bool reset(struct scene *scene, struct failure *failure)
{
    return rebuild(river_of(scene), RIVER_PARAM_COUNT, failure);
}

static bool create(struct scene *scene, struct failure *failure)
{
    site_of(scene)->type = &river_site;
    river_of(scene)->site.entities.follows_heave = true;
    return splashes_create(scene, &river_of(scene)->site.splashes, 0, failure) &&
           load_rainfall(river_of(scene), failure) && reset(scene, failure);
}

static void destroy(struct scene *scene)
{
    struct river *river = river_of(scene);
    release(river);
    edges_clear(river);
    record_free(&river->rain_record);
    site_destroy(&river->site);
}

/* The flow keeps running, unless the hull was removed while boats added by command still use it. */
static bool change_hull(struct river *river, struct failure *failure)
{
    struct scene *scene = &river->site.scene;
    const struct entities *entities = &river->site.entities;
    for (size_t i = 0; i < entities->vehicle_count && !has_own_hull(scene); i++)
        if (entities->items[i].launch.by_command && entities->items[i].kind == ENTITY_USER_MODEL)
            return rebuild(river, RIVER_HULL, failure);
    struct prefab own = {0};
    if (!own_hull_create(scene, scene->settings->values + RIVER_HULL, &own, failure)) {
        prefab_free(&own);
        return false;
    }
    own_hull_print_guesses(scene->settings->values + RIVER_HULL, &own);
    site_swap_own_hull(&river->site, own);
    return true;
}

static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    struct river *river = river_of(scene);
    if (param >= RIVER_MANNING && param <= RIVER_TIME_SCALE) {
        if (!(param == RIVER_RAINFALL
                  ? load_rainfall(river, failure)
                  : param >= RIVER_DISPERSION || river_refresh_soil(river, failure)))
            return false;
        const tarn_flow_def def = river_flow_def(river, &river->site.land);
        river->warned = false;
        return succeeded(tarn_flow_tune(river->flow, &def), failure);
    }
    if (param == RIVER_EXAGGERATION)
        land_view_invalidate(&river->site.land_view);
    if (param == RIVER_FLOTSAM)
        flotsam_populate(&river->site);
    if (param >= RIVER_HULL && param < RIVER_HULL + HULL_PARAM_COUNT)
        return change_hull(river, failure);
    return param < RIVER_TERRAIN || param > RIVER_CURRENT || rebuild(river, param, failure);
}

/* Spray runs in real time and at true scale, so it is off when the flow is sped up or the map is
 * seen from afar. */
static void step_spray(struct river *river)
{
    const tarn_water *water = tarn_flow_water(river->flow);
    struct splashes *splashes = &river->site.splashes;
    const vec2s half = land_half(&river->site.land);
    if (setting(river->site.scene.settings, RIVER_TIME_SCALE) > 3 ||
        river->site.land.cell_size > 4 || river_exaggeration(river) != 1) {
        tarn_spray_clear(splashes->spray);
        return;
    }
    entities_splash(&river->site.entities, splashes, water);
    tarn_spray_churn(splashes->spray, water, (tarn_place){0, 0}, (tarn_place){half.x, half.y},
                     0.27f * river->site.land.scale);
    tarn_spray_step(splashes->spray, water, 1);
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    (void)maximum;
    (void)showing;
    struct river *river = river_of(scene);
    river_steer(river);
    const double before = tarn_flow_describe(river->flow).time,
                 seconds = setting(scene->settings, RIVER_TIME_SCALE) / SITE_STEPS_PER_SECOND;
    if (river->rain_record.path) {
        river->rainfall = fmaxf(record_mean(&river->rain_record, before, seconds), 0);
        const tarn_flow_def def = river_flow_def(river, &river->site.land);
        tarn_flow_tune(river->flow, &def);
    }
    springs_follow_records(&river->site, seconds);
    tarn_flow_step(river->flow, 1);
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    if (view.cut_short && !river->warned)
        fprintf(stderr,
                "tarn: a step has at most %d substeps, so the water's clock falls behind; here "
                "time_scale can be about %.2g\n",
                view.substeps, (view.time - before) * SITE_STEPS_PER_SECOND);
    river->warned |= view.cut_short;
    if (scene->steps % DRYING_STEPS == 0)
        update_wetness(river, DRYING_STEPS * (float)(view.time - before));
    sections_gauge(river);
    step_spray(river);
    entities_follow(&river->site.entities, false);
    return 1;
}

static vec2s open_water(const struct scene *scene)
{
    const tarn_flow_view view = tarn_flow_describe(const_river_of(scene)->flow);
    const float *column = view.depths + view.width / 2;
    int deepest = view.height / 2;
    for (int z = 0; z < view.height; z++)
        if (column[z * view.stride] > column[deepest * view.stride])
            deepest = z;
    return (vec2s){{floorf((float)view.width / 2), (float)deepest}};
}

static void measure(const struct scene *scene, struct report *report)
{
    const struct river *river = const_river_of(scene);
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    const float film = fminf(river->site.dry_threshold, 0.001f); /* as a wave leaves on a slope */
    for (int z = 0; z < view.height; z++)
        for (ptrdiff_t i = z * view.stride; i < z * view.stride + view.width; i++)
            if (view.depths[i] > film)
                report->max_height =
                    fmax(report->max_height,
                         fabsf((float)(river->site.land.datum + view.bed[i] + view.depths[i])));
    report->map = river->site.land.summary;
    report->volume = tarn_flow_get_account(river->flow).held;
    report->hull = own_hull_report(&river->site.entities.prefabs[ENTITY_USER_MODEL]);
}

const struct scene_type river_scene = {
    .name = "river",
    .help = "water that flows over land: a river to dam, floods, surf and rain",
    .steps_per_second = SITE_STEPS_PER_SECOND,
    .has_camera = true,
    .size = sizeof(struct river),
    .params = params,
    .param_count = RIVER_PARAM_COUNT,
    .featured = WORDS("tool", "terrain", "time_scale", "rainfall", "look"),
    .file_param = "terrain",
    .commands = river_commands,
    .bindings = river_bindings,
    .check = check,
    .validate = validate,
    .work = work,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = reset,
    .save = river_save,
    .step = step,
    .describe = river_describe,
    .follow_mouse = river_follow_mouse,
    .toolboxes = (const struct toolbox *const[]){&site_toolbox, NULL},
    .open_file = river_open_file,
    .status = river_status,
    .heights = river_heights,
    .height = river_height,
    .placement = site_placement,
    .locate = site_locate,
    .water_seconds = river_water_seconds,
    .open_water = open_water,
    .layers = river_layers,
    .measure = measure,
    .body = site_report_body,
};
