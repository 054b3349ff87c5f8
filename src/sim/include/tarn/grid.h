/* A grid of water heights, advanced by a stencil over its current and previous heights.
 *
 * Cells count from 0 and are given as x, z. A ring of cells lies round the grid: see tarn_edges.
 * The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_GRID_H
#define TARN_GRID_H

#include "water.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_GRID_MIN_SIDE 8
#define TARN_GRID_MAX_SIDE 8192
#define TARN_GRID_MAX_DAMPING 0.9999f
#define TARN_GRID_MAX_AMOUNT 1e9f /* the largest height that one call may add or set */

typedef struct tarn_grid tarn_grid;

typedef enum tarn_rule {
    /* next = ((left + right + up + down) / 2 - previous) * damping */
    TARN_RULE_WAVE = 0,
    /* next = current * damping: memory foam, whose dents heal without spreading */
    TARN_RULE_FOAM = 1,
    /* next = (sum of the 8 neighbours / 4 - previous) * damping, which gives rounder rings. Results
     * are held within TARN_GRID_MAX_AMOUNT, since brushes that set heights can pump in energy. */
    TARN_RULE_RIPPLE = 2,
    /* next = h + (h - previous) * damping + rate * the sum of (neighbour - h): shallow water. Its
     * damping may be up to 1, and its rate up to (1 + damping) / 4. */
    TARN_RULE_SHALLOW = 3
} tarn_rule;

typedef enum tarn_edges {
    TARN_EDGES_FIXED = 0,   /* the ring is water held at zero, so waves come back upside down */
    TARN_EDGES_REFLECT = 1, /* the ring is a wall, and reads as zero */
    /* The ring is a copy of the far side, so the grid tiles. Brushes, strokes and queries that go
     * over an edge come in at the other; lines and strokes do so only once. */
    TARN_EDGES_WRAP = 2,
    /* Waves leave. The water goes on unseen for `sponge` cells on each side, and dies out there.
     * Walls and speeds at an edge carry on outward. */
    TARN_EDGES_ABSORB = 3
} tarn_edges;

/* A grey image stretched over a grid, with rows along z. Values from 128 up are water. */
typedef struct tarn_mask {
    const uint8_t *values;
    int width; /* 1 to 16384 */
    int height;
} tarn_mask;

/* Wave speeds from 0 to 1, as shares of the rule's own, stretched over a grid with rows along z. */
typedef struct tarn_speed_map {
    const float *values;
    int width; /* 1 to 16384 */
    int height;
} tarn_speed_map;

/* The cells within `radius` of a line. It is never so thin as to have gaps. The ends may lie off
 * the grid, by up to 4 * TARN_GRID_MAX_SIDE cells, which is also the largest radius. */
typedef struct tarn_stroke {
    tarn_place from;
    tarn_place to;
    float radius;
} tarn_stroke;

typedef struct tarn_grid_def {
    int width;  /* cells along x */
    int height; /* cells along z */
    tarn_rule rule;
    float damping; /* per step, 0 to TARN_GRID_MAX_DAMPING */
    float rate;    /* for TARN_RULE_SHALLOW */
    tarn_edges edges;
    /* Cells, for TARN_EDGES_ABSORB: a multiple of 16 from 48 to 480, or 0 for 48. It should be over
     * three wavelengths, or waves that graze an edge are partly turned back. */
    int sponge;
    uint32_t reserved[13];
    tarn_runtime runtime;
} tarn_grid_def;

/* Heights in place: cell (x, z) is cells[z * stride + x]. The ring can be read too, at x = -1 and
 * width, and at z = -1 and height. */
typedef struct tarn_heights {
    const float *cells;
    ptrdiff_t stride;
    int width;
    int height;
} tarn_heights;

/* What a brush does to a cell at a distance d below its radius. */
typedef enum tarn_brush_shape {
    TARN_BRUSH_CYLINDER = 0,  /* adds height */
    TARN_BRUSH_SINE_BLOB = 1, /* adds height * (1 + cos(pi d / radius)) / 8 */
    TARN_BRUSH_WARP = 2,      /* adds height * (radius - d) / 64 */
    TARN_BRUSH_BOX = 3 /* sets it to height; d is the larger of the distances along x and z */
} tarn_brush_shape;

typedef struct tarn_brush {
    tarn_brush_shape shape;
    float radius; /* cells, 0 to 4 * TARN_GRID_MAX_SIDE */
    float height;
    bool at_rest; /* change the previous heights alike, so that the water is moved but not pushed */
    uint32_t reserved[4];
} tarn_brush;

/* What a grid's numbers mean in a world of metres and seconds. Its middle is the world's zero until
 * it is moved, and its cells are points, so cell 0 is at -(width - 1) / 2 * cell_size. */
