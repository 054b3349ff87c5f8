/* Water that flows over land: rivers, floods, bores and surf. It follows the nonlinear
 * shallow-water equations, which suit waves that are much longer than the water is deep. With
 * `dispersion`, waves down to twice the depth travel, shoal and break as real ones do.
 *
 * Units are metres and seconds. Cell (i, j) has its middle at x = (i - (width - 1) / 2.0) *
 * cell_size, and likewise z. West is the least x, and north the least z. Arrays are in rows along
 * z. The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_FLOW_H
#define TARN_FLOW_H

#include "sea.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_FLOW_DRY 1e-5f /* shallower water stays where it is */
#define TARN_FLOW_MAX_SIDE 4096
#define TARN_FLOW_MAX_HEIGHT 3.0e4f /* of a bed or a level, either side of 0 */
#define TARN_FLOW_MAX_SPEED 1000.0f
#define TARN_FLOW_MAX_SPRINGS 64
#define TARN_FLOW_MAX_SERIES 1000000

typedef struct tarn_flow tarn_flow;

typedef struct tarn_flow_def {
    int width, height; /* 2 to TARN_FLOW_MAX_SIDE */
    float cell_size;   /* 0.0001 to 100000 */
    const float *bed;  /* copied; null is flat, at 0 */

    /* The tuning, which may change while it runs. */
    float step_seconds; /* 0.000001 to 3600 */
    float manning;      /* 0 to 1: about 0.012 for concrete, 0.035 for a stream and 0.1 in a wood */
    float rainfall;     /* in metres a second, 0 to 0.1 */
    float foam_life;    /* until it has faded to 1/e: 0.01 to 100000 */
    int most_substeps;  /* 1 or more. A step that needs more covers less than its time */

    tarn_runtime runtime;

    /* Part of the tuning. Nonzero adds non-hydrostatic pressure, which makes a step about twice as
     * slow and takes twice the memory. */
    uint32_t dispersion;
    uint32_t reserved[15];
} tarn_flow_def;

typedef enum tarn_side {
    TARN_SIDE_WEST = 0,
    TARN_SIDE_EAST = 1,
    TARN_SIDE_NORTH = 2,
    TARN_SIDE_SOUTH = 3
} tarn_side;

typedef enum tarn_flow_edge_kind {
    TARN_FLOW_WALL = 0,
    /* Waves leave. Water that lay level there stays, as a sea would, if it was set so or an edge
     * had given its level. Other water runs off as if the slope went on, or over a brink if there
     * is none. */
    TARN_FLOW_OPEN = 1,
    /* These two follow `series`, if there is one, in place of their own number. */
    TARN_FLOW_LEVEL = 2,  /* water enters or leaves to hold `level` */
    TARN_FLOW_INFLOW = 3, /* `discharge` enters, where the edge or its stretch is lowest */
    /* These give the wave that comes in over the water that lay there, and let others leave. Where
     * no water lay, a series is held as a level. */
    TARN_FLOW_WAVES = 4,
    TARN_FLOW_SERIES = 5
} tarn_flow_edge_kind;

typedef struct tarn_flow_moment {
    float seconds; /* since the edge was set, in rising order */
    float level;   /* or an inflow's discharge */
} tarn_flow_moment;

/* Start with zeros, and fill in what the kind needs. */
typedef struct tarn_flow_edge {
    tarn_flow_edge_kind kind;
    float level;
    float discharge;   /* in cubic metres a second, 0 to 1e9 */
    float wave_height; /* from trough to crest, 0 to 1000 */
    float wave_period; /* 0.001 to 1e6 */
    /* Copied. Levels run straight from one to the next, and the first and last hold outside. */
    const tarn_flow_moment *series;
    size_t series_count; /* up to TARN_FLOW_MAX_SERIES */
    /* An inflow's stretch, in cells from the edge's west or north end. A count of 0 is all of it.
     */
    int first_cell, cell_count;
    uint32_t reserved[8];
} tarn_flow_edge;

/* A disc that water wells up in. It covers at least the nearest cell. */
typedef struct tarn_spring {
    tarn_place place;
    float radius;
    float discharge; /* within 1e9 of 0; a drain's is negative, and it takes only what is there */
    uint32_t reserved[4];
} tarn_spring;

/* A rectangle of cells. */
typedef struct tarn_flow_area {
    int x, z, width, height;
} tarn_flow_area;

/* Cell (i, j) is at [j * stride + i]. The level is the bed plus the depth. Those two
 * have a ring of cells about them, which repeats their edge. */
typedef struct tarn_flow_view {
    const float *bed, *depths;
    /* Along x at each cell's west side, and along z at its north side. The first has a column
     * more, and the second a row more. Their means are the velocity at a cell's middle. */
    const float *velocity_x, *velocity_z;
    const float *foam; /* 0 to 1 */
    const float *peak; /* the greatest depth since the water was last set */
    ptrdiff_t stride;
    int width, height;
    float cell_size;
    double time;
    int substeps;        /* in the last step */
    bool cut_short;      /* it needed more than most_substeps */
    size_t active_cells; /* those that its last substep worked on: the wet, and some about them */
    uint32_t reserved[12];
} tarn_flow_view;

