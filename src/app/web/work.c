/* Saves and restores the user's work, as checkpoint scripts that the page stores. */
#include "app/web/web.h"

#include "io/file.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_LIMIT = 64 << 20 }; /* bytes */

/* The camera's lines come last. Returns the length of what is before them. */
static size_t write_work(struct text_buffer *script)
{
    const struct session *session = web.viewer.session;
    struct text_buffer camera = {0};
    checkpoint_write(session->scene, session->seed, script);
    if (session->scene->type->has_camera)
        camera_save(session->scene, &camera);
    const size_t length = script->length - (script->failed ? 0 : camera.length);
    text_buffer_free(&camera);
    return length;
}

/* Orbiting changes the camera's mode, and is no edit, so that line is not compared. */
static const char *skip_camera_mode(const char *line)
{
    return strncmp(line, "set camera ", 11) == 0 ? line + strcspn(line, "\n") + 1 : line;
}

static bool is_baseline(const char *work, size_t length)
{
    const char *baseline = text_buffer_text(&web.baseline), *end = work + length;
    for (size_t line; work < end; work += line, baseline += line) {
        work = skip_camera_mode(work);
        baseline = skip_camera_mode(baseline);
        line = strcspn(work, "\n") + 1;
        if (strncmp(work, baseline, line) != 0)
            return false;
    }
    return baseline == text_buffer_text(&web.baseline) + web.baseline_length;
}

void web_note_baseline(void)
{
    text_buffer_free(&web.baseline);
    web.baseline_length = write_work(&web.baseline);
    web.baseline_type = web.baseline.failed ? NULL : web.viewer.session->scene->type;
}

bool web_is_from_link(void)
{
    if (web.baseline_type != web.viewer.session->scene->type)
        web.baseline_type = NULL;
    return web.baseline_type != NULL;
}

static const char *return_text(struct text_buffer *script)
{
    FILE *stream = script->failed ? NULL : web_begin_text();
    if (stream)
        fputs(text_buffer_text(script), stream);
    text_buffer_free(script);
    const char *text = web_end_text(stream);
    return text || fail_memory(&web.failure) ? text : NULL;
}

const char *web_work(void)
{
    struct text_buffer script = {0};
    const size_t length = write_work(&script);
    if (!script.failed && web_is_from_link() && is_baseline(script.text, length))
        text_buffer_free(&script);
    return return_text(&script);
}

double web_revision(void)
{
    return (double)web.viewer.session->commands;
}

double web_generation(void)
{
    return (double)web.viewer.session->generation;
}

static bool restore(const char *checkpoint, size_t setup_count)
{
    struct session *session = web.viewer.session;
    viewer_end_setup(&web.viewer);
    web.viewer.dirty = true;
    if (!session_restore(session, checkpoint, &web.failure))
        return false;
    struct history *history = &session->scene->history;
    history->setup_count = setup_count < history->done ? setup_count : history->done;
    while (history->setup_count < history->done && history->changes[history->setup_count].grouped)
        history->setup_count++;
    return true;
}

bool web_restore(const char *path)
{
    size_t size;
    unsigned char *bytes = file_read(path, WORK_LIMIT, &size, &web.failure);
    struct text_buffer script = {0};
    if (bytes)
        text_buffer_printf(&script, "%.*s", (int)size, (const char *)bytes);
    const bool restored =
        bytes && (!script.failed || fail_memory(&web.failure)) &&
        restore(text_buffer_text(&script), web.viewer.session->scene->history.done);
    free(bytes);
    text_buffer_free(&script);
    return restored;
}

bool web_start_over(void)
{
    struct session *session = web.viewer.session;
    struct text_buffer present = {0}, defaults = {0};
    write_work(&present);
    text_buffer_printf(&defaults, "setup %s\nseed 1\nstart\n", session->scene->type->name);
    const bool started = ((!present.failed && !defaults.failed) || fail_memory(&web.failure)) &&
                         restore(web_is_from_link() ? web.baseline.text : defaults.text, SIZE_MAX);
    if (started) {
        struct history *history = &session->scene->history;
        checkpoints_clear(&history->checkpoints[REDO]);
        checkpoints_push(&history->checkpoints[UNDO], &present);
        history->has_edits = false;
        session_drop_cues(session);
        web_note_baseline();
    }
    text_buffer_free(&present);
    text_buffer_free(&defaults);
    return started;
}

bool web_reload(void)
{
    struct session *session = web.viewer.session;
    const uint64_t generation = session->generation;
    struct text_buffer present = {0};
    write_work(&present);
    const bool reloaded = (!present.failed || fail_memory(&web.failure)) &&
                          restore(present.text, session->scene->history.setup_count);
    session->generation = generation; /* the autosave goes on with the same document */
    text_buffer_free(&present);
    return reloaded;
}

const char *web_files_in_use(void)
{
    const struct session *session = web.viewer.session;
    struct text_buffer text = {0};
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        const struct scene *scene =
            scene_types[i] == session->scene->type ? session->scene : session->suspended[i];
        settings_write(&session->settings[i], scene_types[i], &text);
        if (!scene)
            continue;
        scene_save(scene, &text);
        for (int stack = UNDO; stack <= REDO; stack++)
            for (size_t k = 0; k < scene->history.checkpoints[stack].count; k++)
                text_buffer_printf(&text, "%s", scene->history.checkpoints[stack].scripts[k].text);
    }
    return return_text(&text);
}

int web_changes(void)
{
    return (int)web.viewer.session->scene->history.done;
}

void web_undo_to(int changes)
{
    const struct history *history = &web.viewer.session->scene->history;
    while (web_changes() > changes && history_has_change(history, UNDO) && web_do("undo"))
        continue;
}
