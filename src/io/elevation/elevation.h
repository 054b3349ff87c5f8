/* Height maps: GeoTIFF, SRTM's .hgt, ESRI's .asc, Unity's .raw and .r16, .npy, images, and through
 * GDAL's programs whatever else those read. */
#ifndef TARN_IO_ELEVATION_ELEVATION_H
#define TARN_IO_ELEVATION_ELEVATION_H

#include "io/elevation/georeference.h"

/* What an image's pixels mean. */
enum elevation_encoding {
    ENCODING_AUTO, /* greys, and anything else is refused */
    ENCODING_MAPBOX,
    ENCODING_TERRARIUM,
    ENCODING_METRES,
    ENCODING_GREY /* its brightness, whatever its colours */
};
#define ENCODING_NAMES "auto", "mapbox", "terrarium", "metres", "grey"

enum height_unit {
    UNIT_AUTO,
    UNIT_METRES,
    UNIT_FEET,
    UNIT_DECIMETRES,
    UNIT_CENTIMETRES,
    UNIT_MILLIMETRES,
    UNIT_KILOMETRES,
    UNIT_FATHOMS
};
#define HEIGHT_UNIT_NAMES \
    "auto", "metres", "feet", "decimetres", "centimetres", "millimetres", "kilometres", "fathoms"

/* The unit of the file's sample spacing. With CELL_EXPLICIT, `cell` is the spacing in metres. */
enum cell_unit { CELL_EXPLICIT = -1, CELL_AUTO, CELL_METRES, CELL_FEET, CELL_DEGREES };
#define CELL_UNIT_NAMES "auto", "metres", "feet", "degrees"

/* The user's settings, which override the file's metadata. Start with zeros. */
struct elevation_request {
    enum elevation_encoding encoding;
    enum height_unit unit;
    enum cell_unit cell_unit;
    double cell;
};

struct elevation {
    int width, height;           /* at least 2 */
    float *values;               /* in rows from the north */
    float low, high;             /* the range of `values` */
    float white;                 /* a grey map's full scale, such as 255; 0 for metres */
    double datum;                /* metres to add to every value */
    double spacing_x, spacing_z; /* in metres on the ground, or 0 if unknown */
    double height_unit;          /* metres in the unit that the band names, or 0 */

    /* Samples with no data are interpolated from their neighbours. `voids` counts the enclosed
     * ones. `outside` masks those that connect to the map's edge (the sea, or land beyond the
     * survey), and is null if there are none. */
    size_t voids;
    bool *outside;

    struct georeference geo;
    char assumptions[512]; /* each starts with "; " */
};

/* Messages start with the name. On failure there is nothing to free. */
bool elevation_load(struct elevation *map, const char *path, struct elevation_request request,
                    struct failure *failure);
bool elevation_decode(struct elevation *map, const char *name, struct bytes bytes,
                      struct elevation_request request, struct failure *failure);
void elevation_free(struct elevation *map);

/* Whether a file must be a height map rather than a picture: judged by its extension or, for a
 * TIFF, by whether it is georeferenced. */
bool elevation_is_named(const char *path);

/* elevation_resample.c. Both change the resolution and keep the extent. elevation_resample_land
 * preserves dikes and channels, and fills `lowest` with the index of the lowest old sample in each
 * new cell. */
bool elevation_resample(struct elevation *map, int width, int height, struct failure *failure);
bool elevation_resample_land(struct elevation *map, int width, int height, uint32_t *lowest,
                             struct failure *failure);

#endif
