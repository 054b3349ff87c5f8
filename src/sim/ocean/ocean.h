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
    tarn_mode staged[TARN_MODE_COUNT]; /* for the ocean's `staged` weather */
    tarn_mode_sums staged_sums;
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

/* The fields of a definition that decide the spectrum. */
typedef struct tarn_weather {
    float wind, wind_direction, fetch, depth, choppiness, swell, swell_period, swell_direction;
} tarn_weather;

/* A change of weather whose modes are still being worked out. */
typedef struct tarn_pending_weather {
    bool is_pending;
    tarn_weather weather;
    uint32_t steps; /* spent on it so far */
    double due;     /* the time by which the latest weather is wanted */
} tarn_pending_weather;

enum { TARN_WEATHER_STAGES = TARN_OCEAN_CASCADES * TARN_PLAN_PIECES };

struct tarn_ocean {
    tarn_cascade_state cascades[TARN_OCEAN_CASCADES];
    int cascade_count; /* later cascades stay flat */
    tarn_ocean_def def;
    tarn_fft fft;
    float spline_gains[TARN_OCEAN_MODES]; /* for each column or row of modes */
    float *planes;                        /* two complex scratch planes */
    double step_seconds;
    double start, time; /* the time that was last set, and the present */
    uint64_t steps;     /* from `start` to `time` */
    double change_start, change_seconds;
    tarn_conditions from, to, now;
    tarn_weather target; /* of the `to` modes; the definition has the latest that was asked for */
    tarn_pending_weather pending;
    tarn_weather staged; /* a cache, which no snapshot holds */
    uint32_t staged_pieces;
    tarn_position drift; /* at `drift_time`; the fleet has the current since then */
    double drift_time;

    uint64_t revision; /* goes up whenever the cells change */
    float significant_height;
    float max_displacement; /* no water is further than this from its resting place */
    int breaking;           /* the cascade whose crests break */
    float whitecaps[TARN_CELLS * TARN_CELLS];   /* in the breaking cascade's cells */
    float long_crests[TARN_CELLS * TARN_CELLS]; /* in the next longer cascade's cells */

