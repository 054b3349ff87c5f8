/* The commands that every sheet has, and how its layout is written as those. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>

#define PLACE(x, z) \
    NUMBER(x, -2 * TARN_GRID_MAX_SIDE, 2 * TARN_GRID_MAX_SIDE), \
        NUMBER(z, -2 * TARN_GRID_MAX_SIDE, 2 * TARN_GRID_MAX_SIDE)
#define LINE PLACE("X0", "Z0"), PLACE("X1", "Z1")
#define RADIUS NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE)
#define SWING \
    NUMBER("PERIOD", 0.001, 1e9), NUMBER("AMPLITUDE", -1e6, 1e6), NUMBER("PHASE", -3600, 3600)

static tarn_place place_at(const struct command *command, size_t index)
{
    return (tarn_place){argument(command, index), argument(command, index + 1)};
}

/* Like a drop, it does nothing in a wall. */
static bool poke(struct scene *scene, const struct command *command, struct failure *failure)
{
    sheet_touched(sheet_of(scene));
    const tarn_result result = tarn_grid_poke(sheet_of(scene)->grid, (int)argument(command, 0),
                                              (int)argument(command, 1), argument(command, 2));
    return result == TARN_ERROR_OUTSIDE || succeeded(result, failure);
}

bool sheet_drop(struct scene *scene, const struct command *command, float usual_radius,
                struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    sheet_touched(sheet);
    return succeeded(tarn_grid_drop(sheet->grid, argument(command, 0), argument(command, 1),
                                    argument_or(command, 3, usual_radius), argument(command, 2)),
                     failure);
}

static const struct command_spec *const mark_commands[] = {
    [MARK_WALL] = &wall_command, [MARK_GAP] = &gap_command, [MARK_SHALLOWS] = &shallows_command};

static bool add_mark(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct mark mark = {MARK_WALL,
                        {place_at(command, 0), place_at(command, 2), argument_or(command, 4, 0)},
                        argument_or(command, 5, 1)};
    while (mark.kind < MARK_SHALLOWS && mark_commands[mark.kind] != command->spec)
        mark.kind++;
    sheet->layout.revision = scene_new_revision(scene);
    sheet_touched(sheet);
    return layout_add_mark(&sheet->layout, mark, sheet->grid, failure);
}

static bool add_source(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct layout *layout = &sheet_of(scene)->layout;
    if (layout->source_count == MOST_SOURCES)
        return refuse(failure, "the limit is %d sources; `remove sources` takes them out",
                      MOST_SOURCES);
    const size_t end = command->spec == &line_source_command ? 2 : 0;
    layout->sources[layout->source_count++] = (struct source){
        place_at(command, 0), place_at(command, end), command->arguments[end + 2].number,
        argument(command, end + 3), argument_or(command, end + 4, 0)};
    layout->revision = scene_new_revision(scene);
    return true;
}

enum removal { REMOVE_WALLS, REMOVE_SHALLOWS, REMOVE_SOURCES, REMOVE_ALL };

static bool take_out(struct scene *scene, enum removal what, struct failure *failure)
{
    struct layout *present = &sheet_of(scene)->layout, layout = *present;
    struct mark *unused = present->marks;
    layout.mark_room = present->mark_count + 1;
    layout.mark_count = 0;
    layout.marks = calloc(layout.mark_room, sizeof *layout.marks);
    if (!layout.marks)
        return fail_memory(failure);
    for (size_t i = 0; i < present->mark_count && what != REMOVE_ALL; i++)
        if (what != (present->marks[i].kind == MARK_SHALLOWS ? REMOVE_SHALLOWS : REMOVE_WALLS))
            layout.marks[layout.mark_count++] = present->marks[i];
    if (what == REMOVE_SOURCES || what == REMOVE_ALL)
        layout.source_count = 0;
    const bool done = sheet_relay(scene, &layout, failure);
    free(done ? unused : layout.marks);
    return done;
}

static bool remove_some(struct scene *scene, const struct command *command, struct failure *failure)
{
    return take_out(scene, (enum removal)command->arguments[0].word, failure);
}

bool sheet_rewind(struct scene *scene, struct failure *failure)
{
    struct layout *layout = &sheet_of(scene)->layout;
    layout->source_count = 0;
    layout->revision = scene_new_revision(scene);
    return layout->mark_count == 0 || take_out(scene, REMOVE_ALL, failure);
}

const struct command_spec poke_command = {
    "poke", "add to one cell's current height",
    ARGUMENTS(CELL_ARGUMENTS(INTEGER), NUMBER("AMOUNT", -1e6, 1e6)), .at_cell = true,
    .apply = poke};
const struct command_spec wall_command = {"wall",
                                          "build a wall along a line, by default one cell thick",
                                          ARGUMENTS(LINE, RADIUS), 1, .apply = add_mark};
const struct command_spec gap_command = {"gap", "make water of any wall along a line",
                                         ARGUMENTS(LINE, RADIUS), 1, .apply = add_mark};
const struct command_spec shallows_command = {
    "shallows", "set the waves' speed, 0 to 1, within the radius of a line",
    ARGUMENTS(LINE, RADIUS, NUMBER("SPEED", 0, 1)), .apply = add_mark};
const struct command_spec source_command = {
    "source",
    "add a source of rings; the period is in steps and the phase in degrees",
    ARGUMENTS(CELL_ARGUMENTS(NUMBER), SWING),
    1,
    .at_cell = true,
    .apply = add_source};
const struct command_spec line_source_command = {"line_source", "add a source of straight waves",
                                                 ARGUMENTS(LINE, SWING), 1, .apply = add_source};
const struct command_spec remove_command = {
    "remove", "take out the `walls`, `shallows` or `sources` that commands made, or `all`",
    ARGUMENTS({"WHAT", PARAM_CHOICE, .words = WORDS("walls", "shallows", "sources", "all")}),
    .apply = remove_some};

void sheet_save(const struct scene *scene, FILE *stream)
{
    const struct layout *layout = &const_sheet_of(scene)->layout;
    for (size_t i = 0; i < layout->mark_count; i++) {
        const struct mark *mark = &layout->marks[i];
        const tarn_stroke line = mark->stroke;
        fprintf(stream, "%s %.9g %.9g %.9g %.9g %.9g", mark_commands[mark->kind]->name, line.from.x,
                line.from.z, line.to.x, line.to.z, line.radius);
        if (mark->kind == MARK_SHALLOWS)
            fprintf(stream, " %.9g", mark->speed);
        fputc('\n', stream);
    }
    for (size_t i = 0; i < layout->source_count; i++) {
        const struct source *source = &layout->sources[i];
        char period[32] = "";
        text_append_number(period, sizeof period, source->period);
        fprintf(stream, "%s %.9g %.9g %.9g %.9g %s %.9g %.9g\n", line_source_command.name,
                source->from.x, source->from.z, source->to.x, source->to.z, period,
                source->amplitude, source->phase);
    }
}
