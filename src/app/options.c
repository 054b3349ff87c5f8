#include "app/options.h"

#include "io/image/image.h"
#include "io/os/path.h"

#include <stdlib.h>
#include <string.h>

static const char *const mode_names[] = {
    [MODE_WINDOW] = "the window", [MODE_RENDER] = "render", [MODE_EXPORT] = "export",
    [MODE_PARAMS] = "params",     [MODE_BENCH] = "bench",   [MODE_HELP] = "help"};

#define IN(mode) (1U << (mode))
#define BATCH (IN(MODE_RENDER) | IN(MODE_EXPORT))
#define RUNS (IN(MODE_WINDOW) | BATCH)

static const struct option_row {
    const char *name;
    const char *short_name;
    const char *value;
    unsigned modes;
    const char *help;
} rows[OPTION_COUNT] = {
    [OPTION_SET] = {"--set", NULL, "KEY=VALUE", RUNS, "set a parameter; repeatable"},
    [OPTION_PRESET] = {"--preset", NULL, "NAME", RUNS,
                       "run a script that ships with Tarn; repeatable"},
    [OPTION_SCRIPT] = {"--script", NULL, "FILE", RUNS,
                       "run a script; repeatable. FILE.tarn by itself will do"},
    [OPTION_RECORD] = {"--record", NULL, "FILE", RUNS, "write the run as a script"},
    [OPTION_STEPS] = {"--steps", NULL, "N", RUNS, "how many steps to run; the window then quits"},
    [OPTION_SEED] = {"--seed", NULL, "N", RUNS, "for random numbers (default 1)"},
    [OPTION_SIZE] = {"--size", NULL, "WxH", RUNS,
                     "in pixels, times a window's scale (default 1280x720, or a picture's own)"},
    [OPTION_THREADS] = {"--threads", NULL, "N", RUNS | IN(MODE_BENCH),
                        "default: the cores available"},
    [OPTION_REPORT] = {"--report", NULL, "FILE", RUNS,
                       "write figures as JSON; - is standard output"},
    [OPTION_OUTPUT] = {"--output", "-o", "FILE", RUNS,
                       "what to write; a name with %04d holds every step"},
    [OPTION_LAYER] = {"--layer", NULL, "NAME", IN(MODE_EXPORT) | IN(MODE_WINDOW),
                      "heights (the default), normals, surface, probes, or one of the scene's"},
    [OPTION_LOOP] = {"--loop", NULL, NULL, BATCH,
                     "make the steps a seamless loop (mesh, picture and ocean)"},
    [OPTION_ATLAS] = {"--atlas", NULL, "CxR", BATCH,
                      "pack frames into one .png or .exr, in C columns and R rows"},
    [OPTION_SCALE] = {"--scale", NULL, "HEIGHT", IN(MODE_EXPORT),
                      "16-bit .png: what white stands for (default: the highest)"},
    [OPTION_RELIEF] = {"--relief", NULL, "N", IN(MODE_EXPORT) | IN(MODE_WINDOW),
                       "normals and surface: multiply the heights by N"},
    [OPTION_GREEN] = {"--green", NULL, "up|down", IN(MODE_EXPORT),
                      "normals: up for OpenGL (the default), down for Direct3D"},
    [OPTION_PROBE] = {"--probe", NULL, "X,Z", IN(MODE_EXPORT) | IN(MODE_WINDOW),
                      "a cell to follow (default: the middle); repeatable"},
    [OPTION_FPS] = {"--fps", NULL, "N", IN(MODE_RENDER),
                    "a video's frames a second; it still plays at true speed"},
    [OPTION_QUICK] = {"--quick", NULL, NULL, IN(MODE_RENDER),
                      "don't supersample the realistic look at medium quality"},
    [OPTION_MARKDOWN] = {"--markdown", NULL, NULL, IN(MODE_PARAMS),
                         "params: print Markdown tables"},
    [OPTION_JSON] = {"--json", NULL, NULL, IN(MODE_BENCH), "bench: print JSON"},
    [OPTION_ONLY] = {"--only", NULL, "TEXT", IN(MODE_BENCH),
                     "bench: run those whose names contain TEXT"},
    [OPTION_CHECK] = {"--check", NULL, NULL, IN(MODE_BENCH), "bench: fail if a target is missed"},
    [OPTION_HELP] = {"--help", "-h", NULL, ~0U, "show this"},
    [OPTION_VERSION] = {"--version", NULL, NULL, ~0U, "show the version"},
};

