/* The readers behind elevation_decode. They give the file's own numbers, with NaN where it says
 * that there is no data, and on failure may leave values for the caller to free. */
#ifndef TARN_IO_ELEVATION_ELEVATION_FORMATS_H
#define TARN_IO_ELEVATION_ELEVATION_FORMATS_H

#include "io/elevation/elevation.h"

/* Refuses a size that is over an image's limits, or under 2 by 2. */
bool elevation_create(struct elevation *map, double width, double height, struct failure *failure);

/* Returns NaN for a height outside the plausible range, or the no-data value -9999. */
float elevation_or_void(double metres);
void elevation_find_range(struct elevation *map);

bool decode_geotiff(struct elevation *map, struct bytes bytes, struct failure *failure);
bool decode_ascii_grid(struct elevation *map, struct bytes bytes, struct failure *failure);
bool decode_height_image(struct elevation *map, struct bytes bytes,
                         enum elevation_encoding encoding, struct failure *failure);
bool decode_through_gdal(struct elevation *map, const char *path, struct failure *failure);

/* elevation_units.c. Converts heights and spacing to metres, and puts the northern row first. */
bool elevation_convert_units(struct elevation *map, struct elevation_request request,
                             struct failure *failure);

/* elevation_voids.c */
bool elevation_fill_voids(struct elevation *map, struct failure *failure);

#endif
