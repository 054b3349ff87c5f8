/* Height maps: GeoTIFF, SRTM's .hgt, ESRI's .asc, Unity's .raw and .r16, .npy, and images. */
#ifndef TARN_IO_ELEVATION_H
#define TARN_IO_ELEVATION_H

#include "io/file.h"

/* What an image's pixels mean. */
enum elevation_encoding {
    ENCODING_AUTO, /* greys, and anything else is refused */
    ENCODING_MAPBOX,
    ENCODING_TERRARIUM,
    ENCODING_METRES,
    ENCODING_GREY /* its brightness, whatever its colours */
};
#define ENCODING_NAMES "auto", "mapbox", "terrarium", "metres", "grey"

struct elevation {
    int width, height;           /* at least 2 */
    float *values;               /* in rows from the north, to free() */
    float low, high;             /* of those */
    float white;                 /* for greys from 0 to 1, the file's number for 1; for metres, 0 */
    double datum;                /* metres to add to every value */
    double spacing_x, spacing_z; /* in metres, or 0 if the file doesn't say */
    size_t voids;                /* samples that had no data, and are filled from those about */
};

/* Messages start with the name. On failure there is nothing to free. */
bool elevation_load(struct elevation *map, const char *path, enum elevation_encoding encoding,
                    struct failure *failure);
bool elevation_decode(struct elevation *map, const char *name, struct bytes bytes,
                      enum elevation_encoding encoding, struct failure *failure);

/* Whether a file can only be a height map, and not a picture: by its name or, for a TIFF, because
 * it is tied to the ground. */
bool elevation_is_named(const char *path);

/* Covers the same ground with another number of samples. */
bool elevation_resample(struct elevation *map, int width, int height, struct failure *failure);

#endif
