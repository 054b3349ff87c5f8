/* A pool from the inside. */
#ifndef TARN_SIM_POOL_POOL_H
#define TARN_SIM_POOL_POOL_H

#include "../bodies/bodies.h"
#include "../grid/storage.h"
#include "../shore.h"

/* The part of a body that is over one cell, taken as a slab that covers a share of it. */
typedef struct tarn_slab {
    float cover;        /* 0 to 1 */
    float low;          /* its underside */
    float volume;       /* over the cell's area: cover * (high - low) */
    float arm_x, arm_z; /* from the centre of mass */
    float level, wet;   /* the present level, and the exact part of `volume` that is under it */
    float waterplane;   /* the share of the cell that the body takes up at that level */
    float push;         /* the virtual height v, from 0 to `volume` */
} tarn_slab;

/* A body's slabs, over a rectangle of cells. */
typedef struct tarn_footprint {
    int left, top, columns, rows;
    tarn_slab *slabs;
} tarn_footprint;

typedef struct tarn_float {
    tarn_footprint now, before;
    size_t room; /* slabs in each */
} tarn_float;

/* One slab in the solve. */
typedef struct tarn_unknown {
    tarn_slab *slab;
    ptrdiff_t cell; /* in a plane */
    float arm_x, arm_z;
    float give; /* its own term on the diagonal */
    float target;
    float push, residual, direction, product, scale;
} tarn_unknown;

struct tarn_pool {
    tarn_ground ground;
    tarn_pool_def def;
    tarn_grid *grid;
    int substeps;
    uint32_t steps;
    double sum; /* of the heights, as it should be */
    double water_cells;
    float half_x, half_z;
    float *walls; /* the storage behind `shore` */
    tarn_shore shore;

    tarn_bodies bodies;
    tarn_vec3 *corners; /* a hull's points, in cells */
    size_t corner_room;
    tarn_float *floats; /* by the bodies' slots */
    size_t float_count;
    tarn_unknown *unknowns; /* of one body */
    size_t unknown_count, unknown_room;
    float *pushes;  /* a plane: all slabs' virtual heights */
    float *scratch; /* a plane, zero between uses */
    float *layer;   /* a plane, for tarn_pool_heights */
};

/* walls.c */
tarn_result tarn_pool_make_walls(tarn_pool *pool, const tarn_pool_def *def);
void tarn_pool_keep_inside(const tarn_pool *pool, tarn_body *body);

/* footprint.c. Cuts a body into slabs, where its present speed will have it after `seconds`. */
void tarn_pool_cut_slabs(tarn_pool *pool, const tarn_body *body, float seconds,
                         tarn_footprint *footprint);

/* coupling.c. Follows a step of the grid: each of water and bodies pushes the other. */
void tarn_pool_couple(tarn_pool *pool, float seconds);

#endif
