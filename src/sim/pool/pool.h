/* A pool from the inside. */
#ifndef TARN_SIM_POOL_POOL_H
#define TARN_SIM_POOL_POOL_H

#include "../bodies/bodies.h"
#include "../shore.h"
#include "../water/cells.h"

/* The part of a body that is over one cell, taken as a slab that covers a share of it. */
typedef struct tarn_slab {
    float cover;        /* 0 to 1 */
    float low;          /* its underside */
    float volume;       /* over the cell's area: cover * (high - low) */
    float arm_x, arm_z; /* from the centre of mass */
    float level, wet;   /* the pool's mean level, and the exact part of `volume` that is under it */
    float wet_x, wet_z; /* the moments of that part */
    float lowest, highest;  /* of the body over this cell */
    float push;             /* the virtual height v, from 0 to `volume` */
    struct tarn_slab *next; /* the next up, over the same cell */
} tarn_slab;

/* A body's slabs, over a rectangle of cells. */
typedef struct tarn_footprint {
    int left, top, columns, rows;
    tarn_slab *slabs;
} tarn_footprint;

/* Null for a cell that is outside it. */
static inline const tarn_slab *tarn_slab_at(const tarn_footprint *footprint, int x, int z)
{
    x -= footprint->left;
    z -= footprint->top;
    return x >= 0 && x < footprint->columns && z >= 0 && z < footprint->rows
               ? &footprint->slabs[z * footprint->columns + x]
               : NULL;
}

typedef struct tarn_float {
    tarn_footprint now, before;
    size_t capacity; /* slabs in each */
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
    tarn_water water;
    tarn_pool_def def;
    tarn_grid *grid;
    int substeps;
    uint32_t steps;
    double sum;   /* of the heights, as it should be */
    double spilt; /* what other engines' bodies have added to that since the last step */
    double water_cells;
    float mean_level; /* with what bodies displace, over the last second or so */
    float half_x, half_z;
    float *walls; /* the storage behind `shore` */
    tarn_shore shore;
    uint64_t walls_fingerprint;

    tarn_bodies bodies;
    tarn_vec3 *corners; /* a hull's points, in cells */
    size_t corner_capacity;
    tarn_float *floats; /* by the bodies' slots */
    size_t float_count;
    tarn_unknown *unknowns; /* of one body */
    size_t unknown_count, unknown_capacity;
    float *pushes;        /* a plane: all slabs' virtual heights */
    float *pushes_before; /* likewise, before the step's last substep */
    tarn_slab **stacks;   /* each cell's lowest slab, by row and column; null between uses */
    float *scratch;       /* a plane, zero between uses */
    float *layer;         /* a plane, for tarn_pool_heights */
};

/* definitions.c. Cuts a step into substeps. */
tarn_result tarn_pool_plan(const tarn_pool_def *def, int *substeps, tarn_stencil *stencil);

/* Reserves all that stepping will need for a body, if there is a shape, and at least `slabs`.
 * Running out leaves only spare room behind. */
bool tarn_pool_reserve(tarn_pool *pool, size_t slot, const tarn_shape *shape, size_t slabs);

/* step.c */
extern const tarn_water_kind tarn_pool_kind;

/* walls.c */
tarn_result tarn_pool_make_walls(tarn_pool *pool, const tarn_pool_def *def);
void tarn_pool_keep_inside(const tarn_pool *pool, tarn_body *body);

/* footprint.c. Cuts a body into slabs, as high as its speed will have them after `seconds`. */
void tarn_pool_cut_slabs(tarn_pool *pool, const tarn_body *body, float seconds,
                         tarn_footprint *footprint);

/* coupling.c. Follows a step of the grid: each of water and bodies pushes the other. */
void tarn_pool_couple(tarn_pool *pool, float seconds);

#endif
