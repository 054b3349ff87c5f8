/* The picture's parameters and its stepping. */
#include "scenes/picture/picture.h"

enum { LONG_SIDE = 320 }; /* cells */

/* The built-in images have the same aspect ratio, so they share a grid. */
static const char *builtin_image(const struct settings *settings)
{
    enum { LOOK_LAKE = 3 };
    return settings->values[PICTURE_IMAGE].path                ? NULL
           : setting_word(settings, PICTURE_LOOK) == LOOK_LAKE ? "lake.jpg"
                                                               : "pond.jpg";
}

static bool shows_image(const struct scene *scene)
{
    return sheet_look_is(scene, "picture");
}

static bool has_shore(const struct scene *scene)
{
    return lake_is_shown(scene) ||
           (shows_image(scene) && tarn_grid_speeds(const_sheet_of(scene)->grid).cells);
}

static const struct param params[PICTURE_PARAM_COUNT] = {
    [PICTURE_IMAGE] = {"image", PARAM_FILE, "default", .words = WORDS("default"),
                       .structural = true, .help = "the picture under the water", .label = "Image",
                       .group = GROUP_VIEW},
    [PICTURE_GRID] = {"grid", PARAM_SIZE, "auto", TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE, "cells",
                      WORDS("auto"), true,
                      "auto keeps the image's shape, with 320 on its long side", .label = "Grid",
                      .group = GROUP_SHAPE},
    [PICTURE_MATERIAL] = {"material", PARAM_CHOICE, "water",
                          .words = WORDS("water", "jelly", "sludge", "supersludge", "bump", "dent"),
                          .help = "choosing one sets density, height and brushes",
                          .label = "Material", .group = GROUP_WATER},
    [PICTURE_DENSITY] = {"density", PARAM_NUMBER, "4", 1, 12,
                         .help = "each step loses 2^-density, so more lasts longer",
                         .label = "Density", .group = GROUP_WATER},
    [PICTURE_HEIGHT] = {"height", PARAM_NUMBER, "400", -100000, 100000, "units",
                        .help = "the strength of brushes and effects", .label = "Wave height",
                        .group = GROUP_WAVES},
    [PICTURE_RADIUS] = {"radius", PARAM_NUMBER, "30", 1, TARN_GRID_MAX_SIDE, "cells",
                        .help = "the size of brushes and effects", .label = "Brush radius",
                        .group = GROUP_WAVES},
    [PICTURE_BRUSHES] = {"brushes", PARAM_CHOICE, "sharp", .words = WORDS("sharp", "soft"),
                         .help = "which brushes the mouse and the effects use", .label = "Brushes",
                         .group = GROUP_WAVES},
    [PICTURE_EFFECTS] = {"effects", PARAM_FLAGS, "surfer,rain",
                         .words = WORDS("surfer", "rain", "blobs", "swirl"),
                         .help = "what disturbs the water by itself", .label = "Effects",
                         .group = GROUP_WAVES},
    [PICTURE_LIGHT] = {"light", PARAM_CHOICE, "1", .words = WORDS("off", "1", "0.5", "0.25"),
                       .help = "how strongly slopes are shaded", .label = "Light",
                       .group = GROUP_VIEW, .applies = shows_image},
    [PICTURE_FROZEN] = {"frozen", PARAM_CHOICE, "off", .words = WORDS("off", "on"),
                        .help = "stop the water and the effects, so that brushes sculpt",
                        .label = "Frozen", .group = GROUP_WATER},
    [PICTURE_LOOK] = LOOK_PARAM("picture", "picture", "heights", "intensity", "lake"),
    [PICTURE_SLOPES] = {"slopes", PARAM_CHOICE, "smooth", .words = WORDS("smooth", "crisp"),
                        .help =
                            "smooth draws round rings; crisp shows each cell, as the original did",
                        .label = "Ripples", .group = GROUP_VIEW, .applies = shows_image},
    [LAKE_SOFT_EDGE] = {"soft_edge", PARAM_NUMBER, "3", 0, 40, "cells",
                        .help = "how far from the shore the waves reach their full strength",
                        .label = "Soft edge", .group = GROUP_SHAPE, .applies = has_shore},
    [LAKE_MARKING_RADIUS] = {"marking_radius", PARAM_NUMBER, "10", 0.1, 1000, "cells",
                             .help = "of the brush and the eraser that mark the water",
                             .label = "Brush size", .group = GROUP_SHAPE, .applies = lake_is_shown},
    [LAKE_HORIZON] = {"horizon", PARAM_NUMBER, "auto", -5, 1, .words = WORDS("auto"),
                      .help = "its height in look=lake: 0 is the top, 1 the bottom, and under 0 "
                              "is above; auto is just over the marked water",
                      .label = "Horizon", .group = GROUP_VIEW, .applies = lake_is_shown},
    [LAKE_TILT] = {"tilt", PARAM_NUMBER, "0", -45, 45, "degrees",
                   .help = "how the horizon rises toward the right", .label = "Tilt",
                   .group = GROUP_VIEW, .applies = lake_is_shown},
    [LAKE_EYE_HEIGHT] = {"eye_height", PARAM_NUMBER, "1.7", 0.05, 500, "m",
                         .help = "the camera's height over the water, which sets the waves' scale",
                         .label = "Eye height", .group = GROUP_VIEW, .applies = lake_is_shown},
    [LAKE_FIELD_OF_VIEW] = {"field_of_view", PARAM_NUMBER, "65", 5, 130, "degrees",
                            .help =
                                "across the photo's long side; a phone's main camera has about 65",
                            .label = "Field of view", .group = GROUP_VIEW,
                            .applies = lake_is_shown},
    [LAKE_WIND] = {"wind", PARAM_NUMBER, "0", 0, 15, "m/s",
                   .help = "a breeze over look=lake, which is only drawn", .label = "Wind",
                   .group = GROUP_WAVES, .applies = lake_is_shown},
    [LAKE_RAINFALL] = {"rainfall", PARAM_NUMBER, "0", 0, 100, "mm an hour",
                       .help = "rain on look=lake, which is only drawn; 2 is light",
                       .label = "Rainfall", .group = GROUP_WAVES, .applies = lake_is_shown},
    [LAKE_RING_SIZE] = {"ring_size", PARAM_NUMBER, "1", 0.1, 20,
                        .help = "multiplies the size of its rings, for water that is far off",
                        .label = "Ring size", .group = GROUP_WAVES, .applies = lake_is_shown},
    [LAKE_LOOP] =
        {"loop", PARAM_NUMBER, "0", 0, 600, "seconds",
         .help = "its wind and rain repeat after so long, or with 0 never; --loop overrides it",
         .label = "Loop", .group = GROUP_WAVES, .applies = lake_is_shown},
    SHEET_PARAMS(PICTURE_SHEET, "200"),
};