typedef struct tarn_grid_scale {
    float cell_size;    /* 0.0001 to 1000 */
    float height;       /* metres for each unit of height: 1e-6 to 1000 */
    float step_seconds; /* 0.0001 to 1 */
    /* Of the still water where waves have their full speed, up to TARN_WATER_DEEP. With 0 it is the
     * depth at which real waves have that speed. */
    float depth;
    uint32_t reserved[8];
} tarn_grid_scale;

/* One source's push before one of the steps of tarn_grid_step_pushed. With a radius of 0 it is
 * tarn_grid_poke_line along the stroke, and otherwise tarn_grid_stir. */
typedef struct tarn_grid_push {
    tarn_stroke stroke;
    float amount;
    int step;             /* from 0 */
    uint32_t reserved[3]; /* zeros */
} tarn_grid_push;

/* 128 by 128 cells, the wave rule, damping 0.96, rate 0.2, fixed edges. */
TARN_API tarn_grid_def tarn_grid_default_def(void);

/* Makes a flat grid. On failure *grid is null.
 * Errors: TARN_ERROR_GRID_SIZE, TARN_ERROR_UNSTABLE (damping), TARN_ERROR_SIMD, TARN_ERROR_MEMORY.
 */
TARN_API tarn_result tarn_grid_create(const tarn_grid_def *def, tarn_grid **grid);

/* Frees a grid. Null is allowed. */
TARN_API void tarn_grid_destroy(tarn_grid *grid);

/* Changes the rule. Water that was foam starts at rest, so switching never adds energy.
 * Errors: TARN_ERROR_UNSTABLE if the damping or the rate is too high for it. */
TARN_API tarn_result tarn_grid_set_rule(tarn_grid *grid, tarn_rule rule);

/* Errors: TARN_ERROR_UNSTABLE outside the rule's range. */
TARN_API tarn_result tarn_grid_set_damping(tarn_grid *grid, float damping);

/* Makes walls of the cells where the mask is dark, and water of the rest. A wall stays at zero and
 * closes the links to its neighbours. A diagonal link is closed when both cells beside it are
 * walls. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_grid_set_mask(tarn_grid *grid, tarn_mask mask);

/* Makes a stroke's cells walls, or water again. Errors: TARN_ERROR_MEMORY.
 *
 * Here, and wherever else walls, speeds or edges change under moving water, cells that become water
 * take the level of the water round them. If the changes since a step still add energy, the next
 * lowers all the waves by just that much, so a wall that moves never pumps them up.
 * TARN_RULE_SHALLOW is not lowered, since there a wall may be a dam; its heights are held within
 * TARN_GRID_MAX_AMOUNT. */
TARN_API tarn_result tarn_grid_paint_walls(tarn_grid *grid, tarn_stroke stroke, bool wall);

/* Sets every cell's wave speed. Waves bend toward slow water, and shorten and grow in it, as they
 * do over shallows. A speed under 0.001 acts as a wall. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_grid_set_speeds(tarn_grid *grid, tarn_speed_map map);

/* Sets the wave speed of a stroke's cells. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_grid_paint_speed(tarn_grid *grid, tarn_stroke stroke, float speed);

/* Each cell's wave speed, which is 0 in a wall. `cells` is null until the grid has walls, speeds or
 * reflecting edges. The view is good until either is next changed. */
TARN_API tarn_heights tarn_grid_speeds(const tarn_grid *grid);

/* Gives a grid the heights and the motion of another of its size, but for where it has walls.
 * Errors: TARN_ERROR_GRID_SIZE if the sizes differ. */
TARN_API tarn_result tarn_grid_copy_water(tarn_grid *grid, const tarn_grid *from);

/* Makes the water flat and still. */
TARN_API tarn_result tarn_grid_clear(tarn_grid *grid);

/* Adds to one cell's current height. Errors: TARN_ERROR_OUTSIDE, also for a wall. */
TARN_API tarn_result tarn_grid_poke(tarn_grid *grid, int x, int z, float amount);

/* Adds to every cell's current height but the walls', as a field of pressure would. `amounts` is
 * only read during the call. Errors: TARN_ERROR_GRID_SIZE if the sizes differ. */
TARN_API tarn_result tarn_grid_poke_all(tarn_grid *grid, tarn_heights amounts);

/* Adds to the current heights along a line: `amount` for each cell of its length, and once more for
 * its two ends. Walls and what is off the grid are left out. With amount = a cos(w t) before each
 * step, this is a source of straight waves, or of rings if the ends are the same. */
TARN_API tarn_result tarn_grid_poke_line(tarn_grid *grid, tarn_place from, tarn_place to,
                                         float amount);

