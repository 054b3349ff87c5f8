/* Open water with a coast: wave particles, wind, and hulls that float, steer and run aground.
 *
 * Units are metres and seconds, with the origin at the middle of the still surface. A hull's bow is
 * its own +z. The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_SEA_H
#define TARN_SEA_H

#include "terrain.h"
#include "waves.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A crest's pull on its flanks, in radii for each unit of slope. */
#define TARN_SEA_SHARPNESS 0.35f

/* The heading toward which the wind blows, in degrees: 0 is +z and 90 is +x. */
#define TARN_SEA_WIND_DIRECTION 73.0f
#define TARN_SEA_WIND_SECONDS 1.0f
/* The wind's waves fade out over so many metres inside the field's edge, or over an eighth of its
 * width if that is less. */
#define TARN_SEA_RIM 20.0f

typedef struct tarn_sea tarn_sea;

typedef struct tarn_sea_def {
    tarn_waves_def waves; /* its shore is not used, and its runtime is the sea's */
    tarn_terrain terrain; /* copied; null heights for none */
    float wind;           /* 0 to 30 metres a second; 0 is calm */
    uint32_t reserved[11];
} tarn_sea_def;

typedef struct tarn_helm {
    float speed;  /* that the engine works toward, -40 to 40; with 0 it idles */
    float rudder; /* -1 to 1; positive turns to starboard */
    /* The rest are for a body that has rotors. With `speed` 0 it hovers. */
    bool rotors_on;
    float climb;    /* metres a second, -40 to 40 */
    tarn_vec3 gust; /* an acceleration of your own, such as turbulence; up to 100 */
    uint32_t reserved[8];
} tarn_helm;

#define TARN_MAX_ROTORS 4
#define TARN_MAX_SHELLS 64

typedef struct tarn_rotor {
    tarn_vec3 hub; /* in the body's own axes */
    float radius;
} tarn_rotor;

typedef enum tarn_impact_kind {
    TARN_IMPACT_WATER = 0,
    TARN_IMPACT_LAND = 1,
    TARN_IMPACT_BODY = 2
} tarn_impact_kind;

typedef struct tarn_impact {
    tarn_impact_kind kind;
    tarn_vec3 place;
    tarn_body_id body;
    uint32_t reserved[4];
} tarn_impact;

typedef struct tarn_sea_sample {
    float height;
    float slope_x, slope_z;
    float rise;             /* metres a second */
    float shift_x, shift_z; /* move the surface sideways by this to sharpen its crests */
} tarn_sea_sample;

/* The default waves, with no land and no wind. */
TARN_API tarn_sea_def tarn_sea_default_def(void);

/* On failure *sea is null. Errors: those of tarn_waves_create. */
TARN_API tarn_result tarn_sea_create(const tarn_sea_def *def, tarn_sea **sea);

/* Frees a sea and its bodies, but not their shapes. Null is allowed. */
TARN_API void tarn_sea_destroy(tarn_sea *sea);

/* Changes the wind. Its waves follow over TARN_SEA_WIND_SECONDS, once any earlier change is over,
 * so that no step is slow. Before the first step they change at once. Allocates nothing. */
TARN_API tarn_result tarn_sea_set_wind(tarn_sea *sea, float wind);

/* Adds a body. The field's edges are walls for it.
 * Errors: TARN_ERROR_OUTSIDE beyond them or under the land, TARN_ERROR_TOO_LARGE if it does not fit
 * between them, TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_sea_add_body(tarn_sea *sea, const tarn_body_def *def, tarn_body_id *id);

/* Sets a body's engine and rudder, which work as far as it is afloat. Errors: TARN_ERROR_NO_BODY.
 */
TARN_API tarn_result tarn_sea_steer(tarn_sea *sea, tarn_body_id id, const tarn_helm *helm);

/* Makes a body an aircraft, or with no rotors a boat again. Within five radii of the water, a
 * rotor's downwash sends out rings. Errors: TARN_ERROR_NO_BODY. */
TARN_API tarn_result tarn_sea_fit_rotors(tarn_sea *sea, tarn_body_id id, const tarn_rotor *rotors,
                                         int count);

/* Fires a shell, which follows a parabola to the still water level, the land or a body. In water it
 * starts a ring of amplitude `splash`. Errors: TARN_ERROR_FULL with TARN_MAX_SHELLS in the air. */
TARN_API tarn_result tarn_sea_fire(tarn_sea *sea, tarn_vec3 origin, tarn_vec3 velocity,
                                   float splash);

/* These copy out the shells in the air, and the impacts of the last step, and return how many. */
TARN_API size_t tarn_sea_shells(const tarn_sea *sea, tarn_vec3 places[TARN_MAX_SHELLS]);
TARN_API size_t tarn_sea_impacts(const tarn_sea *sea, tarn_impact impacts[TARN_MAX_SHELLS]);

/* Its bodies, for body.h, and its waves, to splash in and count. Good for as long as the sea is. */
TARN_API tarn_bodies *tarn_sea_bodies(tarn_sea *sea);
TARN_API tarn_waves *tarn_sea_waves(tarn_sea *sea);

/* Its view for water.h and floating.h. Beyond the field the water is flat and still. Heights are
 * those of tarn_sea_at, before crests are sharpened. */
TARN_API tarn_water *tarn_sea_water(tarn_sea *sea);

/* Advances everything. Allocates nothing. */
TARN_API tarn_result tarn_sea_step(tarn_sea *sea, int steps);

/* The surface after the last step, and after the one before; and the foam that hulls have left,
 * where 1 is solid. Each view is good until the next step. */
TARN_API tarn_heights tarn_sea_heights(const tarn_sea *sea);
TARN_API tarn_heights tarn_sea_previous_heights(const tarn_sea *sea);
TARN_API tarn_heights tarn_sea_foam(const tarn_sea *sea);

/* The surface at any place. */
TARN_API tarn_sea_sample tarn_sea_at(const tarn_sea *sea, float x, float z);

/* The ocean that the wind's waves come from, to draw them beyond the field. It has only its two
 * longest cascades, and the field has those whose shortest waves span half a cell. Its fetch is 100
 * km, or the field's width if land encloses the water, and its depth is the terrain's greatest.
 * Give it to a tarn_drawing, but do not step, change or destroy it. Good for as long as the sea is.
 */
TARN_API struct tarn_ocean *tarn_sea_offshore(const tarn_sea *sea);

/* Distances to the land; null if there is no terrain. Good for as long as the sea is. */
TARN_API tarn_shore tarn_sea_shore(const tarn_sea *sea);

#ifdef __cplusplus
}
#endif

#endif
