/* A map's scale and its units where there is no PROJ. Only explicit units and a few common
 * projections are understood. For the rest, the user must set terrain_cell. */
#include "io/elevation/georeference.h"

#if !TARN_WITH_PROJ
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tarn/elementary.h>

static const double earth_radius = 6378137; /* metres */

enum { METRE = 9001, FOOT = 9002, SURVEY_FOOT = 9003, DEGREE = 9102, SUPPLIERS_DEGREE = 9122 };

static double unit_of_code(int code)
{
    return code == METRE ? 1 : code == FOOT ? 0.3048 : code == SURVEY_FOOT ? 1200.0 / 3937 : 0;
}

static bool is_among(int code, const uint16_t *codes)
{
    while (*codes && *codes != code)
        codes++;
    return *codes != 0;
}

/* EPSG's vertical systems that are not heights in metres. GDAL names one without its unit. */
static void read_vertical_system(const struct georeference *geo, const char *text,
                                 struct ground_scale *scale)
{
    static const uint16_t in_feet[] = {5614, 5754, 6130, 6131, 6132, 8050, 8051, 8228, 0},
                          in_survey_feet[] = {5702, 6358, 6359, 6360, 8052, 8053, 0},
                          depths[] = {5336, 5612, 5614, 5706, 5715, 5734, 5739, 5789, 5831, 5861,
                                      5862, 5863, 5864, 5865, 5866, 5867, 5873, 6357, 6358, 6359,
                                      7976, 8051, 8053, 8358, 9287, 9288, 9672, 0};
    const int system = georeference_key(geo, GEOKEY_VERTICAL),
              unit = georeference_key(geo, GEOKEY_VERTICAL_UNIT);
    scale->height_unit = unit_of_code(unit                                       ? unit
                                      : is_among(system, in_feet)                ? FOOT
                                      : is_among(system, in_survey_feet)         ? SURVEY_FOOT
                                      : system && system != GEOCODE_USER_DEFINED ? METRE
                                                                                 : 0);
    scale->is_depth =
        is_among(system, depths) || strstr(text, "\",DOWN]") || strstr(text, "\",down");
}

/* The number after a name in WKT, as in UNIT["metre",1]. */
static double number_in(const char *element)
{
    const char *comma = element ? strstr(element, "\",") : NULL;
    return comma ? strtod(comma + 2, NULL) : 0;
}

/* Keys name an ellipsoid of their own only if EPSG has no code for it. */
static bool is_in_degrees_on_earth(const struct georeference *geo, const char *text)
{
    const int unit = georeference_key(geo, GEOKEY_ANGULAR_UNIT);
    const double radius =
        fmax(georeference_double_key(geo, GEOKEY_SEMI_MAJOR_AXIS),
             fmax(number_in(strstr(text, "SPHEROID[")), number_in(strstr(text, "ELLIPSOID["))));
    return (unit == 0 || unit == DEGREE || unit == SUPPLIERS_DEGREE) &&
           !strstr(text, "UNIT[\"Grad") && !strstr(text, "UNIT[\"grad") &&
           (radius == 0 || fabs(radius / earth_radius - 1) < 0.01);
}

static double unit_of_text(const char *wkt)
{
    const char *horizontal_end = strstr(wkt, "VERT"), *last = NULL;
    for (const char *next = wkt;
         (next = strstr(next, "UNIT[")) && (!horizontal_end || next < horizontal_end); next++)
        last = next;
    return number_in(last);
}

static bool horizontal_scale(const struct georeference *geo, const char *text, int width,
                             int height, struct ground_scale *scale, struct failure *failure)
{
    enum { WEB_MERCATOR = 3857, UTM_NORTH = 32600, UTM_SOUTH = 32700, ZONES = 60 };
    const int code = georeference_key(geo, GEOKEY_PROJECTED);
    const bool has_keys = georeference_key_count(geo) > 0,
               is_utm = (code > UTM_NORTH && code <= UTM_NORTH + ZONES) ||
                        (code > UTM_SOUTH && code <= UTM_SOUTH + ZONES);
    const double unit = is_utm || code == WEB_MERCATOR ? 1
                        : has_keys ? unit_of_code(georeference_key(geo, GEOKEY_LINEAR_UNIT))
                                   : unit_of_text(text);
    const bool is_local = is_utm || strstr(text, "UTM") || strstr(text, "Transverse");
    *scale = georeference_scale_in_unit(geo, unit);
    if (has_keys ? georeference_key(geo, GEOKEY_MODEL) == GEOMODEL_GEOGRAPHIC
                 : strncmp(text, "GEOG", 4) == 0) {
        if (!is_in_degrees_on_earth(geo, text))
            return georeference_ask_for_cell("it is not in degrees on Earth", failure);
        *scale = georeference_scale_in_degrees(geo, width, height);
    } else if (code == WEB_MERCATOR) {
        /* On a sphere, ground distance over Mercator distance is cos(latitude) = sech(y / R). */
        const double northing = fabs(georeference_y(geo, width / 2.0, height / 2.0));
        const double exponential = tarn_exp(fmin(northing / earth_radius, 4));
        const double factor = 2 / (exponential + 1 / exponential);
        *scale = georeference_scale_in_unit(geo, factor < 1 - GROUND_SCALE_TOLERANCE ? factor : 1);
        scale->horizontal_unit = 1;
    } else if (!(unit > 0) || (!is_local && strstr(text, "Mercator"))) {
        return georeference_ask_for_cell("its projection can't be looked up here", failure);
    } else {
        scale->is_assumed = !is_local;
    }
    return true;
}

bool georeference_scale(const struct georeference *geo, int width, int height,
                        struct ground_scale *scale, struct failure *failure)
{
    const char *text = georeference_key_count(geo) > 0 ? geo->ascii : geo->wkt;
    const bool known = horizontal_scale(geo, text, width, height, scale, failure);
    read_vertical_system(geo, text, scale); /* it holds even if the user must give the cell */
    return known;
}
#endif
