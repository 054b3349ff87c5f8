/* A map's true scale and its units. libgeotiff reads its keys, and PROJ knows its projection. */
#include "io/elevation/georeference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Within this relative error, as in UTM, grid distance is used as ground distance, as surveyors
 * do. */
static const double scale_tolerance = 0.002;

static bool ask_for_cell(const char *why, struct failure *failure)
{
    return fail_usage(failure,
                      "%s; set terrain_cell to a sample's size in metres, or to the map's unit: "
                      "metres, feet or degrees",
                      why);
}

#if TARN_WITH_PROJ
#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geo_tiffp.h>
#include <geotiff.h>
#include <geovalues.h>
#include <proj.h>
#include <proj_experimental.h>

static void ignore_error(GTIF *keys, int level, const char *format, ...)
{
    (void)keys;
    (void)level;
    (void)format;
}

static PJ *crs_from_epsg(PJ_CONTEXT *context, int code)
{
    char name[16];
    snprintf(name, sizeof name, "%d", code);
    return code > 0 && code != GEOCODE_USER_DEFINED
               ? proj_create_from_database(context, "EPSG", name, PJ_CATEGORY_CRS, false, NULL)
               : NULL;
}

/* For a CRS that has no EPSG code. */
static PJ *crs_from_parameters(PJ_CONTEXT *context, const struct georeference *geo)
{
    struct georeference copy = *geo; /* libgeotiff takes non-const pointers */
    ST_TIFF *tags = ST_Create();
    ST_SetKey(tags, GEOTAG_KEYS, 4 + 4 * (int)georeference_key_count(geo), STT_SHORT, copy.keys);
    if (geo->double_count > 0)
        ST_SetKey(tags, GEOTAG_DOUBLES, (int)geo->double_count, STT_DOUBLE, copy.doubles);
    if (geo->ascii[0])
        ST_SetKey(tags, GEOTAG_ASCII, 0, STT_ASCII, copy.ascii);
    TIFFMethod methods;
    GTIFSetSimpleTagsMethods(&methods);
    GTIF *keys = GTIFNewWithMethodsEx(tags, &methods, ignore_error, NULL);
    GTIFDefn definition;
    PJ *system = NULL;
    if (keys)
        GTIFAttachPROJContext(keys, context);
    if (keys && GTIFGetDefn(keys, &definition) && definition.CTProjection != KvUserDefined) {
        char *parameters = GTIFGetProj4Defn(&definition), text[1024];
        snprintf(text, sizeof text, "%s +type=crs", parameters);
        system = proj_create(context, text);
        GTIFFreeMemory(parameters);
    }
    GTIFFree(keys);
    ST_Destroy(tags);
    return system;
}

static PJ *find_crs(PJ_CONTEXT *context, const struct georeference *geo)
{
    static const char esri_mark[] = "ESRI PE String = ";
    const char *esri = strstr(geo->ascii, esri_mark);
    if (georeference_key_count(geo) == 0)
        return proj_create(context, geo->wkt);
    PJ *system = crs_from_epsg(context, georeference_key(geo, GEOKEY_PROJECTED));
    if (!system && esri) {
        char text[MAX_GEO_TEXT];
        esri += strlen(esri_mark);
        snprintf(text, sizeof text, "%.*s", (int)strcspn(esri, "|"), esri);
        system = proj_create(context, text);
    }
    return system ? system : crs_from_parameters(context, geo);
}

static double unit_of_code(PJ_CONTEXT *context, int code)
{
    char name[16];
    double metres = 0;
    snprintf(name, sizeof name, "%d", code);
    return code > 0 && proj_uom_get_info_from_database(context, "EPSG", name, NULL, &metres, NULL)
               ? metres
               : 0;
}

/* The unit of a CRS's first axis, in metres or radians; or 0. */
static double crs_unit(PJ_CONTEXT *context, const PJ *system)
{
    PJ *axes = system ? proj_crs_get_coordinate_system(context, system) : NULL;
    double unit = 0;
    if (axes)
        proj_cs_get_axis_info(context, axes, 0, NULL, NULL, NULL, &unit, NULL, NULL, NULL);
    proj_destroy(axes);
    return unit;
}

static bool points_down(PJ_CONTEXT *context, const PJ *vertical)
{
    PJ *axes = vertical ? proj_crs_get_coordinate_system(context, vertical) : NULL;
    const char *direction = NULL;
    if (axes)
        proj_cs_get_axis_info(context, axes, 0, NULL, NULL, &direction, NULL, NULL, NULL, NULL);
    const bool is_down = direction && strcmp(direction, "down") == 0;
    proj_destroy(axes);
    return is_down;
}

