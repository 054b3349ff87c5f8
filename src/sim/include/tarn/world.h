/* One water, from the horizon to the beach and up the river. Start here, if you want a sea with
 * land in it.
 *
 * A world owns the land, an ocean, a dispersive flow round the shore, wakes, bodies, an origin and
 * a clock. The ocean's long waves drive the flow, where they shoal, bend, break and run up. Its
 * short waves ride on top, and fade with depth and shelter.
 *
 * Units are metres and seconds, but for the fetch. A direction is a heading in degrees: 0 is +z and
 * 90 is +x. Mean sea level is y = 0, and the land's middle is at x = z = 0. Every place here, and
 * every body, is measured from the origin of tarn_world_water, so tarn_water_set_origin recentres
 * them all. The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_WORLD_H
#define TARN_WORLD_H

#include "flow.h"
#include "ocean.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_WORLD_MAX_SIDE 2048
#define TARN_WORLD_MAX_SURF_CELL 12.0f /* no wind wave is 16 larger cells long */
#define TARN_WORLD_MAX_TIDE 100.0f

typedef struct tarn_world tarn_world;

/* As in tarn_ocean_def. Waves and currents go toward their directions. */
typedef struct tarn_world_weather {
    float wind;              /* 0 to 40 */
    float wind_direction;    /* in degrees */
    float fetch;             /* kilometres of water that the wind has crossed, 0.01 to 10000 */
    float choppiness;        /* 0 to 2 */
    float swell;             /* its significant height, 0 to 20 */
    float swell_period;      /* 2 to 30 */
    float swell_direction;   /* in degrees */
    float current;           /* of the open sea, 0 to 5 */
    float current_direction; /* in degrees */
    uint32_t reserved[7];
} tarn_world_weather;

typedef struct tarn_world_def {
    /* Copied. Each sample is the middle of a cell: up to TARN_WORLD_MAX_SIDE a side, from 0.1 to
     * 10000 apart. Surf needs cells of about 1 to 4 metres. The flow takes waves that are 16 cells
     * long or more; over TARN_WORLD_MAX_SURF_CELL it takes none, and they all just fade toward the
     * shore. */
    tarn_terrain land;
    tarn_world_weather weather;
    /* Of the open sea, to which the bed eases round the land: 1 to TARN_WATER_DEEP. With 0 it is
     * that of the land's deepest edge, or at least 5 cells or 10 metres. */
    float depth;
    float tide; /* the sea's first level, within TARN_WORLD_MAX_TIDE. All that lies under it starts
                   wet */
    float manning; /* the bed's friction, 0 to 1 */

    uint64_t seed;
    float step_seconds; /* 0.0001 to 0.1 */

    /* Windows for wakes and splashes, as in tarn_ripples_def: 0 to TARN_OCEAN_MAX_WINDOWS of them.
     */
    int wake_windows, wake_cells;
    float wake_cell_size;

    tarn_runtime runtime;
    uint32_t reserved[16];
} tarn_world_def;

/* These two are a cell of the flow, as an RGBA texel each. */
typedef struct tarn_world_current {
    float velocity_x, velocity_z;
    float foam;
    float depth; /* over `bed`, less the 12 mm that count as wet ground. On dry land it is negative:
                    beside the water, the height of the bank */
} tarn_world_current;

typedef struct tarn_world_surface {
    float slope_x, slope_z;
    float dampness; /* of the ground: 1 or more under water, and falling as it dries */
    float exposure; /* the fraction of the short waves' height that is left here */
} tarn_world_surface;

/* The flow at one moment. */
typedef struct tarn_world_state {
    const tarn_world_current *currents;
    const tarn_world_surface *surfaces; /* they follow the currents in memory */
    uint64_t revision;                  /* it changes when they do */
} tarn_world_state;

/* The flow's cells are the land's, and `margin` more on each side. Cell (i, j) is at [j * width +
 * i], and its middle is at x = (i - (width - 1) / 2.0) * cell_size from the land's, and likewise z.
 *
 * To draw the surface, blend the two states. Within `rim` of the cells' edge, the level goes over
 * to `tide` by a smoothstep, and the exposure to 1. Then add the ocean's cascades: the first
 * `carried_cascades` times that smoothstep, and the rest times the exposure. Last add its wakes. */
