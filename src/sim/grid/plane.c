/* The storage of one plane of heights. */
#include "storage.h"

/* Large blocks all start at one place in a page, and a processor makes a load wait for any recent
 * store whose address ends in the same 12 bits. So planes that one loop uses start apart. The
 * number of cells skipped is kept in the last of them. */
float *tarn_plane_create_staggered(const tarn_grid *grid, size_t place)
{
    enum { LARGE = 1 << 16, APART = 11 * TARN_LINE_CELLS };
    const size_t cells = tarn_plane_cells(grid),
                 skipped = TARN_LINE_CELLS + (cells > LARGE ? place * APART : 0);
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
