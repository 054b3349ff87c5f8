#include "io/text/words.h"

#include <string.h>

static const struct {
    const char *open, *close;
} quotes[] = {
    {"\"", "\""}, {"'", "'"}, {"\xE2\x80\x9C", "\xE2\x80\x9D"}, {"\xE2\x80\x98", "\xE2\x80\x99"}};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

const char *words_skip_blanks(const char *text)
{
    for (;;) {
        if (*text == ' ' || *text == '\t' || *text == '\f')
            text++;
        else if (text[0] == '\xC2' && text[1] == '\xA0')
            text += 2;
        else
            return text;
    }
}

/* Copies up to the closing quote. Returns what follows it, or null if there is none. */
static const char *copy_quoted(const char *text, const char *close, char **end)
{
    while (*text) {
        if (starts_with(text, close)) {
            text += strlen(close);
            if (!starts_with(text, close))
                return text;
        }
        *(*end)++ = *text++;
    }
    return NULL;
}

static const char *copy_word(const char *text, bool stop_at_equals, char **end)
{
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (*text == *quotes[i].open && starts_with(text, quotes[i].open))
            return copy_quoted(text + strlen(quotes[i].open), quotes[i].close, end);
    while (*text && words_skip_blanks(text) == text && !(stop_at_equals && *text == '='))
        *(*end)++ = *text++;
    return text;
}

bool words_split(const char *line, struct words *words, struct failure *failure)
{
    if (strlen(line) > LINE_LIMIT)
        return fail_usage(failure, "the line is over the limit of %d bytes", LINE_LIMIT);
    char *end = words->storage;
    words->count = 0;
    for (;;) {
        line = words_skip_blanks(line);
        if (*line == '=' && (words->count == 1 || words->count == 2))
            line = words_skip_blanks(line + 1);
        if (!*line || *line == '#')
            return true;
        if (words->count == MAX_WORDS)
            return fail_usage(failure, "the line has more than %d words; start a comment with #",
                              MAX_WORDS);
        /* Only a setting's name ends at an equals sign: a file's name may have one. */
        const bool is_key = words->count == 1 && text_is(words->word[0], "set");
        const bool is_first = words->count == 0 && *line != '=';
        words->word[words->count++] = end;
        line = copy_word(line, is_key || is_first, &end);
        if (!line)
            return fail_usage(failure, "a quote is not closed");
        *end++ = '\0';
    }
}

void words_append_quoted(char *buffer, size_t size, const char *word)
{
    text_append(buffer, size, "\"");
    for (const char *quote = strchr(word, '"'); quote; quote = strchr(word, '"')) {
        text_append(buffer, size, "%.*s\"\"", (int)(quote - word), word);
        word = quote + 1;
    }
    text_append(buffer, size, "%s\"", word);
}
