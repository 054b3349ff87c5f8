/* The coast's parameters and its stepping. */
#include "scenes/coast/coast.h"

#include "io/model/obj.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_SECOND = 60, DEFAULT_SIDE = 512 };

static bool has_land(const struct scene *scene)
{
    return setting_word(scene->settings, COAST_TERRAIN) != SHORE_NONE;
}

static bool has_own_hull(const struct scene *scene)
{
    return scene->settings->values[COAST_HULL].path != NULL;
}

static const struct param params[COAST_PARAM_COUNT] = {
    [VIEW_CAMERA] = CAMERA_PARAM("demo", "free", "chase", "aboard"),
    [VIEW_LOOK] = LOOK_PARAM("realistic", "realistic"),
    VIEW_PARAMS,
    WORLD_PARAMS("48", "61", "tropical"),
    [COAST_TERRAIN] = {"terrain", PARAM_FILE, "island", .words = WORDS(SHORE_NAMES),
                       .structural = true,
                       .help =
                           "the land; a file is a height map, as an image or as real elevations",
                       .label = "Terrain", .group = GROUP_SHAPE},
    MAP_PARAMS(COAST_MAP),
    [COAST_TERRAIN_SIZE] = {"terrain_size", PARAM_NUMBER, "auto", 10, 1e6, "m", WORDS("auto"), true,
                            "the map's width; auto is its own, or else 160", .label = "Map width",
                            .group = GROUP_SHAPE},
    [COAST_TERRAIN_HEIGHT] =
        {"terrain_height", PARAM_NUMBER, "auto", 0.01, 40000, "m", WORDS("auto"),
         .help =
             "the land's rise from black in the map to white; auto is a real map's own, or else 32",
         .label = "Land height", .group = GROUP_SHAPE, .applies = has_land},
    [COAST_WATER_LEVEL] = {"water_level", PARAM_NUMBER, "0.5", 0, 1,
                           .help = "the grey in the map at which the shore lies",
                           .label = "Water level", .group = GROUP_SHAPE, .applies = has_land},
    [COAST_GRID] = {"grid", PARAM_SIZE, "auto", TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE, "cells",
                    WORDS("auto"), true,
                    "the wave field, which covers the map; auto has 512 on its long side",
                    .label = "Grid", .group = GROUP_ADVANCED},
    [COAST_WAVE_SPEED] =
        {"wave_speed", PARAM_NUMBER, "2.2", 0.1, 50, "m/s",
         .help = "the speed of all waves; boats cruise at 3 times this, up to about 15 m/s",
         .label = "Wave speed", .group = GROUP_WATER},
    [COAST_PARTICLE_RADIUS] =
        {"particle_radius", PARAM_NUMBER, "auto", 0.01, 1000, "m", WORDS("auto"), true,
         "half a wave's width; it must come to 1 to 64 cells, and auto is 4 cells",
         .label = "Particle radius", .group = GROUP_ADVANCED},
    [COAST_SPLIT] = {"split", PARAM_INTEGER, "3", 2, 3, .help = "how many a particle splits into",
                     .label = "Particles per split", .group = GROUP_ADVANCED},
    [COAST_PARTICLE_BUDGET] = {"particle_budget", PARAM_INTEGER, "300000", 64, 16000000,
                               .help =
                                   "the most wave particles; beyond this the faintest are dropped",
                               .label = "Most particles", .group = GROUP_ADVANCED},
    [COAST_MIN_AMPLITUDE] = {"least_amplitude", PARAM_NUMBER, "0.0001", 1e-12, 1, "m",
                             .help = "the height below which a particle dies",
                             .label = "Faintest wave", .group = GROUP_ADVANCED},
    [COAST_WIND] = {"wind", PARAM_NUMBER, "3", 0, 30, "m/s",
                    .help = "raises waves and sways plants; 0 is calm", .label = "Wind",
                    .group = GROUP_WAVES},
    [COAST_VEHICLES] = {"vehicles", PARAM_FLAGS, "catamaran,tugboat", .words = WORDS(VEHICLE_NAMES),
                        .help = "the vehicles that the scene starts with", .label = "Vehicles",
                        .group = GROUP_VEHICLES},
    HULL_PARAMS(COAST_HULL, has_own_hull),
    [COAST_CRUISE] = {"cruise", PARAM_CHOICE, "on", .words = WORDS("off", "on"),
                      .help = "whether vehicles that nobody steers go by themselves",
                      .label = "Autopilot", .group = GROUP_VEHICLES},
    [COAST_RAINFALL] = RAINFALL_PARAM,
};

