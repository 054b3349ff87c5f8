/* One line of a script, cut into words. */
#ifndef TARN_IO_TEXT_WORDS_H
#define TARN_IO_TEXT_WORDS_H

#include "io/text/text.h"

enum { LINE_LIMIT = 4096, MAX_WORDS = 16 };

struct words {
    size_t count;
    const char *word[MAX_WORDS];
    char storage[LINE_LIMIT + MAX_WORDS + 1];
};

/* Blanks and an equals sign part words, and # starts a comment. A word in quotes may hold any of
 * those, and its own quote doubled. */
bool words_split(const char *line, struct words *words, struct failure *failure);

/* Appends a word in quotes, so that words_split gives it back. */
void words_append_quoted(char *buffer, size_t size, const char *word);

/* Steps over blanks, including the no-break space that comes with pasted text. */
const char *words_skip_blanks(const char *text);

#endif
