/* Runs commands on a copy of the session that has no water, so that errors come before the first
 * step, and a faulty file changes nothing. */
#include "session/preamble.h"
#include "session/session.h"

#include <stdlib.h>

/* Call session_close afterwards either way. */
static bool copy_dry(struct session *dry, const struct session *session, struct failure *failure)
{
    *dry = (struct session){.host.dry_run = true, .scene = calloc(1, sizeof(struct scene))};
    if (!dry->scene)
        return fail_memory(failure);
    const struct scene_type *type = session->scene->type;
    *dry->scene = (struct scene){.type = type,
                                 .host = &dry->host,
                                 .settings = &dry->settings[scene_index(type)],
                                 .grid = session->scene->grid};
    for (size_t i = 0; i < SCENE_COUNT; i++)
        if (!settings_copy(&dry->settings[i], &session->settings[i], failure))
            return false;
    return true;
}

static bool start_fresh(struct session *dry, const struct timeline *timeline,
                        const struct scene_type *type, struct failure *failure)
{
    return session_interpret(dry, &(struct command){VERB_SETUP, .scene = type}, failure) &&
           preamble_settings(timeline, type, &dry->pending_settings, &dry->seed, failure) &&
           session_interpret(dry, &(struct command){VERB_START}, failure);
}

static bool check_cue(struct session *dry, const struct cue *cue, struct outputs *outputs,
                      uint64_t *end, struct failure *failure)
{
    struct command command;
    if (!command_parse(&command, session_target_type(dry), cue->text, cue->script->folder, failure))
        return false;
    for (size_t i = 0; i < command.count; i++)
        if (!outputs_check_input(outputs, command.arguments[i].path, failure))
            return false;
    if (command.verb == VERB_END && *end == NO_END)
        *end = cue->step;
    return is_initial_setting(cue, &command) || session_interpret(dry, &command, failure);
}

bool session_check_timeline(struct session *session, const struct timeline *timeline,
                            const struct scene_type *fresh_type, uint64_t *end,
                            struct failure *failure)
{
    struct session dry;
    bool valid = copy_dry(&dry, session, failure) &&
                 (!fresh_type || start_fresh(&dry, timeline, fresh_type, failure));
    *end = NO_END;
    struct playhead playhead = {0};
    for (struct cue cue; valid && timeline_take(timeline, &playhead, MAX_STEPS, &cue);) {
        valid = check_cue(&dry, &cue, &session->outputs, end, failure);
        if (valid && dry.pending_type &&
            (cue.step == 0 || timeline_next_step(timeline, &playhead) != cue.step))
            valid =
                fail_usage(failure, "`setup` and its `start` must have one step number, above 0; "
                                    "at step 0, write `scene`");
        if (!valid)
            cue_prefix_error(&cue, failure);
    }
    session_close(&dry);
    return valid;
}

bool session_check_commands(const struct session *session, const struct command *commands,
                            size_t count, struct failure *failure)
{
    struct session dry;
    bool valid = copy_dry(&dry, session, failure);
    for (size_t i = 0; i < count && valid; i++)
        valid = session_interpret(&dry, &commands[i], failure);
    session_close(&dry);
    return valid;
}
