/* A session at work: commands, steps and frames. */
#include "scenes/session.h"

#include "scenes/recording.h"

#include <limits.h>

static bool change_setting(struct scene *scene, const struct command *command,
                           struct failure *failure)
{
    const struct scene_type *type = scene->type;
    struct settings before;
    if (!settings_copy(&before, scene->settings, failure))
        return false;
    if (settings_store(scene->settings, type, command->param, command->arguments, failure) &&
        (!type->check || type->check(scene->settings, failure)) &&
        type->changed(scene, command->param, failure)) {
        settings_free(&before);
        if (type->has_camera)
            camera_changed(scene);
        return true;
    }
    settings_free(scene->settings);
    *scene->settings = before;
    return false;
}

static bool reset_scene(struct scene *scene, uint64_t seed, struct failure *failure)
{
    scene->steps = 0;
    scene->random = tarn_random_seeded(seed);
    if (scene->type->has_camera)
        camera_restart(scene);
    return scene->type->reset(scene, failure);
}

static bool switch_scene(struct session *session, const struct scene_type *type,
                         struct failure *failure)
{
    struct scene *scene = scene_create(type, &session->host, &session->settings[scene_index(type)],
                                       session->seed, failure);
    if (!scene)
        return false;
    scene_destroy(session->scene);
    session->scene = scene;
    return true;
}

/* The scene that lines are now meant for. */
static const struct scene_type *addressee(const struct session *session)
{
    return session->coming_type ? session->coming_type : session->scene->type;
}

static bool start_scene(struct session *session, struct failure *failure)
{
    const struct scene_type *type = session->coming_type;
    struct settings *settings = &session->settings[scene_index(type)];
    session->coming_type = NULL;
    struct scene *scene =
        scene_create(type, &session->host, &session->coming, session->seed, failure);
    if (!scene)
        return false;
    scene_destroy(session->scene);
    settings_free(settings);
    *settings = session->coming;
    session->coming = (struct settings){0};
    scene->settings = settings;
    session->scene = scene;
    return true;
}

static bool carry_out(struct session *session, const struct command *command,
                      struct failure *failure)
{
    struct scene *scene = session->scene;
    if (!check_setup_order(session->coming_type != NULL, command->verb, failure))
        return false;
    switch (command->verb) {
    case VERB_SET:
        return session->coming_type ? settings_store(&session->coming, session->coming_type,
                                                     command->param, command->arguments, failure)
                                    : change_setting(scene, command, failure);
    case VERB_SETUP:
        session->coming_type = command->scene;
        settings_free(&session->coming);
        settings_init(&session->coming, command->scene);
        return true;
    case VERB_START: return start_scene(session, failure);
    case VERB_RESET: return reset_scene(scene, session->seed, failure);
    case VERB_SCENE: return switch_scene(session, command->scene, failure);
    case VERB_SEED:
        session->seed = command->seed;
        scene->random = tarn_random_seeded(command->seed);
        return true;
    case VERB_END: return true;
    case VERB_OWN: break;
    }
    return command_check_cell(command, scene->grid, failure) &&
           command->spec->apply(scene, command, failure);
}

static bool record(struct session *session, const struct command *command, struct failure *failure)
{
    if (!session->recording.stream)
        return true;
    const uint64_t step = session->steps - session->recording_origin;
    bool *unrecorded = &session->unrecorded[scene_index(session->scene->type)];
    const bool needs_settings = command->verb == VERB_SCENE && *unrecorded;
    *unrecorded = false;
    return needs_settings
               ? recording_add_scene(&session->recording, step, session->scene, failure)
               : recording_add(&session->recording, step, addressee(session), command, failure);
}

bool session_apply(struct session *session, const struct command *command, struct failure *failure)
{
    return carry_out(session, command, failure) &&
           (command->verb == VERB_END || record(session, command, failure));
}

bool session_run_line(struct session *session, const char *line, struct failure *failure)
{
    struct command command;
    return command_parse(&command, addressee(session), line, NULL, failure) &&
           session_apply(session, &command, failure);
}

bool session_play_cues(struct session *session, struct failure *failure)
{
    for (struct cue cue;
         timeline_take(&session->timeline, &session->playhead, session->steps, &cue);) {
        struct command command;
        if (!command_parse(&command, addressee(session), cue.text, cue.script->folder, failure) ||
            (!is_set_up(&cue, &command) && !session_apply(session, &command, failure)))
            return cue_locate(&cue, failure);
    }
    return true;
}

bool session_begin(struct session *session, const char *record, struct failure *failure)
{
    if (record && !(output_open(&session->recording, record, failure) &&
                    recording_start(&session->recording, session->scene, session->seed, failure)))
        return false;
    return session_play_cues(session, failure);
}

bool session_advance(struct session *session, uint64_t count, enum showing showing,
                     struct failure *failure)
{
    const double start = platform_seconds();
    const uint64_t last = session->steps + count;
    bool sound = true;
    while (session->steps < last && (sound = session_play_cues(session, failure))) {
        uint64_t run = timeline_next_step(&session->timeline, &session->playhead);
        run = (run < last ? run : last) - session->steps;
        run = run < SHRT_MAX ? run : SHRT_MAX;
        struct scene *scene = session->scene;
        const uint64_t done = (uint64_t)scene->type->step(
            scene, (int)run, session->steps + run == last ? showing : SHOW_NOTHING);
        scene->steps += done;
        session->steps += done;
        session->steps_in[scene_index(scene->type)] += done;
    }
    session->stepping_seconds += platform_seconds() - start;
    return sound;
}

bool session_stop_recording(struct session *session, struct failure *failure)
{
    const struct command end = {.verb = VERB_END};
    const bool ended = record(session, &end, failure);
    output_close(&session->recording);
    return ended;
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
    return session->scene->type->describe(session->scene, view, frame, failure);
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
        .step_ms = session->steps ? session->stepping_seconds * 1000 / (double)session->steps : 0,
    };
    session->scene->type->measure(session->scene, &report);
    return report;
}
