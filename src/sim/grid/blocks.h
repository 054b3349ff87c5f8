/* Marks the blocks of cells that are "plain": no walls, full wave speed, and outside the sponge
 * layer. There the fast kernels give the same heights as the kernels that read the medium, so walls
 * and edges cost time only where they are. */
#ifndef TARN_SIM_GRID_BLOCKS_H
#define TARN_SIM_GRID_BLOCKS_H

#include "storage.h"

enum { TARN_BLOCK_WIDTH = TARN_LINE_CELLS, TARN_BLOCK_HEIGHT = 8 };

bool tarn_blocks_create(tarn_grid *grid);

/* Call after changing `open` in a patch. */
void tarn_blocks_classify(tarn_grid *grid, tarn_patch changed);

/* The end of the block row that contains `rows.first`, clipped to `rows`. */
static inline int tarn_blocks_row_end(const tarn_grid *grid, tarn_span rows)
{
    const int below = ((rows.first + grid->margin) / TARN_BLOCK_HEIGHT + 1) * TARN_BLOCK_HEIGHT;
    return tarn_min(below - grid->margin, rows.end);
}

/* The end of the run of blocks, starting at `columns.first`, that are all plain or all not. Sets
 * `plain` to say which. */
int tarn_blocks_run_end(const tarn_grid *grid, int row, tarn_span columns, bool *plain);

#endif
