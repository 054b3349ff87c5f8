/* The picture's commands, keys and mouse. */
#include "scenes/picture/picture.h"

#include "io/model/mesh_file.h"
#include "io/text/words.h"
#include "kit/world/environment.h"

/* In the order of tarn_brush_shape. */
static const struct command_spec brushes[4];

static bool brush(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    picture_brush(scene, (tarn_brush_shape)(command->spec - brushes),
                  (vec2s){{argument(command, 0), argument(command, 1)}},
                  argument_or(command, 3, setting_float(scene->settings, PICTURE_RADIUS)),
                  argument_or(command, 2, setting_float(scene->settings, PICTURE_HEIGHT)));
    return true;
}

static const struct param brush_arguments[] = {NUMBER("X", -1e5, 1e5),
                                               NUMBER("Z", -1e5, 1e5),
                                               NUMBER("HEIGHT", -1e6, 1e6),
                                               NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE),
                                               {0}};

static const struct command_spec brushes[4] = {
    {"cylinder", "add the height inside the radius", brush_arguments, 2, .apply = brush},
    {"blob", "add a sine blob, a quarter of the height at its middle", brush_arguments, 2,
     .apply = brush},
    {"warp", "add a cone", brush_arguments, 2, .apply = brush},
    {"box", "set a square to the height; the radius is half its side", brush_arguments, 2,
     .apply = brush},
};

static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    return sheet_drop(scene, command, 3, failure);
}

static struct cell cell_of(const struct command *command)
{
    return (struct cell){(int)argument(command, 0), (int)argument(command, 1)};
}

static bool splash(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    picture_large_drop(scene, command->count ? cell_of(command) : picture_random_cell(scene));
    return true;
}

static bool point(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    picture_of(scene)->motion.pointer = cell_of(command);
    return true;
}

static bool press_or_release(struct scene *scene, const struct command *command,
                             struct failure *failure)
{
    (void)failure;
    struct picture_motion *motion = &picture_of(scene)->motion;
    const int button = command->count ? command->arguments[0].word : BUTTON_LEFT;
    motion->held[button] = text_is(command->spec->name, "press");
    motion->clicked[button] |= motion->held[button];
    if (motion->held[button] && button == BUTTON_LEFT)
        motion->painted = motion->pointer;
    return true;
}

static bool clear(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    sheet_clear(sheet_of(scene));
    return true;
}

static bool zero(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    picture_brush(scene, TARN_BRUSH_BOX, glms_vec2_zero(), TARN_GRID_MAX_SIDE, 0);
    return true;
}

static bool smooth(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    sheet_invalidate(sheet_of(scene));
    return succeeded(tarn_grid_smooth(sheet_of(scene)->grid), failure);
}

static const char *const buttons[] = {"left", "right", NULL};
static const struct param button_arguments[] = {{"BUTTON", PARAM_CHOICE, .words = buttons}, {0}};

const struct command_spec *const picture_commands[] = {
    &brushes[0],
    &brushes[1],
    &brushes[2],
    &brushes[3],
    SHEET_COMMANDS,
    &water_command,
    &land_command,
    &outline_command,
    &fill_command,
    &unmark_command,
    &(const struct command_spec){"drop",
                                 "add a smooth bump at rest; the radius is in cells, 3 by default",
                                 DROP_ARGUMENTS, 1, true, .apply = drop},
    &(const struct command_spec){"splash", "a large drop, by default at a random cell",
                                 ARGUMENTS(CELL_ARGUMENTS(INTEGER)), 2, true, .apply = splash},
    &(const struct command_spec){"pointer", "move the mouse to a cell",
                                 ARGUMENTS(CELL_ARGUMENTS(INTEGER)), 0, true, .apply = point},
    &(const struct command_spec){"press", "hold the left or right button, by default the left",
                                 button_arguments, 1, .apply = press_or_release},
    &(const struct command_spec){"release", "let a button go", button_arguments, 1,
                                 .apply = press_or_release},
    &(const struct command_spec){"clear", "make the water flat and still", .apply = clear},
    &(const struct command_spec){"zero", "zero the current heights, which exaggerates the swing",
                                 .apply = zero},
    &(const struct command_spec){"smooth", "blur the heights", .apply = smooth},
    NULL,
};

static void splash_in_middle(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "splash %d %d", scene->grid.width / 2, scene->grid.height / 2);
}

static void box_in_middle(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "box %d %d", scene->grid.width / 2, scene->grid.height / 2);
}

static void zero_or_smooth(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add(lines, "%s", picture_is_frozen(scene) ? "smooth" : "zero");
}

static void toggle_lake(const struct scene *scene, struct command_lines *lines)
{
    command_lines_add_all(
        lines, lake_is_shown(scene)
                   ? "set look picture"
                   : "set look lake;set effects none;set wind 2;set rainfall 1.5;set loop 8");
}

static void toggle_rain(const struct scene *scene, struct command_lines *lines)
{
    if (lake_is_shown(scene))
        environment_toggle_rain(scene, LAKE_RAINFALL, 2, lines);
    else
        binding_press(scene, "2", false, lines);
}