static bool make_land(const struct settings *settings, struct land *land, struct failure *failure)
{
    const struct value *terrain = &settings->values[COAST_TERRAIN];
    const struct land_request request = {&shores[terrain->path ? SHORE_MAP : terrain->word],
                                         terrain->path,
                                         map_request(settings->values + COAST_MAP),
                                         setting_or(settings, COAST_TERRAIN_SIZE, 0),
                                         setting_or(settings, COAST_TERRAIN_HEIGHT, 0),
                                         .is_coastal = true,
                                         .shore_grey = setting_float(settings, COAST_WATER_LEVEL)};
    return land_create(land, &request, failure);
}

static bool make_foam(const struct land *land, tarn_foam **foam, struct failure *failure)
{
    tarn_foam_def def = tarn_foam_default_def();
    def.terrain = land_terrain(land);
    return succeeded(tarn_foam_create(&def, foam), failure);
}

static bool make_sea_def(const struct settings *settings, const struct land *land,
                         tarn_sea_def *def, struct failure *failure)
{
    const tarn_terrain terrain = land_terrain(land);
    const float across = (float)(terrain.width - 1) * terrain.spacing,
                down = (float)(terrain.height - 1) * terrain.spacing;
    struct extent grid = settings->values[COAST_GRID].size;
    if (setting_word(settings, COAST_GRID) != NO_WORD)
        grid = (struct extent){
            (int)fmaxf(roundf(DEFAULT_SIDE * across / fmaxf(across, down)), TARN_GRID_MIN_SIDE),
            (int)fmaxf(roundf(DEFAULT_SIDE * down / fmaxf(across, down)), TARN_GRID_MIN_SIDE)};
    *def = tarn_sea_default_def();
    tarn_waves_def *waves = &def->waves;
    waves->width = grid.width;
    waves->height = grid.height;
    waves->cell_size = fmaxf(across / (float)grid.width, down / (float)grid.height);
    waves->step_seconds = 1.0f / STEPS_PER_SECOND;
    waves->speed = setting_float(settings, COAST_WAVE_SPEED);
    waves->radius = setting_word(settings, COAST_PARTICLE_RADIUS) == NO_WORD
                        ? setting_float(settings, COAST_PARTICLE_RADIUS)
                        : 4 * waves->cell_size;
    waves->least_amplitude = setting_float(settings, COAST_MIN_AMPLITUDE);
    waves->split = (int)setting(settings, COAST_SPLIT);
    waves->budget = (size_t)setting(settings, COAST_PARTICLE_BUDGET);
    def->terrain =
        setting_word(settings, COAST_TERRAIN) == SHORE_NONE ? (tarn_terrain){0} : terrain;
    def->wind = setting_float(settings, COAST_WIND);
    const float cells = waves->radius / waves->cell_size;
    return (cells >= 1 && cells <= 64) ||
           fail_usage(failure,
                      "particle_radius: %g m is %g cells of %g m; it must be from 1 to 64 cells",
                      waves->radius, cells, waves->cell_size);
}

static void narrow(const struct scene *scene, size_t param, double *low, double *high)
{
    if (param == COAST_PARTICLE_RADIUS) {
        *low = fmax(*low, const_coast_of(scene)->cell_size);
        *high = fmin(*high, 64.0 * const_coast_of(scene)->cell_size);
    }
}

static bool check(const struct settings *settings, struct failure *failure)
{
    return own_hull_check(settings->values + COAST_HULL, failure);
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    struct land land = {0};
    struct prefab own = {0};
    tarn_sea_def def = {0};
    const bool valid = make_land(settings, &land, failure) &&
                       make_sea_def(settings, &land, &def, failure) &&
                       own_hull_create(NULL, settings->values + COAST_HULL, &own, failure);
    *grid = (struct extent){def.waves.width, def.waves.height};
    prefab_free(&own);
    land_free(&land);
    return valid;
}

/* Cost estimate. The particles are splatted into the field, which is then filtered by a kernel as
 * wide as a particle. */
static double work(const struct settings *settings, struct extent grid)
{
    const double cell =
        setting_or(settings, COAST_TERRAIN_SIZE, 160) / fmax(grid.width, grid.height);
    const double radius = setting_word(settings, COAST_PARTICLE_RADIUS) == NO_WORD
                              ? setting(settings, COAST_PARTICLE_RADIUS) / cell
                              : 4;
    return (double)grid.width * grid.height * radius + 2 * setting(settings, COAST_PARTICLE_BUDGET);
}

static tarn_result add_body(struct scene *scene, const tarn_body_def *def, tarn_body_id *id)
{
    return tarn_sea_add_body(coast_of(scene)->sea, def, id);
}

/* Takes ownership of a new sea. With `keep_boats`, the boats keep their state, provided that all
 * are still on water. */