typedef struct tarn_world_view {
    int width, height, margin;
    float cell_size, rim;
    const float *ground; /* the land, and the bed round it */
    const float *bed;    /* the flow's: the same, but no deeper than `floor` */
    float floor;         /* as deep as its waves can feel */
    uint64_t land_revision;
    tarn_world_state before, after;
    float blend, blend_per_step; /* from one to the other */
    float tide;
    int carried_cascades;
    tarn_ocean *ocean; /* to describe it and its windows. Do not change or step it */
    double time;
    uint32_t reserved[16];
} tarn_world_view;

/* What is known of a cell's past. */
typedef struct tarn_world_statistics {
    float significant_height; /* over the last few minutes, or since the land or weather changed */
    float peak_depth;         /* since the water was started */
    uint32_t reserved[6];
} tarn_world_statistics;

/* No land, which must be given. A wind of 8 toward +z over 100 km, Manning's n 0.02, 60 steps a
 * second, and one window of 256 half-metre cells. */
TARN_API tarn_world_def tarn_world_default_def(void);

/* Waves are already everywhere, and surf forms within a few of their periods. On failure *world is
 * null. Errors: TARN_ERROR_GRID_SIZE, TARN_ERROR_SIMD, TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_world_create(const tarn_world_def *def, tarn_world **world);

/* Frees a world and its bodies, but not their shapes. Null is allowed. */
TARN_API void tarn_world_destroy(tarn_world *world);

/* Starts the water afresh, 0 to 3600 seconds ago, and runs the flow alone up to the present, so
 * that surf and rivers have formed. That costs about half as much as stepping. Allocates nothing.
 */
TARN_API tarn_result tarn_world_settle(tarn_world *world, float seconds);

/* Advances everything. The flow runs a little ahead, in longer steps of its own whose work is
 * spread over these. Allocates nothing. */
TARN_API tarn_result tarn_world_step(tarn_world *world, int steps);

/* Its view for water.h, floating.h and hull.h. On land, a sample has the ground's height and no
 * depth. */
TARN_API tarn_water *tarn_world_water(tarn_world *world);

/* As tarn_ocean_set_weather. */
TARN_API tarn_result tarn_world_set_weather(tarn_world *world, const tarn_world_weather *weather,
                                            float seconds);

/* The latest that was asked for. */
TARN_API tarn_world_weather tarn_world_get_weather(const tarn_world *world);

/* Takes the open sea smoothly to a level, in 0 to 1e6 seconds. It then runs in or out over the
 * land: in hours as a tide, and in a minute as a tsunami. */
TARN_API tarn_result tarn_world_set_tide(tarn_world *world, float level, float seconds);

/* Gives an area of the land's cells new heights, as tarn_flow_set_bed does. Errors:
 * TARN_ERROR_OUTSIDE. */
TARN_API tarn_result tarn_world_set_land(tarn_world *world, tarn_flow_area area,
                                         const float *heights);

/* Rivers start at springs. These two are as in flow.h, for places on the land's cells. */
TARN_API tarn_result tarn_world_set_springs(tarn_world *world, const tarn_spring *springs,
                                            size_t count);
TARN_API tarn_result tarn_world_pour(tarn_world *world, tarn_place place, float radius,
                                     float volume);

/* Moves a wake window's middle, usually to a little astern of a player's boat. In the shallows its
 * waves pass into the flow, and wash the beach. */
TARN_API tarn_result tarn_world_follow(tarn_world *world, int window, tarn_place place);

/* As tarn_ripples_drop. Errors: TARN_ERROR_OUTSIDE if no window is there. */
TARN_API tarn_result tarn_world_splash(tarn_world *world, tarn_place place, float amount,
                                       float radius);

/* Bodies, as in sea.h, with no walls. They surf, run aground and float off. */
TARN_API tarn_result tarn_world_add_body(tarn_world *world, const tarn_body_def *def,
                                         tarn_body_id *id);
TARN_API tarn_result tarn_world_steer(tarn_world *world, tarn_body_id id, const tarn_helm *helm);
TARN_API tarn_bodies *tarn_world_bodies(tarn_world *world);

/* What a renderer needs. It is good until the world next changes. */
TARN_API tarn_world_view tarn_world_describe(const tarn_world *world);

/* For one of the land's cells. */
TARN_API tarn_world_statistics tarn_world_statistics_at(const tarn_world *world, int x, int z);

#ifdef __cplusplus
}
#endif

#endif
