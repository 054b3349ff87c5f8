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

/* The unit of the file's own spacing; or, for CELL_GIVEN, there is a size in metres. */
enum cell_unit { CELL_GIVEN = -1, CELL_AUTO, CELL_METRES, CELL_FEET, CELL_DEGREES };
#define CELL_UNIT_NAMES "auto", "metres", "feet", "degrees"

/* What the user says of a map, which overrules the file. Start with zeros. */
struct elevation_request {
    enum elevation_encoding encoding;
    enum height_unit unit;
    enum cell_unit cell_unit;
    double cell;
};

struct elevation {
    int width, height;           /* at least 2 */
    float *values;               /* in rows from the north */
    float low, high;             /* of those */
    float white;                 /* for greys from 0 to 1, the file's number for 1; for metres, 0 */
    double datum;                /* metres to add to every value */
    double spacing_x, spacing_z; /* in metres on the ground, or 0 if nothing says */
    double height_unit;          /* metres in the unit that the band names, or 0 */

    /* Samples with no data get values from those about them. `voids` counts the enclosed ones.
     * Those that reach the map's edge are `outside`: the sea, or the world beyond. It is null for
     * none. */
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

/* Whether a file can only be a height map, and not a picture: by its name or, for a TIFF, because
 * it is tied to the ground. */
bool elevation_is_named(const char *path);

/* elevation_resample.c. Both cover the same ground with another number of samples. The second keeps
 * dikes and channels. It gives, for each new sample, the index of the lowest old one in it. */
bool elevation_resample(struct elevation *map, int width, int height, struct failure *failure);
bool elevation_resample_land(struct elevation *map, int width, int height, uint32_t *lowest,
                             struct failure *failure);

#endif
