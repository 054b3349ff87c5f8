/* The pool's parameters and its stepping. */
#include "scenes/pool/pool.h"

#include "kit/world/caustic_layer.h"

#include "io/image/image.h"

#include <stdlib.h>

enum { STEPS_PER_SECOND = 60 };

static const struct param params[POOL_PARAM_COUNT] = {
    [VIEW_CAMERA] = CAMERA_PARAM("demo", "free"),
    [VIEW_LOOK] = LOOK_PARAM("realistic", "realistic"),
    VIEW_PARAMS,
    WORLD_PARAMS("47", "100", "pool"),
    [POOL_GRID] =
        {"grid", PARAM_SIZE, "100", TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE, "cells",
         .structural = true,
         .help = "the water's cells; changing this, size, shape or bodies starts the pool again",
         .label = "Grid", .group = GROUP_ADVANCED},
    [POOL_SIZE] = {"size", PARAM_NUMBER, "10", 1, 100, "m", .help = "the length of the longer side",
                   .label = "Length", .group = GROUP_SHAPE},
    [POOL_SHAPE] = {"shape", PARAM_FILE, "box", .words = WORDS("box", "round"), .structural = true,
                    .help = "the outline; in a mask image, white is water", .label = "Shape",
                    .group = GROUP_SHAPE},
    [POOL_DEPTH] = {"depth", PARAM_NUMBER, "2", 0.05, 50, "m",
                    .help = "the depth of the still water", .label = "Depth", .group = GROUP_SHAPE},
    [POOL_DAMPING] = {"damping", PARAM_NUMBER, "0.99", 0, 1,
                      .help = "the share of the water's speed that is left after a step",
                      .label = "Damping", .group = GROUP_WATER},
    [POOL_RATE] = {"rate", PARAM_NUMBER, "auto", 1e-6, 0.5, .words = WORDS("auto"),
                   .help = "how fast waves spread; auto is g * depth * dt^2 / dx^2, "
                           "and the most is (1 + damping) / 4",
                   .label = "Spreading rate", .group = GROUP_ADVANCED},
    [POOL_BODIES] = {"bodies", PARAM_CHOICE, "varied", .words = WORDS("varied", "blocks", "none"),
                     .help = "what the pool starts with", .label = "Bodies", .group = GROUP_WAVES},
    [POOL_RAIN] = {"rain", PARAM_NUMBER, "0", 0, 10000, "drops a second",
                   .help = "how hard it rains", .label = "Rain", .group = GROUP_WAVES},
    [POOL_DROP_RADIUS] = {"drop_radius", PARAM_NUMBER, "3", 0, 256, "cells",
                          .help = "the radius of rain and of R's drops; 0 is a single cell",
                          .label = "Drop radius", .group = GROUP_WAVES},
    [POOL_RIPPLES] = {"ripples", PARAM_NUMBER, "1", 0, 3,
                      .help = "fine ripples on stirred water, which are drawn but not simulated",
                      .label = "Fine ripples", .group = GROUP_WATER},
};

static tarn_pool_def def_of(const struct settings *settings)
{
    const struct extent grid = settings->values[POOL_GRID].size;
    tarn_pool_def def = tarn_pool_default_def();
    def.width = grid.width;
    def.height = grid.height;
    def.cell_size = (float)(setting(settings, POOL_SIZE) / fmax(grid.width, grid.height));
    def.step_seconds = 1.0f / STEPS_PER_SECOND;
    def.tuning.depth = setting_float(settings, POOL_DEPTH);
    def.tuning.damping = setting_float(settings, POOL_DAMPING);
    def.tuning.rate = setting_float(settings, POOL_RATE);
    def.outline = settings->values[POOL_SHAPE].path
                      ? TARN_POOL_MASK
                      : (tarn_pool_outline)setting_word(settings, POOL_SHAPE);
    return def;
}