/* Cubic metres. `held` is the sum of the rest, to rounding; what has left counts as negative. */
typedef struct tarn_flow_account {
    double held;
    double first; /* when the water was last set, from which the others count */
    double rained, poured, sprung, drained;
    double entered[4]; /* by tarn_side */
    double infiltrated;
    uint32_t reserved[12];
} tarn_flow_account;

/* 128 by 128 cells of a metre, at 60 steps a second, with Manning's n 0.03 and no rain. Foam lasts
 * 4 seconds, and a step may take 10000 substeps. */
TARN_API tarn_flow_def tarn_flow_default_def(void);

/* Makes dry land between four walls. On failure *flow is null.
 * Errors: TARN_ERROR_GRID_SIZE, TARN_ERROR_SIMD, TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_flow_create(const tarn_flow_def *def, tarn_flow **flow);

/* Frees a flow and its bodies, but not their shapes. Null is allowed. */
TARN_API void tarn_flow_destroy(tarn_flow *flow);

/* Takes up a definition's tuning. The rest of it is not read.
 * Errors: TARN_ERROR_MEMORY, when dispersion is first turned on. */
TARN_API tarn_result tarn_flow_tune(tarn_flow *flow, const tarn_flow_def *def);

/* What it was made from, with its present tuning and no bed. */
TARN_API tarn_flow_def tarn_flow_get_def(const tarn_flow *flow);

/* Replaces the water with a still lake at one level. */
TARN_API tarn_result tarn_flow_fill(tarn_flow *flow, float level);

/* Replaces the water. There is a level for each cell, which is dry where that is not above its bed.
 * `velocities` has x and z for each cell's middle, or is null for none. */
TARN_API tarn_result tarn_flow_set_water(tarn_flow *flow, const float *levels,
                                         const float *velocities);

/* Errors: TARN_ERROR_MEMORY, for a series. */
TARN_API tarn_result tarn_flow_set_edge(tarn_flow *flow, tarn_side side,
                                        const tarn_flow_edge *edge);

/* Gives each cell a Manning's n of its own, from 0 to 1, and a rate at which water soaks into it,
 * from 0 to 1000 metres a second. They are copied. Null is the definition's n, or no infiltration.
 * Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_flow_set_ground(tarn_flow *flow, const float *manning,
                                          const float *infiltration);

/* Gives an area new heights, in rows of its own width. Water sinks with the bed. What a rising
 * bed displaces joins the water nearby, or else rises with it. Errors: TARN_ERROR_OUTSIDE. */
TARN_API tarn_result tarn_flow_set_bed(tarn_flow *flow, tarn_flow_area area, const float *heights);

/* Adds a volume in a smooth heap, or with a negative one takes up to that much away. It makes the
 * water no deeper than TARN_FLOW_MAX_HEIGHT. Errors: TARN_ERROR_OUTSIDE. */
TARN_API tarn_result tarn_flow_pour(tarn_flow *flow, tarn_place place, float radius, float volume);

/* Whitens the water in a disc, by up to `amount` from 0 to 1. Errors: TARN_ERROR_OUTSIDE. */
TARN_API tarn_result tarn_flow_add_foam(tarn_flow *flow, tarn_place place, float radius,
                                        float amount);

/* Replaces all the springs and drains. Errors: TARN_ERROR_OUTSIDE, TARN_ERROR_FULL. */
TARN_API tarn_result tarn_flow_set_springs(tarn_flow *flow, const tarn_spring *springs,
                                           size_t count);

/* Advances the water, in as many substeps as keep it stable, and then the bodies. Those are
 * simulated for up to a quarter of a second, and drift with the current for the rest. Allocates
 * nothing. */
TARN_API tarn_result tarn_flow_step(tarn_flow *flow, int steps);

/* Its view for water.h and floating.h. Where it is dry, the height and normal are the bed's. Beyond
 * the edges it is dry. */
TARN_API tarn_water *tarn_flow_water(tarn_flow *flow);

/* Good until the flow next changes. */
TARN_API tarn_flow_view tarn_flow_describe(const tarn_flow *flow);

/* The cubic metres a second that crossed a line in the last substep. Along a line that runs south,
 * water that goes east counts as positive. */
TARN_API double tarn_flow_discharge(const tarn_flow *flow, tarn_place from, tarn_place to);

/* Adds up every cell. */
TARN_API tarn_flow_account tarn_flow_get_account(const tarn_flow *flow);

/* Bodies, as in sea.h. They rest on the bed, and the four edges keep them in. */
TARN_API tarn_result tarn_flow_add_body(tarn_flow *flow, const tarn_body_def *def,
                                        tarn_body_id *id);
TARN_API tarn_result tarn_flow_steer(tarn_flow *flow, tarn_body_id id, const tarn_helm *helm);
TARN_API tarn_bodies *tarn_flow_bodies(tarn_flow *flow);

#ifdef __cplusplus
}
#endif

#endif
