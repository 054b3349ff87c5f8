#include "session/command_text.h"

#include "io/text/words.h"

#include <inttypes.h>

const struct shared_command shared_commands[VERB_CUSTOM] = {
    [VERB_SET] = {"set", " NAME VALUE", "change a parameter"},
    [VERB_RESET] = {"reset", " [empty]",
                    "start the scene again, keeping its settings and what has been built; `empty` "
                    "drops added bodies, boats and earthworks"},
    [VERB_SCENE] = {"scene", " NAME [empty]",
                    "switch to a scene, with what was built there unless `empty`"},
    [VERB_SEED] = {"seed", " N", "restart the random numbers from a seed"},
    [VERB_END] = {"end", "", "where render and export stop when --steps is not given"},
    [VERB_SETUP] = {"setup", " NAME",
                    "gather a scene's settings from its defaults and the `set` lines that follow"},
    [VERB_START] = {"start", "",
                    "switch to the scene that was set up, with all its settings at once"},
    [VERB_UNDO] = {"undo", "",
                   "take back the last thing built or changed, or what replaced it all"},
    [VERB_REDO] = {"redo", "", "do again what `undo` took back"},
};

bool command_parse_setting(struct command *command, const struct scene_type *type, const char *key,
                           const char *value, const char *folder, struct failure *failure)
{
    command->verb = VERB_SET;
    command->count = 1;
    return scene_find_param(type, key, &command->param, failure) &&
           param_parse(&type->params[command->param], value, folder, &command->arguments[0],
                       command->path, failure);
}

static bool parse_scene_command(struct command *command, const struct words *words,
                                const char *folder, struct failure *failure)
{
    const struct command_spec *spec = command->spec;
    const size_t maximum = command_argument_count(spec);
    command->count = words->count - 1;
    const size_t minimum = maximum - spec->optional;
    if (command->count > maximum || command->count < minimum ||
        (command->count != maximum && command->count != minimum && !spec->has_trailing_defaults)) {
        failure_set(failure, ERROR_USAGE,
                    "too %s values; write: ", command->count > maximum ? "many" : "few");
        command_append_usage(failure->message, sizeof failure->message, spec);
        return false;
    }
    for (size_t i = 0; i < command->count; i++) {
        if (!param_parse(&spec->arguments[i], words->word[i + 1], folder, &command->arguments[i],
                         command->path, failure)) {
            failure_prefix(failure, "%s ", spec->name);
            return false;
        }
    }
    return true;
}

/* A list may have blanks after its commas. */
static bool parse_set(struct command *command, const struct scene_type *type,
                      const struct words *words, const char *folder, struct failure *failure)
{
    if (!scene_find_param(type, words->word[1], &command->param, failure))
        return false;
    if (words->count > 3 && type->params[command->param].type != PARAM_FLAGS)
        return fail_usage(failure, "%s takes one value; put quotes round one that has spaces",
                          words->word[1]);
    char value[LINE_LIMIT + 1] = "";
    for (size_t i = 2; i < words->count; i++)
        text_append(value, sizeof value, "%s%s", i > 2 ? " " : "", words->word[i]);
    return command_parse_setting(command, type, words->word[1], value, folder, failure);
}

static bool parse_shared(struct command *command, const struct scene_type *type,
                         const struct words *words, const char *folder, struct failure *failure)
{
    const enum verb verb = command->verb;
    if (verb == VERB_SET && words->count >= 3)
        return parse_set(command, type, words, folder, failure);
    command->empty = words->count == (verb == VERB_SCENE ? 3U : 2U) &&
                     (verb == VERB_SCENE || verb == VERB_RESET) &&
                     text_is(words->word[words->count - 1], "empty");
    const size_t values = words->count - 1 - command->empty;
    const bool names_scene = verb == VERB_SCENE || verb == VERB_SETUP;
    if (names_scene && values == 1)
        return scene_find_type(words->word[1], &command->scene, failure);
    if (verb == VERB_SEED && values == 1)
        return text_to_count(words->word[1], UINT64_MAX, &command->seed, failure);
    if (!names_scene && verb != VERB_SEED && verb != VERB_SET && values == 0)
        return true;
    return fail_usage(failure, "write: %s%s", shared_commands[verb].name,
                      shared_commands[verb].arguments);
}

static bool fail_name(const struct scene_type *type, const char *name, struct failure *failure)
{
    size_t param;
    if (scene_find_param(type, name, &param, failure))
        return fail_usage(failure, "'%s' is a parameter; write: set %s VALUE", name, name);
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; type->commands[i]; i++)
        suggestion_offer(&suggestion, type->commands[i]->name);
    for (size_t i = 0; i < VERB_CUSTOM; i++)
        suggestion_offer(&suggestion, shared_commands[i].name);
    failure_set(failure, ERROR_USAGE, "the scene %s has no command '%.80s'", type->name, name);
    suggestion_advise(&suggestion, failure);
    return false;
}

bool command_parse(struct command *command, const struct scene_type *type, const char *line,
                   const char *folder, struct failure *failure)
{
    struct words words;
    if (!words_split(line, &words, failure))
        return false;
    const char *name = words.count ? words.word[0] : "";
    command->count = 0;
    command->empty = false;
    for (command->verb = VERB_SET; command->verb < VERB_CUSTOM; command->verb++)
        if (text_is(name, shared_commands[command->verb].name))
            return parse_shared(command, type, &words, folder, failure);
    for (size_t i = 0; type->commands[i]; i++) {
        command->spec = type->commands[i];
        if (text_is(name, command->spec->name))
            return parse_scene_command(command, &words, folder, failure);
    }
    return fail_name(type, name, failure);
}

void command_append(char *buffer, size_t size, const struct scene_type *type,
                    const struct command *command)
{
    const enum verb verb = command->verb;
    text_append(buffer, size, "%s",
                verb == VERB_CUSTOM ? command->spec->name : shared_commands[verb].name);
    if (verb == VERB_SCENE || verb == VERB_SETUP)
        text_append(buffer, size, " %s", command->scene->name);
    if ((verb == VERB_SCENE || verb == VERB_RESET) && command->empty)
        text_append(buffer, size, " empty");
    if (verb == VERB_SEED)
        text_append(buffer, size, " %" PRIu64, command->seed);
    if (verb == VERB_SET)
        text_append(buffer, size, " %s", type->params[command->param].name);
    for (size_t i = 0; i < command->count; i++) {
        text_append(buffer, size, " ");
        param_append_value(buffer, size,
                           verb == VERB_SET ? &type->params[command->param]
                                            : &command->spec->arguments[i],
                           &command->arguments[i]);
    }
}