    tarn_water water;
    tarn_ripples *windows[TARN_OCEAN_MAX_WINDOWS];
    int window_count;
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

/* weather.c */
tarn_weather tarn_weather_of(const tarn_ocean_def *def);
tarn_ocean_def tarn_def_with_weather(tarn_ocean_def def, tarn_weather weather);
/* Copies the weather and the current into the ocean's definition. */
void tarn_ocean_copy_weather(tarn_ocean *ocean, const tarn_ocean_def *def);
/* Makes a weather's modes the present ones, with no blend. That is quick if they already are. */
void tarn_ocean_adopt_weather(tarn_ocean *ocean, tarn_weather weather);
/* Starts toward the definition's weather. */
void tarn_ocean_request_weather(tarn_ocean *ocean, double seconds);
void tarn_ocean_prepare_weather(tarn_ocean *ocean);
tarn_vec3 tarn_ocean_wind(const tarn_ocean *ocean);

static inline float tarn_ocean_blend(const tarn_ocean *ocean, double time)
{
    return ocean->change_seconds > 0
               ? clamp((float)((time - ocean->change_start) / ocean->change_seconds), 0, 1)
               : 1;
}

static inline tarn_conditions tarn_ocean_conditions(const tarn_ocean *ocean, float blend)
{
    const tarn_conditions from = ocean->from, to = ocean->to;
    return (tarn_conditions){
        tarn_blend(from.wind, to.wind, blend), tarn_blend(from.drift_x, to.drift_x, blend),
        tarn_blend(from.drift_z, to.drift_z, blend), tarn_blend(from.depth, to.depth, blend),
        tarn_blend(from.choppiness, to.choppiness, blend)};
}

/* The elapsed fraction of the loop, in 32-bit fixed point. Multiplied by a mode's cycles, it wraps
 * to exactly that mode's phase. */
static inline uint32_t tarn_ocean_tick(const tarn_ocean *ocean, double time)
{
    const double loops = time / tarn_ocean_loop(&ocean->def);
    return (uint32_t)(uint64_t)((loops - floor(loops)) * 4294967296.0 + 0.5);
}

/* From -0.5 to 0.5. */
static inline float tarn_turns_of(uint32_t phase)
{
    return (float)((int32_t)((phase + 0x80000000u) >> 8) - 0x800000) * 0x1p-24f;
}

static inline tarn_position tarn_ocean_drift_now(const tarn_ocean *ocean)
{
    const double seconds = ocean->time - ocean->drift_time;
    const tarn_vec3 current = ocean->fleet.current;
    return (tarn_position){ocean->drift.x + current.x * seconds, 0,
                           ocean->drift.z + current.z * seconds};
}

/* What multiplies each cascade at a place, where land is near. */
typedef struct tarn_cascade_weights {
    float of[TARN_OCEAN_CASCADES];
} tarn_cascade_weights;

/* Within this fraction of the significant height under the surface, linear theory gives way to the
 * true surface's motion. */
#define TARN_SURFACE_LAYER 0.1f

/* long_waves.c. The first cascade's B-spline cells: heights in `re`, and velocities as x + i z. */
typedef struct tarn_long_waves {
    tarn_complex_plane height, velocity;
} tarn_long_waves;
void tarn_ocean_long_waves(const tarn_ocean *ocean, double height_time, double velocity_time,
                           float depth, const tarn_long_waves *waves);

/* depths.c. The wind's waves alone, by linear theory, in coordinates that drift with the sea. */
tarn_wave_motion tarn_ocean_waves_below(const tarn_ocean *ocean, const tarn_sounding *at,
                                        const tarn_cascade_weights *weights /* optional */);

/* waves.c */
void tarn_ocean_advance_waves(tarn_ocean *ocean);
/* Computes the cells for now and for one step ago, without advancing the foam. */
void tarn_ocean_refresh(tarn_ocean *ocean);
/* In scratch memory, with the FFT's stride. */
const float *tarn_ocean_synthesise_heights(tarn_ocean *ocean, int cascade, double time);
/* Gives the foam its steady state. A brief one has the right cover, in rounder patches. */
void tarn_ocean_spin_up_foam(tarn_ocean *ocean, bool is_brief);

/* whitecaps.c */
#define TARN_FOAM_SECONDS 9.0f /* the longest lifetime of foam */
float tarn_whitecap_cover(float wind);
enum { TARN_BRIEF_SPIN_UP = 3 };
typedef struct tarn_breaking {
    float blend;   /* of the weather */
    float seconds; /* since crests last broke */
    bool is_brief; /* one of the TARN_BRIEF_SPIN_UP steps that stand for the foam's lifetime */
} tarn_breaking;
/* Decays a cascade's foam, if it has any, and adds foam where the displacement field `horizontal`
 * compresses the surface. */
void tarn_ocean_break_crests(tarn_ocean *ocean, int cascade, tarn_complex_plane horizontal,
                             tarn_breaking breaking);
void tarn_ocean_foam_row(const tarn_ocean *ocean, int cascade, float blend, int z, float *foam);

/* sampling.c. Places are in coordinates that drift with the sea. */
typedef enum tarn_wake_parts { TARN_NO_WAKES, TARN_WAKE_HEIGHTS, TARN_FULL_WAKES } tarn_wake_parts;
/* `count` is from 1 to TARN_PATCH_SAMPLES. */
void tarn_ocean_sample(const tarn_ocean *ocean, const tarn_position *places, int count,
                       tarn_wake_parts parts, tarn_sample *samples);
/* The same with no wakes. It also gives the way from each place to where its water rests. */
void tarn_ocean_sample_weighted(const tarn_ocean *ocean, const tarn_position *places,
                                const tarn_cascade_weights *weights, int count,
                                tarn_sample *samples, tarn_place *to_rest);
tarn_ripples_point tarn_ocean_wakes_at(const tarn_ocean *ocean, double x, double z,
                                       bool with_velocity);

/* water.c */
extern const tarn_water_kind tarn_ocean_kind, tarn_anchored_kind;

#endif