/* The horizontal (index 0) or vertical (index 1) component of a CRS, or null. */
static PJ *crs_component(PJ_CONTEXT *context, const PJ *system, int index)
{
    PJ *part = proj_get_type(system) == PJ_TYPE_COMPOUND_CRS
                   ? proj_crs_get_sub_crs(context, system, index)
               : index == 0 ? proj_clone(context, system)
                            : NULL;
    if (!part || proj_get_type(part) != PJ_TYPE_BOUND_CRS)
        return part;
    PJ *source = proj_get_source_crs(context, part);
    proj_destroy(part);
    return source;
}

/* Finite differences: unprojects the map's centre and its neighbours along the row and the column.
 * `to_crs_units` converts the map's units to the CRS's. */
static bool measure_ground_scale(PJ_CONTEXT *context, const PJ *horizontal,
                                 const struct georeference *geo, double column, double row,
                                 double to_crs_units, struct ground_scale *scale)
{
    PJ *geodetic = proj_crs_get_geodetic_crs(context, horizontal),
       *operation = geodetic
                        ? proj_create_crs_to_crs_from_pj(context, horizontal, geodetic, NULL, NULL)
                        : NULL,
       *unproject = operation ? proj_normalize_for_visualization(context, operation) : NULL;
    const double degrees = proj_todeg(crs_unit(context, geodetic));
    PJ_COORD at[3];
    for (int i = 0; unproject && i < 3; i++)
        at[i] = proj_trans(
            unproject, PJ_FWD,
            proj_coord(to_crs_units * georeference_x(geo, column + (i == 1), row + (i == 2)),
                       to_crs_units * georeference_y(geo, column + (i == 1), row + (i == 2)), 0,
                       0));
    if (unproject) {
        const struct georeference local = {
            {0, remainder(degrees * (at[1].xy.x - at[0].xy.x), 360),
             remainder(degrees * (at[2].xy.x - at[0].xy.x), 360), degrees * at[0].xy.y,
             degrees * (at[1].xy.y - at[0].xy.y), degrees * (at[2].xy.y - at[0].xy.y)}};
        *scale = georeference_scale_in_degrees(&local, 0, 0);
    }
    const bool measured = unproject && isfinite(scale->along_row) && isfinite(scale->along_column);
    proj_destroy(unproject);
    proj_destroy(operation);
    proj_destroy(geodetic);
    return measured;
}

static bool horizontal_scale(PJ_CONTEXT *context, const PJ *horizontal,
                             const struct georeference *geo, int width, int height,
                             struct ground_scale *scale, struct failure *failure)
{
    const PJ_TYPE type = horizontal ? proj_get_type(horizontal) : PJ_TYPE_UNKNOWN;
    if (type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS) {
        *scale = georeference_scale_in_degrees(geo, width, height);
        return true;
    }
    const double key_unit = unit_of_code(context, georeference_key(geo, GEOKEY_LINEAR_UNIT)),
                 native_unit = crs_unit(context, horizontal),
                 unit = key_unit > 0 ? key_unit : native_unit;
    if (!(unit > 0))
        return ask_for_cell("its coordinate system is not one that PROJ knows", failure);
    struct ground_scale on_ground = {0};
    *scale = georeference_scale_in_unit(geo, unit);
    if (type != PJ_TYPE_PROJECTED_CRS ||
        !measure_ground_scale(context, horizontal, geo, width / 2.0, height / 2.0,
                              unit / native_unit, &on_ground)) {
        scale->is_assumed = type != PJ_TYPE_ENGINEERING_CRS;
    } else if (fmax(fabs(on_ground.along_row / scale->along_row - 1),
                    fabs(on_ground.along_column / scale->along_column - 1)) > scale_tolerance) {
        /* Rounded, since PROJ's last digits depend on the C library. */
        scale->along_row = (float)on_ground.along_row;
        scale->along_column = (float)on_ground.along_column;
    }
    return true;
}

