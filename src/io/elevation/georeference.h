/* A map's affine transform and coordinate reference system (CRS), and its scale on the ground. */
#ifndef TARN_IO_ELEVATION_GEOREFERENCE_H
#define TARN_IO_ELEVATION_GEOREFERENCE_H

#include "io/file.h"

/* From the GeoTIFF standard. */
enum {
    GEOTAG_PIXEL_SCALE = 33550,
    GEOTAG_TIE_POINTS = 33922,
    GEOTAG_TRANSFORM = 34264,
    GEOTAG_KEYS = 34735,
    GEOTAG_DOUBLES = 34736,
    GEOTAG_ASCII = 34737,
    GEOKEY_MODEL = 1024,
    GEOKEY_RASTER = 1025,
    GEOKEY_GEOGRAPHIC = 2048,
    GEOKEY_ANGULAR_UNIT = 2054,
    GEOKEY_SEMI_MAJOR_AXIS = 2057,
    GEOKEY_PROJECTED = 3072,
    GEOKEY_CITATION = 3073,
    GEOKEY_LINEAR_UNIT = 3076,
    GEOKEY_VERTICAL = 4096,
    GEOKEY_VERTICAL_UNIT = 4099,
    GEOMODEL_GEOGRAPHIC = 2,
    GEOCODE_WGS84 = 4326,
    GEOCODE_USER_DEFINED = 32767
};

enum { MAX_GEOKEYS = 64, MAX_GEO_DOUBLES = 32, MAX_GEO_TEXT = 4096 };

/* Start with zeros. It has no pointers, so it can be copied. */
struct georeference {
    /* In GDAL's order: x = [0] + column * [1] + row * [2], and y = [3] + column * [4] + row * [5].
     * Columns and rows count from the outer corner of the first sample. */
    double transform[6];
    bool has_transform;

    /* The coordinate system: GeoTIFF's keys as they are stored, or else a .prj's text. */
    uint16_t keys[4 + 4 * MAX_GEOKEYS];
    double doubles[MAX_GEO_DOUBLES];
    uint32_t double_count;
    char ascii[MAX_GEO_TEXT], wkt[MAX_GEO_TEXT];
};

static inline size_t georeference_key_count(const struct georeference *geo)
{
    return geo->keys[3];
}

/* The value of a GeoKey that is stored inline, or 0. */
int georeference_key(const struct georeference *geo, int key);
/* Likewise, of one that is stored among the doubles. */
double georeference_double_key(const struct georeference *geo, int key);
void georeference_add_key(struct georeference *geo, int key, int value);
bool georeference_has_system(const struct georeference *geo);

/* Reads the world file and the .prj beside a map, if it has them. */
bool georeference_read_sidecars(struct georeference *geo, const char *path,
                                struct failure *failure);

bool georeference_is_sidecar(const char *path, const char *other);

/* Within this relative error, as in UTM, grid distance is used as ground distance, as surveyors
 * do. */
#define GROUND_SCALE_TOLERANCE 0.002

struct ground_scale {
    double along_row, along_column;      /* metres on the ground from one sample to the next */
    double horizontal_unit, height_unit; /* metres per horizontal and vertical CRS unit, or 0 */
    bool is_assumed;                     /* the projection's own scale could not be looked up */
    bool is_depth;                       /* its vertical axis points down */
};

/* The scale at the centre of a map of `width` by `height` samples. The _in_degrees form assumes WGS
 * 84 longitude and latitude. */
struct ground_scale georeference_scale_in_degrees(const struct georeference *geo, int width,
                                                  int height);
bool georeference_scale(const struct georeference *geo, int width, int height,
                        struct ground_scale *scale, struct failure *failure);

/* Fails, with a message that says why and what to set. */
bool georeference_ask_for_cell(const char *why, struct failure *failure);

/* A place in the map's own coordinates. */
static inline double georeference_x(const struct georeference *geo, double column, double row)
{
    return geo->transform[0] + column * geo->transform[1] + row * geo->transform[2];
}

static inline double georeference_y(const struct georeference *geo, double column, double row)
{
    return geo->transform[3] + column * geo->transform[4] + row * geo->transform[5];
}

/* The scale when one unit of the transform is `unit` metres. */
struct ground_scale georeference_scale_in_unit(const struct georeference *geo, double unit);

#endif
