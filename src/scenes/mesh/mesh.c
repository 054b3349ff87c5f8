/* The mesh's parameters and its stepping. */
#include "scenes/mesh/mesh.h"

enum { STEPS_PER_SECOND = 30 };

static bool has_sine(const struct scene *scene)
{
    return setting_word(scene->settings, MESH_INTERFERENCE) == INTERFERENCE_SINE;
}

static bool has_rain(const struct scene *scene)
{
    return setting_word(scene->settings, MESH_INTERFERENCE) == INTERFERENCE_RAIN;
}

static bool is_disturbed(const struct scene *scene)
{
    return has_sine(scene) || has_rain(scene);
}

static bool is_textured(const struct scene *scene)
{
    return setting_word(scene->settings, VIEW_LOOK) < LOOK_REALISTIC;
}

static const struct param params[MESH_PARAM_COUNT] = {
    [VIEW_CAMERA] = CAMERA_PARAM("demo", "free"),
    [VIEW_LOOK] = LOOK_PARAM("classic", "classic", "smooth", "realistic", "heights", "intensity"),
    VIEW_PARAMS,
    WORLD_PARAMS("-4", "205", "pool"),
    [MESH_GRID] = {"grid", PARAM_SIZE, "128", TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE, "cells",
                   .structural = true, .help = "the sheet's size; a change flattens the water",
                   .label = "Grid", .group = GROUP_SHAPE},
    [MESH_BEHAVIOUR] = {"behaviour", PARAM_CHOICE, "water", .words = WORDS("water", "foam"),
                        .help = "dents in water spread; dents in memory foam heal",
                        .label = "Behaviour", .group = GROUP_WATER,
                        .word_labels = WORDS("water", "memory foam")},
    [MESH_DAMPING] = {"damping", PARAM_NUMBER, "0.96", 0, 0.9999,
                      .help = "what is left after each application of the rule", .label = "Damping",
                      .group = GROUP_WATER},
    [MESH_SUBSTEPS] = {"substeps", PARAM_INTEGER, "1", 1, 1024,
                       .help = "applications of the rule in a step, for large grids",
                       .label = "Substeps", .group = GROUP_WATER},
    [MESH_INTERFERENCE] = {"interference", PARAM_CHOICE, "sine",
                           .words = WORDS("sine", "rain", "none"),
                           .help = "what disturbs the water; sine acts under the pointer",
                           .label = "Interference", .group = GROUP_WAVES,
                           .word_labels = WORDS("mouse+sine", "rain", "none")},
    [MESH_WAVE_FREQUENCY] = {"wave_frequency", PARAM_NUMBER, "2", 0.001, 10000, "ms per degree",
                             .help = "the sine's period is 360 times this, so more is slower",
                             .label = "Period", .group = GROUP_WAVES, .applies = has_sine},
    [MESH_LOW_HEIGHT] = {"low_height", PARAM_NUMBER, "10", -1e6, 1e6, "units",
                         .help = "the interference's amplitude", .label = "Wave height",
                         .group = GROUP_WAVES, .applies = is_disturbed},
    [MESH_HIGH_HEIGHT] = {"high_height", PARAM_NUMBER, "100", -1e6, 1e6, "units",
                          .help = "the amplitude while the left button is held",
                          .label = "Button held", .group = GROUP_WAVES, .applies = is_disturbed},
    [MESH_FINGER_RADIUS] = {"finger_radius", PARAM_NUMBER, "5", 0, 64, "cells",
                            .help = "how far `stir` spreads the sine; 0 is a single cell",
                            .label = "Finger radius", .group = GROUP_WAVES, .applies = has_sine},
    [MESH_DROP_RADIUS] = {"drop_radius", PARAM_NUMBER, "3", 0, 256, "cells",
                          .help = "a raindrop's radius; 0 is a single cell", .label = "Drop radius",
                          .group = GROUP_WAVES, .applies = has_rain},
    [MESH_TEXTURE] = {"texture", PARAM_FILE, "default", .words = WORDS("default"),
                      .structural = true, .help = "the image on the water", .label = "Texture",
                      .group = GROUP_VIEW, .applies = is_textured},
    [MESH_TEXTURE_REPEAT] = {"texture_repeat", PARAM_NUMBER, "5", 0.01, 8192,
                             .words = WORDS("tile"),
                             .help = "copies across the sheet; tile puts one on each tile",
                             .label = "Texture copies",
                             .group = GROUP_VIEW, .applies = is_textured},
    SHEET_PARAMS(MESH_SHEET, "10"),
};

static void define(const struct settings *settings, tarn_grid_def *def)
{
    def->rule =
        setting_word(settings, MESH_BEHAVIOUR) == BEHAVIOUR_FOAM ? TARN_RULE_FOAM : TARN_RULE_WAVE;
    def->damping = setting_float(settings, MESH_DAMPING);
}

static double wave_speed(const struct settings *settings)
{
    return GLM_SQRT1_2 * setting(settings, MESH_SUBSTEPS);
}

static bool ignores_mouse(const struct scene *scene)
{
    return !is_disturbed(scene);
}

