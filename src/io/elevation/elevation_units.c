/* Converts a map's units to metres. Where the file omits a unit, the guess is recorded in
 * `assumptions` for the user. */
#include "io/elevation/elevation_formats.h"
#include "io/image/image.h"

#include <math.h>

static const double foot = 0.3048, highest_summit = 8900;
static const double metres_in[] = {0,    1,     0.3048, 0.1,
                                   0.01, 0.001, 1000,   1.8288}; /* by height_unit */

#define assume(map, ...) text_append((map)->assumptions, sizeof(map)->assumptions, "; " __VA_ARGS__)

static ptrdiff_t sample_count(const struct elevation *map)
{
    return (ptrdiff_t)map->width * map->height;
}

/* Conventional no-data values, whether or not the file declares them. */
static bool is_no_data(double number)
{
    return number == -9999 || number == -32767 || number == -32768 || number == -99999 ||
           number == -999999 || !(fabs(number) < 1e20);
}

static bool could_be_degrees(const struct elevation *map)
{
    const struct georeference *geo = &map->geo;
    const struct ground_scale spacing = georeference_scale_in_unit(geo, 1);
    return spacing.along_row <= 1 && fabs(georeference_x(geo, 0, 0)) <= 361 &&
           fabs(georeference_y(geo, 0, 0)) <= 91 &&
           fabs(georeference_x(geo, map->width, map->height)) <= 361 &&
           fabs(georeference_y(geo, map->width, map->height)) <= 91;
}

/* Whether most slopes are steeper than 2:1, as happens when a spacing in degrees is read as metres.
 * The perimeter test lets through a laboratory flume, whose only cliffs are its walls. */
static bool is_all_cliffs(const struct elevation *map)
{
    const double spacing = georeference_scale_in_unit(&map->geo, 1).along_row;
    ptrdiff_t slopes = 0, cliffs = 0;
    for (ptrdiff_t i = 0; i + map->width < sample_count(map); i++) {
        const float rise =
            fmaxf(fabsf(map->values[i + 1] - map->values[i]) * (float)((i + 1) % map->width != 0),
                  fabsf(map->values[i + map->width] - map->values[i]));
        slopes += rise > 0;
        cliffs += rise > 2 * spacing;
    }
    return 2 * cliffs > slopes &&
           (double)cliffs > fmin(3.0 * (map->width + map->height), (double)sample_count(map) / 2);
}

static bool find_scale(struct elevation *map, struct elevation_request request,
                       struct ground_scale *scale, struct failure *failure)
{
    const struct georeference *geo = &map->geo;
    const bool has_system = geo->has_transform && georeference_has_system(geo);
    *scale = (struct ground_scale){0};
    if (has_system && !georeference_scale(geo, map->width, map->height, scale, failure) &&
        request.cell_unit == CELL_AUTO)
        return false;
    if (request.cell_unit > CELL_AUTO && !geo->has_transform)
        return fail_usage(failure,
                          "it gives no size for its samples, so terrain_cell needs one, in metres");
    const struct ground_scale declared = *scale;
    if (request.cell_unit == CELL_AUTO && geo->has_transform && !has_system) {
        const bool is_ambiguous = could_be_degrees(map),
                   in_degrees = is_ambiguous && is_all_cliffs(map);
        request.cell_unit = in_degrees ? CELL_DEGREES : CELL_METRES;
        if (is_ambiguous)
            assume(map, "its spacing is taken as %s, unless terrain_cell=%s",
                   in_degrees ? "degrees" : "metres", in_degrees ? "metres" : "degrees");
        else
            assume(map, "it names no unit, so metres are assumed, unless terrain_cell=feet");
    }
    if (request.cell_unit == CELL_EXPLICIT)
        *scale = (struct ground_scale){request.cell, request.cell, scale->horizontal_unit};
    else if (request.cell_unit == CELL_DEGREES)
        *scale = georeference_scale_in_degrees(geo, map->width, map->height);
    else if (request.cell_unit != CELL_AUTO)
        *scale = georeference_scale_in_unit(geo, request.cell_unit == CELL_FEET ? foot : 1);
    if (request.cell_unit == CELL_DEGREES && !has_system) {
        map->geo.keys[3] = 0;
        georeference_add_key(&map->geo, GEOKEY_MODEL, GEOMODEL_GEOGRAPHIC);
        georeference_add_key(&map->geo, GEOKEY_GEOGRAPHIC, GEOCODE_WGS84);
    }
    scale->height_unit = declared.height_unit;
    scale->is_depth = declared.is_depth;
    if (scale->is_depth)
        assume(map, "its numbers are depths, by its coordinate system");
    if (scale->is_assumed)
        assume(map,
               "its projection is taken to be true to scale, unless terrain_cell gives a size");
    return true;
}

