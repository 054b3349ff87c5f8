/* Dates and times of day, as seconds from any fixed moment. */
#include "io/text/table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Parses up to four digits, and returns how many. */
static int parse_integer(const char **text, int *number)
{
    int digits = 0;
    for (*number = 0; isdigit((unsigned char)**text) && digits < 4; digits++)
        *number = 10 * *number + *(*text)++ - '0';
    return digits;
}

static bool consume(const char **text, char mark)
{
    const bool found = **text == mark;
    *text += found;
    return found;
}

/* In the Gregorian calendar, with the year starting in March so that leap days come last. */
static bool count_days(int year, int month, int day, double *days)
{
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (month < 1 || month > 12 || day < 1 || day > lengths[month - 1] + (month == 2 && is_leap))
        return false;
    year -= month < 3;
    const int day_number =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day;
    *days = day_number;
    return true;
}

/* In English, by its first three letters. Returns 0 for none. */
static int parse_month(const char **text)
{
    static const char *const names[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                        "jul", "aug", "sep", "oct", "nov", "dec"};
    char start[4];
    snprintf(start, sizeof start, "%s", *text);
    for (int i = 0; i < 12; i++) {
        if (!text_is(start, names[i]))
            continue;
        while (isalpha((unsigned char)**text))
            (*text)++;
        *text += strspn(*text, " -.,");
        return i + 1;
    }
    return 0;
}

/* Such as 13 Jan 2024, 13-Jan-24 or January 13, 2024. Returns as parse_date does. */
static int parse_worded_date(const char **text, double *seconds)
{
    const char *at = *text;
    int month = parse_month(&at), day, year;
    double days;
    if (!parse_integer(&at, &day))
        return 0;
    at += strspn(at, " -.,");
    month = month ? month : parse_month(&at);
    if (!month || !parse_integer(&at, &year))
        return 0;
    if (!count_days(year + (year < 100 ? 2000 : 0), month, day, &days))
        return -1;
    *seconds = 86400 * days;
    *text = at + strspn(at, " ,");
    return 1;
}

/* Returns 1 for a date, 0 for none and -1 for an invalid one. */
static int parse_date(const char **text, enum date_order order, double *seconds)
{
    const char *at = *text;
    int first, second, third;
    const int first_digits = parse_integer(&at, &first);
    const char mark = *at;
    if (first_digits == 0 || !mark || !strchr("-/.", mark) || !consume(&at, mark) ||
        !parse_integer(&at, &second) || !consume(&at, mark) || !parse_integer(&at, &third))
        return parse_worded_date(text, seconds);
    const bool is_day_first = mark == '.' || order == DAY_FIRST;
    double days;
    if (!(first_digits == 4
              ? count_days(first, second, third, &days)
              : count_days(third + (third < 100 ? 2000 : 0), is_day_first ? second : first,
                           is_day_first ? first : second, &days)))
        return -1;
    *seconds = 86400 * days;
    *text = at + strspn(at, " T");
    return 1;
}

/* Returns whether the text is AM, PM or a zone, and corrects the time of day for it. */
static bool parse_time_suffix(const char *text, double *time)
{
    const double hour = 3600;
    int hours, minutes = 0;
    const char *at = text + 1;
    if (text_is(text, "AM") || text_is(text, "PM")) {
        *time += 12 * hour * (text_is(text, "PM") - (*time >= 12 * hour));
        return true;
    }
    if (*text && strchr("+-", *text) && parse_integer(&at, &hours) >= 2 &&
        (at - text == 5 || !*at || (consume(&at, ':') && parse_integer(&at, &minutes))) && !*at) {
        const int offset = hours >= 100 ? hours / 100 * 60 + hours % 100 : hours * 60 + minutes;
        *time -= (*text == '-' ? -60 : 60) * offset;
        return true;
    }
    /* A series stays in one time zone, so only daylight saving time matters. */
    const size_t length = strlen(text);
    const bool is_zone =
        text_is(text, "Z") || text_is(text, "UTC") ||
        (length >= 3 && length <= 4 && text[length - 1] == 'T' && isupper((unsigned char)*text));
    *time -=
        is_zone && (text_ends_with(text, "DT") || text_is(text, "BST") || text_is(text, "CEST"))
            ? hour
            : 0;
    return is_zone;
}

static bool parse_time(const char *text, double *time)
{
    int hours, minutes;
    char *end = NULL;
    if (!parse_integer(&text, &hours) || !consume(&text, ':') ||
        parse_integer(&text, &minutes) != 2 || minutes > 59)
        return false;
    const double seconds =
        *text == ':' && isdigit((unsigned char)text[1]) ? strtod(text + 1, &end) : 0;
    text = end ? end : text;
    text += strspn(text, " ");
    *time = 3600.0 * hours + 60 * minutes + seconds;
    return seconds < 61 && (!*text || parse_time_suffix(text, time));
}

int table_timestamp(const struct row *row, int column, enum date_order order, double *seconds)
{
    const char *text = row->fields[column];
    int next = column + 1;
    double time = 0;
    *seconds = 0;
    const int date = parse_date(&text, order, seconds);
    if (date < 0)
        return -1;
    bool has_time = parse_time(text, &time);
    if (!has_time && (*text || date == 0))
        return -date;
    if (!has_time && next < row->count) {
        has_time = parse_time(row->fields[next], &time);
        next += has_time;
    }
    while (has_time && next < row->count && isalpha((unsigned char)*row->fields[next]) &&
           parse_time_suffix(row->fields[next], &time))
        next++;
    *seconds += time;
    return next - column;
}