static const struct sheet_kind sheet_kind = {MESH_SHEET, VIEW_LOOK,  .flipped = true,
                                             define,     wave_speed, ignores_mouse};

static void centre_pointer(struct mesh *mesh)
{
    const struct extent grid = mesh->scene.grid;
    const int x = grid.width / 2, z = grid.height / 2;
    pointer_position(&mesh->pointer, POINTER_UNMOVED, (tarn_place){(float)x, (float)z});
}

static bool make_grid(struct mesh *mesh, struct failure *failure)
{
    const struct extent size = mesh->scene.settings->values[MESH_GRID].size;
    if (!sheet_build(&mesh->scene, size, failure))
        return false;
    centre_pointer(mesh);
    const struct camera_rig rig = mesh_camera_rig(size);
    camera_start(&mesh->scene, &rig);
    return true;
}

static bool load_texture(struct mesh *mesh, struct failure *failure)
{
    return scene_image_load(&mesh->scene, &mesh->texture,
                            mesh->scene.settings->values[MESH_TEXTURE].path, MESH_TEXTURE_FILE,
                            failure);
}

static bool validate(const struct settings *settings, struct extent *grid, struct failure *failure)
{
    *grid = settings->values[MESH_GRID].size;
    const char *path = settings->values[MESH_TEXTURE].path;
    struct extent size;
    return (!path || scene_image_measure(path, NULL, &size, failure)) &&
           sheet_validate(settings, &sheet_kind, failure);
}

static double work(const struct settings *settings, struct extent grid)
{
    return (double)grid.width * grid.height * setting(settings, MESH_SUBSTEPS);
}

static bool create(struct scene *scene, struct failure *failure)
{
    return load_texture(mesh_of(scene), failure) && sheet_open(scene, &sheet_kind, failure) &&
           make_grid(mesh_of(scene), failure);
}

static void destroy(struct scene *scene)
{
    sheet_close(scene);
    image_free(&mesh_of(scene)->texture.image);
    basin_free(&mesh_of(scene)->basin);
}

static bool changed(struct scene *scene, size_t param, struct failure *failure)
{
    switch (param) {
    case MESH_GRID: return make_grid(mesh_of(scene), failure);
    case MESH_TEXTURE: return load_texture(mesh_of(scene), failure);
    default: return sheet_changed(scene, param, failure);
    }
}

static void restart_pointer(struct mesh *mesh)
{
    centre_pointer(mesh);
    mesh->pressed = false;
}

static bool reset(struct scene *scene, struct failure *failure)
{
    (void)failure;
    sheet_reset(scene);
    restart_pointer(mesh_of(scene));
    return true;
}

static bool rewind_loop(struct scene *scene, struct failure *failure)
{
    restart_pointer(mesh_of(scene));
    return sheet_rewind(scene, failure);
}

static int step(struct scene *scene, int maximum, enum showing showing)
{
    struct mesh *mesh = mesh_of(scene);
    const enum interference interference =
        (enum interference)setting_word(scene->settings, MESH_INTERFERENCE);

    /* Undisturbed steps go to the library together, which runs them while rows are in cache. */
    int count = 1;
    if (interference == INTERFERENCE_NONE && maximum > 1 && sheet_can_batch(scene))
        count = showing == SHOW_BLEND ? maximum - 1 : maximum;
    if (count < maximum)
        showing = SHOW_NOTHING;

    if (!sheet_begin_step(scene, count * (int)setting(scene->settings, MESH_SUBSTEPS), showing))
        return 1;
    mesh_interfere(mesh);
    sheet_step(scene, count, (int)setting(scene->settings, MESH_SUBSTEPS), showing,
               mesh_normals(scene));
    return count;
}

static struct placement placement(const struct scene *scene)
{
    const vec2s cell = {{MESH_CELL_SIZE, -MESH_CELL_SIZE}};
    return sheet_placement(scene, (struct frame_grid){cell, cell}, 1);
}

static void measure(const struct scene *scene, struct report *report)
{
    report_heights(report, sheet_heights(scene), MESH_CELL_SIZE);
}

const struct scene_type mesh_scene = {
    .name = "mesh",
    .help = "a sheet of water or memory foam under three coloured lights",
    .steps_per_second = STEPS_PER_SECOND,
    .has_camera = true,
    .size = sizeof(struct mesh),
    .params = params,
    .param_count = MESH_PARAM_COUNT,
    .featured = WORDS("behaviour", "interference", "look", "camera"),
    .commands = mesh_commands,
    .bindings = mesh_bindings,
    .validate = validate,
    .work = work,
    .create = create,
    .destroy = destroy,
    .changed = changed,
    .reset = reset,
    .rewind = rewind_loop,
    .save = sheet_save,
    .step = step,
    .describe = mesh_describe,
    .follow_mouse = mesh_follow_mouse,
    .toolboxes = (const struct toolbox *const[]){&tank_toolbox, &pen_toolbox, NULL},
    .status = mesh_status,
    .heights = sheet_heights,
    .water_seconds = sheet_water_seconds,
    .placement = placement,
    .layers = (const struct layer[]){SHEET_LAYERS, {0}},
    .measure = measure,
};
