/* All the loads on a body, for Tarn's own bodies and for other engines'. Masses are in tonnes, so
 * that water has density 1. */
#ifndef TARN_SIM_HULLS_FORCES_H
#define TARN_SIM_HULLS_FORCES_H

#include "../water/wetting.h"

#include <tarn/hull.h>

typedef struct tarn_loading {
    float mass;   /* which may include inertia that was added for stability */
    float weight; /* which does not */
    float water_density;
    /* With a rig, the body is taken to be free: see tarn_water_loads. */
    const tarn_rig *rig;
    tarn_wrench applied;
    bool feels_bed;
} tarn_loading;

void tarn_wetting_loads(tarn_wetting wetting, const tarn_loading *loading, tarn_loads *loads);

/* Only friction, pressure drag, lift and damping, for water that solves for its own pressure. */
tarn_forces tarn_wetting_drag(const tarn_wetting *wetting, float mass);

/* The fraction of its hydrostatic stiffness that a body can bear in a step. */
float tarn_stiffness_scale(const tarn_cut *cut, float mass, float seconds);

#endif
