/* The keys, the pen and the status that every sheet has. */
#include "scenes/sheet/sheet.h"

bool sheet_has_pulses(const struct scene *scene)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    for (size_t i = 0; i < layout->piece_count; i++)
        if (family_of(layout->pieces[i].kind) == FAMILY_SOURCES &&
            layout->pieces[i].values[SOURCE_CYCLES] > 0)
            return true;
    return false;
}

bool sheet_is_chart(const struct scene *scene)
{
    return sheet_look_is(scene, "heights") || sheet_look_is(scene, "intensity");
}

static void next_edges(const struct scene *scene, struct command_lines *lines)
{
    binding_cycle(scene, const_sheet_of(scene)->kind->first_param + SHEET_EDGES, false, lines);
}

const struct binding sheet_bindings[] = {
    {.shown = "Shift, left drag", .help = "paint a wall"},
    {.shown = "Shift, right drag", .help = "rub walls out"},
    {"x", "X", "remove all walls but the mask's", ACTION_RUN, "remove walls",
     .label = "Clear walls"},
    {"e", "E", "next kind of edge", ACTION_CALL, .call = next_edges, .label = "Next edges"},
    {0},
};

static bool use_pen(struct scene *scene, const struct frame *frame, enum pointer_phase phase,
                    struct command_lines *lines)
{
    (void)frame;
    const struct tool_state *state = &scene->tool_state;
    const struct layout *layout = &const_sheet_of(scene)->layout;
    const struct extent grid = scene->grid;
    const vec2s cell = nearest_cell(state->cell, grid);
    const bool joined = phase != POINTER_DOWN && layout->piece_count > 0;
    const vec2s from = joined ? layout->pieces[layout->piece_count - 1].to : cell;
    const double radius =
        fmax(round(fmax(grid.width, grid.height) / 100), 3) / 2 * (state->is_secondary ? 3 : 1);
    if (!joined || !glms_vec2_eqv(from, cell))
        command_lines_add(lines, "%s %g %g %g %g %g",
                          piece_commands[state->is_secondary ? PIECE_GAP : PIECE_WALL].name, from.x,
                          from.y, cell.x, cell.y, radius);
    return true;
}

const struct toolbox pen_toolbox = {.use = use_pen, .needs_shift = true};

void sheet_status(const struct scene *scene, char *buffer, size_t size)
{
    if (sheet_setting(scene, SHEET_EDGES)->word != TARN_EDGES_FIXED)
        scene_append_setting(scene, const_sheet_of(scene)->kind->first_param + SHEET_EDGES, buffer,
                             size);
}
