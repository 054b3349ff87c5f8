#ifndef TARN_SIM_COAST_TERRAIN_H
#define TARN_SIM_COAST_TERRAIN_H

#include "../runtime.h"
#include "../vector.h"

#include <tarn/terrain.h>

/* Looks at every height. */
bool tarn_terrain_is_sound(tarn_terrain terrain);

#endif