/* In the order of the parameter's words. */
static const struct material {
    double density, height;
    int brushes;
    bool bumpy;
} materials[] = {
    {4, 600, BRUSHES_SHARP}, {3, 400, BRUSHES_SOFT},        {6, 400, BRUSHES_SOFT},
    {8, 400, BRUSHES_SOFT},  {4, 1400, BRUSHES_SOFT, true}, {4, -1400, BRUSHES_SOFT, true},
};

static void imply(struct settings *settings, size_t param)
{
    if (param != PICTURE_MATERIAL)
        return;
    const struct material *material = &materials[setting_word(settings, PICTURE_MATERIAL)];
    settings->values[PICTURE_DENSITY].number = material->density;
    settings->values[PICTURE_HEIGHT].number = material->height;
    settings->values[PICTURE_BRUSHES].word = material->brushes;
    if (material->bumpy) {
        settings->values[PICTURE_RADIUS].number = 80;
        settings->values[PICTURE_EFFECTS].flags |= 1U << EFFECT_BLOBS;
    }
}

static void define(const struct settings *settings, tarn_grid_def *def)
{
    def->rule = TARN_RULE_RIPPLE;
    def->damping = (float)(1 - exp2(-setting(settings, PICTURE_DENSITY)));
}

static double wave_speed(const struct settings *settings)
{
    (void)settings;
    return sqrt(0.75);
}

static const struct sheet_kind sheet_kind = {PICTURE_SHEET, PICTURE_LOOK, .define = define,
                                             wave_speed, .splash = lake_splash};

static struct extent grid_for(const struct settings *settings, struct extent image)
{
    if (setting_word(settings, PICTURE_GRID) == NO_WORD)
        return settings->values[PICTURE_GRID].size;
    const double scale = LONG_SIDE / fmax(image.width, image.height);
    return (struct extent){(int)fmax(round(image.width * scale), TARN_GRID_MIN_SIDE),
                           (int)fmax(round(image.height * scale), TARN_GRID_MIN_SIDE)};
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    struct extent image;
    if (!scene_image_measure(settings->values[PICTURE_IMAGE].path, builtin_image(settings), &image,
                             failure))
        return false;
    *grid = grid_for(settings, image);
    return sheet_validate(settings, &sheet_kind, failure);
}

static void restart_motion(struct scene *scene)
{
    const struct extent grid = scene->grid;
    const struct cell middle = {grid.width / 2, grid.height / 2};
    picture_of(scene)->motion =
        (struct picture_motion){.surfer = middle, .pointer = middle, .painted = middle};
}

static bool reset(struct scene *scene, struct failure *failure)
{
    (void)failure;
    restart_motion(scene);
    sheet_reset(scene);
    lake_reset(scene);
    return true;
}

static bool rewind_loop(struct scene *scene, struct failure *failure)
{
    struct picture_motion *motion = &picture_of(scene)->motion;
    const struct cell surfer = motion->surfer; /* its trail goes on from here */
    restart_motion(scene);
    motion->surfer = surfer;
    lake_rewind(scene);
    marks_free(scene);
    return sheet_rewind(scene, failure);
}

