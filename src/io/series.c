#include "io/series.h"

#include "io/text_file.h"
#include "io/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const size_t file_limit = (size_t)128 << 20;
static const double latest = 1e7; /* past which a float can't count seconds */

static char *trimmed(char *field)
{
    field += words_skip_blanks(field) - field;
    field += *field == '"';
    for (size_t length = strlen(field); length > 0 && strchr(" \t\"", field[length - 1]);)
        field[--length] = '\0';
    return field;
}

static bool is_header(const char *line)
{
    line += strspn(line, "\" \t");
    return !*line || (!strchr("0123456789+-.,;", *line) && strncmp(line, "\xE2\x88\x92", 3) != 0);
}

/* Just over the rows, such a header is more likely a row whose time is spoilt. */
static bool ends_in_numbers(const char *line)
{
    line += strcspn(line, ",;\t");
    return strpbrk(line, "0123456789") && !line[strspn(line, "0123456789+-.,;eE\" \t")];
}

/* Where fields are parted by anything but commas, a comma is a decimal point. */
static bool read_row(char *line, double numbers[2], struct failure *failure)
{
    const bool commas = strchr(line, ',') && !strchr(line, ';') &&
                        (!strchr(line, '\t') || strstr(line, ",\t") || strstr(line, "\t,"));
    const char *separators = commas ? "," : strchr(line, ';') ? ";" : " \t";
    int count = 0;
    for (char *next = line; *next;) {
        char *field = next;
        next += strcspn(next, separators);
        if (*next)
            *next++ = '\0';
        field = trimmed(field);
        if (!*field && (count >= 2 || *separators == ' '))
            continue;
        if (count == 2)
            return refuse(failure, "there are more than two columns; give only seconds and level%s",
                          commas ? ", with a full stop as the decimal point" : "");
        if (!commas && strchr(field, ',') && !strchr(field, '.'))
            *strchr(field, ',') = '.';
        if (!*field)
            return refuse(failure, "the %s is missing", count ? "level" : "time");
        if (!text_to_number(field, &numbers[count++], failure))
            return false;
    }
    return count == 2 || refuse(failure, "a row needs two numbers: seconds, and the level");
}

static bool add_row(struct series *series, char *line, double datum, struct failure *failure)
{
    double numbers[2];
    if (series->count == TARN_FLOW_MAX_SERIES)
        return refuse(failure, "a series has at most %d rows", TARN_FLOW_MAX_SERIES);
    if (!read_row(line, numbers, failure))
        return false;
    if (fabs(numbers[0]) > latest)
        return refuse(failure, "%.10g seconds is past %.0f; count them from the series' start",
                      numbers[0], latest);
    if (fabs(numbers[1] - datum) > TARN_FLOW_MAX_HEIGHT)
        return refuse(failure, "the level %g is more than %g m from the land", numbers[1],
                      TARN_FLOW_MAX_HEIGHT);
    const tarn_flow_moment moment = {(float)numbers[0], (float)(numbers[1] - datum)};
    if (series->count > 0 && moment.seconds < series->moments[series->count - 1].seconds)
        return refuse(failure, "the time goes back, from %g to %g; the first column is seconds",
                      series->moments[series->count - 1].seconds, numbers[0]);
    series->moments[series->count++] = moment;
    return true;
}

static bool read_rows(struct series *series, char *text, double datum, size_t *number,
                      struct failure *failure)
{
    series->moments = calloc((size_t)fmin((double)strlen(text) / 3 + 1, TARN_FLOW_MAX_SERIES),
                             sizeof *series->moments);
    if (!series->moments)
        return fail_memory(failure);
    size_t doubtful = 0;
    for (char *next = text; *next;) {
        char *line = next, *end = next + strcspn(next, "\r\n");
        next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        ++*number;
        line[strcspn(line, "#")] = '\0';
        line += words_skip_blanks(line) - line;
        if (!line[strspn(line, " \t,;\"\x1A")])
            continue;
        if (series->count == 0 && is_header(line)) {
            doubtful = ends_in_numbers(line) ? *number : 0;
        } else if (doubtful) {
            *number = doubtful;
            return refuse(failure, "the time is not a number; if this is a heading, put # first");
        } else if (!add_row(series, line, datum, failure)) {
            return false;
        }
    }
    *number = 0;
    return series->count > 0 || refuse(failure, "there is no row of seconds and level");
}

bool series_decode(struct series *series, const char *name, struct bytes bytes, double datum,
                   struct failure *failure)
{
    *series = (struct series){0};
    size_t line = 0;
    char *text = text_decode(bytes, failure);
    const bool read = text && read_rows(series, text, datum, &line, failure);
    free(text);
    if (read)
        return true;
    free(series->moments);
    *series = (struct series){0};
    if (line > 0)
        failure_prefix(failure, "%s, line %zu: ", name, line);
    else
        failure_prefix(failure, "%s: ", name);
    return false;
}

bool series_load(struct series *series, const char *path, double datum, struct failure *failure)
{
    *series = (struct series){0};
    size_t size;
    unsigned char *data = file_read(path, file_limit, &size, failure);
    const bool read =
        data && series_decode(series, path, (struct bytes){data, size}, datum, failure);
    free(data);
    return read;
}
