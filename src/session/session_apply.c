/* Executes a command and records it. An undo may restore a checkpoint, which runs further
 * commands. */
#include "session/session.h"

#include "io/text/words.h"
#include "session/recording.h"

#include <assert.h>
#include <string.h>

void session_drop_cues(struct session *session)
{
    for (size_t i = 0; i < session->timeline.count; i++)
        session->playhead.next[i] = session->timeline.scripts[i].count;
}

static bool record(struct session *session, const struct command *command, struct failure *failure)
{
    if (!session->recording.stream)
        return true;
    if (command->verb == VERB_SETUP)
        session->unrecorded[scene_index(command->scene)] = false;
    return recording_add(&session->recording, session->steps - session->recording_origin,
                         session_target_type(session), command, failure);
}

/* Restoring a checkpoint applies its lines, none of which restores another.
 * NOLINTBEGIN(misc-no-recursion) */

/* For a switch to a scene whose settings and work are not yet in the recording. */
static bool record_scene_state(struct session *session, struct failure *failure)
{
    struct text_buffer checkpoint = {0};
    checkpoint_write(session->scene, session->seed, &checkpoint);
    const bool recorded = (!checkpoint.failed || fail_memory(failure)) &&
                          session_restore(session, checkpoint.text, failure);
    text_buffer_free(&checkpoint);
    return recorded;
}

/* Undoes into the nearest checkpoint, or redoes. A recording gets the checkpoint's own lines, since
 * its replay may lack the checkpoint. */
static bool move_to_checkpoint(struct session *session, enum history_direction direction,
                               struct failure *failure)
{
    struct history *history = &session->scene->history;
    if (history->checkpoints[direction].count == 0)
        return fail_usage(failure, "there is nothing to %s", direction == UNDO ? "undo" : "redo");
    /* Redo everything first, so that the checkpoint of the present state has all the user's changes
     * and one undo too many loses nothing. */
    while (direction == UNDO && history_has_change(history, REDO))
        if (!session_run_line(session, "redo", failure))
            return false;
    struct text_buffer present = {0};
    checkpoint_write(session->scene, session->seed, &present);

    /* Restoring would clear the redo stack, so both stacks are moved out of the history
     * meanwhile. */
    struct checkpoints kept[2];
    memcpy(kept, history->checkpoints, sizeof kept);
    memset(history->checkpoints, 0, sizeof kept);
    struct text_buffer wanted = checkpoints_pop(&kept[direction]);
    const bool moved =
        (!present.failed || fail_memory(failure)) && session_restore(session, wanted.text, failure);
    if (moved)
        checkpoints_push(&kept[direction == UNDO ? REDO : UNDO], &present);
    else
        checkpoints_push(&kept[direction], &wanted);
    memcpy(session->scene->history.checkpoints, kept, sizeof kept);
    text_buffer_free(&present);
    text_buffer_free(&wanted);
    return moved;
}

bool session_apply_cue(struct session *session, const struct command *command, bool may_undo_setup,
                       struct failure *failure)
{
    const enum verb verb = command->verb;
    const enum history_direction direction = verb == VERB_UNDO ? UNDO : REDO;
    const struct history *history = &session->scene->history;
    if ((verb == VERB_UNDO || verb == VERB_REDO) && !history_has_change(history, direction) &&
        !(may_undo_setup && direction == UNDO && history->done > 0))
        return move_to_checkpoint(session, direction, failure);
    if (!session_interpret(session, command, failure))
        return false;
    session->commands++;
    if (verb == VERB_SCENE && session->recording.stream &&
        session->unrecorded[scene_index(command->scene)])
        return record_scene_state(session, failure);
    return verb == VERB_END || record(session, command, failure);
}

bool session_apply(struct session *session, const struct command *command, struct failure *failure)
{
    const uint64_t generation = session->generation;
    const bool applied = session_apply_cue(session, command, false, failure);
    /* A script that has been undone must not keep playing over the restored work. */
    if (command->verb == VERB_UNDO && session->generation != generation)
        session_drop_cues(session);
    return applied;
}

bool session_run_line(struct session *session, const char *line, struct failure *failure)
{
    struct command command;
    return command_parse(&command, session_target_type(session), line, NULL, failure) &&
           session_apply(session, &command, failure);
}

bool session_stop_recording(struct session *session, struct failure *failure)
{
    const struct command end = {.verb = VERB_END};
    const bool ended = record(session, &end, failure);
    output_close(&session->recording);
    return ended;
}

/* Once the scene has started, a line that fails is reported and skipped. */
bool session_restore(struct session *session, const char *checkpoint, struct failure *failure)
{
    const uint64_t seed = session->seed;
    bool has_started = false, valid = true;
    session->is_restoring = true;
    for (const char *next = checkpoint; *next && valid; next += strcspn(next, "\n") + 1) {
        char line[LINE_LIMIT + 1];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(next, "\n"), next);
        const bool ran = session_run_line(session, line, failure);
        if (!ran && has_started)
            fprintf(stderr, "tarn: one thing could not be put back: %s\n", failure->message);
        valid = ran || has_started;
        has_started |= valid && !session->pending_type;
    }
    session->is_restoring = false;
    session->pending_type = NULL;
    if (!valid) {
        session->seed = seed;
        return false;
    }
    history_end_setup(&session->scene->history);
    session->scene->history.has_edits = true;
    return true;
}

/* NOLINTEND(misc-no-recursion) */
