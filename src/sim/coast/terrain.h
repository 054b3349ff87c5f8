#ifndef TARN_SIM_COAST_TERRAIN_H
#define TARN_SIM_COAST_TERRAIN_H

#include "../runtime.h"
#include "../vector.h"

#include <tarn/terrain.h>

#endif
