#include "io/text/series.h"

#include "io/text/table.h"
#include "io/text/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const size_t file_limit = (size_t)128 << 20;
static const double latest = 1e8; /* seconds: a float still counts them in eights */

static const struct {
    const char *name, *unit, *command;
    double low, high;
} quantities[] = {
    {"level", "metres", "edge SIDE level", -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT},
    {"discharge", "cubic metres a second", "edge SIDE inflow", 0, 1e9},
    {"rainfall", "mm an hour", "set rainfall", 0, 1e5}};

#define remark(series, ...) \
    text_append((series)->remarks, sizeof(series)->remarks, "; " __VA_ARGS__)

/* One pass over a file. */
struct reading {
    struct series *series;
    enum quantity quantity;
    double datum;
    enum date_order order;

    struct row heading; /* its count is 0 if there is none */
    struct row units;   /* likewise, a second line of it */
    bool is_dated;
    int time_column, time_fields, column;
    double time_unit, origin, previous;
    struct column_unit unit;
    size_t rows, gaps, first_gap, line;
};

static bool is_number(const struct row *row, int column)
{
    double number;
    struct failure it_is_not;
    return table_number(row, column, &number, &it_is_not);
}

/* Rows of readings begin with a number, or have a date and a reading. */
static bool starts_readings(struct reading *reading, const struct row *row)
{
    double seconds;
    for (int column = 0; column < row->count; column++) {
        const int fields = table_instant(row, column, reading->order, &seconds),
                  next = column + abs(fields);
        const bool has_reading =
            next < row->count && (is_number(row, next) || table_is_gap(row->fields[next]));
        if (fields != 0 &&
            (has_reading || (row->count > 1 && row->count == reading->heading.count &&
                             table_names_time(reading->heading.fields[column])))) {
            reading->is_dated = true;
            reading->time_column = column;
            reading->time_fields = abs(fields);
            reading->origin = seconds;
            return true;
        }
    }
    reading->time_fields = 1;
    reading->time_column = 0;
    for (int column = reading->heading.count - 1; column >= 0; column--)
        if (table_names_time(reading->heading.fields[column]) &&
            (column == 0 || strlen(reading->heading.fields[column]) > 1)) /* h may be a height */
            reading->time_column = column;
    return is_number(row, 0);
}

/* Such as "s, ft", or "-, -", just under a heading that has no numbers. */
static bool gives_units(const struct reading *reading, const struct row *row)
{
    enum { LONGEST_UNIT = 9 };
    bool gives = row->count == reading->heading.count && row->line == reading->heading.line + 1;
    for (int i = 0; gives && i < row->count; i++)
        gives = strlen(row->fields[i]) <= LONGEST_UNIT && !is_number(row, i) &&
                !is_number(&reading->heading, i);
    return gives;
}

/* The line under a USGS heading, which gives each column's width and type: 5s, 20d, 14n. */
static bool gives_widths(const struct row *row)
{
    for (int i = 0; i < row->count; i++) {
        const char *type = row->fields[i] + strspn(row->fields[i], "0123456789");
        if (type == row->fields[i] || strlen(type) != 1 || !strchr("sdn", *type))
            return false;
    }
    return true;
}

enum { HEADING_LIMIT = 256 };

static const char *heading_of(const struct reading *reading, int column, char text[HEADING_LIMIT])
{
    snprintf(text, HEADING_LIMIT, column < reading->units.count ? "%s (%s)" : "%s%s",
             column < reading->heading.count ? reading->heading.fields[column] : "",
             column < reading->units.count ? reading->units.fields[column] : "");
    return text;
}

/* A spreadsheet that has lost a date's format saves it as days since 1900. */
static bool choose_time_unit(struct reading *reading, const struct row *first,
                             struct failure *failure)
{
    char text[HEADING_LIMIT];
    const char *heading = heading_of(reading, reading->time_column, text);
    reading->time_unit = reading->is_dated ? 1 : table_time_unit(heading);
    if (reading->is_dated || !table_names_date(heading))
        return true;
    reading->time_unit = 86400;
    remark(reading->series, "its dates are taken as a spreadsheet's count of days");
    return table_number(first, reading->time_column, &reading->origin, failure) &&
           ((reading->origin > 1000 && reading->origin < 100000) ||
            refuse(
                failure,
                "'%.40s' is not a date; write it as 2024-01-31 12:00, or head the column seconds",
                first->fields[reading->time_column]));
}

