/* The ocean's internal state. */
#ifndef TARN_SIM_OCEAN_OCEAN_H
#define TARN_SIM_OCEAN_OCEAN_H

#include "../craft/fleet.h"
#include "../ripples/ripples.h"
#include "modes.h"

enum {
    TARN_CELLS = TARN_OCEAN_CELLS,
    /* The first rows and columns are repeated after the last, so no 4 x 4 patch has to wrap. */
    TARN_CELL_STRIDE = TARN_CELLS + 4,
    TARN_CELL_COUNT = TARN_CELL_STRIDE * TARN_CELL_STRIDE,
    TARN_PART_STRIDE = TARN_MODE_COUNT + 16
};

/* A cascade's modes for one weather. Amplitudes are divided in advance by the B-spline's gain. */
typedef struct tarn_mode_set {
    _Alignas(TARN_ALIGNMENT) float parts[TARN_MODE_PARTS * TARN_PART_STRIDE];
    tarn_mode_sums sums;
} tarn_mode_set;

typedef struct tarn_cascade_state {
    _Alignas(TARN_ALIGNMENT) tarn_ocean_cell buffers[2][TARN_CELL_COUNT];
    uint32_t cycles[TARN_MODE_COUNT];
    tarn_mode_set from, to;
    tarn_ocean_cell *cells, *previous;
    float length, per_metre; /* metres; cells per metre */
    float linear_radius;     /* metres over which a sample may be extrapolated linearly */
    float weight;            /* scales the cells; at 0 they are not computed */
} tarn_cascade_state;

/* The weather parameters that are blended along with the modes. */
typedef struct tarn_conditions {
    float wind, drift_x, drift_z;
    float depth, choppiness;
} tarn_conditions;

struct tarn_ocean {
    tarn_cascade_state cascades[TARN_OCEAN_CASCADES];
    int cascade_count; /* later cascades stay flat */
    tarn_ocean_def def;
    tarn_fft fft;
    float *planes; /* two complex scratch planes */
    double step_seconds;
    double start, time; /* the time that was last set, and the present */
    uint64_t steps;     /* from `start` to `time` */
    double change_start, change_seconds;
    tarn_conditions from, to, now;

    float max_displacement; /* no water is further than this from its resting place */
    int breaking;           /* the cascade whose crests break */
    float whitecaps[TARN_CELLS * TARN_CELLS];   /* in the breaking cascade's cells */
    float long_crests[TARN_CELLS * TARN_CELLS]; /* in the next longer cascade's cells */

    tarn_water water;
    tarn_ripples *ripples;
    tarn_position anchor;
    tarn_water anchored; /* the same water, in coordinates relative to the anchor */
    tarn_fleet fleet;
};

static inline float tarn_blend(float from, float to, float blend)
{
    return blend == 1 ? to : from + (to - from) * blend;
}

static inline float tarn_blend_variances(float from, float to, float blend)
{
    const float deviation = tarn_blend(sqrtf(from), sqrtf(to), blend);
    return deviation * deviation;
}

static inline tarn_mode_sums tarn_cascade_sums(const tarn_cascade_state *cascade, float blend)
{
    const tarn_mode_sums from = cascade->from.sums, to = cascade->to.sums;
    return (tarn_mode_sums){
        tarn_blend_variances(from.height_variance, to.height_variance, blend),
        tarn_blend_variances(from.slope_variance, to.slope_variance, blend),
        tarn_blend_variances(from.jacobian_variance, to.jacobian_variance, blend)};
}

#define TARN_MAX_TIME 1e9
#define TARN_MAX_ANCHOR 1e8

/* ocean.c. Creates an ocean with only its `cascade_count` longest cascades. */
tarn_result tarn_ocean_create_longest(const tarn_ocean_def *def, int cascade_count,
                                      tarn_ocean **ocean);
/* Copies the weather into the definition. */
void tarn_ocean_copy_weather(tarn_ocean *ocean, const tarn_ocean_def *weather);

/* waves.c */
float tarn_ocean_blend(const tarn_ocean *ocean, double time);
/* Generates the modes for the definition's weather, and starts a blend to them that lasts
 * `seconds`. */
void tarn_ocean_plan(tarn_ocean *ocean, double seconds);
void tarn_ocean_advance_waves(tarn_ocean *ocean);
/* Computes the cells for now and for one step ago, without advancing the foam. */
void tarn_ocean_refresh(tarn_ocean *ocean);
void tarn_ocean_spin_up_foam(tarn_ocean *ocean);

/* whitecaps.c */
#define TARN_FOAM_SECONDS 9.0f /* the longest lifetime of foam */
float tarn_whitecap_cover(float wind);
/* Decays a cascade's foam, if it has any, and adds foam where the displacement field `horizontal`
 * compresses the surface. */
void tarn_ocean_break_crests(tarn_ocean *ocean, int cascade, tarn_complex_plane horizontal,
                             float blend, float seconds);
void tarn_ocean_foam_row(const tarn_ocean *ocean, int cascade, float blend, int z, float *foam);

/* sampling.c */
extern const tarn_water_kind tarn_ocean_kind, tarn_anchored_kind;

#endif
