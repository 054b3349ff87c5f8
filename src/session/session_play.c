/* Gives a running session a script or a file. */
#include "session/session.h"

#include "io/elevation/elevation.h"
#include "io/text/words.h"
#include "session/old_recordings.h"
#include "session/preamble.h"
#include "session/recording.h"

#include <string.h>

static void delay(struct script *script, uint64_t steps)
{
    for (size_t i = 0; i < script->count; i++)
        script->lines[i].step += steps;
}

/* Applies the step-0 settings as commands, so that they are recorded, and takes them out. */
static bool start_afresh(struct session *session, struct script *script,
                         const struct scene_type *type, struct failure *failure)
{
    struct command command = {.verb = VERB_SETUP, .scene = type};
    bool valid =
        session_apply(session, &command, failure) && session_run_line(session, "seed 1", failure);
    size_t kept = 0;
    for (size_t i = 0; i < script->count && valid; i++) {
        const struct cue cue = {.step = script->lines[i].step};
        if (cue.step == 0)
            valid = command_parse(&command, type, script->text + script->lines[i].start,
                                  script->folder, failure);
        if (!valid || !is_initial_setting(&cue, &command))
            script->lines[kept++] = script->lines[i];
        else if (command.verb != VERB_SCENE)
            valid = session_apply(session, &command, failure);
    }
    script->count = kept;
    valid = valid && session_run_line(session, "start", failure);
    session->pending_type = NULL;
    return valid;
}

/* `alone` holds just the script. */
static bool add_to_timeline(struct session *session, struct timeline *alone, bool *afresh,
                            struct failure *failure)
{
    struct script *script = alone->scripts;
    const struct scene_type *type = NULL;
    if (!preamble_scene(alone, &type, failure))
        return false;
    uint64_t end;
    *afresh = script->sets_up = type != NULL;
    if (type) {
        if (!session_check_timeline(session, alone, type, &end, failure) ||
            !start_afresh(session, script, type, failure))
            return false;
        timeline_free(&session->timeline);
        session->playhead = (struct playhead){0};
        session->end = NO_END;
        session->scripts_grid = (struct extent){0};
    }
    delay(script, session->steps);
    return (type || session_check_timeline(session, alone, NULL, &end, failure)) &&
           timeline_adopt(&session->timeline, &session->playhead, script, failure);
}

bool session_play(struct session *session, struct script *script, struct failure *failure)
{
    old_recording_review(script);
    struct timeline alone = {1, {*script}};
    *script = (struct script){0};
    bool afresh = false;
    const bool added = add_to_timeline(session, &alone, &afresh, failure),
               played = added && session_play_cues(session, failure);
    timeline_free(&alone);
    if (added && afresh)
        history_end_setup(&session->scene->history);
    return played;
}

static bool play_file(struct session *session, const char *path, struct failure *failure)
{
    struct script script;
    const bool played =
        script_load(&script, path, failure) && session_play(session, &script, failure);
    script_free(&script);
    return played;
}

static void begin_recording(struct session *session, struct output output, uint64_t origin)
{
    session->recording = output;
    session->recording_origin = origin;
    for (size_t i = 0; i < SCENE_COUNT; i++)
        session->unrecorded[i] = scene_types[i] != session->scene->type;
}

bool session_restart_recording(struct session *session, const char *path, struct failure *failure)
{
    struct output output = {0};
    const bool had_edits = session->scene->history.has_edits;
    const uint64_t generation = session->generation;
    session->is_restoring = true; /* it is the same work */
    const bool started = session_stop_recording(session, failure) &&
                         output_open(&output, path, failure) &&
                         recording_start(&output, session->scene, session->seed, failure) &&
                         play_file(session, path, failure);
    session->is_restoring = false;
    session->scene->history.has_edits = had_edits;
    session->generation = generation;
    if (started)
        begin_recording(session, output, session->steps);
    else
        output_close(&output);
    return started;
}

bool session_continue_recording(struct session *session, const struct session *other,
                                struct failure *failure)
{
    /* The origin is before this session's step 0, and wraps round. */
    const uint64_t step = other->steps - other->recording_origin;
    begin_recording(session, other->recording, session->steps - step);
    struct text_buffer checkpoint = {0};
    checkpoint_write(session->scene, session->seed, &checkpoint);
    const bool written = recording_add_lines(&session->recording, step, &checkpoint, failure);
    text_buffer_free(&checkpoint);
    return written;
}

static bool has_terrain(const struct scene_type *type)
{
    size_t param;
    struct failure ignored;
    return scene_find_param(type, "terrain", &param, &ignored);
}

bool session_open_file(struct session *session, const char *path, struct failure *failure)
{
    if (text_ends_with(path, ".tarn") || text_ends_with(path, ".txt"))
        return play_file(session, path, failure);
    const struct scene_type *current = session->scene->type;
    const struct scene_type *first =
        !has_terrain(current) && elevation_is_named(path) ? &river_scene : current;
    for (size_t i = 0; i <= SCENE_COUNT; i++) {
        const struct scene_type *type = i == 0 ? first : scene_types[i - 1];
        struct command_lines lines = {0};
        if (type->open_file)
            type->open_file(path, &lines);
        if (lines.count == 0)
            continue;
        struct command commands[2] = {{.verb = VERB_SCENE, .scene = type}};
        if (!command_parse(&commands[1], type, lines.line[0], NULL, failure))
            return false;
        /* A bad file must not cost the user the scene that they were in. */
        if (type != current && !(session_check_commands(session, commands, 2, failure) &&
                                 session_apply(session, &commands[0], failure)))
            return false;
        bool done = session_apply(session, &commands[1], failure);
        for (size_t line = 1; done && line < lines.count; line++)
            done = session_run_line(session, lines.line[line], failure);
        return done;
    }
    return fail_usage(failure, "%s: no scene opens this kind of file", path);
}
