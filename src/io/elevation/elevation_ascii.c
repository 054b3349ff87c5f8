/* ESRI's ASCII grid: names and numbers, then the samples in rows from the north. */
#include "io/elevation/elevation_formats.h"
#include "io/text/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS, ROWS, WEST, SOUTH, WEST_CENTRE, SOUTH_CENTRE, SPACING, SPACING_Z, NO_DATA, FIELDS };

static const struct {
    const char *name;
    int field;
} names[] = {{"ncols", COLUMNS},         {"nrows", ROWS},      {"xllcorner", WEST},
             {"xllcenter", WEST_CENTRE}, {"yllcorner", SOUTH}, {"yllcenter", SOUTH_CENTRE},
             {"cellsize", SPACING},      {"dx", SPACING},      {"dy", SPACING_Z},
             {"nodata_value", NO_DATA}};

/* Terminates and returns the next token, which is empty at the end of the text. */
static char *next_token(char **text)
{
    static const char blanks[] = " \t\r\n\f\x1A";
    char *word = *text + strspn(*text, blanks), *end = word + strcspn(word, blanks);
    *text = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

/* Only whitespace separates numbers, so a comma is a decimal point, as some locales write it. */
static bool read_number(char *word, double *number, struct failure *failure)
{
    if (strchr(word, ',') && !strchr(word, '.'))
        *strchr(word, ',') = '.';
    *number = NAN;
    return text_is(word, "nan") || text_is(word, "-nan") || text_to_number(word, number, failure);
}

static int field_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_is(word, names[i].name))
            return names[i].field;
    return -1;
}

static bool read_grid(struct elevation *map, char *text, struct failure *failure)
{
    const double max_samples = (double)strlen(text) / 2 + 1;
    double fields[FIELDS] = {[WEST_CENTRE] = NAN, [SOUTH_CENTRE] = NAN, [NO_DATA] = NAN};
    char *word = next_token(&text);
    for (int field; (field = field_named(word)) >= 0; word = next_token(&text)) {
        if (!read_number(next_token(&text), &fields[field], failure)) {
            failure_prefix(failure, "%s: ", word);
            return false;
        }
    }
    const double count = fields[COLUMNS] * fields[ROWS];
    if (!(count > 0) || fields[COLUMNS] != floor(fields[COLUMNS]) ||
        fields[ROWS] != floor(fields[ROWS]))
        return fail(failure,
                    "an ASCII grid starts with ncols and nrows, as whole numbers; this has "
                    "'%.40s'",
                    word);
    if (count > max_samples)
        return fail(failure, "the file is too short for its %.0f rows of %.0f", fields[ROWS],
                    fields[COLUMNS]);
    if (!elevation_create(map, fields[COLUMNS], fields[ROWS], failure))
        return false;
    for (int i = 0; i < map->width * map->height; i++, word = next_token(&text)) {
        double number;
        if (!(*word ? read_number(word, &number, failure)
                    : fail(failure, "the file is cut short"))) {
            failure_prefix(failure, "row %d, column %d: ", i / map->width + 1, i % map->width + 1);
            return false;
        }
        map->values[i] = number == fields[NO_DATA] || isnan(number)
                             ? NAN
                             : (float)fmin(fmax(number, -1e30), 1e30);
    }
    if (*word)
        return fail(failure, "there is more after its %d rows of %d: '%.40s'", map->height,
                    map->width, word);

    const double spacing_x = fields[SPACING],
                 spacing_z = fields[SPACING_Z] > 0 ? fields[SPACING_Z] : spacing_x,
                 west = isnan(fields[WEST_CENTRE]) ? fields[WEST]
                                                   : fields[WEST_CENTRE] - spacing_x / 2,
                 south = isnan(fields[SOUTH_CENTRE]) ? fields[SOUTH]
                                                     : fields[SOUTH_CENTRE] - spacing_z / 2;
    memcpy(map->geo.transform,
           (double[]){west, spacing_x, 0, south + spacing_z * map->height, 0, -spacing_z},
           sizeof map->geo.transform);
    map->geo.has_transform = spacing_x > 0;
    return true;
}

bool decode_ascii_grid(struct elevation *map, struct bytes bytes, struct failure *failure)
{
    char *text = text_decode(bytes, failure);
    const bool read = text && read_grid(map, text, failure);
    free(text);
    return read;
}
