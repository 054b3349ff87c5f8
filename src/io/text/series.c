#include "io/text/series.h"

#include "io/text/table.h"
#include "io/text/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const size_t file_limit = (size_t)128 << 20;
static const double max_seconds = 1e8; /* at which a float's resolution is 8 s */

static const struct {
    const char *name, *unit, *command;
    double low, high;
} quantities[] = {
    {"level", "metres", "edge SIDE level", -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT},
    {"discharge", "cubic metres a second", "edge SIDE inflow", 0, 1e9},
    {"rainfall", "mm an hour", "set rainfall", 0, 1e5}};

#define remark(series, ...) \
    text_append((series)->remarks, sizeof(series)->remarks, "; " __VA_ARGS__)

/* The state of one pass over a file. */
struct parser {
    struct series *series;
    enum quantity quantity;
    double datum;
    enum date_order order;

    struct row heading; /* its count is 0 if there is none */
    struct row units;   /* the heading's units line; likewise */
    bool is_dated;
    int time_column, time_fields, column;
    double time_unit, origin, previous;
    struct column_unit unit;
    size_t rows, gaps, first_gap, line;
};

static bool is_number(const struct row *row, int column)
{
    double number;
    struct failure ignored;
    return table_number(row, column, &number, &ignored);
}

/* A data row begins with a number, or has a date and a value. Also finds the time column. */
static bool is_first_data_row(struct parser *parser, const struct row *row)
{
    double seconds;
    for (int column = 0; column < row->count; column++) {
        const int fields = table_timestamp(row, column, parser->order, &seconds),
                  next = column + abs(fields);
        const bool has_value =
            next < row->count && (is_number(row, next) || table_is_gap(row->fields[next]));
        if (fields != 0 && (has_value || (row->count > 1 && row->count == parser->heading.count &&
                                          table_names_time(parser->heading.fields[column])))) {
            parser->is_dated = true;
            parser->time_column = column;
            parser->time_fields = abs(fields);
            parser->origin = seconds;
            return true;
        }
    }
    parser->time_fields = 1;
    parser->time_column = 0;
    for (int column = parser->heading.count - 1; column >= 0; column--)
        if (table_names_time(parser->heading.fields[column]) &&
            (column == 0 || strlen(parser->heading.fields[column]) > 1)) /* h may be a height */
            parser->time_column = column;
    return is_number(row, 0);
}

/* Such as "s, ft", or "-, -", just under a heading that has no numbers. */
static bool is_units_row(const struct parser *parser, const struct row *row)
{
    enum { MAX_UNIT_LENGTH = 9 };
    bool matches = row->count == parser->heading.count && row->line == parser->heading.line + 1;
    for (int i = 0; matches && i < row->count; i++)
        matches = strlen(row->fields[i]) <= MAX_UNIT_LENGTH && !is_number(row, i) &&
                  !is_number(&parser->heading, i);
    return matches;
}

/* The line under a USGS heading, which gives each column's width and type: 5s, 20d, 14n. */
static bool is_usgs_format_row(const struct row *row)
{
    for (int i = 0; i < row->count; i++) {
        const char *type = row->fields[i] + strspn(row->fields[i], "0123456789");
        if (type == row->fields[i] || strlen(type) != 1 || !strchr("sdn", *type))
            return false;
    }
    return true;
}

enum { HEADING_LIMIT = 256 };

static const char *heading_of(const struct parser *parser, int column, char text[HEADING_LIMIT])
{
    snprintf(text, HEADING_LIMIT, column < parser->units.count ? "%s (%s)" : "%s%s",
             column < parser->heading.count ? parser->heading.fields[column] : "",
             column < parser->units.count ? parser->units.fields[column] : "");
    return text;
}

/* A spreadsheet that has lost a date's format saves it as days since 1900. */
static bool choose_time_unit(struct parser *parser, const struct row *first,
                             struct failure *failure)
{
    char text[HEADING_LIMIT];
    const char *heading = heading_of(parser, parser->time_column, text);
    parser->time_unit = parser->is_dated ? 1 : table_time_unit(heading);
    if (parser->is_dated || !table_names_date(heading))
        return true;
    parser->time_unit = 86400;
    remark(parser->series, "its dates are taken as a spreadsheet's count of days");
    return table_number(first, parser->time_column, &parser->origin, failure) &&
           ((parser->origin > 1000 && parser->origin < 100000) ||
            fail_usage(
                failure,
                "'%.40s' is not a date; write it as 2024-01-31 12:00, or head the column seconds",
                first->fields[parser->time_column]));
}

