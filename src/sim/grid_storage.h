/* How a grid lies in memory.
 *
 * A plane is one value for each cell. Its rows start on cache lines and are followed by a line of
 * padding. The padding's first cell is the row's right ring cell, and its last is the next row's
 * left. One more row lies above and one below. Pointers to planes point at cell (0, 0).
 */
#ifndef TARN_SIM_GRID_STORAGE_H
#define TARN_SIM_GRID_STORAGE_H

#include "kernels.h"
#include "runtime.h"

enum { TARN_LINE_CELLS = TARN_ALIGNMENT / sizeof(float) };

struct tarn_grid {
    tarn_runtime runtime;
    const tarn_kernels *kernels;
    tarn_stencil stencil;
    int width;
    int height;
    ptrdiff_t stride;
    float *current;
    float *previous;
    float *open; /* 1 for water and 0 for a wall, in the ring too; null if there are no walls */
};

/* How far cell (0, 0) is from the start of a plane's memory. */
static inline ptrdiff_t tarn_plane_origin(const tarn_grid *grid)
{
    return TARN_LINE_CELLS + grid->stride;
}

static inline size_t tarn_plane_cells(const tarn_grid *grid)
{
    return (size_t)(tarn_plane_origin(grid) + grid->stride * (grid->height + 1));
}

/* A zeroed plane, or null. */
float *tarn_plane_create(const tarn_grid *grid);
void tarn_plane_destroy(const tarn_grid *grid, float *plane);

static inline bool tarn_is_wall(const tarn_grid *grid, ptrdiff_t cell)
{
    return grid->open && grid->open[cell] == 0;
}

/* grid_walls.c. Makes the plane `open`, with water in every cell. */
bool tarn_grid_make_walls(tarn_grid *grid, tarn_edges edges);
bool tarn_mask_is_sound(tarn_mask mask);

/* From 0 to 1, at a place given in shares of its width and height. */
float tarn_mask_at(tarn_mask mask, float across, float down);

#endif
