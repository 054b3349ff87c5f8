/* Rows of fields, parted by commas, semicolons, tabs or spaces; and what their words mean. */
#ifndef TARN_IO_TEXT_TABLE_H
#define TARN_IO_TEXT_TABLE_H

#include "io/text/series.h"

enum { MAX_FIELDS = 64 };

struct row {
    const char *fields[MAX_FIELDS]; /* trimmed and unquoted; empty past the last */
    int count;                      /* up to the last that is not empty */
    char separator;
    bool has_decimal_commas; /* its file has, so a point parts thousands; for the caller to set */
    size_t line;
};

/* table.c. Cuts the next row that is not blank or a comment out of the text. False at the end. */
bool table_next_row(char **text, size_t *line, struct row *row);

/* Its decimal point may be a comma, unless that could as well part thousands. */
bool table_number(const struct row *row, int column, double *number, struct failure *failure);

/* What gauges and spreadsheets put where a reading is missing. */
bool table_is_gap(const char *field);

/* table_dates.c */
enum date_order { MONTH_FIRST, DAY_FIRST }; /* for 01/02/2024 */

/* Reads a date, a time of day or both, which may go on over several fields. Returns how many it
 * took: 0 if it is none, or -1 if there is no such date. */
int table_instant(const struct row *row, int column, enum date_order order, double *seconds);

/* table_units.c. What a heading says of its column. The factor gives our unit, or is 0. */
struct column_unit {
    enum quantity quantity;
    double factor;
    bool is_amount; /* of rain, since the row before */
};
struct column_unit table_unit(const char *heading, enum quantity wanted);
double table_time_unit(const char *heading); /* in seconds */
bool table_names_time(const char *heading);
bool table_names_date(const char *heading);

/* Higher for a reading that has been checked, and 0 for what is no reading, such as its error. */
int table_trust(const char *heading);

#endif
