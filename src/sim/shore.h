/* Distances to the edge of the water. */
#ifndef TARN_SIM_SHORE_H
#define TARN_SIM_SHORE_H

#include "runtime.h"
#include "vector.h"

#include <tarn/pool.h>

/* Turns samples that are positive over water into a smoothed signed distance field, for samples
 * that are `spacing` apart. */
bool tarn_shore_measure(const tarn_runtime *runtime, float *samples, int width, int height,
                        float spacing);

/* The signed distance, and its horizontal unit gradient. */
float tarn_shore_slope(tarn_shore shore, float x, float z, tarn_vec3 *inward);

#endif
