/* A map's true scale and its units. libgeotiff reads its keys, and PROJ knows its projection. */
#include "io/elevation/georeference.h"

#if TARN_WITH_PROJ
#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geo_tiffp.h>
#include <geodesic.h>
#include <geotiff.h>
#include <geovalues.h>
#include <math.h>
#include <proj.h>
#include <proj_experimental.h>
#include <string.h>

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
    if (keys && GTIFGetDefn(keys, &definition) &&
        (definition.CTProjection != KvUserDefined || definition.Model == ModelTypeGeographic)) {
        char *parameters = GTIFGetProj4Defn(&definition), text[1024];
        snprintf(text, sizeof text, "%s +type=crs", parameters);
        if (definition.CTProjection == CT_Stereographic) /* libgeotiff omits its scale factor */
            text_append(text, sizeof text, " +k=%.12g", definition.ProjParm[4]);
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
    const bool is_geographic = georeference_key(geo, GEOKEY_MODEL) == GEOMODEL_GEOGRAPHIC;
    PJ *system = crs_from_epsg(
        context, georeference_key(geo, is_geographic ? GEOKEY_GEOGRAPHIC : GEOKEY_PROJECTED));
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

/* Unprojects the map's centre and its neighbours along the row and the column, and measures the
 * geodesics between them. `to_crs_units` converts the map's units to the CRS's. */
static bool measure_ground_scale(PJ_CONTEXT *context, const PJ *horizontal,
                                 const struct georeference *geo, double column, double row,
                                 double to_crs_units, struct ground_scale *scale)
{
    PJ *geodetic = proj_crs_get_geodetic_crs(context, horizontal),
       *ellipsoid = proj_get_ellipsoid(context, horizontal),
       *operation = geodetic
                        ? proj_create_crs_to_crs_from_pj(context, horizontal, geodetic, NULL, NULL)
                        : NULL,
       *unproject = operation ? proj_normalize_for_visualization(context, operation) : NULL;
    double semi_major = 0, semi_minor = 0;
    *scale = (struct ground_scale){NAN, NAN};
    if (unproject && ellipsoid &&
        proj_ellipsoid_get_parameters(context, ellipsoid, &semi_major, &semi_minor, NULL, NULL)) {
        const double degrees = proj_todeg(crs_unit(context, geodetic));
        PJ_COORD at[3];
        for (int i = 0; i < 3; i++)
            at[i] = proj_trans(
                unproject, PJ_FWD,
                proj_coord(to_crs_units * georeference_x(geo, column + (i == 1), row + (i == 2)),
                           to_crs_units * georeference_y(geo, column + (i == 1), row + (i == 2)), 0,
                           0));
        struct geod_geodesic body;
        geod_init(&body, semi_major, 1 - semi_minor / semi_major);
        for (int i = 1; i < 3; i++)
            geod_inverse(&body, degrees * at[0].xy.y, degrees * at[0].xy.x, degrees * at[i].xy.y,
                         degrees * at[i].xy.x, i == 1 ? &scale->along_row : &scale->along_column,
                         NULL, NULL);
    }
    proj_destroy(unproject);
    proj_destroy(operation);
    proj_destroy(ellipsoid);
    proj_destroy(geodetic);
    return scale->along_row > 0 && scale->along_column > 0;
}

/* A scale starts as the grid's own, or as that of degrees on Earth, which every platform works out
 * alike. This corrects it if the ground differs. It returns false if the ground can't be measured.
 */
static bool correct_to_ground(PJ_CONTEXT *context, const PJ *horizontal,
                              const struct georeference *geo, int width, int height,
                              double to_crs_units, struct ground_scale *scale)
{
    struct ground_scale on_ground;
    if (!measure_ground_scale(context, horizontal, geo, width / 2.0, height / 2.0, to_crs_units,
                              &on_ground))
        return false;
    if (fmax(fabs(on_ground.along_row / scale->along_row - 1),
             fabs(on_ground.along_column / scale->along_column - 1)) > GROUND_SCALE_TOLERANCE) {
        /* Rounded, since PROJ's last digits depend on the C library. */
        scale->along_row = (float)on_ground.along_row;
        scale->along_column = (float)on_ground.along_column;
    }
    return true;
}

static bool horizontal_scale(PJ_CONTEXT *context, const PJ *horizontal,
                             const struct georeference *geo, int width, int height,
                             struct ground_scale *scale, struct failure *failure)
{
    const PJ_TYPE type = horizontal ? proj_get_type(horizontal) : PJ_TYPE_UNKNOWN;
    if (type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS) {
        *scale = georeference_scale_in_degrees(geo, width, height);
        correct_to_ground(context, horizontal, geo, width, height, 1, scale);
        return true;
    }
    if (georeference_key(geo, GEOKEY_MODEL) == GEOMODEL_GEOGRAPHIC) {
        *scale = georeference_scale_in_degrees(geo, width, height);
        return true;
    }
    const double key_unit = unit_of_code(context, georeference_key(geo, GEOKEY_LINEAR_UNIT)),
                 native_unit = crs_unit(context, horizontal),
                 unit = key_unit > 0 ? key_unit : native_unit;
    if (!(unit > 0))
        return georeference_ask_for_cell("its coordinate system is not one that PROJ knows",
                                         failure);
    *scale = georeference_scale_in_unit(geo, unit);
    const bool is_measured =
        type == PJ_TYPE_PROJECTED_CRS &&
        correct_to_ground(context, horizontal, geo, width, height, unit / native_unit, scale);
    scale->is_assumed = !is_measured && type != PJ_TYPE_ENGINEERING_CRS;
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
    PJ *system = find_crs(context, geo),
       *horizontal = system ? crs_component(context, system, 0) : NULL,
       *vertical = system ? crs_component(context, system, 1) : NULL;
    if (!vertical)
        vertical = crs_from_epsg(context, georeference_key(geo, GEOKEY_VERTICAL));
    const bool known = horizontal_scale(context, horizontal, geo, width, height, scale, failure);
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
#endif
