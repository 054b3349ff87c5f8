#include "session/preamble.h"

#include "io/text/words.h"

bool preamble_scene(const struct timeline *timeline, const struct scene_type **type,
                    struct failure *failure)
{
    struct playhead playhead = {0};
    for (struct cue cue; timeline_take(timeline, &playhead, 0, &cue);) {
        struct words words;
        if (!words_split(cue.text, &words, failure))
            return cue_prefix_error(&cue, failure);
        if (words.count < 2 || !text_is(words.word[0], shared_commands[VERB_SCENE].name))
            continue;
        const struct scene_type *named;
        if (!scene_find_type(words.word[1], &named, failure))
            return cue_prefix_error(&cue, failure);
        if (*type && *type != named) {
            failure_set(failure, ERROR_USAGE, "this is for the scene %s, but the run starts in %s",
                        named->name, (*type)->name);
            return cue_prefix_error(&cue, failure);
        }
        *type = named;
    }
    return true;
}

bool preamble_settings(const struct timeline *timeline, const struct scene_type *type,
                       struct settings *settings, uint64_t *seed, struct failure *failure)
{
    struct playhead playhead = {0};
    for (struct cue cue; timeline_take(timeline, &playhead, 0, &cue);) {
        struct command command;
        if (!command_parse(&command, type, cue.text, cue.script->folder, failure))
            return cue_prefix_error(&cue, failure);
        if (command.verb == VERB_SEED)
            *seed = command.seed;
        if (command.verb == VERB_SET &&
            !settings_store(settings, type, command.param, command.arguments, failure))
            return false;
    }
    return true;
}