/* The first column after the time, unless another's heading suits better. */
static bool choose_column(struct parser *parser, const struct row *first, struct failure *failure)
{
    const int after = parser->time_column + parser->time_fields;
    char text[HEADING_LIMIT];
    int best = 0, candidates = 0;
    parser->column = after < MAX_FIELDS ? after : 0;
    for (int i = 0; i < first->count - parser->time_fields; i++) {
        const int column = (after + i) % first->count;
        const char *heading = heading_of(parser, column, text);
        const enum quantity given = table_unit(heading, parser->quantity).quantity;
        /* What comes before the time is mostly the station's number. */
        const bool is_candidate =
            (given == parser->quantity ||
             (given == QUANTITY_UNKNOWN && (column >= after || after == first->count))) &&
            table_column_rank(heading) > 0 && column < parser->heading.count;
        const bool is_empty = table_is_gap(first->fields[column]);
        const int score =
            !is_candidate || !(is_empty || is_number(first, column) || column == after)
                ? 0
                : (given == parser->quantity ? 8 : 0) +
                      (is_empty ? 1 : 1 + table_column_rank(heading));
        candidates += score > 0;
        parser->column = score > best ? column : parser->column;
        best = score > best ? score : best;
    }
    const char *heading = heading_of(parser, parser->column, text);
    parser->unit = table_unit(heading, parser->quantity);
    const enum quantity given = parser->unit.quantity;
    if (given != QUANTITY_UNKNOWN && given != parser->quantity)
        return fail_usage(failure, "its column '%.60s' is a %s, not a %s; use it with `%s FILE`",
                          heading, quantities[given].name, quantities[parser->quantity].name,
                          quantities[given].command);
    if (candidates > 1)
        remark(parser->series, "its column '%.60s' is used", heading);
    if (parser->unit.factor == 0 && parser->is_dated)
        remark(parser->series, "its heading has no unit, so it is taken as %s",
               quantities[parser->quantity].unit);
    parser->unit.factor = parser->unit.factor > 0 ? parser->unit.factor : 1;
    return true;
}

static bool read_time(const struct parser *parser, const struct row *row, double *seconds,
                      struct failure *failure)
{
    if (parser->is_dated ? table_timestamp(row, parser->time_column, parser->order, seconds) <= 0
                         : !table_number(row, parser->time_column, seconds, failure))
        return fail_usage(failure, "the time '%.40s' is not %s", row->fields[parser->time_column],
                          parser->is_dated ? "a date like the first" : "a number");
    *seconds = (*seconds - parser->origin) * parser->time_unit;
    if (fabs(*seconds) > max_seconds)
        return fail_usage(failure, "%.10g seconds is past %.0f; count them from the series' start",
                          *seconds, max_seconds);
    return parser->rows == 0 || *seconds >= parser->previous ||
           fail_usage(
               failure,
               "the time goes back, from %.10g to %.10g seconds; sort the rows from the oldest",
               parser->previous, *seconds);
}

static bool add_sample(struct parser *parser, double seconds, double value, struct failure *failure)
{
    struct series *series = parser->series;
    const enum quantity quantity = parser->quantity;
    if (series->count + 1 == TARN_FLOW_MAX_SERIES)
        return fail_usage(failure, "a series has at most %d rows", TARN_FLOW_MAX_SERIES - 1);
    if (!(value - parser->datum >= quantities[quantity].low &&
          value - parser->datum <= quantities[quantity].high))
        return fail_usage(failure, "the %s %g is out of range; it takes %g to %g %s",
                          quantities[quantity].name, value, quantities[quantity].low,
                          quantities[quantity].high, quantities[quantity].unit);
    series->moments[series->count++] =
        (tarn_flow_moment){(float)seconds, (float)(value - parser->datum)};
    return true;
}

static bool read_row(struct parser *parser, const struct row *row, struct failure *failure)
{
    const int named = (int)fmax(parser->heading.count, parser->column + 1);
    double seconds, value;
    if (!parser->is_dated && row->count > named)
        return fail_usage(
            failure, "there are more columns than a heading names; give only the time and the %s%s",
            quantities[parser->quantity].name,
            row->separator == ',' ? ", with a full stop as the decimal point" : "");
    if (!read_time(parser, row, &seconds, failure))
        return false;
    const double interval = parser->rows++ > 0 ? seconds - parser->previous : 0;
    parser->previous = seconds;
    if (table_is_gap(row->fields[parser->column])) {
        parser->first_gap = parser->gaps++ ? parser->first_gap : row->line;
        return true;
    }
    if (!table_number(row, parser->column, &value, failure))
        return false;
    value *= parser->unit.factor;
    if (!parser->unit.is_amount)
        return add_sample(parser, seconds, value, failure);
    return interval == 0 ||
           (add_sample(parser, seconds - interval, 3600 * value / interval, failure) &&
            add_sample(parser, seconds, 3600 * value / interval, failure));
}

/* Whether some comma between digits can't be a thousands separator. */
static bool has_decimal_comma(const char *text)
{
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++) {
        const size_t digits = strspn(comma + 1, "0123456789");
        if (comma > text && comma[-1] >= '0' && comma[-1] <= '9' && digits > 0 && digits != 3)
            return true;
    }
    return false;
}

/* A numeric row just above the data is reported as a row with a bad time, not taken as a
 * heading. */
