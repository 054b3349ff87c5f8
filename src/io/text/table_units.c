/* What the words of a column's heading say. */
#include "io/text/table.h"

#include <ctype.h>
#include <string.h>

/* Whether the heading has these words in a row. Any marks may part its words. */
static bool says(const char *heading, const char *words)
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

static bool says_any(const char *heading, const char *const *choices)
{
    while (*choices && !says(heading, *choices))
        choices++;
    return *choices != NULL;
}

#define ANY(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The numbers are the USGS's codes of parameters. */
static double discharge_unit(const char *heading)
{
    if (says_any(heading, ANY("cfs", "ft3", "ft3s", "cubic feet", "00060")))
        return 0.028316846592;
    if (says_any(heading, ANY("l s", "litres", "liters", "lps")))
        return 0.001;
    if (says_any(heading, ANY("ml d", "ml day")))
        return 1000.0 / 86400;
    if (says_any(heading,
                 ANY("m3", "m3s", "cms", "cumecs", "cubic metres", "cubic meters", "30208")))
        return says_any(heading, ANY("m3 h", "hour", "hr")) ? 1.0 / 3600
               : says_any(heading, ANY("m3 d", "day"))      ? 1.0 / 86400
                                                            : 1;
    return 0;
}

static double length_unit(const char *heading)
{
    return says_any(heading, ANY("ft", "feet", "foot", "00065", "62620", "72279")) ? 0.3048
           : says_any(heading, ANY("cm", "centimetres", "centimeters"))            ? 0.01
           : says_any(heading, ANY("mm", "millimetres", "millimeters"))            ? 0.001
           : says_any(heading, ANY("m", "metres", "meters", "metre", "meter"))     ? 1
           : says_any(heading, ANY("inch", "inches", "in h", "in hr", "00045")) ||
                   text_ends_with(heading, "(in)") || text_ends_with(heading, "_in")
               ? 0.0254
               : 0;
}

struct column_unit table_unit(const char *heading, enum quantity wanted)
{
    if (discharge_unit(heading) > 0 ||
        says_any(heading, ANY("discharge", "flow", "inflow", "streamflow", "q")))
        return (struct column_unit){QUANTITY_DISCHARGE, discharge_unit(heading)};
    const double length = length_unit(heading);
    const bool is_level =
        says_any(heading, ANY("level", "stage", "height", "tide", "elevation", "00065"));
    if (says_any(heading, ANY("rain", "rainfall", "precipitation", "precip", "prcp", "00045")) ||
        (wanted == QUANTITY_RAIN && length > 0 && !is_level)) {
        const double per_hour = says_any(heading, ANY("h", "hr", "hour")) ? 1
                                : says_any(heading, ANY("d", "day"))      ? 1.0 / 24
                                : says(heading, "min")                    ? 60
                                                                          : 0;
        return (struct column_unit){QUANTITY_RAIN, 1000 * length * (per_hour > 0 ? per_hour : 1),
                                    length > 0 && per_hour == 0};
    }
    return (struct column_unit){is_level || length > 0 ? QUANTITY_LEVEL : QUANTITY_UNKNOWN, length};
}

double table_time_unit(const char *heading)
{
    return says_any(heading, ANY("h", "hr", "hrs", "hour", "hours"))    ? 3600
           : says_any(heading, ANY("min", "mins", "minute", "minutes")) ? 60
           : says_any(heading, ANY("d", "day", "days"))                 ? 86400
           : says_any(heading, ANY("ms", "milliseconds"))               ? 0.001
                                                                        : 1;
}

bool table_names_date(const char *heading)
{
    return says_any(heading, ANY("date", "datetime", "timestamp"));
}

bool table_names_time(const char *heading)
{
    return table_unit(heading, QUANTITY_RAIN).quantity == QUANTITY_UNKNOWN &&
           (table_names_date(heading) || table_time_unit(heading) != 1 ||
            says_any(heading, ANY("time", "t", "seconds", "sec")));
}

int table_trust(const char *heading)
{
    return says_any(heading, ANY("sigma", "cd", "quality", "flag", "error")) ? 0
           : says(heading, "predicted")                                      ? 1
           : says(heading, "verified")                                       ? 3
                                                                             : 2;
}
