/* Pool internals. */
#ifndef TARN_SIM_POOL_POOL_H
#define TARN_SIM_POOL_POOL_H

#include "../bodies/bodies.h"
#include "../shore.h"
#include "../water/cells.h"

/* The part of a body over one cell, modelled as a slab that covers a fraction of the cell. */
typedef struct tarn_slab {
    float cover;        /* fraction of the cell's area, 0 to 1 */
    float low;          /* the height of its underside */
    float volume;       /* per unit of cell area: cover * (high - low) */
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

/* Null for a cell outside the footprint. */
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
    float compliance;                   /* diagonal term: (1 - cover) / cover */
    float rhs;                          /* right-hand side */
    float push;                         /* the unknown: the virtual height v */
    float residual, direction, product; /* conjugate gradients' r, p and A p */
    float scale;                        /* the preconditioner: 1 / diagonal, or 0 at a bound */
} tarn_unknown;

struct tarn_pool {
    tarn_ground ground;
    tarn_water water;
    tarn_pool_def def;
    tarn_grid *grid;
    int substeps;
    uint32_t steps;
    double sum;          /* the sum of heights that conserves the volume */
    double added_height; /* height added by external bodies since the last step */
    double water_cells;
    float mean_level; /* including displacement, averaged over about a second */
    float half_x, half_z;
    float *walls; /* the storage behind `shore` */
    tarn_shore shore;
    uint64_t walls_fingerprint;

    tarn_bodies bodies;
    tarn_vec3 *hull_points; /* a hull's points, in cells */
    size_t hull_point_capacity;
    tarn_float *floats; /* indexed by body slot */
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

/* Reserves the memory that stepping needs for a body of `shape` (which may be null), and at least
 * `slabs` slabs. A failure leaves nothing changed but spare capacity. */
bool tarn_pool_reserve(tarn_pool *pool, size_t slot, const tarn_shape *shape, size_t slabs);

/* step.c */
extern const tarn_water_kind tarn_pool_kind;

/* walls.c */
tarn_result tarn_pool_make_walls(tarn_pool *pool, const tarn_pool_def *def);
void tarn_pool_keep_inside(const tarn_pool *pool, tarn_body *body);

/* footprint.c. Cuts a body into slabs, at the heights that its velocity predicts after
 * `seconds`. */
void tarn_pool_cut_slabs(tarn_pool *pool, const tarn_body *body, float seconds,
                         tarn_footprint *footprint);

/* coupling.c. Two-way coupling of water and bodies. Call after a step of the grid. */
void tarn_pool_couple(tarn_pool *pool, float seconds);

#endif