bool georeference_scale(const struct georeference *geo, int width, int height,
                        struct ground_scale *scale, struct failure *failure)
{
    PJ_CONTEXT *context = proj_context_create();
    if (!context)
        return fail_memory(failure);
    proj_log_level(context, PJ_LOG_NONE);
    proj_context_set_enable_network(context, false);
    const bool in_degrees = georeference_key(geo, GEOKEY_MODEL) == GEOMODEL_GEOGRAPHIC;
    PJ *system = in_degrees ? NULL : find_crs(context, geo),
       *horizontal = system ? crs_component(context, system, 0) : NULL,
       *vertical = system ? crs_component(context, system, 1) : NULL;
    if (!vertical)
        vertical = crs_from_epsg(context, georeference_key(geo, GEOKEY_VERTICAL));
    if (in_degrees)
        *scale = georeference_scale_in_degrees(geo, width, height);
    const bool known =
        in_degrees || horizontal_scale(context, horizontal, geo, width, height, scale, failure);
    const double key_unit = unit_of_code(context, georeference_key(geo, GEOKEY_VERTICAL_UNIT));
    scale->height_unit = key_unit > 0 ? key_unit
                         : vertical && proj_get_type(vertical) == PJ_TYPE_VERTICAL_CRS
                             ? crs_unit(context, vertical)
                             : 0;
    scale->is_depth = points_down(context, vertical);
    proj_destroy(vertical);
    proj_destroy(horizontal);
    proj_destroy(system);
    proj_context_destroy(context);
    return known;
}
#else
#include <tarn/elementary.h>

/* Without PROJ, only explicit units and a few common projections are understood. For the rest, the
 * user must set terrain_cell. */
static double unit_of_code(int code)
{
    enum { METRE = 9001, FOOT = 9002, SURVEY_FOOT = 9003 };
    return code == METRE ? 1 : code == FOOT ? 0.3048 : code == SURVEY_FOOT ? 1200.0 / 3937 : 0;
}

static double unit_of_text(const char *wkt)
{
    const char *horizontal_end = strstr(wkt, "VERT"), *last = NULL;
    for (const char *next = wkt;
         (next = strstr(next, "UNIT[")) && (!horizontal_end || next < horizontal_end); next++)
        last = next;
    return last && strchr(last, ',') ? strtod(strchr(last, ',') + 1, NULL) : 0;
}

bool georeference_scale(const struct georeference *geo, int width, int height,
                        struct ground_scale *scale, struct failure *failure)
{
    enum { WEB_MERCATOR = 3857, FIRST_UTM = 32601, LAST_UTM = 32760 };
    const int code = georeference_key(geo, GEOKEY_PROJECTED);
    const bool has_keys = georeference_key_count(geo) > 0,
               is_utm = code >= FIRST_UTM && code <= LAST_UTM;
    const char *text = has_keys ? geo->ascii : geo->wkt;
    const double unit = is_utm || code == WEB_MERCATOR ? 1
                        : has_keys ? unit_of_code(georeference_key(geo, GEOKEY_LINEAR_UNIT))
                                   : unit_of_text(text);
    const bool is_local = is_utm || strstr(text, "UTM") || strstr(text, "Transverse");
    *scale = georeference_scale_in_unit(geo, unit);
    if (has_keys ? georeference_key(geo, GEOKEY_MODEL) == GEOMODEL_GEOGRAPHIC
                 : strncmp(text, "GEOG", 4) == 0) {
        *scale = georeference_scale_in_degrees(geo, width, height);
    } else if (code == WEB_MERCATOR) {
        /* On a sphere, ground distance over Mercator distance is cos(latitude) = sech(y / R). */
        const double earth_radius = 6378137; /* metres */
        const double northing = fabs(georeference_y(geo, width / 2.0, height / 2.0));
        const double exponential = tarn_exp(fmin(northing / earth_radius, 4));
        const double factor = 2 / (exponential + 1 / exponential);
        *scale = georeference_scale_in_unit(geo, factor < 1 - scale_tolerance ? factor : 1);
        scale->horizontal_unit = 1;
    } else if (!(unit > 0) || (!is_local && strstr(text, "Mercator"))) {
        return ask_for_cell("its projection can't be looked up here", failure);
    } else {
        scale->is_assumed = !is_local;
    }
    scale->height_unit = unit_of_code(georeference_key(geo, GEOKEY_VERTICAL_UNIT));
    /* EPSG's depths below mean sea level, the tidal datums and NAVD88. */
    const int vertical = georeference_key(geo, GEOKEY_VERTICAL);
    scale->is_depth = vertical == 5715 || vertical == 5831 ||
                      (vertical >= 5861 && vertical <= 5867) || vertical == 5873 ||
                      vertical == 6357 || vertical == 6358 || strstr(text, "\",DOWN]") ||
                      strstr(text, "\",down");
    return true;
}
#endif
