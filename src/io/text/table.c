#include "io/text/table.h"

#include "io/text/words.h"

#include <string.h>

/* A spreadsheet's #N/A or #DIV/0! is a value, though it looks like a comment. */
static bool is_error_value(const char *text)
{
    const size_t letters = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return *text == '#' && (strncmp(text, "#N/A", 4) == 0 ||
                            (letters > 2 && text[letters + 1] && strchr("!?", text[letters + 1])));
}

static void strip_comment(char *line)
{
    bool quoted = false;
    for (char *at = line; *at; at++) {
        quoted ^= *at == '"';
        if (*at == '#' && !is_error_value(at) && (!quoted || at == line + 1)) {
            *(quoted ? line : at) = '\0';
            return;
        }
    }
}

static bool has_outside_quotes(const char *line, char mark)
{
    for (bool quoted = false; *line; line++)
        if (!(quoted ^= *line == '"') && *line == mark)
            return true;
    return false;
}

/* Where the separator is not a comma, a comma may be a decimal point. */
static char separator_of(const char *line)
{
    const bool has_tab = has_outside_quotes(line, '\t'), has_comma = has_outside_quotes(line, ',');
    if (has_outside_quotes(line, ';'))
        return ';';
    if (has_comma && (!has_tab || strstr(line, ",\t") || strstr(line, "\t,")))
        return ',';
    return has_tab ? '\t' : ' ';
}

static char *trimmed(char *field)
{
    field += words_skip_blanks(field) - field;
    field += *field == '"';
    field += words_skip_blanks(field) - field;
    for (size_t length = strlen(field); length > 0 && strchr(" \t\"\x1A", field[length - 1]);)
        field[--length] = '\0';
    return field;
}

static void split(char *line, struct row *row)
{
    row->separator = separator_of(line);
    row->count = 0;
    row->has_decimal_commas = false;
    for (int i = 0; i < MAX_FIELDS; i++) {
        line += row->separator == ' ' ? strspn(line, " ") : 0;
        char *field = line;
        for (bool quoted = false; *line && ((quoted ^= *line == '"') || *line != row->separator);)
            line++;
        if (*line)
            *line++ = '\0';
        row->fields[i] = trimmed(field);
        row->count = *row->fields[i] ? i + 1 : row->count;
    }
}

bool table_next_row(char **text, size_t *line, struct row *row)
{
    while (**text) {
        char *start = *text, *end = start + strcspn(start, "\r\n");
        *text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        row->line = ++*line;
        strip_comment(start);
        split(start, row);
        if (row->count > 0)
            return true;
    }
    return false;
}

bool table_number(const struct row *row, int column, double *number, struct failure *failure)
{
    const char *field = row->fields[column], *comma = strchr(field, ','),
               *point = strchr(field, '.');
    const bool could_be_thousands =
        comma && strspn(comma + 1, "0123456789") == 3 && field[*field == '-'] != '0';
    if (row->separator == ',' && could_be_thousands && !point && comma == strrchr(field, ','))
        return fail_usage(
            failure,
            "'%.40s' may be thousands or a fraction; save it without the comma, or with "
            "a full stop",
            field);
    /* Given both a comma and a point, the earlier is the thousands separator. So is a repeated
     * comma, and so is a point in a file with decimal commas. */
    const int grouping = comma && point                          ? (comma < point ? ',' : '.')
                         : comma && comma != strrchr(field, ',') ? ','
                         : row->has_decimal_commas               ? '.'
                                                                 : 0;
    char plain[64];
    size_t length = 0;
    for (const char *at = field; *at && length + 1 < sizeof plain; at++)
        if (*at != grouping || strspn(at + 1, "0123456789") != 3)
            plain[length++] = (char)(*at == ',' && !(point && comma < point) ? '.' : *at);
    plain[length] = '\0';
    return text_to_number(strlen(field) < sizeof plain ? plain : field, number, failure);
}

bool table_is_gap(const char *field)
{
    static const char *const marks[] = {"",    "-",   "--",  "NA",  "N/A", "NaN", "null", "MM",
                                        "Ice", "Eqp", "Mnt", "Bkw", "Dis", "Ssn", "Rat",  "***"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (text_is(field, marks[i]))
            return true;
    const char *nines = field + (*field == '-'), *rest = nines + strspn(nines, "9");
    return is_error_value(field) ||
           (*field == '-' && rest - nines >= 3 &&
            (!*rest || (strchr(".,", *rest) && !rest[1 + strspn(rest + 1, "09")])));
}
