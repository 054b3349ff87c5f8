#include "scenes/rehearsal.h"

struct stand_in {
    const struct scene_type *type;
    struct extent grid;
    bool setting_up;
    struct settings settings[SCENE_COUNT];
};

bool check_setup_order(bool setting_up, enum verb verb, struct failure *failure)
{
    if (setting_up && verb != VERB_SET && verb != VERB_SEED && verb != VERB_START)
        return refuse(failure, "only `set` and `seed` may come between `setup` and `start`");
    return setting_up || verb != VERB_START || refuse(failure, "`start` must follow `setup`");
}

static bool check_files(struct outputs *outputs, const struct command *command,
                        struct failure *failure)
{
    for (size_t i = 0; i < command->count; i++)
        if (!outputs_spare(outputs, command->arguments[i].path, failure))
            return false;
    return true;
}

static bool try_command(struct stand_in *stand_in, const struct command *command,
                        struct failure *failure)
{
    if (!check_setup_order(stand_in->setting_up, command->verb, failure))
        return false;
    if (command->verb == VERB_SCENE || command->verb == VERB_SETUP)
        stand_in->type = command->scene;
    const struct scene_type *type = stand_in->type;
    struct settings *settings = &stand_in->settings[scene_index(type)];
    switch (command->verb) {
    case VERB_SET:
        return settings_store(settings, type, command->param, command->arguments, failure) &&
               (stand_in->setting_up || ((!type->check || type->check(settings, failure)) &&
                                         (!type->params[command->param].structural ||
                                          type->survey(settings, &stand_in->grid, failure))));
    case VERB_SETUP:
        settings_free(settings);
        settings_init(settings, type);
        stand_in->setting_up = true;
        return true;
    case VERB_START:
        stand_in->setting_up = false;
        return (!type->check || type->check(settings, failure)) &&
               type->survey(settings, &stand_in->grid, failure);
    case VERB_SCENE: return type->survey(settings, &stand_in->grid, failure);
    case VERB_OWN:
        return command_check_cell(command, stand_in->grid, failure) &&
               (!command->spec->check || command->spec->check(command, failure));
    default: return true;
    }
}

bool rehearse_command(const struct scene_type *type, const struct settings settings[SCENE_COUNT],
                      const struct command *command, struct failure *failure)
{
    struct stand_in stand_in = {.type = type};
    struct settings *copy = &stand_in.settings[scene_index(type)];
    const bool sound = settings_copy(copy, &settings[scene_index(type)], failure) &&
                       try_command(&stand_in, command, failure);
    settings_free(copy);
    return sound;
}

bool rehearse(const struct timeline *timeline, const struct scene_type *type, struct extent grid,
              const struct settings settings[SCENE_COUNT], struct outputs *outputs, uint64_t *end,
              struct failure *failure)
{
    struct stand_in stand_in = {.type = type, .grid = grid};
    bool sound = true;
    for (size_t i = 0; i < SCENE_COUNT && sound; i++)
        sound = settings_copy(&stand_in.settings[i], &settings[i], failure);

    *end = NO_END;
    struct playhead playhead = {0};
    for (struct cue cue; sound && timeline_take(timeline, &playhead, MOST_STEPS, &cue);) {
        struct command command;
        sound = command_parse(&command, stand_in.type, cue.text, cue.script->folder, failure) &&
                check_files(outputs, &command, failure) &&
                (is_set_up(&cue, &command) || try_command(&stand_in, &command, failure));
        if (sound && stand_in.setting_up &&
            (cue.step == 0 || timeline_next_step(timeline, &playhead) != cue.step))
            sound = refuse(failure, "`setup` and its `start` must have one step number, above 0; "
                                    "at step 0, write `scene`");
        if (!sound)
            cue_locate(&cue, failure);
        else if (command.verb == VERB_END && *end == NO_END)
            *end = cue.step;
    }
    for (size_t i = 0; i < SCENE_COUNT; i++)
        settings_free(&stand_in.settings[i]);
    return sound;
}