void options_print_help(FILE *stream)
{
    fputs(
        "Tarn: real-time water.\n\n"
        "  tarn [SCENE] [OPTIONS]                  open a window; F1 lists the keys\n"
        "  tarn picture IMAGE [OPTIONS]            ripples over your own image\n"
        "  tarn render [SCENE] --steps N -o FILE   .png, .mp4, .webm, .gif; no display\n"
        "  tarn export [SCENE] --steps N -o FILE   .npy, .png, .exr, .obj, .glb, .csv; no OpenGL\n"
        "  tarn params [SCENE]                     parameters, commands, presets and keys\n"
        "  tarn bench [--json] [--check]           the benchmarks\n\nScenes:\n",
        stream);
    for (size_t i = 0; i < SCENE_COUNT; i++)
        fprintf(stream, "  %-20s%s%s\n", scene_types[i]->name, scene_types[i]->help,
                i ? "" : " (default)");
    fputs("\nOptions:\n", stream);
    for (const struct option_row *row = rows; row < rows + OPTION_COUNT; row++) {
        char usage[48] = "";
        text_append(usage, sizeof usage, "%s%s%s %s", row->short_name ? row->short_name : "",
                    row->short_name ? ", " : "", row->name, row->value ? row->value : "");
        fprintf(stream, "  %-20s%s\n", usage, row->help);
    }
}

static bool parse_size(const char *text, struct extent *size, struct failure *failure)
{
    double sides[2];
    if (text_to_dimensions(text, sides, 2) != 2 || sides[0] != floor(sides[0]) ||
        sides[1] != floor(sides[1]))
        return fail_usage(failure, "'%.80s' is not a size such as 1280x720", text);
    if (fmin(sides[0], sides[1]) < 1 || fmax(sides[0], sides[1]) > IMAGE_SIDE_LIMIT ||
        sides[0] * sides[1] > IMAGE_MEGAPIXEL_LIMIT << 20)
        return fail_usage(failure,
                          "%.80s is outside the limits: 1 to %d on a side, and %d megapixels", text,
                          IMAGE_SIDE_LIMIT, IMAGE_MEGAPIXEL_LIMIT);
    *size = (struct extent){(int)sides[0], (int)sides[1]};
    return true;
}

static bool parse_threads(const char *text, int *threads, struct failure *failure)
{
    enum { MAX_THREADS = 256 };
    uint64_t count;
    if (!text_to_count(text, MAX_THREADS, &count, failure) || count == 0)
        return fail_usage(failure, "'%.80s' is not a whole number from 1 to %d", text, MAX_THREADS);
    *threads = (int)count;
    return true;
}

static bool parse_within(const char *text, double low, double high, double *number,
                         struct failure *failure)
{
    return text_to_number(text, number, failure) &&
           ((*number >= low && *number <= high) ||
            fail_usage(failure, "%.80s is not from %g to %g", text, low, high));
}

static bool parse_atlas(const char *text, struct extent *atlas, struct failure *failure)
{
    enum { LIMIT = IMAGE_SIDE_LIMIT / TARN_GRID_MIN_SIDE };
    return (parse_size(text, atlas, failure) && atlas->width <= LIMIT && atlas->height <= LIMIT) ||
           fail_usage(failure, "'%.80s' is not columns and rows, such as 8x4, each from 1 to %d",
                      text, LIMIT);
}

static bool parse_probe(const char *text, struct options *options, struct failure *failure)
{
    const char *comma = strchr(text, ',');
    if (!comma || comma - text > 40)
        return fail_usage(failure, "'%.80s' is not a cell such as 64,32", text);
    if (options->probe_count == MAX_PROBES)
        return fail_usage(failure, "the limit is %d probes", MAX_PROBES);
    char first[48];
    snprintf(first, sizeof first, "%.*s", (int)(comma - text), text);
    double x, z;
    if (!parse_within(first, 0, TARN_GRID_MAX_SIDE - 1, &x, failure) ||
        !parse_within(comma + 1 + strspn(comma + 1, " "), 0, TARN_GRID_MAX_SIDE - 1, &z, failure))
        return false;
    options->probes[options->probe_count++] = (tarn_place){(float)x, (float)z};
    return true;
}

static void push(struct text_list *list, const char *text)
{
    list->items[list->count++] = text;
}

static bool apply_option(struct options *options, enum option_id id, const char *value,
                         struct failure *failure)
{
    struct session_request *request = &options->request;
    switch (id) {
    case OPTION_SET: push(&request->settings, value); break;
    case OPTION_PRESET: push(&request->presets, value); break;
    case OPTION_SCRIPT: push(&request->scripts, value); break;
    case OPTION_RECORD: options->record = value; break;
    case OPTION_REPORT: options->report = value; break;
    case OPTION_OUTPUT: options->output = value; break;
    case OPTION_LAYER: options->layer = value; break;
    case OPTION_ONLY: options->only = value; break;
    case OPTION_FPS: return parse_within(value, 1, 1000, &options->fps, failure);
    case OPTION_SCALE: return parse_within(value, 1e-12, 1e12, &options->scale, failure);
    case OPTION_RELIEF: return parse_within(value, -1e6, 1e6, &options->relief, failure);
    case OPTION_ATLAS: return parse_atlas(value, &options->atlas, failure);
    case OPTION_PROBE: return parse_probe(value, options, failure);
    case OPTION_GREEN:
        options->green_down = text_is(value, "down");
        return options->green_down || text_is(value, "up") ||
               fail_usage(failure, "'%.80s' is not up or down", value);
    case OPTION_SIZE: return parse_size(value, &options->size, failure);
    case OPTION_THREADS: return parse_threads(value, &options->threads, failure);
    case OPTION_STEPS: return text_to_count(value, MAX_STEPS, &options->steps, failure);
    case OPTION_SEED:
        request->has_seed = true;
        return text_to_count(value, UINT64_MAX, &request->seed, failure);
    default: break;
    }
    return true;
}

