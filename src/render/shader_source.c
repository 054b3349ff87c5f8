#include "render/shader_source.h"

#include "embed/embedded.h"
#include "render/renderer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SOURCE_LIMIT = 1 << 17 }; /* bytes */

static const char *fetched;

void renderer_supply_shaders(const char *names_and_texts)
{
    fetched = names_and_texts;
}

static const char *find_text(const char *name)
{
    const struct embedded_file *file = embedded_find(embedded_shaders, name);
    if (file)
        return (const char *)file->data;
    for (const char *at = fetched, *text; at && *at; at = text + strlen(text) + 1) {
        text = at + strlen(at) + 1;
        if (strcmp(at, name) == 0)
            return text;
    }
    return NULL;
}

bool shader_source_has_realistic(void)
{
#ifdef __EMSCRIPTEN__
    return fetched != NULL;
#else
    return true;
#endif
}

static bool append(char *source, const char *text, size_t length)
{
    const size_t used = strlen(source);
    if (used + length >= SOURCE_LIMIT)
        return false;
    memcpy(source + used, text, length);
    return true;
}

/* The size limit also ends an include cycle. NOLINTNEXTLINE(misc-no-recursion) */
static bool append_file(char *source, const char *name)
{
    static const char directive[] = "#include \"";
    const char *text = find_text(name);
    if (!text || !append(source, "\n", 1))
        return false;
    for (const char *at = strstr(text, directive); at; at = strstr(text, directive)) {
        const char *start = at + strlen(directive);
        const size_t length = strcspn(start, "\"");
        char included[64];
        snprintf(included, sizeof included, "%.*s", (int)length, start);
        if (!append(source, text, (size_t)(at - text)) || !append_file(source, included))
            return false;
        text = start + length + 1;
    }
    return append(source, text, strlen(text));
}

static bool is_identifier_part(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

bool shader_source_has_identifier(const char *source, const char *identifier, size_t length)
{
    for (const char *at = source; (at = strchr(at, *identifier)); at++)
        if (strncmp(at, identifier, length) == 0 && !is_identifier_part(at[length]) &&
            (at == source || !is_identifier_part(at[-1])))
            return true;
    return false;
}

static char *closing_brace(char *opening)
{
    char *at = opening;
    for (int depth = 0; *at && (depth += (*at == '{') - (*at == '}')) > 0;)
        at++;
    return at;
}

/* In our shaders only a function has a heading of one line with a brace alone on the next. GLSL
 * defines a function before its callers, so one pass from the end finds all that are unreachable.
 */
static void prune(char *source)
{
    for (char *opening = source + strlen(source); opening > source; opening--) {
        if (strncmp(opening, ")\n{\n", 4) != 0)
            continue;
        char *heading = opening;
        while (heading[-1] != '\n')
            heading--;
        const char *name = heading + strcspn(heading, " ") + 1, *end = closing_brace(opening + 2);
        const size_t length = strcspn(name, "(");
        if (*end && strncmp(name, "main(", 5) != 0 &&
            !shader_source_has_identifier(end, name, length)) {
            memmove(heading, end + 1, strlen(end + 1) + 1);
            opening = heading;
        }
    }
}

char *shader_source_load(const char *name)
{
    char *source = calloc(SOURCE_LIMIT, 1);
    if (source && append_file(source, name)) {
        prune(source);
        return source;
    }
    free(source);
    return NULL;
}
