/* Why a definition is refused.
 *
 * Each function here returns what making the object would, as far as the definition decides that:
 * it allocates nothing and does not look at the runtime. If that is not TARN_OK, it describes the
 * first field that is wrong in `refusal`, which may be null. The rules in base.h apply.
 */
#ifndef TARN_CHECK_H
#define TARN_CHECK_H

#include "body.h"
#include "caustics.h"
#include "draw.h"
#include "flow.h"
#include "grid.h"
#include "hull.h"
#include "ocean.h"
#include "pool.h"
#include "refraction.h"
#include "ripples.h"
#include "sea.h"
#include "shape.h"
#include "spray.h"
#include "terrain.h"
#include "waves.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tarn_refusal {
    char field[48];    /* as C names it, such as "rainfall" or "tuning.depth" */
    double value;      /* that it has; for an array, of the first element that is wrong */
    double low, high;  /* its range; both are 0 if the message gives some other rule */
    char message[208]; /* in English: "rainfall is 50; it takes 0 to 0.1 metres a second" */
    uint32_t reserved[8];
} tarn_refusal;

/* The waters. */
TARN_API tarn_result tarn_grid_check_def(const tarn_grid_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_pool_check_def(const tarn_pool_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_waves_check_def(const tarn_waves_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_sea_check_def(const tarn_sea_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_ocean_check_def(const tarn_ocean_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_ripples_check_def(const tarn_ripples_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_flow_check_def(const tarn_flow_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_world_check_def(const tarn_world_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_world_weather_check(const tarn_world_weather *weather,
                                              tarn_refusal *refusal);
TARN_API tarn_result tarn_grid_scale_check(const tarn_grid_scale *scale, tarn_refusal *refusal);

/* What floats and flies. Whether a mesh is closed, and a body fits its water, shows only later. */
TARN_API tarn_result tarn_shape_check_def(const tarn_shape_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_body_check_def(const tarn_body_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_floater_check(const tarn_floater *floater, tarn_refusal *refusal);
TARN_API tarn_result tarn_helm_check(const tarn_helm *helm, tarn_refusal *refusal);
TARN_API tarn_result tarn_flow_edge_check(const tarn_flow_edge *edge, tarn_refusal *refusal);
TARN_API tarn_result tarn_rig_check(const tarn_rig *rig, tarn_refusal *refusal);
TARN_API tarn_result tarn_spray_check_def(const tarn_spray_def *def, tarn_refusal *refusal);

/* Help for drawing. */
TARN_API tarn_result tarn_drawing_check_def(const tarn_drawing_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_draw_view_check(const tarn_draw_view *view, tarn_refusal *refusal);
TARN_API tarn_result tarn_foam_check_def(const tarn_foam_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_scatter_check_def(const tarn_scatter_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_caustics_check_def(const tarn_caustics_def *def, tarn_refusal *refusal);
TARN_API tarn_result tarn_refraction_check_def(const tarn_refraction_def *def,
                                               tarn_refusal *refusal);

#ifdef __cplusplus
}
#endif

#endif