/* The first column after the time, unless another's heading suits better. */
static bool choose_column(struct reading *reading, const struct row *first, struct failure *failure)
{
    const int after = reading->time_column + reading->time_fields;
    char text[HEADING_LIMIT];
    int best = 0, candidates = 0;
    reading->column = after < MAX_FIELDS ? after : 0;
    for (int i = 0; i < first->count - reading->time_fields; i++) {
        const int column = (after + i) % first->count;
        const char *heading = heading_of(reading, column, text);
        const enum quantity given = table_unit(heading, reading->quantity).quantity;
        /* What comes before the time is mostly the station's number. */
        const bool may_be =
            (given == reading->quantity ||
             (given == QUANTITY_UNKNOWN && (column >= after || after == first->count))) &&
            table_trust(heading) > 0 && column < reading->heading.count;
        const bool is_empty = table_is_gap(first->fields[column]);
        const int score =
            !may_be || !(is_empty || is_number(first, column) || column == after)
                ? 0
                : (given == reading->quantity ? 8 : 0) + (is_empty ? 1 : 1 + table_trust(heading));
        candidates += score > 0;
        reading->column = score > best ? column : reading->column;
        best = score > best ? score : best;
    }
    const char *heading = heading_of(reading, reading->column, text);
    reading->unit = table_unit(heading, reading->quantity);
    const enum quantity given = reading->unit.quantity;
    if (given != QUANTITY_UNKNOWN && given != reading->quantity)
        return refuse(failure, "its column '%.60s' is a %s, not a %s; use it with `%s FILE`",
                      heading, quantities[given].name, quantities[reading->quantity].name,
                      quantities[given].command);
    if (candidates > 1)
        remark(reading->series, "its column '%.60s' is used", heading);
    if (reading->unit.factor == 0 && reading->is_dated)
        remark(reading->series, "its heading has no unit, so it is taken as %s",
               quantities[reading->quantity].unit);
    reading->unit.factor = reading->unit.factor > 0 ? reading->unit.factor : 1;
    return true;
}

static bool read_time(const struct reading *reading, const struct row *row, double *seconds,
                      struct failure *failure)
{
    if (reading->is_dated ? table_instant(row, reading->time_column, reading->order, seconds) <= 0
                          : !table_number(row, reading->time_column, seconds, failure))
        return refuse(failure, "the time '%.40s' is not %s", row->fields[reading->time_column],
                      reading->is_dated ? "a date like the first" : "a number");
    *seconds = (*seconds - reading->origin) * reading->time_unit;
    if (fabs(*seconds) > latest)
        return refuse(failure, "%.10g seconds is past %.0f; count them from the series' start",
                      *seconds, latest);
    return reading->rows == 0 || *seconds >= reading->previous ||
           refuse(failure,
                  "the time goes back, from %.10g to %.10g seconds; sort the rows from the oldest",
                  reading->previous, *seconds);
}

static bool add(struct reading *reading, double seconds, double value, struct failure *failure)
{
    struct series *series = reading->series;
    const enum quantity quantity = reading->quantity;
    if (series->count + 1 == TARN_FLOW_MAX_SERIES)
        return refuse(failure, "a series has at most %d rows", TARN_FLOW_MAX_SERIES - 1);
    if (!(value - reading->datum >= quantities[quantity].low &&
          value - reading->datum <= quantities[quantity].high))
        return refuse(failure, "the %s %g is out of range; it takes %g to %g %s",
                      quantities[quantity].name, value, quantities[quantity].low,
                      quantities[quantity].high, quantities[quantity].unit);
    series->moments[series->count++] =
        (tarn_flow_moment){(float)seconds, (float)(value - reading->datum)};
    return true;
}

static bool read_row(struct reading *reading, const struct row *row, struct failure *failure)
{
    const int named = (int)fmax(reading->heading.count, reading->column + 1);
    double seconds, value;
    if (!reading->is_dated && row->count > named)
        return refuse(
            failure, "there are more columns than a heading names; give only the time and the %s%s",
            quantities[reading->quantity].name,
            row->separator == ',' ? ", with a full stop as the decimal point" : "");
    if (!read_time(reading, row, &seconds, failure))
        return false;
    const double interval = reading->rows++ > 0 ? seconds - reading->previous : 0;
    reading->previous = seconds;
    if (table_is_gap(row->fields[reading->column])) {
        reading->first_gap = reading->gaps++ ? reading->first_gap : row->line;
        return true;
    }
    if (!table_number(row, reading->column, &value, failure))
        return false;
    value *= reading->unit.factor;
    if (!reading->unit.is_amount)
        return add(reading, seconds, value, failure);
    return interval == 0 || (add(reading, seconds - interval, 3600 * value / interval, failure) &&
                             add(reading, seconds, 3600 * value / interval, failure));
}

