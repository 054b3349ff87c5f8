/* The mesh's commands, keys and mouse. */
#include "scenes/mesh/mesh.h"

static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    return sheet_drop(scene, command, setting_float(scene->settings, MESH_DROP_RADIUS), failure);
}

static bool point(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    mesh_of(scene)->pointer_x = (int)argument(command, 0);
    mesh_of(scene)->pointer_z = (int)argument(command, 1);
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
    &(const struct command_spec){"pointer", "move the sine's source to a cell",
                                 ARGUMENTS(CELL_ARGUMENTS(INTEGER)), .at_cell = true,
                                 .apply = point},
    &(const struct command_spec){"press", "hold the left button", .apply = press_or_release},
    &(const struct command_spec){"release", "let the button go", .apply = press_or_release},
    &camera_command,
    &orbit_command,
    &zoom_command,
    NULL,
};

static const struct binding keys[] = {
    {"space", "Space", "water or memory foam", ACTION_CYCLE, .param = MESH_BEHAVIOUR},
    {"i", "Right click, I", "mouse+sine, rain or none", ACTION_CYCLE, .param = MESH_INTERFERENCE},
    {"right-click", .action = ACTION_CYCLE, .param = MESH_INTERFERENCE},
    {.shown = "Mouse", .help = "move the source"},
    {.shown = "Left button", .help = "hold for high waves"},
    {0},
};

const struct binding *const mesh_bindings[] = {keys, sheet_bindings, camera_bindings, NULL};

void mesh_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                       struct command_lines *lines)
{
    const struct mesh *mesh = const_mesh_of(scene);
    vec2s cell;
    if (mouse.placed && frame_pick(frame, mouse.place, &cell)) {
        cell = nearest_cell(cell, scene->grid);
        const int x = (int)cell.x, z = (int)cell.y;
        if (x != mesh->pointer_x || z != mesh->pointer_z)
            command_lines_add(lines, "pointer %d %d", x, z);
    }
    if (mouse.left != mesh->pressed && (mouse.left || mouse.was_left))
        command_lines_add(lines, "%s", mouse.left ? "press" : "release");
}

void mesh_status(const struct scene *scene, char *buffer, size_t size)
{
    static const char *const interferences[] = {"mouse+sine", "rain", "none"};
    static const char *const behaviours[] = {"water", "memory foam"};
    const struct mesh *mesh = const_mesh_of(scene);
    text_append(buffer, size, "Interference\t%s\nBehaviour\t%s\nPointer\t%d, %d\n",
                interferences[setting_word(scene->settings, MESH_INTERFERENCE)],
                behaviours[setting_word(scene->settings, MESH_BEHAVIOUR)], mesh->pointer_x,
                mesh->pointer_z);
    sheet_status(scene, buffer, size);
}
