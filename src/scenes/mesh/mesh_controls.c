/* The mesh's commands, keys and mouse. */
#include "scenes/mesh/mesh.h"

static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    return sheet_drop(scene, command, setting_float(scene->settings, MESH_DROP_RADIUS), failure);
}

static bool point(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    pointer_position(&mesh_of(scene)->pointer,
                     text_is(command->spec->name, "stir") ? POINTER_FINGER : POINTER_CELL,
                     (tarn_place){argument(command, 0), argument(command, 1)});
    return true;
}

static bool lift(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    struct pointer *pointer = &mesh_of(scene)->pointer;
    if (pointer->kind == POINTER_FINGER)
        pointer->kind = POINTER_LIFTED;
    return true;
}

static bool press_or_release(struct scene *scene, const struct command *command,
                             struct failure *failure)
{
    (void)failure;
    mesh_of(scene)->pressed = text_is(command->spec->name, "press");
    return true;
}

const struct command_spec *const mesh_commands[] = {
    SHEET_COMMANDS,
    &(const struct command_spec){"drop", "add a smooth bump at rest; the radius is in cells",
                                 DROP_ARGUMENTS, .optional = 1, .at_cell = true, .apply = drop},
    &(const struct command_spec){"stir", "draw the sine to a place, as a finger of `finger_radius`",
                                 ARGUMENTS(CELL_ARGUMENTS(NUMBER)), .at_cell = true,
                                 .apply = point},
    &(const struct command_spec){"lift", "let the next `stir` jump to its place, with no trail",
                                 .apply = lift},
    &(const struct command_spec){"pointer", "put the sine on a single cell, as the demo does",
                                 ARGUMENTS(CELL_ARGUMENTS(INTEGER)), .at_cell = true,
                                 .apply = point},
    &(const struct command_spec){"press", "hold the left button", .apply = press_or_release},
    &(const struct command_spec){"release", "let the button go", .apply = press_or_release},
    CAMERA_COMMANDS,
    NULL,
};

/* A stray key or click must not spoil an experiment. */
static bool is_for_play(const struct scene *scene)
{
    return !const_sheet_of(scene)->caption[0];
}

static const struct binding keys[] = {
    {"space", "Space", "water or memory foam", ACTION_CYCLE, .param = MESH_BEHAVIOUR,
     .featured = true, .applies = is_for_play},
    {"i", "Right click, I", "mouse+sine, rain or none", ACTION_CYCLE, .param = MESH_INTERFERENCE,
     .featured = true, .applies = is_for_play},
    {"right-click", .action = ACTION_CYCLE, .param = MESH_INTERFERENCE, .applies = is_for_play},
    {.shown = "Mouse", .help = "stir", .applies = is_for_play},
    {.shown = "Left button", .help = "hold for high waves", .applies = is_for_play},
    {0},
};

const struct binding *const mesh_bindings[] = {
    keys, sheet_bindings, tank_bindings, environment_bindings, camera_bindings, NULL};

static void follow_place(const struct mesh *mesh, const struct frame *frame, struct mouse mouse,
                         struct command_lines *lines)
{
    static const float min_move = 0.05f; /* cells */
    const struct pointer *pointer = &mesh->pointer;
    const vec2s end = {{pointer_end(pointer).x, pointer_end(pointer).z}};
    vec2s cell;
    if (mouse.placed && frame_pick(frame, mouse.position, &cell)) {
        cell = clamp_to_grid(cell, mesh->scene.grid);
        if (!mouse.was_hovering && pointer->kind == POINTER_FINGER)
            command_lines_add(lines, "lift");
        if (!pointer_is_finger(pointer) || glms_vec2_distance(cell, end) > min_move)
            command_lines_add(lines, "stir %.2f %.2f", cell.x, cell.y);
    } else if (pointer->kind == POINTER_UNMOVED && !mouse.scripted &&
               setting_word(mesh->scene.settings, MESH_INTERFERENCE) == INTERFERENCE_SINE) {
        command_lines_add(lines, "stir %g %g", end.x, end.y);
    }
}

void mesh_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                       struct command_lines *lines)
{
    const struct mesh *mesh = const_mesh_of(scene);
    follow_place(mesh, frame, mouse, lines);
    if (mouse.left != mesh->pressed && (mouse.left || mouse.was_left))
        command_lines_add(lines, "%s", mouse.left ? "press" : "release");
}

void mesh_status(const struct scene *scene, char *buffer, size_t size)
{
    const tarn_place end = pointer_end(&const_mesh_of(scene)->pointer);
    scene_append_setting(scene, MESH_INTERFERENCE, buffer, size);
    scene_append_setting(scene, MESH_BEHAVIOUR, buffer, size);
    text_append(buffer, size, "Pointer\t%.0f, %.0f\n", end.x, end.z);
    sheet_status(scene, buffer, size);
}
