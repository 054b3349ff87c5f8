/* Executes commands. A dry run uses this too, on a session whose scenes have no water. */
#include "session/session.h"

static bool switch_scene(struct session *session, const struct command *command,
                         struct failure *failure)
{
    const struct scene_type *type = command->scene;
    if (!command->empty && (type == session->scene->type || session->suspended[scene_index(type)]))
        return session_resume_scene(session, type, failure);
    struct scene *scene = scene_create(type, &session->host, &session->settings[scene_index(type)],
                                       session->seed, failure);
    if (scene)
        session_replace_scene(session, scene, session->seed);
    return scene != NULL;
}

const struct scene_type *session_target_type(const struct session *session)
{
    return session->pending_type ? session->pending_type : session->scene->type;
}

static bool start_scene(struct session *session, struct failure *failure)
{
    const struct scene_type *type = session->pending_type;
    struct settings *settings = &session->settings[scene_index(type)];
    session->pending_type = NULL;
    struct scene *scene =
        scene_create(type, &session->host, &session->pending_settings, session->seed, failure);
    if (!scene)
        return false;
    session_replace_scene(session, scene, session->seed_before_setup);
    settings_free(settings);
    *settings = session->pending_settings;
    session->pending_settings = (struct settings){0};
    scene->settings = settings;
    return true;
}

static bool set(struct session *session, const struct command *command, struct failure *failure)
{
    struct scene *scene = session->scene;
    const bool applied = scene_set(scene, command->param, command->arguments, failure),
               is_tuning = applied && scene->backup.effect != EDITS_DISCARDED;
    scene->history.has_edits |= is_tuning;
    edits_replay_or_checkpoint(session, applied);
    return applied;
}

static bool reset(struct session *session, bool empty, struct failure *failure)
{
    struct scene *scene = session->scene;
    const bool applied = scene_reset(scene, session->seed, failure);
    if (empty && scene->backup.effect == EDITS_REPLAYED)
        scene->backup.effect = EDITS_DISCARDED;
    edits_replay_or_checkpoint(session, applied);
    return applied;
}

/* A dry run has no history, so undo and redo can only be checked when they really run. */
static bool move_in_history(struct scene *scene, enum history_direction direction,
                            struct failure *failure)
{
    struct history *history = &scene->history;
    if (scene->host->dry_run)
        return true;
    if (direction == UNDO ? history->done == 0 : history->done == history->count)
        return fail_usage(failure, "there is nothing to %s", direction == UNDO ? "undo" : "redo");
    return history_move(history, scene, direction, failure);
}

static bool check_setup_order(bool setting_up, enum verb verb, struct failure *failure)
{
    if (setting_up && verb != VERB_SET && verb != VERB_SEED && verb != VERB_START)
        return fail_usage(failure, "only `set` and `seed` may come between `setup` and `start`");
    return setting_up || verb != VERB_START || fail_usage(failure, "`start` must follow `setup`");
}

bool session_interpret(struct session *session, const struct command *command,
                       struct failure *failure)
{
    struct scene *scene = session->scene;
    if (!check_setup_order(session->pending_type != NULL, command->verb, failure))
        return false;
    switch (command->verb) {
    case VERB_SET:
        return session->pending_type
                   ? settings_store(&session->pending_settings, session->pending_type,
                                    command->param, command->arguments, failure)
                   : set(session, command, failure);
    case VERB_SETUP:
        session->pending_type = command->scene;
        session->seed_before_setup = session->seed;
        settings_free(&session->pending_settings);
        settings_init(&session->pending_settings, command->scene);
        return true;
    case VERB_START: return start_scene(session, failure);
    case VERB_RESET: return reset(session, command->empty, failure);
    case VERB_SCENE: return switch_scene(session, command, failure);
    case VERB_UNDO: return move_in_history(scene, UNDO, failure);
    case VERB_REDO: return move_in_history(scene, REDO, failure);
    case VERB_SEED:
        session->seed = command->seed;
        scene->random = tarn_random_seeded(command->seed);
        return true;
    case VERB_END: return true;
    case VERB_CUSTOM: break;
    }
    return scene_apply(scene, command, failure);
}
