#include "kit/controls/param.h"

#include "io/host_files.h"
#include "io/os/path.h"
#include "io/text/words.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *const param_group_titles[GROUP_COUNT] = {
    [GROUP_WAVES] = "Making waves", [GROUP_WATER] = "Water", [GROUP_SHAPE] = "Shape",
    [GROUP_VEHICLES] = "Vehicles",  [GROUP_LIGHT] = "Light", [GROUP_VIEW] = "View",
    [GROUP_ADVANCED] = "Advanced"};

const char *param_word_label(const struct param *param, int word)
{
    return (param->word_labels ? param->word_labels : param->words)[word];
}

bool param_applies(const struct param *param, const struct scene *scene)
{
    if (param->type == PARAM_CHOICE && !param->words[1])
        return false;
    return !scene || !param->applies || param->applies(scene);
}

static int find_word(const struct param *param, const char *text)
{
    static const char *const synonyms[][2] = {{"true", "on"},   {"yes", "on"},  {"1", "on"},
                                              {"false", "off"}, {"no", "off"},  {"0", "off"},
                                              {"1.0", "1"},     {"1/2", "0.5"}, {".5", "0.5"},
                                              {"1/4", "0.25"},  {".25", "0.25"}};
    for (int i = 0; param->words && param->words[i]; i++) {
        if (text_is(text, param->words[i]))
            return i;
        for (size_t j = 0; j < COUNT_OF(synonyms); j++)
            if (text_is(text, synonyms[j][0]) && text_is(param->words[i], synonyms[j][1]))
                return i;
    }
    return NO_WORD;
}

static bool fail_word(const struct param *param, const char *text, struct failure *failure)
{
    struct suggestion suggestion = {.typed = text};
    for (size_t i = 0; param->words[i]; i++)
        suggestion_offer(&suggestion, param->words[i]);
    failure_set(failure, ERROR_USAGE, "'%.80s' is not a choice", text);
    suggestion_advise(&suggestion, failure);
    return false;
}

static bool check_number(const struct param *param, double number, bool integer_only,
                         const char *text, struct failure *failure)
{
    if (number < param->low || number > param->high)
        return fail_usage(failure, "%.80s is out of range", text);
    return !integer_only || number == floor(number) ||
           fail_usage(failure, "%.80s is not a whole number", text);
}

static bool parse_size(const struct param *param, const char *text, struct extent *size,
                       struct failure *failure)
{
    double sides[2];
    const size_t count = text_to_dimensions(text, sides, 2);
    if (count == 0)
        return fail_usage(failure, "'%.80s' is not a size", text);
    for (size_t i = 0; i < count; i++)
        if (!check_number(param, sides[i], true, text, failure))
            return false;
    *size = (struct extent){(int)sides[0], (int)sides[count - 1]};
    return true;
}

static bool parse_lengths(const struct param *param, const char *text, vec3s *lengths,
                          struct failure *failure)
{
    double numbers[3];
    const size_t count = text_to_dimensions(text, numbers, 3);
    if (count != 1 && count != 3)
        return strchr(text, ',') ? text_to_number(text, numbers, failure)
                                 : fail_usage(failure, "'%.80s' is not a size", text);
    for (size_t i = 0; i < count; i++) {
        if (!check_number(param, numbers[i], false, text, failure))
            return false;
        lengths->raw[i] = (float)numbers[i];
    }
    return true;
}

static bool parse_path(const char *text, const char *folder, char path[PATH_LIMIT],
                       struct failure *failure)
{
    if (!*text)
        return fail_usage(failure, "the file's name is empty");
    /* The path has to fit on one line of a recording. */
    if (!path_absolute(folder, text, path) || strlen(path) > PATH_LIMIT / 2)
        return fail_usage(failure, "the path is over the limit of %d bytes", PATH_LIMIT / 2);
    char found_path[PATH_LIMIT] = "";
    if (host_find_file(path, NAMED_BY_SCRIPT, found_path) == found_path)
        memcpy(path, found_path, sizeof found_path);
    if (strpbrk(path, "\r\n"))
        return fail_usage(failure, "the path has a line break in it; rename the file");
    return true;
}

