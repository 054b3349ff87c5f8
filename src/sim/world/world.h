/* A world's internal state.
 *
 * The flow takes one substep in several of the world's steps: an interval. It works on the next
 * interval while the present one is shown, as a blend of two states:
 *
 *     before        the clock    after                    the flow, when this interval ends
 *       |---------------^----------|------------------------|
 *             interval                    next_interval
 */
#ifndef TARN_SIM_WORLD_WORLD_H
#define TARN_SIM_WORLD_WORLD_H

#include "../flow/flow.h"
#include "../ocean/ocean.h"
#include "../spectral/spline.h"

#include <tarn/world.h>

enum {
    TARN_RELAXATION_CELLS = 24, /* the outermost, where the ocean drives the flow */
    TARN_MAX_INTERVAL = 6
};

#define TARN_FILM_DEPTH 0.012f /* shallower water is only wet ground */

/* Past the cells, the bed falls away at this slope to the open sea's depth. */
#define TARN_SHELF_SLOPE 0.25f

typedef struct tarn_state_buffer {
    tarn_world_current *currents;
    tarn_world_surface *surfaces;
    uint64_t revision;
} tarn_state_buffer;

typedef struct tarn_tide {
    float from, to;
    double start, seconds;
} tarn_tide;

/* What the ocean asks of the flow at the end of a substep. */
typedef struct tarn_forcing {
    tarn_long_waves waves;
    tarn_position drift;
    tarn_vec3 current;
    float level;
} tarn_forcing;

struct tarn_world {
    tarn_ground ground_shape;
    tarn_water water;
    tarn_world_def def; /* with the depth resolved, and no heights; the ocean has the weather */
    tarn_ocean *ocean;
    tarn_flow *flow;
    tarn_fleet fleet;

    int width, height, margin; /* the flow's cells */
    float floor;               /* the greatest depth of the flow's bed */
    int carried_cascades;
    float *memory;
    float *ground, *bed;
    float *split_level; /* see relaxation.c */
    float *mean_level, *level_variance;
    float *shelter; /* for each 2 by 2 cells: the fraction of the short waves' height that the land
                       leaves */
    float *lines;   /* scratch: a few rows */
    tarn_spline_taps *taps; /* scratch: for each column's middle, and for its west face */
    tarn_state_buffer before, after;
    uint64_t revision, land_revision;

    tarn_tide tide;
    tarn_forcing forcing;
    int interval, next_interval, steps_done; /* in steps */
    bool is_working;                         /* a substep is under way */
    uint32_t intervals;
    float averaged_seconds; /* that the statistics span */
};

enum { TARN_WORLD_LINES = 6 };

static inline size_t tarn_world_cells(const tarn_world *world)
{
    return (size_t)world->width * (size_t)world->height;
}

static inline ptrdiff_t tarn_world_cell(const tarn_world *world, int x, int z)
{
    return (ptrdiff_t)z * world->width + x;
}

static inline int tarn_halved(int cells)
{
    return (cells + 1) / 2;
}

static inline float tarn_world_blend(const tarn_world *world)
{
    return (float)world->steps_done / (float)world->interval;
}

static inline float tarn_tide_at(const tarn_tide *tide, double time)
{
    return tarn_blend(
        tide->from, tide->to,
        tide->seconds > 0 ? smoothstep(0, 1, (float)((time - tide->start) / tide->seconds)) : 1);
}

static inline float tarn_world_tide(const tarn_world *world)
{
    return tarn_tide_at(&world->tide, world->ocean->time);
}

/* The variance of the ocean's heights, in the cascades from `first` to `end`. */
static inline float tarn_world_variance(const tarn_world *world, int first, int end)
{
    float variance = 0;
    for (int i = first; i < end; i++)
        variance += tarn_cascade_sums(&world->ocean->cascades[i],
                                      tarn_ocean_blend(world->ocean, world->ocean->time))
                        .height_variance;
    return variance;
}

static inline tarn_flow_area tarn_world_grow(const tarn_world *world, tarn_flow_area area,
                                             int cells)
{
    const int x = tarn_max(area.x - cells, 0), z = tarn_max(area.z - cells, 0);
    return (tarn_flow_area){x, z, tarn_min(area.x + area.width + cells, world->width) - x,
                            tarn_min(area.z + area.height + cells, world->height) - z};
}

/* land.c */
void tarn_world_lay_out(tarn_world *world, tarn_terrain land); /* finds the depth and the sizes */
/* Writes the land's heights in an area of its cells, and the margin beside it. Returns the flow's
 * cells that changed, whose bed is not yet the flow's. */
tarn_flow_area tarn_world_write_land(tarn_world *world, tarn_flow_area area, const float *heights);
float tarn_world_ground_at(const tarn_world *world, double x, double z, tarn_vec3 *normal);
extern const tarn_ground tarn_world_ground;

/* relaxation.c */
void tarn_world_find_forcing(tarn_world *world, double time, float seconds);
void tarn_world_relax(tarn_world *world, float seconds);
void tarn_world_fill(tarn_world *world, double time); /* with new water and its waves */

/* shelter.c */
void tarn_world_find_shelter(tarn_world *world);

/* states.c. Writes an area of a state from the flow. What remembers its past takes that from
 * `last`, which is `seconds` older. */
void tarn_world_write_state(tarn_world *world, tarn_state_buffer *state,
                            const tarn_state_buffer *last, tarn_flow_area area, float seconds);
void tarn_world_gather_statistics(tarn_world *world, float seconds);

/* wakes.c */
void tarn_world_hand_over_wakes(tarn_world *world, float seconds);

/* step.c. Finishes the substep that is under way, if any. That changes no later result. */
void tarn_world_finish_substep(tarn_world *world);

/* water.c */
extern const tarn_water_kind tarn_world_kind;

#endif
