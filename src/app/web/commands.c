/* What the page asks of the running session. */
#include "app/web/web.h"

#include "io/npy.h"
#include "session/recording.h"

bool web_step(int count)
{
    web.viewer.dirty = true;
    return session_advance(web.viewer.session, (uint64_t)count, SHOW_BLEND, &web.failure);
}

bool web_do(const char *line)
{
    viewer_end_setup(&web.viewer);
    web.viewer.dirty = true;
    return session_run_line(web.viewer.session, line, &web.failure);
}

bool web_play_preset(const char *name)
{
    struct script script;
    viewer_end_setup(&web.viewer);
    web.viewer.dirty = true;
    const bool played = preset_load(&script, name, &web.failure) &&
                        session_play(web.viewer.session, &script, &web.failure);
    script_free(&script);
    return played;
}

bool web_open_file(const char *path)
{
    const struct session *session = web.viewer.session;
    if (session->recording.stream)
        viewer_end_setup(&web.viewer);
    web.viewer.dirty = true;
    return session_open_file(web.viewer.session, path, &web.failure);
}

bool web_set(const char *name, const char *value)
{
    struct session *session = web.viewer.session;
    struct command command;
    web.viewer.dirty = true;
    if (!command_parse_setting(&command, session->scene->type, name, value, NULL, &web.failure) ||
        !session_apply(session, &command, &web.failure))
        return false;
    viewer_cut_if_paused(&web.viewer);
    return true;
}

void web_press(const char *key)
{
    struct command_lines lines = {0};
    binding_press(web.viewer.session->scene, key, false, &lines);
    viewer_run(&web.viewer, &lines);
}

bool web_record(bool on)
{
    struct session *session = web.viewer.session;
    if (!on)
        return session_stop_recording(session, &web.failure);
    /* A script can only start a scene afresh after step 0. */
    return (session->steps > 0 || web_step(1)) &&
           session_restart_recording(session, WEB_RECORDING, &web.failure) && web_step(1);
}

bool web_save_settings(void)
{
    const struct session *session = web.viewer.session;
    struct output output = {0};
    const bool saved = output_open(&output, WEB_SAVED, &web.failure) &&
                       recording_start(&output, session->scene, session->seed, &web.failure);
    output_close(&output);
    return saved;
}

bool web_save_heights(void)
{
    const struct scene *scene = web.viewer.session->scene;
    struct output output = {0};
    const bool saved = output_open(&output, WEB_SAVED, &web.failure) &&
                       npy_write(&output, scene->type->heights(scene), &web.failure) &&
                       output_commit(&output, &web.failure);
    output_close(&output);
    return saved;
}

const char *web_report(void)
{
    const struct report report = session_report(web.viewer.session);
    FILE *stream = web_begin_text();
    if (stream)
        report_write(stream, &report);
    return web_end_text(stream);
}
