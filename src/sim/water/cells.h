/* Sampling and displacing a height field in world units, shared by scaled grids and pools.
 *
 * A height field has no horizontal velocity of its own. But long waves obey du/dt = -g grad(h), so
 * u is -g times the gradient of the heights' integral over time. That is the `potential`. */
#ifndef TARN_SIM_WATER_CELLS_H
#define TARN_SIM_WATER_CELLS_H

#include "../grid/storage.h"
#include "wetting.h"

typedef struct tarn_cells {
    const tarn_grid *grid;
    tarn_grid_scale scale;     /* with a default depth resolved */
    const float *extra;        /* a plane to add to the heights, or null */
    const float *extra_before; /* likewise for the previous heights */
} tarn_cells;

tarn_sample tarn_cells_sample(const tarn_cells *cells, double x, double z);

/* Adds the water that a shape displaces to both the current and previous heights, so with no
 * velocity. Returns the sum of the heights added. */
double tarn_cells_push(tarn_grid *grid, tarn_grid_scale scale, const tarn_wetting *wetting);

/* Adds a step's heights to the grid's potential. */
void tarn_cells_accumulate(tarn_grid *grid, const float *extra);

/* The squared Courant number: the square of the cells that a wave crosses in a step. */
static inline float tarn_courant_squared(tarn_stencil stencil)
{
    switch (stencil.rule) {
    case TARN_RULE_WAVE: return 0.5f;
    case TARN_RULE_RIPPLE: return 0.75f;
    case TARN_RULE_SHALLOW: return stencil.rate;
    case TARN_RULE_FOAM: break;
    }
    return 0;
}

#endif
