/* The rest of the commands that every sheet has, and how its set-up is written as commands. */
#include "scenes/sheet/sheet.h"

#include "io/text/words.h"

static void notify_splash(struct scene *scene, const struct command *command, float radius)
{
    sheet_invalidate(sheet_of(scene));
    if (sheet_of(scene)->kind->splash)
        sheet_of(scene)->kind->splash(scene, xy(argument(command, 0), argument(command, 1)), radius,
                                      argument(command, 2));
}

/* Like a drop, it does nothing in a wall. */
static bool poke(struct scene *scene, const struct command *command, struct failure *failure)
{
    notify_splash(scene, command, 1);
    const tarn_result result = tarn_grid_poke(sheet_of(scene)->grid, (int)argument(command, 0),
                                              (int)argument(command, 1), argument(command, 2));
    return result == TARN_ERROR_OUTSIDE || succeeded(result, failure);
}

bool sheet_drop(struct scene *scene, const struct command *command, float usual_radius,
                struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    notify_splash(scene, command, argument_or(command, 3, usual_radius));
    return succeeded(tarn_grid_drop(sheet->grid, argument(command, 0), argument(command, 1),
                                    argument_or(command, 3, usual_radius), argument(command, 2)),
                     failure);
}

static bool pulse(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    sources_restart(scene);
    return true;
}

static bool stopwatch(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    struct instruments *instruments = &sheet_of(scene)->instruments;
    instruments->stopwatch = (enum stopwatch)command->arguments[0].word;
    if (instruments->stopwatch <= STOPWATCH_RESET)
        instruments->timed_steps = 0;
    return true;
}

static bool caption(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    snprintf(sheet_of(scene)->caption, sizeof sheet_of(scene)->caption, "%s",
             command->arguments[0].text);
    return true;
}

const struct command_spec poke_command = {
    "poke", "add to one cell's current height",
    ARGUMENTS(CELL_ARGUMENTS(INTEGER), NUMBER("AMOUNT", -1e6, 1e6)), .at_cell = true,
    .apply = poke};
const struct command_spec pulse_command = {
    "pulse", "send every source's pulse, and put those that move back at their starts",
    .apply = pulse};
const struct command_spec stopwatch_command = {
    "stopwatch", "`start`, `stop`, `reset` or `hide` a clock of the water's time",
    ARGUMENTS({"WHAT", PARAM_CHOICE, .words = WORDS("hide", "reset", "start", "stop")}),
    .apply = stopwatch};
const struct command_spec caption_command = {
    "caption", "say, in quotes, what to look for; the window and the page show it",
    ARGUMENTS({"TEXT", PARAM_TEXT, .high = CAPTION_LIMIT}), .apply = caption};

void sheet_save(const struct scene *scene, struct text_buffer *script)
{
    const struct sheet *sheet = const_sheet_of(scene);
    char line[LINE_LIMIT];
    for (size_t i = 0; i < sheet->layout.piece_count; i++) {
        line[0] = '\0';
        piece_append(line, sizeof line, &sheet->layout.pieces[i]);
        text_buffer_printf(script, "%s\n", line);
    }
    if (sheet->instruments.stopwatch != STOPWATCH_HIDDEN)
        text_buffer_printf(script, "stopwatch reset\n");
    if (sheet->caption[0]) {
        line[0] = '\0';
        words_append_quoted(line, sizeof line, sheet->caption);
        text_buffer_printf(script, "caption %s\n", line);
    }
}

bool sheet_rewind(struct scene *scene, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct layout *layout = &sheet->layout;
    if (layout_count(layout, FAMILY_WALLS) + layout_count(layout, FAMILY_SHALLOWS) > 0 &&
        !edits_remove(scene, ~0U, failure))
        return false;
    layout->piece_count = 0;
    history_forget_changes(&scene->history);
    layout_recount(layout);
    sheet->held_steps = 0;
    sheet->step_accumulator = 0;
    sheet->phase_origin = 0;
    return true;
}
