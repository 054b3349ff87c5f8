/* Opens sessions from links and scripts. */
#include "app/web/web.h"

#include "io/os/path.h"
#include "session/link.h"
#include "session/preamble.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const double max_build_seconds = 2; /* before the user is asked */

/* The lines of all the scripts that have been run at step 0. */
static const char earlier_scripts[] = ".earlier";

static void discard(struct session *session)
{
    if (session)
        session_close(session);
    free(session);
}

/* Returns a session that has not begun, or null. */
static struct session *prepare(struct link *link, const char *text, struct text_list scripts,
                               bool *heavy)
{
    struct failure *failure = &web.failure;
    if (!link_parse(link, text, failure) || (heavy && !link_check_weight(link, heavy, failure)))
        return NULL;
    struct session *session = calloc(1, sizeof *session);
    /* The renderer is reused, so continue the revisions or it would take new data as cached. */
    link->request.host =
        (struct scene_host){.widens_in_portrait = true,
                            .art_folder = WEB_ART,
                            .revision = web.viewer.session ? web.viewer.session->host.revision : 0};
    link->request.scripts = scripts;
    if ((session || fail_memory(failure)) && session_open(session, &link->request, failure))
        return session;
    discard(session);
    return NULL;
}

static bool build(const struct link *link, struct session *session, double seconds, bool *heavy)
{
    return session_begin(session, NULL, &web.failure) &&
           link_build(link, session, seconds, heavy, &web.failure);
}

/* Moves a recording in progress to the new session. Call once that is sure to open. */
static bool transfer_recording(struct session *session)
{
    struct session *former = web.viewer.session;
    if (!former || !former->recording.stream)
        return true;
    const bool transferred = session_continue_recording(session, former, &web.failure);
    *(transferred ? &former->recording : &session->recording) = (struct output){0};
    return transferred;
}

static enum web_verdict open_session(const char *text, struct text_list scripts, bool ignores_cost)
{
    char *kept = text_copy(text);
    struct link link = {0};
    bool heavy = false;
    struct session *session = kept || fail_memory(&web.failure)
                                  ? prepare(&link, text, scripts, ignores_cost ? NULL : &heavy)
                                  : NULL;
    const bool opened =
        session && build(&link, session, ignores_cost ? INFINITY : max_build_seconds, &heavy) &&
        transfer_recording(session);
    link_free(&link);
    if (!opened) {
        discard(session);
        free(kept);
        return heavy ? WEB_HEAVY : WEB_REFUSED;
    }
    free(web.link);
    web.link = kept;
    web.set_up_commands = session->commands;
    web_adopt(session);
    return WEB_OPENED;
}

enum web_verdict web_open(const char *link, bool ignores_cost)
{
    const enum web_verdict verdict = open_session(link, (struct text_list){0}, ignores_cost);
    if (verdict == WEB_OPENED) {
        remove(earlier_scripts);
        web_note_baseline();
    }
    return verdict;
}

bool web_try_link(const char *text)
{
    struct link link = {0};
    bool heavy = false;
    struct session *session = prepare(&link, text, (struct text_list){0}, NULL);
    const bool opens = session && (build(&link, session, max_build_seconds, &heavy) || heavy);
    link_free(&link);
    discard(session);
    return opens;
}

bool web_knows_key(const char *key)
{
    struct suggestion suggestion = {.typed = key};
    bool known = text_is(key, "scene") || text_is(key, "preset") || text_is(key, "seed") ||
                 text_is(key, "do");
    suggestion_offer(&suggestion, "scene");
    suggestion_offer(&suggestion, "preset");
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        for (size_t param = 0; param < scene_types[i]->param_count; param++) {
            known |= text_is(key, scene_types[i]->params[param].name);
            suggestion_offer(&suggestion, scene_types[i]->params[param].name);
        }
    }
    return known || fail_usage(&web.failure, "%s", suggestion.nearest ? suggestion.nearest : "");
}

const char *web_link(void)
{
    FILE *stream = web_begin_text();
    const bool written = stream && link_write(stream, web.viewer.session, &web.failure);
    const char *text = web_end_text(stream);
    return written ? text : NULL;
}

static bool remember(const char *path, bool afresh)
{
    struct script script;
    FILE *stream = NULL;
    bool valid =
        script_load(&script, path, &web.failure) &&
        ((stream = fopen(earlier_scripts, afresh ? "w" : "a")) || fail_memory(&web.failure));
    for (size_t i = 0; valid && i < script.count; i++)
        fprintf(stream, "%" PRIu64 " %s\n", script.lines[i].step,
                script.text + script.lines[i].start);
    if (stream)
        fclose(stream);
    script_free(&script);
    return valid;
}

static bool sets_up(const struct script *script, const struct scene_type *type)
{
    for (size_t i = 0; i < script->count && script->lines[i].step == 0; i++) {
        struct command command;
        struct failure ignored;
        if (command_parse(&command, type, script->text + script->lines[i].start, script->folder,
                          &ignored) &&
            is_initial_setting(&(struct cue){0}, &command))
            return true;
    }
    return false;
}

/* Settings apply before a scene is created, so a script that has any reopens the session. */
static bool run_at_start(struct timeline *alone, const char *path)
{
    const struct scene_type *present = web.viewer.session->scene->type, *named = NULL;
    if (!preamble_scene(alone, &named, &web.failure))
        return false;
    if (!named && !sets_up(alone->scripts, present)) {
        const bool played =
            session_play(web.viewer.session, alone->scripts, &web.failure) && remember(path, false);
        web.set_up_commands = web.viewer.session->commands;
        return played;
    }

    const bool afresh = named && named != present, adds = !afresh && path_exists(earlier_scripts);
    char link[96];
    snprintf(link, sizeof link, "scene\t%s", afresh ? named->name : "");
    const char *scripts[] = {earlier_scripts, path};
    const struct text_list list = {adds ? scripts : scripts + 1, adds ? 2 : 1};
    return open_session(afresh ? link : web.link, list, true) == WEB_OPENED &&
           remember(path, afresh);
}

bool web_run(const char *path)
{
    /* Opening the session again would lose whatever has been done in it since. */
    if (web.viewer.session->commands != web.set_up_commands || web.viewer.session->recording.stream)
        viewer_end_setup(&web.viewer);
    struct session *session = web.viewer.session;
    static struct timeline alone;
    const struct scene_type *named = NULL;
    const bool ran = timeline_add_script(&alone, path, &web.failure) &&
                     preamble_scene(&alone, &named, &web.failure) &&
                     (session->steps == 0 ? run_at_start(&alone, path)
                                          : session_play(session, alone.scripts, &web.failure));
    timeline_free(&alone);
    if (ran && named)
        web.baseline_type = NULL;
    web.viewer.dirty = true;
    return ran;
}