struct parser {
    struct options *options;
    char *const *next;
    char *const *end;
};

static bool wants_file(const struct options *options)
{
    return options->request.scene && options->request.scene->file_param && !options->request.file;
}

static bool parse_option(struct parser *parser, const char *text, struct failure *failure)
{
    char name[80];
    const size_t length = strcspn(text, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    struct suggestion suggestion = {.typed = name};
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_row *row = &rows[id];
        suggestion_offer(&suggestion, row->name);
        if (strcmp(name, row->name) != 0 &&
            !(row->short_name && strcmp(name, row->short_name) == 0))
            continue;
        if (text[length] && !row->value)
            return fail_usage(failure, "%s takes no value", name);
        const char *value = text[length] ? text + length + 1 : "";
        if (row->value && !text[length] && parser->next < parser->end)
            value = *parser->next++;
        if (row->value && !*value)
            return fail_usage(failure, "%s needs a value: %s %s", name, name, row->value);
        parser->options->given[id] = true;
        if (apply_option(parser->options, id, value, failure))
            return true;
        failure_prefix(failure, "%s: ", name);
        return false;
    }
    if (wants_file(parser->options) && path_exists(text)) {
        parser->options->request.file = text; /* a name with a leading dash */
        return true;
    }
    failure_set(failure, ERROR_USAGE, "there is no option %s", name);
    suggestion_advise(&suggestion, failure);
    return false;
}

static bool parse_positional(struct options *options, const char *word, struct failure *failure)
{
    if (text_ends_with(word, ".tarn")) {
        push(&options->request.scripts, word);
        return true;
    }
    if (wants_file(options)) {
        options->request.file = word;
        return true;
    }
    if (options->request.scene)
        return fail_usage(failure, "unexpected '%.80s'; see tarn --help", word);
    struct suggestion suggestion = {.typed = word};
    for (enum mode mode = MODE_RENDER; mode <= MODE_HELP && options->mode == MODE_WINDOW; mode++) {
        if (text_is(word, mode_names[mode])) {
            options->mode = mode;
            return true;
        }
        suggestion_offer(&suggestion, mode_names[mode]);
    }
    if (scene_find_type(word, &options->request.scene, failure))
        return true;
    if (strchr(word, '.')) {
        failure_set(failure, ERROR_USAGE,
                    "name the scene before its file, as in: tarn picture %.200s", word);
    } else if (suggestion.nearest) {
        failure_set(failure, ERROR_USAGE, "there is no command or scene '%.80s'", word);
        suggestion_advise(&suggestion, failure);
    }
    return false;
}

static bool validate_combination(struct options *options, struct failure *failure)
{
    if (options->given[OPTION_HELP] || options->given[OPTION_VERSION] ||
        options->mode == MODE_HELP) {
        options->mode = options->given[OPTION_VERSION] ? MODE_VERSION : MODE_HELP;
        return true;
    }
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (options->given[id] && !(rows[id].modes & IN(options->mode)))
            return fail_usage(failure, "%s does not go with %s", rows[id].name,
                              mode_names[options->mode]);
    if (options->mode == MODE_BENCH && options->request.scene)
        return fail_usage(failure, "bench takes no scene; choose benchmarks with --only TEXT");
    const bool writes = options->mode == MODE_RENDER || options->mode == MODE_EXPORT;
    if (writes && !options->output && !options->report && !options->record)
        return fail_usage(failure, "%s needs a file to write: -o FILE", mode_names[options->mode]);

    if (options->given[OPTION_LOOP] && options->record)
        return fail_usage(failure, "--loop can't be recorded, since it starts with the water in "
                                   "motion; keep the command line instead");
    const char *const files[] = {options->output, options->record, options->report};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *other = files[(i + 1) % COUNT_OF(files)];
        if (files[i] && other && strcmp(files[i], other) == 0)
            return fail_usage(failure, "two outputs are both named %s; give each its own file",
                              other);
    }
    return true;
}

bool options_parse(struct options *options, int count, char *const *arguments,
                   struct failure *failure)
{
    *options = (struct options){.relief = 1};
    const size_t capacity = (size_t)count + 1;
    const char **items = calloc(3 * capacity, sizeof *items);
    if (!items)
        return fail_memory(failure);
    options->request.presets.items = items;
    options->request.scripts.items = items + capacity;
    options->request.settings.items = items + 2 * capacity;

    struct parser parser = {.options = options, .next = arguments, .end = arguments + count};
    for (bool only_positional = false; parser.next < parser.end;) {
        const char *text = *parser.next++;
        if (!only_positional && strcmp(text, "--") == 0)
            only_positional = true;
        else if (!(text[0] == '-' && !only_positional ? parse_option(&parser, text, failure)
                                                      : parse_positional(options, text, failure)))
            return false;
    }
    return validate_combination(options, failure);
}

void options_free(struct options *options)
{
    free(options->request.presets.items);
    *options = (struct options){0};
}
