/* Writes floats as a GeoTIFF, with NaN for no data. */
#ifndef TARN_IO_ELEVATION_GEOTIFF_WRITE_H
#define TARN_IO_ELEVATION_GEOTIFF_WRITE_H

#include "io/elevation/georeference.h"
#include "io/floats.h"

/* Each channel is a band. `outside` marks the cells that have no data, or is null. */
bool geotiff_write(struct output *output, struct floats floats, const bool *outside,
                   const struct georeference *geo, struct failure *failure);

#endif