static bool check(const struct settings *settings, struct failure *failure)
{
    const tarn_pool_def def = def_of(settings);
    if (tarn_pool_check_tuning(&def) == TARN_OK)
        return true;
    if (def.tuning.rate > 0)
        return fail_usage(
            failure, "rate: %g is unstable; at this damping the limit is (1 + damping) / 4 = %g",
            def.tuning.rate, (1 + def.tuning.damping) / 4);
    return fail_usage(failure,
                      "these waves would need over 1000 substeps; choose a coarser grid, a "
                      "larger size or less depth");
}

static void narrow(const struct scene *scene, size_t param, double *low, double *high)
{
    if (param == POOL_RATE)
        *high = (1 + setting(scene->settings, POOL_DAMPING)) / 4;
    if (param == POOL_DAMPING)
        *low = fmax(*low, 4 * setting(scene->settings, POOL_RATE) - 1);
}

static bool make_water(const struct settings *settings, tarn_runtime runtime, tarn_pool **water,
                       struct failure *failure)
{
    const char *path = settings->values[POOL_SHAPE].path;
    struct image mask = {0};
    if (path && !image_load_mask(&mask, path, failure))
        return false;
    tarn_pool_def def = def_of(settings);
    def.mask = (tarn_mask){mask.pixels, mask.width, mask.height};
    def.runtime = runtime;
    const bool made = succeeded(tarn_pool_create(&def, water), failure);
    if (!made && path)
        failure_prefix(failure, "%s: ", path);
    image_free(&mask);
    return made;
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    *grid = settings->values[POOL_GRID].size;
    tarn_pool *trial = NULL;
    const bool valid = !settings->values[POOL_SHAPE].path ||
                       make_water(settings, (tarn_runtime){0}, &trial, failure);
    tarn_pool_destroy(trial);
    return valid;
}

/* Cost estimate. The library takes enough substeps to keep the Courant number under about 2/3. */
static double work(const struct settings *settings, struct extent grid)
{
    const tarn_pool_def def = def_of(settings);
    const double courant =
        sqrt((double)TARN_GRAVITY * def.tuning.depth) * def.step_seconds / def.cell_size;
    const double overhead = 30; /* bodies and drawing, in plain substeps */
    return (double)grid.width * grid.height * (1.5 * courant + overhead);
}

static tarn_result add_body(struct scene *scene, const tarn_body_def *def, tarn_body_id *id)
{
    return tarn_pool_add_body(pool_of(scene)->water, def, id);
}

static void release_pool(struct pool *pool)
{
    while (pool->entities.count > 0)
        pool_remove_body(pool, pool->entities.count - 1);
    tarn_pool_destroy(pool->water);
    free(pool->levels);
    pool->levels = NULL;
    basin_free(&pool->basin);
}

static bool fill(struct scene *scene, struct failure *failure)
{
    struct pool *pool = pool_of(scene);
    tarn_pool *water;
    if (!splashes_create(scene, &pool->splashes, BASIN_DECK, failure) ||
        !scene_back_up_edits(scene, EDITS_REPLAYED, failure) ||
        !make_water(scene->settings, scene->host->runtime, &water, failure))
        return false;
    release_pool(pool);
    tarn_spray_clear(pool->splashes.spray);
    pool->water = water;
    pool->entities.bodies = tarn_pool_bodies(water);
    pool->entities.add_body = add_body;
    pool->cell_size = def_of(scene->settings).cell_size;
    pool->pressed = pool->holding = pool->can_blend = false;
    pool->rain_accumulator = 0;
    const struct extent grid = scene->grid = scene->settings->values[POOL_GRID].size;
    pool->pointer = pool->stirred = (vec2s){{(float)grid.width / 2, (float)grid.height / 2}};
    pool_populate(pool);
    return true;
}

static bool create(struct scene *scene, struct failure *failure)
{
    if (!fill(scene, failure))
        return false;
    const struct camera_rig rig = pool_camera_rig(pool_of(scene));
    camera_start(scene, &rig);
    return true;
}