/* The water stays as it is if its grid still fits. */
static bool fit_grid(struct picture *picture, const struct scene_image *source,
                     struct failure *failure)
{
    struct scene *scene = &picture->scene;
    const struct extent size = grid_for(scene->settings, scene_image_describe(source).size);
    const struct extent before = scene->grid;
    return extent_equal(size, before) ||
           (sheet_build(scene, size, failure) && reset(scene, failure) &&
            marks_redraw(scene, before, failure));
}

static bool load_image(struct scene *scene, struct failure *failure)
{
    struct picture *picture = picture_of(scene);
    struct scene_image source = {0};
    if (!scene_image_load(scene, &source, scene->settings->values[PICTURE_IMAGE].path,
                          builtin_image(scene->settings), failure) ||
        !fit_grid(picture, &source, failure)) {
        image_free(&source.image);
        return false;
    }
    image_free(&picture->source.image);
    picture->source = source;
    picture->our_source = builtin_image(scene->settings);
    picture->source_is_opaque = image_is_opaque(&source.image);
    picture_invalidate_canvas(picture);
    return true;
}

static bool create(struct scene *scene, struct failure *failure)
{
    lake_of(scene)->photo = &picture_of(scene)->source;
    return sheet_open(scene, &sheet_kind, failure) && load_image(scene, failure);
}

static void destroy(struct scene *scene)
{
    struct picture *picture = picture_of(scene);
    marks_free(scene);
    lake_free(&picture->lake);
    sheet_close(scene);
    image_free(&picture->source.image);
    picture_invalidate_canvas(picture);
}

static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    struct picture *picture = picture_of(scene);
    picture->drawn_heights = 0;
    if (param == PICTURE_IMAGE) {
        const bool loaded =
            scene_back_up_edits(scene, EDITS_DISCARDED, failure) && load_image(scene, failure);
        if (loaded)
            marks_free(scene);
        return loaded;
    }
    if (param == PICTURE_LOOK || param == LAKE_SOFT_EDGE) {
        picture_invalidate_canvas(picture);
        if (param == PICTURE_LOOK)
            scene->tool_state = (struct tool_state){0};
        if (picture->our_source != builtin_image(scene->settings) && !load_image(scene, failure))
            return false;
    }
    if (param == PICTURE_GRID) {
        picture_invalidate_canvas(picture);
        return fit_grid(picture, &picture->source, failure);
    }
    return sheet_changed(scene, param, failure) &&
           (param != PICTURE_SHEET + SHEET_MASK || marks_redraw(scene, scene->grid, failure));
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    struct picture *picture = picture_of(scene);
    const bool moving = !picture_is_frozen(scene);
    showing = maximum > 1 ? SHOW_NOTHING : showing;
    marks_update_walls(scene);
    if (!sheet_begin_step(scene, moving, showing))
        return 1;
    picture_run_buttons(picture);
    if (moving)
        picture_run_effects(picture);
    sheet_step(scene, moving, 1, showing, TARN_NORMALS_NONE);
    return 1;
}

/* A slope of 128 takes a pixel from full light to black, so that is taken as 45 degrees. */
static struct placement placement(const struct scene *scene)
{
    return sheet_placement(scene, placement_centred(scene->grid, 1).grid, 1.0f / 128);
}

static uint64_t period(const struct scene *scene)
{
    return lake_is_shown(scene) ? (uint64_t)round(setting(scene->settings, LAKE_LOOP) *
                                                  scene->type->steps_per_second)
                                : 0;
}

static void save(const struct scene *scene, struct text_buffer *script)
{
    sheet_save(scene, script);
    marks_save(scene, script);
}

static void measure(const struct scene *scene, struct report *report)
{
    report_heights(report, sheet_heights(scene), 1);
}

const struct scene_type picture_scene = {
    .name = "picture",
    .help = "ripples over any image",
    .steps_per_second = 60,
    .size = sizeof(struct picture),
    .params = params,
    .param_count = PICTURE_PARAM_COUNT,
    .featured = WORDS("image", "material", "effects", "look"),
    .file_param = "image",
    .commands = picture_commands,
    .bindings = picture_bindings,
    .imply = imply,
    .validate = validate,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = reset,
    .rewind = rewind_loop,
    .period = period,
    .save = save,
    .step = step,
    .describe = picture_describe,
    .follow_mouse = picture_follow_mouse,
    .toolboxes = (const struct toolbox *const[]){&lake_toolbox, &tank_toolbox, &pen_toolbox, NULL},
    .open_file = picture_open_file,
    .status = picture_status,
    .heights = sheet_heights,
    .water_seconds = sheet_water_seconds,
    .placement = placement,
    .layers = (const struct layer[]){SHEET_LAYERS, {"mask", ".png", lake_write_mask}, {0}},
    .measure = measure,
};
