#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch */
#include "session/link.h"

#include "io/os/clock.h"
#include "io/os/path.h"
#include "io/text/words.h"
#include "session/preamble.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SETTINGS = 2 * MAX_PARAMS, MAX_PRESETS = 8 };

/* Roughly how many cells a phone can step in 1/60 s, and draw in 1/10 s. */
static const double max_work = 8e6, max_cells = 1100 * 1100;

static const char *file_of(const struct command *command)
{
    for (size_t i = 0; i < command->count; i++)
        if (command->arguments[i].path)
            return command->arguments[i].path;
    return NULL;
}

static bool reject_file_argument(const struct command *command, struct failure *failure)
{
    return !file_of(command) || fail_usage(failure, "a link can't name a file or an address");
}

static bool add(struct text_list *list, size_t maximum, const char *item, const char *what,
                struct failure *failure)
{
    if (list->count == maximum)
        return fail_usage(failure, "a link may have at most %zu %s", maximum, what);
    list->items[list->count++] = item;
    return true;
}

/* A setting is kept as KEY=VALUE. */
static bool parse_pair(struct link *link, char *line, struct failure *failure)
{
    struct session_request *request = &link->request;
    char *tab = strchr(line, '\t');
    if (!tab || strchr(line, '=') != strchr(tab, '='))
        return fail_usage(failure, "'%.80s' is not a name and a value", line);
    const char *value = tab + 1;
    *tab = '\0';
    if (text_is(line, "scene"))
        return scene_find_type(value, &request->scene, failure);
    if (text_is(line, "seed"))
        return request->has_seed = text_to_count(value, UINT64_MAX, &request->seed, failure);
    if (text_is(line, "preset"))
        return add(&request->presets, MAX_PRESETS, value, "presets", failure);
    if (text_is(line, "do"))
        return add(&link->commands, MAX_LINK_COMMANDS, value, "commands", failure);
    *tab = '=';
    return add(&request->settings, MAX_SETTINGS, line, "settings", failure);
}

static bool find_scene(struct session_request *request, struct failure *failure)
{
    struct timeline *timeline = calloc(1, sizeof *timeline);
    bool found = timeline || fail_memory(failure);
    for (size_t i = 0; found && i < request->presets.count; i++)
        found = timeline_add_preset(timeline, request->presets.items[i], failure);
    found = found && preamble_scene(timeline, &request->scene, failure);
    if (timeline)
        timeline_free(timeline);
    free(timeline);
    request->scene = request->scene ? request->scene : scene_types[0];
    return found;
}

static bool check_lines(const struct link *link, struct failure *failure)
{
    const struct session_request *request = &link->request;
    struct command command;
    for (size_t i = 0; i < request->settings.count; i++) {
        const char *setting = request->settings.items[i], *equals = strchr(setting, '=');
        char key[96];
        snprintf(key, sizeof key, "%.*s", (int)(equals - setting), setting);
        if (!command_parse_setting(&command, request->scene, key, equals + 1, NULL, failure) ||
            !reject_file_argument(&command, failure))
            return false;
    }
    for (size_t i = 0; i < link->commands.count; i++) {
        if (!command_parse(&command, request->scene, link->commands.items[i], NULL, failure) ||
            !reject_file_argument(&command, failure))
            return false;
        if (command.verb != VERB_CUSTOM && command.verb != VERB_UNDO && command.verb != VERB_REDO)
            return fail_usage(failure, "`do` takes a scene's own commands, and not `%s`",
                              shared_commands[command.verb].name);
    }
    return true;
}

bool link_parse(struct link *link, const char *text, struct failure *failure)
{
    *link = (struct link){
        .text = text_copy(text),
        .items = calloc(MAX_PRESETS + MAX_SETTINGS + MAX_LINK_COMMANDS, sizeof *link->items)};
    if (!link->text || !link->items)
        return fail_memory(failure);
    link->request.presets.items = link->items;
    link->request.settings.items = link->items + MAX_PRESETS;
    link->commands.items = link->items + MAX_PRESETS + MAX_SETTINGS;
    for (char *line = link->text, *next; *line; line = next) {
        const size_t length = strcspn(line, "\n");
        next = line + length + (line[length] != '\0');
        line[length] = '\0';
        if (length > LINE_LIMIT)
            return fail_usage(failure, "a link's value may have at most %d bytes", LINE_LIMIT);
        if (length > 0 && !parse_pair(link, line, failure))
            return false;
    }
    return find_scene(&link->request, failure) && check_lines(link, failure);
}

