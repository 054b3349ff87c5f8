/* Preserves the user's work (whatever was built in a scene) when the scene is recreated or left. */
#include "session/session.h"

#include <inttypes.h>
#include <string.h>

static void write_checkpoint(const struct scene_type *type, uint64_t seed, const char *settings,
                             struct text_buffer *script)
{
    text_buffer_printf(script, "setup %s\nseed %" PRIu64 "\n%sstart\n", type->name, seed, settings);
}

void checkpoint_write(const struct scene *scene, uint64_t seed, struct text_buffer *script)
{
    struct text_buffer settings = {0};
    settings_write(scene->settings, scene->type, &settings);
    write_checkpoint(scene->type, seed, text_buffer_text(&settings), script);
    scene_save(scene, script);
    script->failed |= settings.failed;
    text_buffer_free(&settings);
}

static void keep_checkpoint(struct history *history, struct text_buffer *script)
{
    checkpoints_clear(&history->checkpoints[REDO]);
    if (script->failed)
        fputs("tarn: there is no memory to keep what was here for `undo`\n", stderr);
    else
        checkpoints_push(&history->checkpoints[UNDO], script);
    text_buffer_free(script);
}

/* Returns how many of the commands failed. `last_failure` gets the last one's reason. */
static size_t replay_commands(struct scene *scene, char *commands, struct failure *last_failure)
{
    size_t failures = 0;
    for (char *line = commands, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        struct command command;
        *end = '\0';
        failures += !command_parse(&command, scene->type, line, NULL, last_failure) ||
                    !scene_apply(scene, &command, last_failure);
        *end = '\n';
    }
    return failures;
}

void edits_replay_or_checkpoint(struct session *session, bool applied)
{
    struct scene *scene = session->scene;
    struct history *history = &scene->history;
    struct edit_backup *backup = &scene->backup;
    if (!applied || backup->effect == EDITS_KEPT) {
        edit_backup_free(backup);
        return;
    }
    const size_t setup_count = history->setup_count;
    const bool had_edits = history->has_edits;
    history_forget_changes(history);
    struct failure reason;
    const size_t failures = backup->effect == EDITS_REPLAYED
                                ? replay_commands(scene, backup->commands.text, &reason)
                                : 0;
    if (failures > 0)
        fprintf(stderr,
                "tarn: %zu of the things that were added could not stay (%s); undo goes back\n",
                failures, reason.message);
    if (failures > 0 || (backup->effect == EDITS_DISCARDED && had_edits)) {
        struct text_buffer script = {.failed = backup->settings.failed};
        write_checkpoint(scene->type, session->seed, text_buffer_text(&backup->settings), &script);
        text_buffer_printf(&script, "%s", text_buffer_text(&backup->commands));
        keep_checkpoint(history, &script);
        history_end_setup(history);
    } else {
        history->setup_count = setup_count < history->done ? setup_count : history->done;
        history->has_edits = had_edits;
    }
    session->generation += failures > 0 || backup->effect == EDITS_DISCARDED;
    edit_backup_free(backup);
}

/* Parks the current scene if it has work or history to come back to, and otherwise destroys it. */
static void leave_scene(struct session *session)
{
    struct scene *scene = session->scene;
    struct text_buffer built = {0};
    if (!scene->host->dry_run)
        scene->type->save(scene, &built);
    if (built.length > 0 || built.failed || scene->history.has_edits || scene_can_undo(scene) ||
        scene_can_redo(scene))
        session->suspended[scene_index(scene->type)] = scene;
    else
        scene_destroy(scene);
    text_buffer_free(&built);
    session->generation++;
}

void session_replace_scene(struct session *session, struct scene *scene, uint64_t former_seed)
{
    leave_scene(session);
    session->scene = scene;
    struct scene **former = &session->suspended[scene_index(scene->type)];
    if (!*former)
        return;
    struct history *history = &(*former)->history;
    if (history->has_edits && !session->is_restoring && !session->host.dry_run) {
        struct text_buffer script = {0};
        checkpoint_write(*former, former_seed, &script);
        keep_checkpoint(history, &script);
    }
    memcpy(scene->history.checkpoints, history->checkpoints, sizeof history->checkpoints);
    memset(history->checkpoints, 0, sizeof history->checkpoints);
    scene_destroy(*former);
    *former = NULL;
}

bool session_resume_scene(struct session *session, const struct scene_type *type,
                          struct failure *failure)
{
    struct scene **suspended = &session->suspended[scene_index(type)],
                 *scene = type == session->scene->type ? session->scene : *suspended;
    if (!scene_reset(scene, session->seed, failure)) {
        edit_backup_free(&scene->backup);
        return false;
    }
    if (scene != session->scene)
        leave_scene(session);
    session->scene = scene;
    *suspended = NULL;
    scene->tool_state = (struct tool_state){0};
    edits_replay_or_checkpoint(session, true);
    return true;
}
