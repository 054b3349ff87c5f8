#include "io/text/script.h"

#include "io/os/path.h"
#include "io/text/text_file.h"
#include "io/text/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const size_t script_limit = (size_t)256 << 20;

static bool decode(struct script *script, struct bytes bytes, struct failure *failure)
{
    script->text = text_decode(bytes, failure);
    if (!script->text)
        failure_prefix(failure, "%s: ", script->name);
    return script->text != NULL;
}

bool script_locate(const struct script *script, uint32_t number, struct failure *failure)
{
    failure_prefix(failure, "%s:%" PRIu32 ": ", script->name, number);
    failure->located = true;
    return false;
}

/* Takes the step number, if there is one, off the front of a line. */
static bool parse_step(const char **line, uint64_t *step, struct failure *failure)
{
    if (!strchr("0123456789+-.", **line))
        return true;
    char word[96] = "";
    for (size_t i = 0; **line && words_skip_blanks(*line) == *line; (*line)++)
        if (i + 1 < sizeof word)
            word[i++] = **line;
    if (!text_to_count(word, MAX_STEPS, step, failure)) {
        failure_prefix(failure, "the step number ");
        return false;
    }
    *line = words_skip_blanks(*line);
    return (**line && **line != '#') ||
           fail_usage(failure, "a command must follow the step number");
}

/* A later version may have syntax that we can't parse, so check it while splitting lines. */
static bool check_version(struct script *script, const char *line, bool *is_version,
                          struct failure *failure)
{
    *is_version = false;
    if (*line != 'v' && *line != 'V')
        return true;
    struct words words;
    if (!words_split(line, &words, failure))
        return false;
    *is_version = text_is(words.word[0], "version");
    if (!*is_version)
        return true;
    double version;
    if (words.count != 2 || !text_to_number(words.word[1], &version, failure) || version < 1)
        return fail_usage(failure, "write the version as: version %d", SCRIPT_VERSION);
    if (version > SCRIPT_VERSION || version != (int)version)
        return fail_usage(
            failure, "the script is version %g, and this Tarn reads up to version %d; update Tarn",
            version, SCRIPT_VERSION);
    script->version = (int)version;
    return true;
}

static bool add_line(struct script *script, size_t *capacity, struct script_line line,
                     struct failure *failure)
{
    if (script->count == *capacity) {
        *capacity = *capacity + *capacity / 2 + 64;
        struct script_line *grown = realloc(script->lines, *capacity * sizeof *grown);
        if (!grown)
            return fail_memory(failure);
        script->lines = grown;
    }
    script->lines[script->count++] = line;
    return true;
}

static bool split_lines(struct script *script, struct failure *failure)
{
    size_t capacity = 0;
    struct script_line line = {0};
    for (char *next = script->text; *next;) {
        const char *text = next;
        const size_t length = strcspn(next, "\r\n");
        char *end = next + length;
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
        const bool is_unterminated = *end == '\0';
        *end = '\0';
        line.number++;
        if (length > LINE_LIMIT) {
            failure_set(failure, ERROR_USAGE, "the line is over the limit of %d bytes", LINE_LIMIT);
            return script_locate(script, line.number, failure);
        }

        /* Files joined end to end have a byte-order mark on later lines too. */
        while (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
            text += 3;
        text = words_skip_blanks(text);
        if (!*text || *text == '#' || *text == '\x1A')
            continue;
        script->is_recorded |= line.number <= 3 && strncmp(text, "seed ", 5) == 0;
        if (is_unterminated && script->is_recorded && *text >= '0' && *text <= '9') {
            script->open_line = line.number;
            if (!text[strspn(text, "0123456789 ")])
                break;
        }
        bool is_version;
        if (!parse_step(&text, &line.step, failure) ||
            !check_version(script, text, &is_version, failure))
            return script_locate(script, line.number, failure);
        line.start = (uint32_t)(text - script->text);
        if (!is_version && !add_line(script, &capacity, line, failure))
            return false;
    }
    return true;
}

static int compare_lines(const void *first, const void *second)
{
    const struct script_line *a = first, *b = second;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

bool script_parse(struct script *script, const char *name, struct bytes bytes,
                  struct failure *failure)
{
    *script = (struct script){.name = text_copy(name)};
    if (!script->name)
        return fail_memory(failure);
    if (!decode(script, bytes, failure) || !split_lines(script, failure))
        return false;
    for (size_t i = 1; i < script->count; i++) {
        if (script->lines[i].step < script->lines[i - 1].step) {
            qsort(script->lines, script->count, sizeof *script->lines, compare_lines);
            break;
        }
    }
    return true;
}

bool script_load(struct script *script, const char *path, struct failure *failure)
{
    *script = (struct script){0};
    size_t size;
    unsigned char *data = file_read(path, script_limit, &size, failure);
    const bool parsed = data && script_parse(script, path, (struct bytes){data, size}, failure);
    free(data);
    if (!parsed)
        return false;

    /* A script on standard input has no folder of its own. */
    char folder[PATH_LIMIT];
    if (strncmp(path, "/dev/stdin", 10) == 0 || strncmp(path, "/dev/fd/", 8) == 0 ||
        !path_absolute(NULL, path, folder))
        return true;
    folder[path_base_name(folder) - folder - 1] = '\0';
    script->folder = text_copy(folder);
    return script->folder || fail_memory(failure);
}

void script_free(struct script *script)
{
    free(script->name);
    free(script->folder);
    free(script->text);
    free(script->lines);
    *script = (struct script){0};
}