void link_free(struct link *link)
{
    free(link->text);
    free(link->items);
    *link = (struct link){0};
}

bool link_check_weight(const struct link *link, bool *heavy, struct failure *failure)
{
    struct session_request request = link->request;
    request.host.dry_run = true;
    struct session *dry = calloc(1, sizeof *dry);
    if (!dry)
        return fail_memory(failure);
    bool allowed = session_open(dry, &request, failure);
    if (allowed) {
        const struct scene *scene = dry->scene;
        const struct extent grid = scene->grid;
        *heavy = (double)grid.width * grid.height > max_cells ||
                 (scene->type->work && scene->type->work(scene->settings, grid) > max_work);
        allowed =
            !*heavy || fail_usage(failure, "its %dx%d cells are a lot of work, with these settings",
                                  grid.width, grid.height);
    }
    session_close(dry);
    free(dry);
    return allowed;
}

bool link_build(const struct link *link, struct session *session, double seconds, bool *heavy,
                struct failure *failure)
{
    const double start = clock_seconds();
    for (size_t i = 0; i < link->commands.count; i++) {
        *heavy = clock_seconds() - start > seconds;
        if (*heavy)
            return fail_usage(failure, "its %zu commands take a long time", link->commands.count);
        if (!session_run_line(session, link->commands.items[i], failure))
            return false;
    }
    history_end_setup(&session->scene->history);
    return true;
}

static void write_omission(FILE *stream, const char *path)
{
    fprintf(stream, "omitted\t%s\n", path_base_name(path));
}

/* Writes only the settings that differ from what opening the link would give so far. One setting
 * may imply others that come after it. */
static bool write_settings(FILE *stream, const struct scene *scene, struct failure *failure)
{
    const struct scene_type *type = scene->type;
    struct settings implied;
    settings_init(&implied, type);
    bool valid = true;
    for (size_t i = 0; i < type->param_count && valid; i++) {
        const struct value *value = &scene->settings->values[i];
        char wanted[LINE_LIMIT] = "", implied_text[LINE_LIMIT] = "";
        param_append_value(wanted, sizeof wanted, &type->params[i], value);
        param_append_value(implied_text, sizeof implied_text, &type->params[i], &implied.values[i]);
        if (value->path) {
            write_omission(stream, value->path);
        } else if (strcmp(wanted, implied_text) != 0) {
            fprintf(stream, "%s\t%s\n", type->params[i].name, wanted);
            valid = settings_store(&implied, type, i, value, failure);
        }
    }
    settings_free(&implied);
    return valid;
}

/* Whether things are built on the user's own photo, mask or land. */
static bool is_built_on_file(const struct scene *scene)
{
    const struct scene_type *type = scene->type;
    for (size_t i = 0; type->file_param && i < type->param_count; i++)
        if (scene->settings->values[i].path && (text_is(type->params[i].name, type->file_param) ||
                                                text_is(type->params[i].name, "mask")))
            return true;
    return false;
}

static bool write_commands(FILE *stream, const struct scene *scene, struct failure *failure)
{
    struct text_buffer saved = {0};
    scene_save(scene, &saved);
    bool valid = !saved.failed || fail_memory(failure);
    for (char *line = saved.text, *end; valid && line && (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        struct command command;
        valid = command_parse(&command, scene->type, line, NULL, failure);
        if (valid && file_of(&command))
            write_omission(stream, file_of(&command));
        else if (valid && !(command.spec->on_file && is_built_on_file(scene)))
            fprintf(stream, "do\t%s\n", line);
    }
    text_buffer_free(&saved);
    return valid;
}

bool link_write(FILE *stream, const struct session *session, struct failure *failure)
{
    fprintf(stream, "scene\t%s\n", session->scene->type->name);
    if (session->seed != 1)
        fprintf(stream, "seed\t%" PRIu64 "\n", session->seed);
    return write_settings(stream, session->scene, failure) &&
           write_commands(stream, session->scene, failure);
}