/* Draws a fingertip along a stroke within one step: adds amount * (1 + cos(pi d / radius)) / 2 to
 * the current heights at a distance d below the radius, averaged over the fingertip's places on the
 * line. A radius of 3 or more leaves no stripes at any speed. One under 1 acts as 1. */
TARN_API tarn_result tarn_grid_stir(tarn_grid *grid, tarn_stroke stroke, float amount);

/* Adds amount * (1 + cos(pi d / radius)) / 2 to the current and previous heights of the cells at a
 * distance d below the radius. It is clipped at the edges. Radius 0 means the nearest cell. */
TARN_API tarn_result tarn_grid_drop(tarn_grid *grid, float x, float z, float radius, float amount);

/* Applies a brush to the current heights. It is clipped at the edges. */
TARN_API tarn_result tarn_grid_brush(tarn_grid *grid, float x, float z, const tarn_brush *brush);

/* Moves each cell, at rest, to the mean of the 3 by 3 cells round it. A wall counts as level with
 * it. */
TARN_API tarn_result tarn_grid_smooth(tarn_grid *grid);

/* Applies the rule `steps` times; 0 is allowed. One call for many steps is faster than many calls
 * and gives the same bits. Results smaller than 1e-30 become zero, and the parts of a large grid
 * that are all zero cost nothing. Allocates nothing. */
TARN_API tarn_result tarn_grid_step(tarn_grid *grid, int steps);

/* The same, with sources. It gives the bits of making each push in its turn between single steps,
 * at the speed of one call. The pushes must be in the order of their steps. */
TARN_API tarn_result tarn_grid_step_pushed(tarn_grid *grid, int steps, const tarn_grid_push *pushes,
                                           size_t count);

/* The newest heights. The view is good until the grid is next stepped or destroyed. */
TARN_API tarn_heights tarn_grid_heights(const tarn_grid *grid);

/* The height between cells, interpolated bilinearly. A point outside is moved to the nearest edge.
 */
TARN_API float tarn_grid_height_at(const tarn_grid *grid, float x, float z);

/* The same for any heights that the library gives, whose edges never wrap. */
TARN_API float tarn_heights_at(tarn_heights heights, float x, float z);

/* The unit normal between cells, taking them as 1 apart. It turns smoothly from cell to cell, and
 * doesn't lean toward walls. */
TARN_API tarn_vec3 tarn_grid_normal_at(const tarn_grid *grid, float x, float z);

/* The vertical speed between cells: how far the last step raised the water. */
TARN_API float tarn_grid_rise_at(const tarn_grid *grid, float x, float z);

/* The three queries above, at `count` places. Give null for the answers that you don't want. */
TARN_API tarn_result tarn_grid_sample(const tarn_grid *grid, const tarn_place *places, size_t count,
                                      float *heights, tarn_vec3 *normals, float *rises);

/* Finds where a ray first meets the surface of tarn_grid_height_at, from above or below, as a
 * number of lengths of `direction`. x and z are in cells, and the surface spans 0 to width - 1 and
 * 0 to height - 1, whatever the edges. Errors: TARN_ERROR_MISS. */
TARN_API tarn_result tarn_grid_cast_ray(const tarn_grid *grid, tarn_vec3 origin,
                                        tarn_vec3 direction, float *distance);

/* Cells of 0.1 m, heights in metres, 60 steps a second, and the depth that suits those. */
TARN_API tarn_grid_scale tarn_grid_default_scale(void);

/* Gives a grid a size in the world, and so a tarn_water. From then on it keeps track of the water's
 * sideways motion, for 4 more bytes a cell and a pass over them in each step. Its heights are not
 * affected. Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_grid_set_scale(tarn_grid *grid, const tarn_grid_scale *scale);

/* Its view for water.h and floating.h, or null if it has no scale. Beyond fixed and absorbing edges
 * the water is flat and still, beyond wrapping ones it repeats, and beyond reflecting ones there is
 * none. */
TARN_API tarn_water *tarn_grid_water(tarn_grid *grid);

/* Moves the grid over its world by whole cells, up to 2^30, while waves, walls and speeds stay
 * put: what was in cell (x, z) is then in cell (0, 0). Cells that come into view are open water.
 * With absorbing edges they have the waves that had just left; with wrapping edges, what went out
 * at the far side. Its water's position moves by as much. Allocates nothing. */
TARN_API tarn_result tarn_grid_scroll(tarn_grid *grid, int x, int z);

/* The largest absolute height. */
TARN_API float tarn_grid_max_height(const tarn_grid *grid);

/* The sum of all heights: the volume, when a cell's area is 1. */
TARN_API double tarn_grid_sum(const tarn_grid *grid);

#ifdef __cplusplus
}
#endif

#endif