static void install_sea(struct coast *coast, tarn_sea *sea, const tarn_waves_def *waves,
                        bool keep_boats)
{
    struct entities *entities = &coast->entities;
    const size_t count = keep_boats ? entities->count : 0;
    entities_save_previous(entities);
    cascades_view_free(&coast->scenery.cascades);
    tarn_sea_destroy(coast->sea);
    free(coast->scenery.heights);
    coast->scenery.heights = NULL;
    coast->sea = sea;
    tarn_spray_clear(coast->splashes.spray);
    drawn_wakes_restart(coast);
    entities->bodies = tarn_sea_bodies(sea);
    entities->add_body = add_body;
    coast->scene.grid = (struct extent){waves->width, waves->height};
    coast->cell_size = waves->cell_size;
    entities->count = entities->vehicle_count = coast->effects.count = 0;
    for (size_t i = 0; i < count; i++)
        keep_boats = coast_relaunch(coast, coast->entities.items[i]) && keep_boats;
    if (keep_boats && count > 0) {
        coast->scene.backup.effect = EDITS_KEPT;
    } else {
        while (entities->count > 0)
            entities_remove(entities, entities->count - 1);
        entities->helm = 0;
        coast_populate(coast);
    }
}

enum { NEW_LAND = 1, NEW_HULL = 2, NEW_VEHICLES = 4 };

/* Recreates the sea, and whatever the NEW_ flags in `what` name. The old land and hull must outlive
 * the old sea, which uses them. */
static bool rebuild(struct coast *coast, unsigned what, struct failure *failure)
{
    struct scene *scene = &coast->scene;
    if (!entities_prepare_wanted(scene, scene->settings->values[COAST_VEHICLES].flags, failure))
        return false;
    struct land new_land = {0};
    tarn_foam *new_foam = NULL;
    struct prefab new_hull = {0};
    tarn_sea_def def;
    tarn_sea *sea = NULL;
    bool made =
        entities_back_up(scene, (what & NEW_VEHICLES) != 0, failure) &&
        (!(what & NEW_LAND) || (make_land(scene->settings, &new_land, failure) &&
                                make_foam(&new_land, &new_foam, failure))) &&
        make_sea_def(scene->settings, what & NEW_LAND ? &new_land : &coast->land, &def, failure) &&
        (!(what & NEW_HULL) ||
         own_hull_create(scene, scene->settings->values + COAST_HULL, &new_hull, failure));
    def.waves.runtime = scene->host->runtime;
    made = made && succeeded(tarn_sea_create(&def, &sea), failure);
    if (made && (what & NEW_LAND)) {
        const struct land old = coast->land;
        coast->land = new_land;
        new_land = old;
        tarn_foam *const old_foam = coast->foam;
        coast->foam = new_foam;
        new_foam = old_foam;
        coast_scenery_invalidate_land(&coast->scenery);
    }
    if (made && (what & NEW_HULL)) {
        const struct prefab old = coast->entities.prefabs[ENTITY_USER_MODEL];
        coast->entities.prefabs[ENTITY_USER_MODEL] = new_hull;
        new_hull = old;
        own_hull_print_guesses(scene->settings->values + COAST_HULL,
                               &coast->entities.prefabs[ENTITY_USER_MODEL]);
    }
    if (made)
        install_sea(coast, sea, &def.waves, !(what & NEW_VEHICLES));
    prefab_free(&new_hull);
    if (made && (what & NEW_LAND))
        fputs(coast->land.remarks, stderr);
    land_free(&new_land);
    tarn_foam_destroy(new_foam);
    return made;
}

static unsigned outdated_by(size_t param)
{
    switch (param) {
    case COAST_TERRAIN: return NEW_LAND | NEW_VEHICLES;
    case COAST_MAP + MAP_ENCODING:
    case COAST_MAP + MAP_UNIT:
    case COAST_MAP + MAP_CELL:
    case COAST_TERRAIN_SIZE:
    case COAST_TERRAIN_HEIGHT:
    case COAST_WATER_LEVEL: return NEW_LAND;
    case COAST_VEHICLES: return NEW_VEHICLES;
    case COAST_HULL:
    case COAST_HULL + HULL_UP:
    case COAST_HULL + HULL_BOW:
    case COAST_HULL + HULL_DRAFT:
    case COAST_HULL + HULL_LENGTH: return NEW_HULL | NEW_VEHICLES;
    default: return 0;
    }
}

static bool reset(struct scene *scene, struct failure *failure)
{
    return rebuild(coast_of(scene), NEW_LAND | NEW_HULL | NEW_VEHICLES, failure);
}

static bool create(struct scene *scene, struct failure *failure)
{
    struct coast *coast = coast_of(scene);
    if (!splashes_create(scene, &coast->splashes, 0, failure) || !reset(scene, failure))
        return false;
    const struct camera_rig rig = coast_camera_rig(coast);
    camera_start(scene, &rig);
    return true;
}

