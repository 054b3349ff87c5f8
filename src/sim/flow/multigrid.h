/* Geometric multigrid for a symmetric five-point system on cells. */
#ifndef TARN_SIM_FLOW_MULTIGRID_H
#define TARN_SIM_FLOW_MULTIGRID_H

#include "../kernels.h"

enum { TARN_MAX_LEVELS = 13 }; /* 4096 cells come down to one */

/* Level 0 is the caller's. Each of the others has half as many cells each way. */
typedef struct tarn_multigrid {
    tarn_linear_system levels[TARN_MAX_LEVELS];
    int level_count;
    float *memory;
    const tarn_runtime *runtime;
    const tarn_kernels *kernels;
    float min_value; /* smaller values of the solution become zero */
} tarn_multigrid;

/* Call once the rest of the struct is filled in. */
bool tarn_multigrid_allocate(tarn_multigrid *solver);

/* Makes the coarser matrices from level 0's, until a cell is `span` cells wide or covers
 * everything. */
void tarn_multigrid_coarsen(tarn_multigrid *solver, float span);

/* Improves level 0's solution by one cycle. That is linear, and the same on any threads. */
void tarn_multigrid_cycle(const tarn_multigrid *solver);

#endif
