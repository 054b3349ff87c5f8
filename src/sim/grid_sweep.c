/* A sweep takes several steps in one pass down the grid, so that each row comes from memory once.
 *
 * Call each step a level; the normals are one more. A row of one level needs the rows beside it in
 * the level before, and overwrites the same row of the level before that. Both are safe if each
 * level trails the one before by a row.
 *
 * For threads the grid is cut into bands. A band can't see its neighbour's later levels, so each
 * level stops one row further from the cut. That leaves a wedge at each cut, filled in afterwards:
 *
 *     level 2   aaaaaa....bbbbbb
 *     level 1   aaaaaaa..bbbbbbb
 *     level 0   aaaaaaaabbbbbbbb   rows ->
 *
 * Every cell is computed exactly once, from the same inputs as in a plain loop.
 */
#include "grid_sweep.h"

enum {
    CACHE_BYTES = 384 * 1024, /* the rows in flight should fit a core's second-level cache */
    MOST_STEPS = 16,
    CELLS_PER_CALL = 2048,             /* narrow grids go to a kernel several rows at a time */
    STREAMING_CELLS = 2 * 1024 * 1024, /* beyond this, normals would only evict heights */
};

typedef struct sweep {
    const tarn_grid *grid;
    int steps;
    int levels;
    int bands;
    tarn_normals kind;
    uint32_t *normals;
    bool streaming;
} sweep;

static void run_rows(const sweep *job, int level, int first, int end)
{
    if (first >= end)
        return;
    const tarn_grid *grid = job->grid;
    const ptrdiff_t start = first * grid->stride;
    const tarn_rows rows = {grid->stride, grid->width, end - first};
    const float *newer = (level % 2 ? grid->previous : grid->current) + start;
    float *older = (level % 2 ? grid->current : grid->previous) + start;
    if (level < job->steps)
        grid->kernels->step(&grid->stencil, rows, newer, older);
    else
        grid->kernels->normals(job->kind, job->streaming, rows, newer, job->normals + start);
}

static void run_band(void *context, size_t index)
{
    const sweep *job = context;
    const int height = job->grid->height;
    const int top = tarn_piece_start(height, job->bands, (int)index);
    const int bottom = tarn_piece_start(height, job->bands, (int)index + 1);
    const int rows = tarn_max(CELLS_PER_CALL / job->grid->width, 1);

    for (int front = top; front < bottom + job->levels; front += rows) {
        for (int level = 0; level < job->levels; level++) {
            const int first = top == 0 ? 0 : top + level;
            const int end = bottom == height ? height : bottom - level;
            run_rows(job, level, tarn_max(front - level, first),
                     tarn_min(front - level + rows, end));
        }
    }
}

static void run_wedge(void *context, size_t index)
{
    const sweep *job = context;
    const int cut = tarn_piece_start(job->grid->height, job->bands, (int)index + 1);
    for (int level = 1; level < job->levels; level++)
        run_rows(job, level, cut - level, cut + level);
}

static void run_sweep(tarn_grid *grid, int steps, tarn_normals kind, uint32_t *normals)
{
    const int levels = steps + (kind != TARN_NORMALS_NONE);
    if (levels == 0)
        return;
    const size_t cells = (size_t)grid->width * (size_t)grid->height;
    const int room_for_wedges = tarn_max(grid->height / (2 * levels + 2), 1);
    sweep job = {
        .grid = grid,
        .steps = steps,
        .levels = levels,
        .bands = tarn_min(tarn_pieces_for(&grid->runtime, cells * (size_t)levels), room_for_wedges),
        .kind = kind,
        .streaming = cells > STREAMING_CELLS,
    };
    job.normals = normals;
    tarn_parallel_for(&grid->runtime, run_band, &job, job.bands);

    const int wedges = job.bands - 1;
    const size_t wedge_work = (size_t)(wedges * levels * (levels - 1)) * (size_t)grid->width;
    if (tarn_pieces_for(&grid->runtime, wedge_work) > 1)
        tarn_parallel_for(&grid->runtime, run_wedge, &job, wedges);
    else
        for (int i = 0; i < wedges; i++)
            run_wedge(&job, (size_t)i);

    if (steps % 2) {
        float *newest = grid->previous;
        grid->previous = grid->current;
        grid->current = newest;
    }
}

void tarn_grid_sweep(tarn_grid *grid, int steps, tarn_normals kind, uint32_t *normals)
{
    const int rows_in_cache = CACHE_BYTES / (2 * (int)grid->stride * (int)sizeof(float));
    const int most = tarn_min(tarn_max(rows_in_cache - 2, 4), MOST_STEPS);
    for (; steps > most; steps -= most)
        run_sweep(grid, most, TARN_NORMALS_NONE, NULL);
    run_sweep(grid, steps, kind, normals);
}

tarn_result tarn_grid_step(tarn_grid *grid, int steps)
{
    if (!grid || steps < 0)
        return TARN_ERROR_ARGUMENT;
    tarn_grid_sweep(grid, steps, TARN_NORMALS_NONE, NULL);
    return TARN_OK;
}
