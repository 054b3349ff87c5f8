/* The readers behind elevation_decode. They leave NaN where there is no data, and on failure may
 * leave values for the caller to free. */
#ifndef TARN_IO_ELEVATION_FORMATS_H
#define TARN_IO_ELEVATION_FORMATS_H

#include "io/elevation.h"

/* Refuses a size that is over an image's limits, or under 2 by 2. */
bool elevation_create(struct elevation *map, double width, double height, struct failure *failure);

/* Takes its spacings to be degrees, and makes them metres at this latitude. */
void elevation_from_degrees(struct elevation *map, double latitude);

/* A number that is beyond any land or sea marks a void, whether the file says so or not. */
float elevation_or_void(double metres);
void elevation_find_range(struct elevation *map);

bool decode_geotiff(struct elevation *map, struct bytes bytes, struct failure *failure);
bool decode_ascii_grid(struct elevation *map, struct bytes bytes, struct failure *failure);
bool decode_height_image(struct elevation *map, struct bytes bytes,
                         enum elevation_encoding encoding, struct failure *failure);

#endif
