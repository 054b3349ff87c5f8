/* A session at work: cues, steps and frames. */
#include "session/session.h"

#include "io/os/clock.h"
#include "session/recording.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

/* Rescales a mark so that it stays on the same spot of the photo, whatever grid --set gives. */
static void rescale_mark(const struct session *session, struct command *command)
{
    const struct extent from = session->scripts_grid, to = session->first_grid;
    if (command->verb != VERB_CUSTOM || from.width == 0 || extent_equal(from, to) ||
        !extent_equal(to, session->scene->grid))
        return;
    const double scales[] = {(double)to.width / from.width, (double)to.height / from.height};
    const size_t count = command->spec->mark_numbers;
    for (size_t i = 0; i < count; i++) {
        double *number = &command->arguments[i].number;
        *number = i % 2 == 0 && i + 1 == count
                      ? fmin(*number * sqrt(scales[0] * scales[1]), TARN_GRID_MAX_SIDE)
                      : (*number + 0.5) * scales[i % 2] - 0.5;
        *number = (float)*number; /* as a recording keeps it */
    }
}

bool session_play_cues(struct session *session, struct failure *failure)
{
    for (struct cue cue;
         timeline_take(&session->timeline, &session->playhead, session->steps, &cue);) {
        struct command command;
        if (!command_parse(&command, session_target_type(session), cue.text, cue.script->folder,
                           failure))
            return cue_prefix_error(&cue, failure);
        /* In version 1, `scene` and `reset` meant what they now do with `empty`. */
        command.empty |= cue.script->version == 1;
        if (cue.script->sets_up)
            rescale_mark(session, &command);
        if (!is_initial_setting(&cue, &command) &&
            !session_apply_cue(session, &command, cue.script->sets_up, failure))
            return cue_prefix_error(&cue, failure);
    }
    return true;
}

bool session_begin(struct session *session, const char *record, struct failure *failure)
{
    if (record && !(output_open(&session->recording, record, failure) &&
                    recording_start(&session->recording, session->scene, session->seed, failure)))
        return false;
    const bool begun = session_play_cues(session, failure);
    history_end_setup(&session->scene->history);
    return begun;
}

bool session_advance(struct session *session, uint64_t count, enum showing showing,
                     struct failure *failure)
{
    const double start = clock_seconds();
    const uint64_t last = session->steps + count;
    bool valid = true;
    while (session->steps < last && (valid = session_play_cues(session, failure))) {
        uint64_t run = timeline_next_step(&session->timeline, &session->playhead);
        run = (run < last ? run : last) - session->steps;
        run = run < SHRT_MAX ? run : SHRT_MAX;
        struct scene *scene = session->scene;
        const uint64_t done = (uint64_t)scene->type->step(
            scene, (int)run, session->steps + run == last ? showing : SHOW_NOTHING);
        assert(done >= 1 && done <= run);
        scene->steps += done;
        session->steps += done;
        session->steps_in[scene_index(scene->type)] += done;
    }
    session->stepping_seconds += clock_seconds() - start;
    return valid;
}

bool session_finish(struct session *session, struct failure *failure)
{
    if (session->steps == session->end && !session_play_cues(session, failure))
        return false;
    return session_stop_recording(session, failure);
}

bool session_describe(struct session *session, struct view view, struct frame *frame,
                      struct failure *failure)
{
    *frame = (struct frame){.size = view.size.width ? view.size : DEFAULT_SIZE};
    struct sketch *sketch = &session->host.sketch;
    sketch->count = 0;
    sketch->failed = false;
    sketch->point = view.point > 0
                        ? view.point
                        : fmaxf((float)(frame->size.width + frame->size.height) / 1600, 0.5f);
    if (!session->scene->type->describe(session->scene, view, frame, failure))
        return false;
    frame->sketch =
        (struct frame_sketch){sketch->strokes, sketch->count, scene_new_revision(session->scene)};
    return !sketch->failed || fail_memory(failure);
}

double session_seconds(const struct session *session)
{
    double seconds = 0;
    for (size_t i = 0; i < SCENE_COUNT; i++)
        seconds += (double)session->steps_in[i] / scene_types[i]->steps_per_second;
    return seconds;
}

struct report session_report(const struct session *session)
{
    struct report report = {
        .scene = session->scene,
        .steps = session->steps,
        .seconds = session_seconds(session),
        .water_seconds = scene_water_seconds(session->scene),
        .step_ms = session->steps ? session->stepping_seconds * 1000 / (double)session->steps : 0,
    };
    session->scene->type->measure(session->scene, &report);
    return report;
}

void session_close(struct session *session)
{
    scene_destroy(session->scene);
    session->scene = NULL;
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        scene_destroy(session->suspended[i]);
        session->suspended[i] = NULL;
        settings_free(&session->settings[i]);
    }
    settings_free(&session->pending_settings);
    timeline_free(&session->timeline);
    output_close(&session->recording);
    free(session->host.sketch.strokes);
    session->host.sketch = (struct sketch){0};
}
