/* Parses tables delimited by commas, semicolons, tabs or spaces, and interprets their headings. */
#ifndef TARN_IO_TEXT_TABLE_H
#define TARN_IO_TEXT_TABLE_H

#include "io/text/series.h"

enum { MAX_FIELDS = 64 };

struct row {
    const char *fields[MAX_FIELDS]; /* trimmed and unquoted; empty past the last */
    int count;                      /* up to the last that is not empty */
    char separator;
    bool has_decimal_commas; /* so a point separates thousands; the caller sets this */
    size_t line;
};

/* table.c. Cuts the next row that is not blank or a comment out of the text. False at the end. */
bool table_next_row(char **text, size_t *line, struct row *row);

/* Parses a field. A comma may be the decimal point, unless it could also separate thousands. */
bool table_number(const struct row *row, int column, double *number, struct failure *failure);

/* Whether the field is a missing-value marker, as gauges and spreadsheets write them. */
bool table_is_gap(const char *field);

/* table_dates.c */
enum date_order { MONTH_FIRST, DAY_FIRST }; /* for 01/02/2024 */

/* Parses a date, a time of day or both, which may span several fields. Returns the number of fields
 * used: 0 if there is no date or time, or -1 for an invalid date. */
int table_timestamp(const struct row *row, int column, enum date_order order, double *seconds);

/* table_units.c. A column's quantity and unit, from its heading. `factor` converts to the unit in
 * series.h, and is 0 if the heading names none. */
struct column_unit {
    enum quantity quantity;
    double factor;
    bool is_amount; /* rain accumulated since the previous row, not a rate */
};
struct column_unit table_unit(const char *heading, enum quantity wanted);
double table_time_unit(const char *heading); /* in seconds */
bool table_names_time(const char *heading);
bool table_names_date(const char *heading);

/* Ranks a column: verified, then plain, then predicted. 0 for one that holds no measurements, such
 * as errors or quality flags. */
int table_column_rank(const char *heading);

#endif
