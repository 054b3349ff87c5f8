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
    CELLS_PER_CALL = 2048,        /* narrow grids go to a kernel several rows at a time */
    STREAMING_CELLS = 768 * 1024, /* beyond this, normals would only evict heights */
};

typedef struct sweep {
    const tarn_grid *grid;
    int steps;
    int levels;
    int bands;
    tarn_normal_rows out;
} sweep;

typedef struct span {
    int first;
    int end;
} span;

static void run_rows(const sweep *job, int level, span part, bool with_normals)
{
    if (part.first >= part.end)
        return;
    const tarn_grid *grid = job->grid;
    const ptrdiff_t start = part.first * grid->stride;
    const tarn_rows rows = {grid->stride, grid->width, part.end - part.first,
                            grid->open ? grid->open + start : NULL};
    const float *newer = (level % 2 ? grid->previous : grid->current) + start;
    float *older = (level % 2 ? grid->current : grid->previous) + start;
    tarn_normal_rows out = {TARN_NORMALS_NONE};
    if (with_normals || level == job->steps) {
        out = job->out;
        out.normals += start;
    }
    if (level < job->steps)
        grid->kernels->step(&grid->stencil, rows, newer, older, out);
    else
        grid->kernels->normals(rows, newer, out);
}

/* Runs the last step and the normals, in one loop wherever both have a row to do. */
static void run_last_levels(const sweep *job, span stepped, span normals)
{
    const int level = job->steps - 1, lag = TARN_NORMALS_LAG;
    const span both = {tarn_max(stepped.first, normals.first + lag),
                       tarn_min(stepped.end, normals.end + lag)};
    if (both.first >= both.end) {
        run_rows(job, level, stepped, false);
        run_rows(job, level + 1, normals, false);
        return;
    }
    run_rows(job, level, (span){stepped.first, both.first}, false);
    run_rows(job, level, both, true);
    run_rows(job, level, (span){both.end, stepped.end}, false);
    run_rows(job, level + 1, (span){normals.first, both.first - lag}, false);
    run_rows(job, level + 1, (span){both.end - lag, normals.end}, false);
}

/* The rows of a band that a level may do while level 0 is doing `front`. */
static span trailing(const sweep *job, span band, span front, int level)
{
    const int first = band.first == 0 ? 0 : band.first + level;
    const int end = band.end == job->grid->height ? band.end : band.end - level;
    const int behind = level < job->steps ? level : level - 1 + TARN_NORMALS_LAG;
    return (span){tarn_max(front.first - behind, first), tarn_min(front.end - behind, end)};
}

static void run_band(void *context, size_t index)
{
    const sweep *job = context;
    const int height = job->grid->height;
    const span band = {tarn_piece_start(height, job->bands, (int)index),
                       tarn_piece_start(height, job->bands, (int)index + 1)};
    const bool fused = job->steps > 0 && job->levels > job->steps && !job->grid->open;
    const int separate = fused ? job->steps - 1 : job->levels;
    const int rows =
        separate + fused == 1 ? height : tarn_max(CELLS_PER_CALL / job->grid->width, 1);

    for (int row = band.first; row < band.end + job->levels + TARN_NORMALS_LAG; row += rows) {
        const span front = {row, row + rows};
        for (int level = 0; level < separate; level++)
            run_rows(job, level, trailing(job, band, front, level), false);
        if (fused)
            run_last_levels(job, trailing(job, band, front, separate),
                            trailing(job, band, front, separate + 1));
    }
}

static void run_wedge(void *context, size_t index)
{
    const sweep *job = context;
    const int cut = tarn_piece_start(job->grid->height, job->bands, (int)index + 1);
    for (int level = 1; level < job->levels; level++)
        run_rows(job, level, (span){cut - level, cut + level}, false);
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
        .out = {.kind = kind, .streaming = cells > STREAMING_CELLS},
    };
    job.out.normals = normals;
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