static bool read_rows(struct parser *parser, char *text, struct failure *failure)
{
    struct row row;
    bool has_row, heading_is_numeric = false;
    while ((has_row = table_next_row(&text, &parser->line, &row)) &&
           !is_first_data_row(parser, &row)) {
        if (is_usgs_format_row(&row))
            continue;
        if (is_units_row(parser, &row)) {
            parser->units = row;
        } else {
            parser->heading = row;
            parser->units.count = 0;
        }
        heading_is_numeric =
            row.count > 1 && is_number(&row, row.count - 1) && parser->heading.line == row.line;
    }
    if (has_row && heading_is_numeric) {
        parser->line = parser->heading.line;
        return fail_usage(
            failure,
            "the time '%.40s' is not a number or a date; if this is a heading, put # first",
            parser->heading.fields[0]);
    }
    if (has_row &&
        !(choose_time_unit(parser, &row, failure) && choose_column(parser, &row, failure)))
        return false;
    const bool has_decimal_commas = has_row && row.separator != ',' && has_decimal_comma(text);
    for (; has_row; has_row = table_next_row(&text, &parser->line, &row)) {
        row.has_decimal_commas = has_decimal_commas;
        if (!read_row(parser, &row, failure))
            return false;
    }
    parser->line = 0;
    struct series *series = parser->series;
    if (series->count == 0)
        return fail_usage(failure, "there is no row with a time and a %s",
                          quantities[parser->quantity].name);
    if (parser->gaps > 0)
        remark(series, "%zu of its rows are gaps, from line %zu, and are bridged", parser->gaps,
               parser->first_gap);
    if (parser->quantity ==
        QUANTITY_RAIN) /* rain stops after the last row; other quantities hold */
        series->moments[series->count] =
            (tarn_flow_moment){series->moments[series->count - 1].seconds, 0};
    series->count += parser->quantity == QUANTITY_RAIN;
    return true;
}

/* `line` gets the line number of a failure, or 0. */
static bool parse_with_date_order(struct series *series, const char *text, struct parser parser,
                                  size_t *line, struct failure *failure)
{
    char *copy = text_copy(text);
    *series = (struct series){calloc(
        (size_t)fmin((double)strlen(text) / 2 + 3, TARN_FLOW_MAX_SERIES), sizeof *series->moments)};
    parser.series = series;
    const bool read =
        ((copy && series->moments) || fail_memory(failure)) && read_rows(&parser, copy, failure);
    *line = parser.line;
    free(copy);
    if (!read) {
        free(series->moments);
        *series = (struct series){0};
    }
    return read;
}

/* 01/02/2024 is ambiguous, so parse both month first and day first. One order must fail, or both
 * must give the same series. */
static bool parse_either_date_order(struct series *series, const char *text, struct parser parser,
                                    size_t *line, struct failure *failure)
{
    struct series other;
    struct failure other_failure;
    size_t other_line;
    const bool month_first = parse_with_date_order(series, text, parser, line, failure);
    parser.order = DAY_FIRST;
    if (!strpbrk(text, "/-") ||
        !parse_with_date_order(&other, text, parser, &other_line, &other_failure))
        return month_first;
    const bool agree = !month_first || (other.count == series->count &&
                                        memcmp(other.moments, series->moments,
                                               other.count * sizeof *other.moments) ==
                                            0); /* NOLINT(bugprone-suspicious-memory-comparison) */
    free(series->moments);
    *series = agree ? other : (struct series){0};
    if (!agree)
        free(other.moments);
    return agree ||
           fail_usage(failure,
                      "its dates may have the day or the month first; write them as 2024-01-31");
}

bool series_decode(struct series *series, const char *name, struct bytes bytes,
                   enum quantity quantity, double datum, struct failure *failure)
{
    *series = (struct series){0};
    size_t line = 0;
    char *text = text_decode(bytes, failure);
    const bool read =
        text &&
        parse_either_date_order(series, text, (struct parser){.quantity = quantity, .datum = datum},
                                &line, failure);
    free(text);
    if (!read && line > 0)
        failure_prefix(failure, "%s, line %zu: ", name, line);
    else if (!read)
        failure_prefix(failure, "%s: ", name);
    return read;
}

bool series_load(struct series *series, const char *path, enum quantity quantity, double datum,
                 struct failure *failure)
{
    *series = (struct series){0};
    size_t size;
    unsigned char *data = file_read(path, file_limit, &size, failure);
    const bool read =
        data && series_decode(series, path, (struct bytes){data, size}, quantity, datum, failure);
    free(data);
    return read;
}

double series_mean(const struct series *series, double start, double end)
{
    const tarn_flow_moment *moments = series->moments, *last = moments + series->count - 1;
    size_t first = 0;
    for (size_t span = series->count; span > 1; span -= span / 2)
        first += moments[first + span / 2].seconds <= start ? span / 2 : 0;
    double sum = moments->level * fmax(fmin(moments->seconds, end) - start, 0) +
                 last->level * fmax(end - fmax(last->seconds, start), 0);
    /* Each linear segment integrates to its length times its midpoint value. */
    for (const tarn_flow_moment *at = moments + first; at < last && at->seconds < end; at++) {
        const double from = fmax(at->seconds, start), to = fmin(at[1].seconds, end);
        if (to > from)
            sum += (to - from) *
                   (at->level + (at[1].level - at->level) * ((from + to) / 2 - at->seconds) /
                                    ((double)at[1].seconds - at->seconds));
    }
    return sum / (end - start);
}
