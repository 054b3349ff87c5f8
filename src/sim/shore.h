/* Distances to the edge of the water. */
#ifndef TARN_SIM_SHORE_H
#define TARN_SIM_SHORE_H

#include "runtime.h"
#include "vector.h"

#include <tarn/pool.h>

/* Turns samples that are positive over water into smooth distances, in units of `spacing`. */
bool tarn_shore_measure(const tarn_runtime *runtime, float *samples, int width, int height,
                        float spacing);

/* The distance, and the level direction in which it grows. */
float tarn_shore_slope(tarn_shore shore, float x, float z, tarn_vec3 *inward);

#endif
