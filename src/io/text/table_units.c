/* Infers quantities and units from column headings. */
#include "io/text/table.h"

#include <ctype.h>
#include <string.h>

/* Whether the heading contains these consecutive words, ignoring case and punctuation. */
static bool has_phrase(const char *heading, const char *words)
{
    char plain[256] = " ", wanted[64];
    size_t length = 1;
    for (const char *at = heading; *at && length + 2 < sizeof plain; at++) {
        const bool is_cubed = strncmp(at, "\xC2\xB3", 2) == 0;
        if (is_cubed || isalnum((unsigned char)*at))
            plain[length++] = (char)(is_cubed ? '3' : tolower((unsigned char)*at));
        else if (*at != '^' && plain[length - 1] != ' ')
            plain[length++] = ' ';
    }
    plain[length] = ' ';
    snprintf(wanted, sizeof wanted, " %s ", words);
    return strstr(plain, wanted) != NULL;
}

static bool has_any_phrase(const char *heading, const char *const *choices)
{
    while (*choices && !has_phrase(heading, *choices))
        choices++;
    return *choices != NULL;
}

#define ANY(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The numbers are the USGS's codes of parameters. */
static double discharge_unit(const char *heading)
{
    if (has_any_phrase(heading, ANY("cfs", "ft3", "ft3s", "cubic feet", "00060")))
        return 0.028316846592;
    if (has_any_phrase(heading, ANY("l s", "litres", "liters", "lps")))
        return 0.001;
    if (has_any_phrase(heading, ANY("ml d", "ml day")))
        return 1000.0 / 86400;
    if (has_any_phrase(heading,
                       ANY("m3", "m3s", "cms", "cumecs", "cubic metres", "cubic meters", "30208")))
        return has_any_phrase(heading, ANY("m3 h", "hour", "hr")) ? 1.0 / 3600
               : has_any_phrase(heading, ANY("m3 d", "day"))      ? 1.0 / 86400
                                                                  : 1;
    return 0;
}

static double length_unit(const char *heading)
{
    return has_any_phrase(heading, ANY("ft", "feet", "foot", "00065", "62620", "72279")) ? 0.3048
           : has_any_phrase(heading, ANY("cm", "centimetres", "centimeters"))            ? 0.01
           : has_any_phrase(heading, ANY("mm", "millimetres", "millimeters"))            ? 0.001
           : has_any_phrase(heading, ANY("m", "metres", "meters", "metre", "meter"))     ? 1
           : has_any_phrase(heading, ANY("inch", "inches", "in h", "in hr", "00045")) ||
                   text_ends_with(heading, "(in)") || text_ends_with(heading, "_in")
               ? 0.0254
               : 0;
}

struct column_unit table_unit(const char *heading, enum quantity wanted)
{
    if (discharge_unit(heading) > 0 ||
        has_any_phrase(heading, ANY("discharge", "flow", "inflow", "streamflow", "q")))
        return (struct column_unit){QUANTITY_DISCHARGE, discharge_unit(heading)};
    const double length = length_unit(heading);
    const bool is_level =
        has_any_phrase(heading, ANY("level", "stage", "height", "tide", "elevation", "00065"));
    if (has_any_phrase(heading,
                       ANY("rain", "rainfall", "precipitation", "precip", "prcp", "00045")) ||
        (wanted == QUANTITY_RAIN && length > 0 && !is_level)) {
        const double per_hour = has_any_phrase(heading, ANY("h", "hr", "hour")) ? 1
                                : has_any_phrase(heading, ANY("d", "day"))      ? 1.0 / 24
                                : has_phrase(heading, "min")                    ? 60
                                                                                : 0;
        return (struct column_unit){QUANTITY_RAIN, 1000 * length * (per_hour > 0 ? per_hour : 1),
                                    length > 0 && per_hour == 0};
    }
    return (struct column_unit){is_level || length > 0 ? QUANTITY_LEVEL : QUANTITY_UNKNOWN, length};
}

double table_time_unit(const char *heading)
{
    return has_any_phrase(heading, ANY("h", "hr", "hrs", "hour", "hours"))    ? 3600
           : has_any_phrase(heading, ANY("min", "mins", "minute", "minutes")) ? 60
           : has_any_phrase(heading, ANY("d", "day", "days"))                 ? 86400
           : has_any_phrase(heading, ANY("ms", "milliseconds"))               ? 0.001
                                                                              : 1;
}

bool table_names_date(const char *heading)
{
    return has_any_phrase(heading, ANY("date", "datetime", "timestamp"));
}

bool table_names_time(const char *heading)
{
    return table_unit(heading, QUANTITY_RAIN).quantity == QUANTITY_UNKNOWN &&
           (table_names_date(heading) || table_time_unit(heading) != 1 ||
            has_any_phrase(heading, ANY("time", "t", "seconds", "sec")));
}

int table_column_rank(const char *heading)
{
    return has_any_phrase(heading, ANY("sigma", "cd", "quality", "flag", "error")) ? 0
           : has_phrase(heading, "predicted")                                      ? 1
           : has_phrase(heading, "verified")                                       ? 3
                                                                                   : 2;
}