static const struct binding keys[] = {
    {.shown = "Left button", .help = "draw, or press in"},
    {.shown = "Right button", .help = "pour, or pull out"},
    {"k", "k", "make it a lake in perspective, or not", ACTION_CALL, .call = toggle_lake,
     .label = "Lake", .is_on = lake_is_shown, .featured = true},
    {"1", "1 2 3 4", "surfer, rain, blobs, swirl", ACTION_FLAG, NULL, PICTURE_EFFECTS,
     EFFECT_SURFER, .featured = true},
    {"2", .action = ACTION_FLAG, NULL, PICTURE_EFFECTS, EFFECT_RAIN, .featured = true},
    {"3", .action = ACTION_FLAG, NULL, PICTURE_EFFECTS, EFFECT_BLOBS, .featured = true},
    {"4", .action = ACTION_FLAG, NULL, PICTURE_EFFECTS, EFFECT_SWIRL, .featured = true},
    {"i", "i", "rain on or off", ACTION_CALL, .call = toggle_rain},
    {"space", "Space", "no effects", ACTION_RUN, "set effects none", .label = "No effects"},
    {"w", "w j s S", "water, jelly, sludge, supersludge", ACTION_RUN, "set material water",
     .label = "Water"},
    {"j", .action = ACTION_RUN, "set material jelly", .label = "Jelly"},
    {"s", .action = ACTION_RUN, "set material sludge", .label = "Sludge"},
    {"S", .action = ACTION_RUN, "set material supersludge", .label = "Supersludge"},
    {"b", "b B", "bumps, dents", ACTION_RUN, "set material bump", .label = "Bumps"},
    {"B", .action = ACTION_RUN, "set material dent", .label = "Dents"},
    {"d", "d D", "lower, raise the density", ACTION_INCREMENT, NULL, PICTURE_DENSITY, -1},
    {"D", .action = ACTION_INCREMENT, NULL, PICTURE_DENSITY, 1},
    {"h", "h H", "lower, raise the height", ACTION_INCREMENT, NULL, PICTURE_HEIGHT, -40},
    {"H", .action = ACTION_INCREMENT, NULL, PICTURE_HEIGHT, 40},
    {"r", "r R", "lower, raise the radius", ACTION_INCREMENT, NULL, PICTURE_RADIUS, -1},
    {"R", .action = ACTION_INCREMENT, NULL, PICTURE_RADIUS, 1},
    {"l", "l L", "next, previous light", ACTION_CYCLE, NULL, PICTURE_LIGHT, 1},
    {"L", .action = ACTION_CYCLE, NULL, PICTURE_LIGHT, -1},
    {"6", "6 7", "a large drop anywhere, in the middle", ACTION_RUN, "splash", .label = "Splash",
     .featured = true},
    {"7", .action = ACTION_CALL, .call = splash_in_middle, .label = "Splash in the middle"},
    {"8", "8", "a box", ACTION_CALL, .call = box_in_middle, .label = "Box"},
    {"c", "c", "clear", ACTION_RUN, "clear", .label = "Clear"},
    {"m", "m", "freeze to sculpt, or let go", ACTION_CYCLE, NULL, PICTURE_FROZEN},
    {"z", "z", "exaggerate the swing; smooth if frozen", ACTION_CALL, .call = zero_or_smooth,
     .label = "Swing or smooth"},
    {"v", "v", "next look", ACTION_CYCLE, NULL, PICTURE_LOOK},
    {.shown = "Drop a file", .help = "open an image"},
    {0},
};

const struct binding *const picture_bindings[] = {keys, sheet_bindings, tank_bindings, NULL};

void picture_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                          struct command_lines *lines)
{
    const struct picture *picture = const_picture_of(scene);
    const struct picture_motion *motion = &picture->motion;
    const bool down[BUTTON_COUNT] = {mouse.left, mouse.right},
               was_down[BUTTON_COUNT] = {mouse.was_left, mouse.was_right};
    vec2s cell;
    if (mouse.placed && (mouse.left || mouse.right) && frame_pick(frame, mouse.position, &cell)) {
        cell = nearest_cell(cell, scene->grid);
        const int x = (int)cell.x, z = (int)cell.y;
        if (x != motion->pointer.x || z != motion->pointer.z)
            command_lines_add(lines, "pointer %d %d", x, z);
    }
    for (int button = 0; button < BUTTON_COUNT; button++)
        if (down[button] != motion->held[button] && (down[button] || was_down[button]))
            command_lines_add(lines, "%s %s", down[button] ? "press" : "release", buttons[button]);
}

/* Images are known by content, so any file but a model is worth a try. */
void picture_open_file(const char *path, struct command_lines *lines)
{
    char quoted[PATH_LIMIT] = "";
    words_append_quoted(quoted, sizeof quoted, path);
    if (mesh_file_is_named(path))
        return;
    command_lines_add(lines, "set image %s", quoted);
    command_lines_add_all(
        lines, "set mask none;set horizon auto;set tilt 0"); /* left from the last image */
}

void picture_status(const struct scene *scene, char *buffer, size_t size)
{
    for (size_t i = PICTURE_MATERIAL; i <= PICTURE_LIGHT && !lake_is_shown(scene); i++)
        scene_append_setting(scene, i, buffer, size);
    sheet_status(scene, buffer, size);
    if (picture_is_frozen(scene))
        text_append(buffer, size, "Frozen\tm lets go\n");
}