static void destroy(struct scene *scene)
{
    release_pool(pool_of(scene));
    splashes_free(&pool_of(scene)->splashes);
}

static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    if (param == POOL_GRID || param == POOL_SIZE)
        return create(scene, failure);
    if (param == POOL_SHAPE || param == POOL_BODIES)
        return fill(scene, failure);
    if (param == POOL_DEPTH)
        basin_free(&pool_of(scene)->basin);
    const tarn_pool_def def = def_of(scene->settings);
    return succeeded(tarn_pool_tune(pool_of(scene)->water, &def.tuning), failure);
}

/* A fingertip makes one dimple per half radius moved, so slow and fast strokes have the same
 * effect. */
static void stir(struct pool *pool)
{
    const float radius =
        fmaxf(0.035f * setting_float(pool->scene.settings, POOL_SIZE) / pool->cell_size, 2);
    for (float remaining;
         (remaining = glms_vec2_distance(pool->stirred, pool->pointer)) > radius / 2;) {
        pool->stirred = glms_vec2_lerp(pool->stirred, pool->pointer, radius / 2 / remaining);
        tarn_pool_drop(pool->water, pool->stirred.x, pool->stirred.y, radius,
                       -0.11f * radius * pool->cell_size);
    }
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    struct pool *pool = pool_of(scene);
    pool_save_previous(pool, maximum > 1 ? SHOW_NOTHING : showing);
    if (pool->pressed)
        stir(pool);
    pool->rain_accumulator += setting(scene->settings, POOL_RAIN) / STEPS_PER_SECOND;
    const int drops = (int)pool->rain_accumulator;
    pool->rain_accumulator -= drops;
    for (int i = 0; i < drops; i++)
        pool_raindrop(pool, -pool->cell_size * tarn_random_between(&scene->random, 0.1f, 0.4f));
    tarn_pool_step(pool->water, 1);
    const tarn_water *water = tarn_pool_water(pool->water);
    entities_splash(&pool->entities, &pool->splashes, water);
    tarn_spray_step(pool->splashes.spray, water, 1);
    return 1;
}

static tarn_heights heights(const struct scene *scene)
{
    return tarn_pool_heights(const_pool_of(scene)->water, TARN_POOL_HEIGHTS);
}

static struct placement placement(const struct scene *scene)
{
    return placement_centred(scene->grid, const_pool_of(scene)->cell_size);
}

static bool fill_caustics(const struct scene *scene, float *light, struct failure *failure)
{
    return caustic_layer_fill(scene, setting_float(scene->settings, POOL_DEPTH), light, failure);
}

static void measure(const struct scene *scene, struct report *report)
{
    report_heights(report, heights(scene), const_pool_of(scene)->cell_size);
    report->volume = tarn_pool_volume(const_pool_of(scene)->water);
}

const struct scene_type pool_scene = {
    .name = "pool",
    .help = "a pool of shallow water with floating bodies",
    .steps_per_second = STEPS_PER_SECOND,
    .has_camera = true,
    .size = sizeof(struct pool),
    .params = params,
    .param_count = POOL_PARAM_COUNT,
    .featured = WORDS("bodies", "rain", "shape", "camera"),
    .commands = pool_commands,
    .bindings = pool_bindings,
    .check = check,
    .narrow = narrow,
    .validate = validate,
    .work = work,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = fill,
    .save = pool_save_bodies,
    .step = step,
    .describe = pool_describe,
    .follow_mouse = pool_follow_mouse,
    .open_file = pool_open_file,
    .status = pool_status,
    .heights = heights,
    .placement = placement,
    .layers =
        (const struct layer[]){{"caustics", .values = VALUES_LIGHT, .fill = fill_caustics}, {0}},
    .measure = measure,
    .body = pool_report_body,
};
