/* The storage of one plane of heights. */
#include "storage.h"

/* Avoids 4K aliasing. Large allocations all start at the same offset in a page, and a processor
 * stalls a load behind any recent store whose address has the same low 12 bits. So planes that one
 * loop uses are staggered. The number of cells skipped is stored in the last skipped cell. */
float *tarn_plane_create_staggered(const tarn_grid *grid, size_t stagger)
{
    enum { MIN_STAGGERED_CELLS = 1 << 16, STAGGER_CELLS = 11 * TARN_LINE_CELLS };
    const size_t cells = tarn_plane_cells(grid),
                 skipped =
                     TARN_LINE_CELLS + (cells > MIN_STAGGERED_CELLS ? stagger * STAGGER_CELLS : 0);
    float *memory = tarn_allocate(&grid->runtime, skipped + cells, sizeof *memory);
    if (!memory)
        return NULL;
    memory[skipped - 1] = (float)skipped;
    return memory + skipped + tarn_plane_origin(grid);
}

float *tarn_plane_create(const tarn_grid *grid)
{
    return tarn_plane_create_staggered(grid, 0);
}

void tarn_plane_destroy(const tarn_grid *grid, float *plane)
{
    if (!plane)
        return;
    float *first = plane - tarn_plane_origin(grid);
    tarn_release(&grid->runtime, first - (size_t)first[-1]);
}