/* One that can't be parting thousands. */
static bool has_comma_in_number(const char *text)
{
    for (const char *comma = text; (comma = strchr(comma, ',')); comma++) {
        const size_t digits = strspn(comma + 1, "0123456789");
        if (comma > text && comma[-1] >= '0' && comma[-1] <= '9' && digits > 0 && digits != 3)
            return true;
    }
    return false;
}

/* Just over the readings, a row of numbers whose time is spoilt is no heading. */
static bool read_rows(struct reading *reading, char *text, struct failure *failure)
{
    struct row row;
    bool has_row, was_numbers = false;
    while ((has_row = table_next_row(&text, &reading->line, &row)) &&
           !starts_readings(reading, &row)) {
        if (gives_widths(&row))
            continue;
        if (gives_units(reading, &row)) {
            reading->units = row;
        } else {
            reading->heading = row;
            reading->units.count = 0;
        }
        was_numbers =
            row.count > 1 && is_number(&row, row.count - 1) && reading->heading.line == row.line;
    }
    if (has_row && was_numbers) {
        reading->line = reading->heading.line;
        return refuse(
            failure,
            "the time '%.40s' is not a number or a date; if this is a heading, put # first",
            reading->heading.fields[0]);
    }
    if (has_row &&
        !(choose_time_unit(reading, &row, failure) && choose_column(reading, &row, failure)))
        return false;
    const bool has_decimal_commas = has_row && row.separator != ',' && has_comma_in_number(text);
    for (; has_row; has_row = table_next_row(&text, &reading->line, &row)) {
        row.has_decimal_commas = has_decimal_commas;
        if (!read_row(reading, &row, failure))
            return false;
    }
    reading->line = 0;
    struct series *series = reading->series;
    if (series->count == 0)
        return refuse(failure, "there is no row with a time and a %s",
                      quantities[reading->quantity].name);
    if (reading->gaps > 0)
        remark(series, "%zu of its rows are gaps, from line %zu, and are bridged", reading->gaps,
               reading->first_gap);
    if (reading->quantity == QUANTITY_RAIN) /* it stops, where a level holds */
        series->moments[series->count] =
            (tarn_flow_moment){series->moments[series->count - 1].seconds, 0};
    series->count += reading->quantity == QUANTITY_RAIN;
    return true;
}

/* `line` gets that of a failure, or 0. */
static bool read_in_order(struct series *series, const char *text, struct reading reading,
                          size_t *line, struct failure *failure)
{
    char *copy = text_copy(text);
    *series = (struct series){calloc(
        (size_t)fmin((double)strlen(text) / 2 + 3, TARN_FLOW_MAX_SERIES), sizeof *series->moments)};
    reading.series = series;
    const bool read =
        ((copy && series->moments) || fail_memory(failure)) && read_rows(&reading, copy, failure);
    *line = reading.line;
    free(copy);
    if (!read) {
        free(series->moments);
        *series = (struct series){0};
    }
    return read;
}

/* 01/02/2024 is read both ways. One must fail, or both agree on the times between the rows. */
static bool read_either_way(struct series *series, const char *text, struct reading reading,
                            size_t *line, struct failure *failure)
{
    struct series other;
    struct failure other_failure;
    size_t other_line;
    const bool month_first = read_in_order(series, text, reading, line, failure);
    reading.order = DAY_FIRST;
    if (!strpbrk(text, "/-") || !read_in_order(&other, text, reading, &other_line, &other_failure))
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
           refuse(failure,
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
        read_either_way(series, text, (struct reading){.quantity = quantity, .datum = datum}, &line,
                        failure);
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
    for (const tarn_flow_moment *at = moments + first; at < last && at->seconds < end; at++) {
        const double from = fmax(at->seconds, start), to = fmin(at[1].seconds, end);
        if (to > from)
            sum += (to - from) *
                   (at->level + (at[1].level - at->level) * ((from + to) / 2 - at->seconds) /
                                    ((double)at[1].seconds - at->seconds));
    }
    return sum / (end - start);
}
