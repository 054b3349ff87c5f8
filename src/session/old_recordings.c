#include "session/old_recordings.h"

#include "io/text/words.h"
#include "session/command_text.h"
#include "session/scene_list.h"

#include <inttypes.h>
#include <string.h>

static bool has_line(const struct script *script, const char *start)
{
    for (size_t i = 0; i < script->count; i++)
        if (strncmp(script->text + script->lines[i].start, start, strlen(start)) == 0)
            return true;
    return false;
}

static bool is_a_command(const struct script *script, const char *text)
{
    struct command command;
    struct failure ignored;
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        char scene[64], setup[64];
        snprintf(scene, sizeof scene, "scene %s", scene_types[i]->name);
        snprintf(setup, sizeof setup, "setup %s", scene_types[i]->name);
        if ((has_line(script, scene) || has_line(script, setup)) &&
            command_parse(&command, scene_types[i], text, script->folder, &ignored))
            return true;
    }
    return false;
}

/* A last line with no newline is kept if it parses, since editors often leave the newline out. */
static void drop_truncated_line(struct script *script)
{
    const struct script_line *last = &script->lines[script->count - 1];
    const bool is_listed = last->number == script->open_line;
    if (script->open_line == 0 || (is_listed && is_a_command(script, script->text + last->start)))
        return;
    script->count -= is_listed;
    fprintf(stderr, "tarn: %s is cut short in line %" PRIu32 ", and plays up to there\n",
            script->name, script->open_line);
}

/* A recording lists every setting, so the settings identify its release: 0.1.0 had no
 * sun_elevation. */
static void warn_of_physics_changes(const struct script *script)
{
    const bool is_first_release = !has_line(script, "set sun_elevation "),
               has_bodies =
                   has_line(script, "body ") || has_line(script, "float ") ||
                   (has_line(script, "set bodies ") && !has_line(script, "set bodies none"));
    if (script->version < 2 && has_line(script, "set eye_separation ") &&
        ((has_line(script, "scene pool") && has_bodies) ||
         (has_line(script, "scene coast") && is_first_release)))
        fprintf(stderr,
                "tarn: %s was recorded by Tarn %s; bodies have been corrected since, so they move "
                "differently now\n",
                script->name, is_first_release ? "0.1.0" : "0.2.0");
    else if (script->version < 2 && has_line(script, "set eye_separation ") &&
             has_line(script, "scene coast") && !has_line(script, "set wind 0"))
        fprintf(
            stderr,
            "tarn: %s was recorded by Tarn 0.2.0; the coast's wind has raised other waves since\n",
            script->name);
}

void old_recording_review(struct script *script)
{
    if (!script->is_recorded || script->count == 0)
        return;
    drop_truncated_line(script);
    warn_of_physics_changes(script);
}
