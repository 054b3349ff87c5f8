/* Boats: a floater with keels, rudders, sails and propellers, and each kind of force on it.
 *
 * Units are metres, kilograms, seconds and radians. Places on a boat are in its shape's own axes.
 * The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_HULL_H
#define TARN_HULL_H

#include "floating.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_MAX_FOILS 8
#define TARN_MAX_PROPELLERS 4
#define TARN_MAX_LOADS 16

/* The causes of force on a floater. */
typedef enum tarn_load_kind {
    TARN_LOAD_BUOYANCY = 0, /* with the waves' pressure */
    TARN_LOAD_FRICTION = 1, /* of the wet skin */
    TARN_LOAD_PRESSURE = 2, /* drag, where the flow separates */
    TARN_LOAD_LIFT = 3,     /* of the shape itself, with its induced drag */
    TARN_LOAD_PLANING = 4,  /* less the buoyancy that a planing hull loses */
    TARN_LOAD_WAVE_MAKING = 5,
    TARN_LOAD_DAMPING = 6,    /* of heave, pitch and roll, and of the slowest drift */
    TARN_LOAD_ADDED_MASS = 7, /* with slamming */
    TARN_LOAD_WINDAGE = 8,
    TARN_LOAD_FOILS = 9,
    TARN_LOAD_PROPELLERS = 10,
    TARN_LOAD_BED = 11,
    TARN_LOAD_KINDS = 12
} tarn_load_kind;

/* A keel, rudder, hydrofoil or sail. What is under the surface works in water, and the rest in the
 * wind. Behind a propeller, it feels the slipstream. */
typedef struct tarn_foil {
    tarn_vec3 centre; /* of its area, at an angle of 0 */
    tarn_vec3 span;   /* from its root to its tip, 0.001 to 1000 long */
    tarn_vec3 chord;  /* from its leading edge to its trailing edge; the mean, if it tapers */
    /* It is turned so far about its span, by the right-hand rule: -pi to pi. For a sail, this is
     * how far the sheet lets it swing to either side. */
    float angle;
    bool has_end_plate; /* a hull at its root doubles its aspect ratio */
    bool is_sail;       /* cloth: it swings about its leading edge, takes a camber, and luffs */
    uint32_t reserved[5];
} tarn_foil;

/* Its thrust falls as the boat gains speed, and as it comes out of the water. */
typedef struct tarn_propeller {
    tarn_vec3 centre;
    tarn_vec3 axis; /* the way that it pushes when going ahead; turn this for an outboard */
    float diameter; /* 0.001 to 100 */
    float power;    /* at the shaft, in watts, up to 1e9; negative goes astern */
    uint32_t reserved[4];
} tarn_propeller;

/* What a floater carries. It has no pointers, so it can be saved with the body. */
typedef struct tarn_rig {
    tarn_foil foils[TARN_MAX_FOILS];
    tarn_propeller propellers[TARN_MAX_PROPELLERS];
    int foil_count, propeller_count;

    /* Cabins and cargo that the shape lacks: their areas as seen along x, y and z, and middle. */
    tarn_vec3 windage_area, windage_centre;
    tarn_vec3 gust; /* added to the water's own wind, in the world's axes; up to 100 */

    /* Each kind of load is multiplied by its own, from 0 to 100. */
    float scales[TARN_MAX_LOADS];
    uint32_t reserved[16];
} tarn_rig;

/* At the centre of mass, in the world's axes. */
typedef struct tarn_wrench {
    tarn_vec3 force, torque;
} tarn_wrench;

typedef struct tarn_loads {
    tarn_forces total;
    tarn_wrench parts[TARN_MAX_LOADS]; /* by tarn_load_kind; they add up to the total */
    float foil_angles[TARN_MAX_FOILS]; /* where the wind has swung each sail, to draw it at */
    tarn_vec3 added_mass;              /* along the shape's own axes */
    uint32_t reserved[16];
} tarn_loads;

/* No foils or propellers, and every scale 1. */
TARN_API tarn_rig tarn_rig_default(void);

/* As tarn_water_forces, with the rig's forces, added mass and the bed's reaction too.
 *
 * It takes the body to be free, so that the water round it accelerates with it. `applied` is what
 * else the engine applies in this step, apart from gravity and contacts; null is nothing. For a
 * body that is held or towed, set the scale of TARN_LOAD_ADDED_MASS to 0. If the engine has ground
 * of its own, set that of TARN_LOAD_BED to 0. */
TARN_API tarn_result tarn_water_loads(const tarn_water *water, const tarn_floater *floater,
                                      const tarn_rig *rig, const tarn_wrench *applied,
                                      tarn_loads *loads);

/* Gives a body of a world, a sea, an ocean or a flow a copy of a rig. Set it again to move a
 * rudder, trim a sail or change the power. With any foil or propeller, a boat no longer answers its
 * tarn_helm. Errors: TARN_ERROR_NO_BODY; TARN_ERROR_ARGUMENT for a pool's bodies. */
TARN_API tarn_result tarn_body_set_rig(tarn_bodies *bodies, tarn_body_id id, const tarn_rig *rig);

/* A foil's angle in the last step, as in tarn_loads. */
TARN_API float tarn_body_foil_angle(const tarn_bodies *bodies, tarn_body_id id, int foil);

#ifdef __cplusplus
}
#endif

#endif