static double choose_height_unit(struct elevation *map, struct elevation_request request,
                                 struct ground_scale scale)
{
    if (request.unit != UNIT_AUTO) {
        assume(map, "terrain_unit is %s", ((const char *[]){HEIGHT_UNIT_NAMES})[request.unit]);
        return metres_in[request.unit];
    }
    if (map->height_unit > 0 || scale.height_unit > 0)
        return map->height_unit > 0 ? map->height_unit : scale.height_unit;
    if (fabs(scale.horizontal_unit - foot) > 1e-4)
        return 1;
    assume(map,
           "its heights are assumed to be in feet, as its plan is, unless terrain_unit=metres");
    return scale.horizontal_unit;
}

/* A single out-of-range value is a no-data marker. Several distinct ones mean a wrong unit. */
static bool convert_heights(struct elevation *map, double unit, struct failure *failure)
{
    elevation_find_range(map);
    const double low = map->low + map->datum, high = map->high + map->datum;
    float first_outlier = NAN;
    for (ptrdiff_t i = 0; i < sample_count(map); i++) {
        const float number = map->values[i];
        const bool is_outlier =
            !isnan(number) && isnan(elevation_or_void((number + map->datum) * unit));
        if (is_outlier && !isnan(first_outlier) && number != first_outlier)
            return fail_usage(
                failure,
                "its numbers run from %.6g to %.6g, and no land is so high or so deep%s; "
                "set terrain_unit: as centimetres they are %.6g to %.6g m",
                low, high, unit == 1 ? " in metres" : "", low / 100, high / 100);
        first_outlier = is_outlier ? number : first_outlier;
        map->values[i] = is_outlier ? NAN : (float)(number * unit);
    }
    map->datum *= unit;
    elevation_find_range(map);
    if (map->high + map->datum > highest_summit)
        assume(map, "that is higher than any land on Earth, so terrain_unit may be needed");
    return true;
}

/* Flips a mirrored map (one whose transform has a positive determinant). Rotation is kept. */
static void put_north_first(struct elevation *map)
{
    double *t = map->geo.transform;
    if (!map->geo.has_transform || t[1] * t[5] - t[2] * t[4] <= 0)
        return;
    flip_rows((uint8_t *)map->values, (size_t)map->width * sizeof *map->values, map->height);
    t[0] += map->height * t[2];
    t[3] += map->height * t[5];
    t[2] = -t[2];
    t[5] = -t[5];
}

bool elevation_convert_units(struct elevation *map, struct elevation_request request,
                             struct failure *failure)
{
    if (map->white > 0 && (request.encoding == ENCODING_METRES || request.unit != UNIT_AUTO)) {
        for (ptrdiff_t i = 0; i < sample_count(map); i++)
            map->values[i] = (float)round(map->values[i] * (double)map->white);
        map->white = 0;
    }
    for (ptrdiff_t i = 0; i < sample_count(map); i++)
        map->values[i] = is_no_data(map->values[i] + map->datum) ? NAN : map->values[i];
    put_north_first(map);
    struct ground_scale scale;
    if (!find_scale(map, request, &scale, failure) ||
        !convert_heights(map,
                         map->white > 0
                             ? 1
                             : (scale.is_depth ? -1 : 1) * choose_height_unit(map, request, scale),
                         failure))
        return false;
    if (map->low > map->high)
        return fail(failure, "it has no data");
    const double min_spacing = 1e-4, max_spacing = 2e5;
    const bool is_sized = map->geo.has_transform || request.cell_unit == CELL_EXPLICIT;
    if (is_sized && !(scale.along_row >= min_spacing && scale.along_row <= max_spacing &&
                      scale.along_column >= min_spacing && scale.along_column <= max_spacing))
        return fail_usage(
            failure,
            "its samples come out %.3g by %.3g m apart; set terrain_cell to their size "
            "in metres, or to degrees",
            scale.along_row, scale.along_column);
    map->spacing_x = scale.along_row;
    map->spacing_z = scale.along_column;
    return true;
}
