/* The sea's internal state: its surface, and the craft on it. */
#ifndef TARN_SIM_COAST_SEA_H
#define TARN_SIM_COAST_SEA_H

#include "../craft/fleet.h"
#include "surface.h"

struct tarn_sea {
    tarn_ground ground;
    tarn_sea_surface surface;
    tarn_fleet fleet;
};

#endif
