/* Stepping: the order in which rows are visited, over steps and over threads. */
#ifndef TARN_SIM_GRID_SWEEP_H
#define TARN_SIM_GRID_SWEEP_H

#include "storage.h"

enum { TARN_STREAMING_CELLS = 768 * 1024 }; /* above this, normals bypass the cache */

/* Takes `steps` steps, then fills the plane `normals` unless the kind is TARN_NORMALS_NONE. */
void tarn_grid_sweep(tarn_grid *grid, int steps, tarn_normals kind, uint32_t *normals);

#endif
