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

/* Whitespace and an equals sign separate words, and # starts a comment. A quoted word may contain
 * any of those, and escapes its own quote by doubling it. */
bool words_split(const char *line, struct words *words, struct failure *failure);

/* Appends a word in quotes, so that words_split gives it back. */
void words_append_quoted(char *buffer, size_t size, const char *word);

/* Steps over blanks, including the no-break space that comes with pasted text. */
const char *words_skip_blanks(const char *text);

#endif
