/* Turns a request into a session: defaults, then presets, scripts' step-0 settings and --set. */
#include "session/session.h"

#include "io/text/words.h"
#include "session/old_recordings.h"
#include "session/preamble.h"

#include <stdlib.h>
#include <string.h>

static bool load_timeline(struct timeline *timeline, const struct session_request *request,
                          struct failure *failure)
{
    for (size_t i = 0; i < request->presets.count; i++)
        if (!timeline_add_preset(timeline, request->presets.items[i], failure))
            return false;
    for (size_t i = 0; i < request->scripts.count; i++)
        if (!timeline_add_script(timeline, request->scripts.items[i], failure))
            return false;
    for (size_t i = 0; i < timeline->count; i++) {
        timeline->scripts[i].sets_up = true;
        old_recording_review(&timeline->scripts[i]);
    }
    return true;
}

static bool store_value(struct settings *settings, const struct scene_type *type, const char *key,
                        const char *value, struct failure *failure)
{
    struct command command;
    return command_parse_setting(&command, type, key, value, NULL, failure) &&
           settings_store(settings, type, command.param, command.arguments, failure);
}

static bool store_assignment(struct settings *settings, const struct scene_type *type,
                             const char *text, struct failure *failure)
{
    const char *equals = strchr(text, '=');
    if (!equals)
        return fail_usage(failure, "--set takes KEY=VALUE, not '%.80s'", text);
    char key[96];
    const char *start = words_skip_blanks(text), *end = equals;
    while (end > start && end[-1] == ' ')
        end--;
    snprintf(key, sizeof key, "%.*s", (int)(end - start), start);
    const char *value = end < equals ? words_skip_blanks(equals + 1) : equals + 1;
    return store_value(settings, type, key, value, failure);
}

/* When a file that a script names can't be used, says which line named it. */
static bool locate_bad_file(const struct timeline *timeline, const struct scene_type *type,
                            struct failure *failure)
{
    struct playhead playhead = {0};
    for (struct cue cue; timeline_take(timeline, &playhead, 0, &cue);) {
        struct command command;
        struct failure ignored;
        if (command_parse(&command, type, cue.text, cue.script->folder, &ignored) &&
            command.verb == VERB_SET && command.arguments[0].path &&
            strstr(failure->message, command.path))
            return cue_prefix_error(&cue, failure);
    }
    return false;
}

/* Checks that no output overwrites an input. The dry run checks the files that scripts name. */
static bool protect_inputs(struct outputs *outputs, const struct session_request *request,
                           const struct settings *settings, struct failure *failure)
{
    for (size_t i = 0; i < request->scripts.count; i++)
        if (!outputs_check_input(outputs, request->scripts.items[i], failure))
            return false;
    for (size_t i = 0; i < MAX_PARAMS; i++)
        if (!outputs_check_input(outputs, settings->paths[i], failure))
            return false;
    return true;
}

static bool has_marks(const struct scene_type *type)
{
    for (const struct command_spec *const *spec = type->commands; spec && *spec; spec++)
        if ((*spec)->mark_numbers > 0)
            return true;
    return false;
}

/* The grid that the scripts were written for, where --set gives another. */
static void find_scripts_grid(struct session *session, const struct scene_type *type,
                              const struct settings *written, const struct settings *settings)
{
    struct failure ignored;
    size_t grid;
    if (!has_marks(type) || !scene_find_param(type, "grid", &grid, &ignored))
        return;
    struct settings mixed = *settings; /* a shallow copy: the paths are borrowed */
    mixed.values[grid] = written->values[grid];
    if (!type->validate(&mixed, &session->scripts_grid, &ignored))
        session->scripts_grid = (struct extent){0};
    session->first_grid = session->scene->grid;
}

bool session_open(struct session *session, const struct session_request *request,
                  struct failure *failure)
{
    *session = (struct session){.host = request->host, .seed = 1, .outputs = request->outputs};
    for (size_t i = 0; i < SCENE_COUNT; i++)
        settings_init(&session->settings[i], scene_types[i]);

    const struct scene_type *type = request->scene;
    if (!load_timeline(&session->timeline, request, failure) ||
        !preamble_scene(&session->timeline, &type, failure))
        return false;
    type = type ? type : scene_types[0];
    struct settings *settings = &session->settings[scene_index(type)];
    if (!preamble_settings(&session->timeline, type, settings, &session->seed, failure))
        return false;
    const struct settings written = *settings;
    if (request->file && !store_value(settings, type, type->file_param, request->file, failure))
        return false;
    for (size_t i = 0; i < request->settings.count; i++)
        if (!store_assignment(settings, type, request->settings.items[i], failure))
            return false;
    if (request->has_seed)
        session->seed = request->seed;

    session->scene = scene_create(type, &session->host, settings, session->seed, failure);
    if (!session->scene)
        return locate_bad_file(&session->timeline, type, failure);
    if (request->scripts.count > 0 && request->settings.count > 0)
        find_scripts_grid(session, type, &written, settings);
    return session_check_timeline(session, &session->timeline, NULL, &session->end, failure) &&
           protect_inputs(&session->outputs, request, settings, failure);
}