static void destroy(struct scene *scene)
{
    struct coast *coast = coast_of(scene);
    tarn_sea_destroy(coast->sea);
    land_free(&coast->land);
    tarn_foam_destroy(coast->foam);
    entities_free(&coast->entities);
    splashes_free(&coast->splashes);
    tarn_ripples_destroy(coast->wakes.ripples);
    coast_scenery_free(&coast->scenery);
}

static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    struct coast *coast = coast_of(scene);
    if (param == COAST_WIND)
        return succeeded(tarn_sea_set_wind(coast->sea, setting_float(scene->settings, param)),
                         failure);
    if (param < COAST_TERRAIN || param >= COAST_CRUISE)
        return true;
    if (!rebuild(coast, outdated_by(param), failure))
        return false;
    scene->camera.rig = coast_camera_rig(coast);
    return true;
}

static void step_spray(struct coast *coast)
{
    const tarn_water *water = tarn_sea_water(coast->sea);
    tarn_impact impacts[TARN_MAX_SHELLS];
    for (size_t i = tarn_sea_impacts(coast->sea, impacts); i-- > 0;)
        if (impacts[i].kind == TARN_IMPACT_WATER)
            splashes_plunge(&coast->splashes, water,
                            (vec2s){{impacts[i].place.x, impacts[i].place.z}}, 0.9f, 20);
    tarn_spray_set_wind(coast->splashes.spray, tarn_water_wind(water));
    entities_splash(&coast->entities, &coast->splashes, water);
    tarn_spray_step(coast->splashes.spray, water, 1);
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    (void)maximum;
    (void)showing;
    struct coast *coast = coast_of(scene);
    coast_steer(coast);
    tarn_sea_step(coast->sea, 1);
    effects_collect(&coast->effects, coast->sea, (double)(scene->steps + 1) / STEPS_PER_SECOND);
    step_spray(coast);
    drawn_wakes_step(coast);
    entities_follow(&coast->entities, false);
    return 1;
}

static tarn_heights heights(const struct scene *scene)
{
    return tarn_sea_heights(const_coast_of(scene)->sea);
}

static struct placement placement(const struct scene *scene)
{
    return placement_centred(scene->grid, const_coast_of(scene)->cell_size);
}

static vec2s open_water(const struct scene *scene)
{
    enum { STEPS = 64 };
    const struct coast *coast = const_coast_of(scene);
    const struct frame_grid grid = placement(scene).grid;
    const vec2s followed = {{coast->entities.follow.position.x, coast->entities.follow.position.z}};
    vec2s best = glms_vec2_zero();
    float minimum = INFINITY;
    for (int j = 1; j < STEPS; j++) {
        for (int i = 1; i < STEPS; i++) {
            const vec2s cell = {{floorf((float)(i * scene->grid.width) / STEPS),
                                 floorf((float)(j * scene->grid.height) / STEPS)}};
            const vec2s position = glms_vec2_muladd(cell, grid.spacing, grid.origin);
            const float shoal = fmaxf(1 - coast_depth(coast, position), 0);
            const float cost = glms_vec2_distance(position, followed) + 1000 * shoal;
            if (cost < minimum) {
                minimum = cost;
                best = cell;
            }
        }
    }
    return best;
}

static void measure(const struct scene *scene, struct report *report)
{
    const struct coast *coast = const_coast_of(scene);
    report_heights(report, heights(scene), coast->cell_size);
    report->hull = own_hull_report(&coast->entities.prefabs[ENTITY_USER_MODEL]);
    report->map = coast->land.summary;
    report->particles = tarn_waves_count(tarn_sea_waves(coast->sea));
}

static bool write_foam(const struct scene *scene, struct output *output, struct failure *failure)
{
    return obj_write_foam(output, tarn_foam_describe(const_coast_of(scene)->foam), failure);
}

const struct scene_type coast_scene = {
    .name = "coast",
    .help = "boats and their wakes, round an island or down a canal",
    .steps_per_second = STEPS_PER_SECOND,
    .has_camera = true,
    .size = sizeof(struct coast),
    .params = params,
    .param_count = COAST_PARAM_COUNT,
    .featured = WORDS("terrain", "vehicles", "wind", "camera"),
    .file_param = "terrain",
    .commands = coast_commands,
    .bindings = coast_bindings,
    .check = check,
    .narrow = narrow,
    .validate = validate,
    .work = work,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = reset,
    .save = coast_save,
    .step = step,
    .describe = coast_describe,
    .follow_mouse = coast_follow_mouse,
    .open_file = coast_open_file,
    .status = coast_status,
    .heights = heights,
    .placement = placement,
    .open_water = open_water,
    .layers = (const struct layer[]){{"foam", ".obj", write_foam}, {0}},
    .measure = measure,
    .body = entities_report_body,
};
