#include "kit/controls/command.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

size_t command_argument_count(const struct command_spec *spec)
{
    size_t count = 0;
    while (spec->arguments && spec->arguments[count].name)
        count++;
    assert(count <= MAX_ARGUMENTS && spec->optional <= count);
    return count;
}

void command_append_usage(char *buffer, size_t size, const struct command_spec *spec)
{
    const size_t count = command_argument_count(spec);
    text_append(buffer, size, "%s", spec->name);
    const size_t first = count - spec->optional;
    for (size_t i = 0; i < count; i++)
        text_append(buffer, size, " %s%s",
                    i == first || (i > first && spec->has_trailing_defaults) ? "[" : "",
                    spec->arguments[i].name);
    for (size_t i = first; i < count && (i == first || spec->has_trailing_defaults); i++)
        text_append(buffer, size, "]");
}

bool command_check_cell(const struct command *command, struct extent grid, struct failure *failure)
{
    if (command->verb != VERB_CUSTOM || !command->spec->at_cell || command->count < 2)
        return true;
    const double x = command->arguments[0].number, z = command->arguments[1].number;
    if (x >= 0 && x <= grid.width - 1 && z >= 0 && z <= grid.height - 1)
        return true;
    return fail_usage(failure,
                      "%s: cell %g %g is outside the grid; X goes from 0 to %d and Z from 0 to %d",
                      command->spec->name, x, z, grid.width - 1, grid.height - 1);
}

void command_lines_add(struct command_lines *lines, const char *format, ...)
{
    if (lines->count == COUNT_OF(lines->line))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lines->line[lines->count++], sizeof *lines->line, format, arguments);
    va_end(arguments);
}

void command_lines_add_all(struct command_lines *lines, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, ";");
        command_lines_add(lines, "%.*s", (int)length, text);
        text += length + (text[length] == ';');
    }
}