static bool parse_text(const struct param *param, const char *text, char copy[PATH_LIMIT],
                       struct failure *failure)
{
    if ((double)strlen(text) > param->high)
        return fail_usage(failure, "the limit is %g bytes", param->high);
    for (const char *letter = text; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            return fail_usage(failure, "it may not have tabs or line breaks");
    memcpy(copy, text, strlen(text) + 1);
    return true;
}

static bool parse_flags(const struct param *param, const char *text, unsigned *flags,
                        struct failure *failure)
{
    if (text_is(text, "none"))
        return true;
    do {
        char name[96];
        const size_t length = strcspn(text, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        const int word = find_word(param, name);
        if (word == NO_WORD)
            return fail_word(param, name, failure);
        *flags |= 1U << word;
        text += length + strspn(text + length, ", ");
    } while (*text);
    return true;
}

static bool parse_typed(const struct param *param, const char *text, const char *folder,
                        struct value *value, char path[PATH_LIMIT], struct failure *failure)
{
    bool parsed = false;
    switch (param->type) {
    case PARAM_CHOICE: return fail_word(param, text, failure);
    case PARAM_FLAGS: return parse_flags(param, text, &value->flags, failure);
    case PARAM_TEXT: value->text = path; return parse_text(param, text, path, failure);
    case PARAM_FILE:
        if (param->low < param->high && !text[strspn(text, "0123456789+-.,eE\xE2\x88\x92")]) {
            parsed = text_to_number(text, &value->number, failure) &&
                     check_number(param, value->number, false, text, failure);
            break;
        }
        value->path = path;
        if (!parse_path(text, folder, path, failure))
            return false;
        /* A bare word that names no file is more likely a mistyped choice. */
        if (!param->words || strpbrk(text, "." PATH_SEPARATORS) || path_exists(path))
            return true;
        fail_word(param, text, failure);
        failure_append(failure, " (there is no such file either)");
        return false;
    case PARAM_LENGTHS: parsed = parse_lengths(param, text, &value->lengths, failure); break;
    case PARAM_SIZE: parsed = parse_size(param, text, &value->size, failure); break;
    case PARAM_NUMBER:
    case PARAM_INTEGER:
        if (param->takes_file && strchr(text, '.') &&
            isalpha((unsigned char)strrchr(text, '.')[1]) &&
            text[strspn(text, "0123456789+-.eE")]) {
            value->path = path;
            return parse_path(text, folder, path, failure);
        }
        parsed = text_to_number(text, &value->number, failure) &&
                 check_number(param, value->number, param->type == PARAM_INTEGER, text, failure);
        break;
    }
    if (!parsed) {
        failure_append(failure, "; it takes ");
        param_append_range(failure->message, sizeof failure->message, param);
    }
    return parsed;
}

bool param_parse(const struct param *param, const char *text, const char *folder,
                 struct value *value, char path[PATH_LIMIT], struct failure *failure)
{
    *value = (struct value){.word = param->type == PARAM_FLAGS ? NO_WORD : find_word(param, text)};
    if (value->word != NO_WORD || parse_typed(param, text, folder, value, path, failure))
        return true;
    failure_prefix(failure, "%s: ", param->name);
    return false;
}

static void append_flags(char *buffer, size_t size, const struct param *param, unsigned flags)
{
    if (!flags)
        text_append(buffer, size, "none");
    for (int i = 0; flags >> i; i++)
        if (flags >> i & 1)
            text_append(buffer, size, "%s%s", param->words[i], flags >> i > 1 ? "," : "");
}

void param_append_value(char *buffer, size_t size, const struct param *param,
                        const struct value *value)
{
    if (value->word != NO_WORD)
        text_append(buffer, size, "%s", param->words[value->word]);
    else if (param->type == PARAM_FLAGS)
        append_flags(buffer, size, param, value->flags);
    else if (value->path || value->text)
        words_append_quoted(buffer, size, value->path ? value->path : value->text);
    else if (param->type == PARAM_LENGTHS)
        for (int i = 0; i < 3 && value->lengths.raw[i] > 0; i++)
            text_append(buffer, size, "%s%.9g", i ? "x" : "",
                        fmin(fmax(value->lengths.raw[i], param->low), param->high));
    else if (param->type == PARAM_SIZE)
        text_append(buffer, size, "%dx%d", value->size.width, value->size.height);
    else
        text_append_number(buffer, size, value->number);
}

void param_append_initial(char *buffer, size_t size, const struct param *param)
{
    char path[PATH_LIMIT];
    struct value value;
    struct failure failure;
    if (param_parse(param, param->initial, NULL, &value, path, &failure))
        param_append_value(buffer, size, param, &value);
}

void param_append_range(char *buffer, size_t size, const struct param *param)
{
    if (param->type == PARAM_FLAGS)
        text_append(buffer, size, "none, or a comma list of ");
    for (size_t i = 0; param->words && param->words[i]; i++)
        text_append(buffer, size, "%s%s", i ? ", " : "", param->words[i]);
    if (param->type == PARAM_CHOICE || param->type == PARAM_FLAGS)
        return;
    if (param->words)
        text_append(buffer, size, ", or ");
    if (param->type == PARAM_FILE) {
        text_append(buffer, size, "a file%s", param->low < param->high ? ", or " : "");
        if (param->low == param->high)
            return;
    }
    text_append(buffer, size, "%s%.10g to %.10g",
                param->type == PARAM_SIZE      ? "N or WxH, "
                : param->type == PARAM_LENGTHS ? "N or WxHxD, "
                                               : "",
                param->low, param->high);
    if (param->unit)
        text_append(buffer, size, " %s", param->unit);
    if (param->takes_file)
        text_append(buffer, size, ", or a file");
}
