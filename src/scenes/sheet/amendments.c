/* Undoable edits to the caption, and to the few settings that belong to an experiment or to a
 * photo's marks. */
#include "scenes/sheet/sheet.h"

#include <string.h>

struct setting_change {
    size_t param;
    struct value other; /* the value to swap in on undo or redo */
};

static bool swap_setting(struct scene *scene, void *data, enum history_direction way,
                         struct failure *failure)
{
    (void)way;
    struct setting_change *change = data;
    const struct value present = scene->settings->values[change->param];
    if (!scene_set(scene, change->param, &change->other, failure))
        return false;
    change->other = present;
    return true;
}

static const struct change_type setting_type = {swap_setting};

static bool change(struct scene *scene, const struct command *command, struct failure *failure)
{
    const char *name = command->spec->arguments[0].words[command->arguments[0].word];
    struct setting_change made = {0, command->arguments[1]};
    while (made.param < scene->type->param_count &&
           !text_is(scene->type->params[made.param].name, name))
        made.param++;
    if (made.param == scene->type->param_count)
        return fail_usage(failure, "change: the scene %s has no %s", scene->type->name, name);
    const struct param *param = &scene->type->params[made.param];
    if (made.other.number < param->low || made.other.number > param->high)
        return fail_usage(failure, "change: %s takes %g to %g", name, param->low, param->high);

    struct history *history = &scene->history;
    if (!history_reserve(history, 1, sizeof made, failure) ||
        !swap_setting(scene, &made, REDO, failure))
        return false;
    const struct change *newest =
        history_has_change(history, UNDO) ? history_newest(history, &setting_type) : NULL;
    const struct setting_change *last = newest ? history_data(history, newest) : NULL;
    if (command_has_again(command) && last && last->param == made.param)
        history_amend(history);
    else
        history_add(history, &setting_type, &made, sizeof made, false);
    return true;
}

static bool swap_caption(struct scene *scene, void *other, enum history_direction way,
                         struct failure *failure)
{
    (void)way;
    (void)failure;
    char present[CAPTION_LIMIT + 1];
    memcpy(present, sheet_of(scene)->caption, sizeof present);
    memcpy(sheet_of(scene)->caption, other, sizeof present);
    memcpy(other, present, sizeof present);
    return true;
}

static const struct change_type caption_type = {swap_caption};

static bool recaption(struct scene *scene, const struct command *command, struct failure *failure)
{
    char text[CAPTION_LIMIT + 1] = "";
    text_append(text, sizeof text, "%s", command->arguments[0].text);
    if (strcmp(text, sheet_of(scene)->caption) == 0)
        return true;
    return history_reserve(&scene->history, 1, sizeof text, failure) &&
           swap_caption(scene,
                        history_add(&scene->history, &caption_type, text, sizeof text, false), REDO,
                        failure);
}

const struct command_spec change_command = {
    "change",
    "set `wavelength_scale`, or a lake's `horizon` or `tilt`, as a change that `undo` takes back",
    ARGUMENTS({"NAME", PARAM_CHOICE, .words = WORDS("wavelength_scale", "horizon", "tilt")},
              NUMBER("VALUE", -1e9, 1e9), AGAIN),
    1, .apply = change};
const struct command_spec recaption_command = {
    "recaption", "give it a caption, as a change that `undo` takes back",
    ARGUMENTS({"TEXT", PARAM_TEXT, .high = CAPTION_LIMIT}), .apply = recaption};
