/* Temporal blocking. A sweep takes several steps in one pass down the grid, so that each row comes
 * from memory once.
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
 * Where edges wrap, the top and the bottom are one more cut. A push (a source term) is applied
 * to each row as soon as the level before its step has computed that row.
 *
 * Every cell is computed exactly once, from the same inputs as in a plain loop.
 */
#include "sweep.h"

#include "../water/cells.h"
#include "blocks.h"
#include "energy.h"

enum {
    CACHE_BYTES = 384 * 1024, /* the rows in flight should fit a core's second-level cache */
    MAX_STEPS = 16,
    CELLS_PER_CALL = 2048,        /* narrow grids go to a kernel several rows at a time */
    UNCACHED_CELLS = 2048 * 1024, /* beyond this, the heights outgrow the cache */
};

_Static_assert((int)MAX_STEPS < TARN_TILE_HEIGHT,
               "a sweep must not carry a wave over a whole tile");

typedef tarn_span span;

typedef struct sweep {
    const tarn_grid *grid;
    int margin; /* the cells swept start this far before the grid's */
    int width;
    span rows;
    size_t cells;
    bool sparse;                                 /* steps only the tiles that are due */
    bool seamed;                                 /* it takes several steps, and edges wrap */
    const tarn_grid_push *pushes[MAX_STEPS + 1]; /* each level's first push, applied after it */
    int steps;
    int levels;
    int bands;
    tarn_normal_rows out;
} sweep;

static float *output_plane(const sweep *job, int level)
{
    return level % 2 ? job->grid->current : job->grid->previous;
}

/* Only level 0 reads new rows, so it would stall on memory while the other levels left the bus
 * idle. Instead, each pair of levels prefetches a fraction of the next rows, one level for each
 * plane. */
static void set_prefetch(const sweep *job, int level, int column, tarn_rows *rows)
{
    const int prefetch_parts = job->steps >= 8 ? 4 : job->steps >= 4 ? 2 : 1;
    if (job->steps == 1) {
        rows->uncached = level == 0;
    } else if (level < 2 * prefetch_parts) {
        const size_t stride = (size_t)rows->stride, count = (size_t)rows->count;
        const size_t behind = (size_t)level + (size_t)level % 2;
        rows->pace = sizeof(float) / (size_t)prefetch_parts;
        rows->ahead =
            stride * ((behind + count) * sizeof(float) + (size_t)level / 2 * count * rows->pace) -
            (size_t)column * (sizeof(float) - rows->pace);
    }
}

/* `patch` is in grid coordinates, not field coordinates. */
static void run_kernel(const sweep *job, int level, tarn_patch patch, bool plain, bool with_normals)
{
    const tarn_grid *grid = job->grid;
    const ptrdiff_t start = patch.rows.first * grid->stride + patch.columns.first;
    tarn_rows rows = {grid->stride,
                      patch.columns.end - patch.columns.first,
                      patch.rows.end - patch.rows.first,
                      grid->open && !plain ? grid->open + start : NULL,
                      grid->sponge && !plain ? grid->sponge + start : NULL,
                      .limited = grid->open != NULL};
    if (job->cells > UNCACHED_CELLS)
        set_prefetch(job, level, patch.columns.first + job->margin, &rows);
    const float *newer = output_plane(job, level + 1) + start;
    tarn_normal_rows out = {TARN_NORMALS_NONE};
    if (with_normals || level == job->steps) {
        out = job->out;
        out.normals += start;
    }
    if (level < job->steps)
        grid->kernels->step(&grid->stencil, rows, newer, output_plane(job, level) + start, out);
    else
        grid->kernels->normals(rows, newer, out);
}

static span to_grid_span(const sweep *job, span swept)
{
    return (span){swept.first - job->margin, swept.end - job->margin};
}

static void run_patch(const sweep *job, int level, tarn_patch patch, bool with_normals)
{
    const tarn_grid *grid = job->grid;
    const span columns = to_grid_span(job, patch.columns);
    span rows = to_grid_span(job, patch.rows);
    if (!grid->open && !grid->sponge) {
        run_kernel(job, level, (tarn_patch){columns, rows}, true, with_normals);
        return;
    }
    for (int bottom; rows.first < rows.end; rows.first = bottom) {
        bottom = tarn_blocks_row_end(grid, rows);
        for (span remaining = columns; remaining.first < remaining.end;) {
            bool plain;
            const int end = tarn_blocks_run_end(grid, rows.first, remaining, &plain);
            run_kernel(job, level, (tarn_patch){{remaining.first, end}, {rows.first, bottom}},
                       plain, false);
            remaining.first = end;
        }
    }
}

static void run_rows(const sweep *job, int level, span part, bool with_normals)
{
    if (part.first >= part.end)
        return;
    if (!job->sparse)
        run_patch(job, level, (tarn_patch){{0, job->width}, part}, with_normals);
    const tarn_tiles *tiles = &job->grid->tiles;
    for (int row = part.first, end; job->sparse && row < part.end; row = end) {
        end = tarn_min((row / TARN_TILE_HEIGHT + 1) * TARN_TILE_HEIGHT, part.end);
        for (span run = tarn_tiles_next_run(tiles, row, 0); run.first < run.end;
             run = tarn_tiles_next_run(tiles, row, run.end))
            run_patch(job, level, (tarn_patch){run, {row, end}}, false);
    }
    if (level >= job->steps - 1)
        return;
    for (const tarn_grid_push *push = job->pushes[level]; push != job->pushes[level + 1]; push++)
        tarn_push_rows(job->grid, push, output_plane(job, level), to_grid_span(job, part));
    if (job->seamed)
        tarn_edges_wrap_sides(job->grid, output_plane(job, level), part);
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
static span trailing_rows(const sweep *job, span band, span front, int level)
{
    const int first =
        band.first == job->rows.first && !job->seamed ? band.first : band.first + level;
    const int end = band.end == job->rows.end && !job->seamed ? band.end : band.end - level;
    const int behind = level < job->steps ? level : level - 1 + TARN_NORMALS_LAG;
    return (span){tarn_max(front.first - behind, first), tarn_min(front.end - behind, end)};
}

static int cut_at(const sweep *job, size_t index)
{
    return job->rows.first +
           tarn_piece_start(job->rows.end - job->rows.first, job->bands, (int)index);
}

static void run_band(void *context, size_t index)
{
    const sweep *job = context;
    const span band = {cut_at(job, index), cut_at(job, index + 1)};
    const bool fused = job->steps > 0 && job->levels > job->steps && !job->grid->open;
    const int separate = fused ? job->steps - 1 : job->levels;
    const int row_cells = (int)(job->cells / (size_t)(job->rows.end - job->rows.first));
    const int rows = separate + fused == 1 ? job->rows.end
                                           : tarn_max(CELLS_PER_CALL / tarn_max(row_cells, 1), 1);
    for (int row = band.first; row < band.end + job->levels + TARN_NORMALS_LAG; row += rows) {
        const span front = {row, row + rows};
        for (int level = 0; level < separate; level++)
            run_rows(job, level, trailing_rows(job, band, front, level), false);
        if (fused)
            run_last_levels(job, trailing_rows(job, band, front, separate),
                            trailing_rows(job, band, front, separate + 1));
    }
}

static void run_wedge(void *context, size_t index)
{
    const sweep *job = context;
    const int cut = cut_at(job, index + 1);
    for (int level = 1; level < job->levels; level++)
        run_rows(job, level, (span){cut - level, cut + level}, false);
}

static void run_seam(const sweep *job)
{
    for (int level = 1; level < job->levels; level++) {
        tarn_edges_wrap_ends(job->grid, output_plane(job, level - 1));
        run_rows(job, level, (span){0, level}, false);
        run_rows(job, level, (span){job->rows.end - level, job->rows.end}, false);
    }
}

static void run_sweep(sweep *job)
{
    const tarn_runtime *runtime = &job->grid->runtime;
    const int levels = job->levels = job->steps + (job->out.kind != TARN_NORMALS_NONE);
    const int max_bands = tarn_max((job->rows.end - job->rows.first) / (2 * levels + 2), 1);
    if (job->cells == 0)
        return;
    job->bands = tarn_min(tarn_pieces_for(runtime, job->cells * (size_t)levels), max_bands);
    tarn_parallel_for(runtime, run_band, job, job->bands);

    const int wedges = job->bands - 1;
    const size_t wedge_work = (size_t)(wedges * levels * (levels - 1)) * (size_t)job->width;
    if (tarn_pieces_for(runtime, wedge_work) > 1)
        tarn_parallel_for(runtime, run_wedge, job, wedges);
    else
        for (int i = 0; i < wedges; i++)
            run_wedge(job, (size_t)i);
    if (job->seamed)
        run_seam(job);
}

static sweep sweep_over(const tarn_grid *grid, int margin)
{
    const int width = grid->width + 2 * margin, height = grid->height + 2 * margin;
    return (sweep){.grid = grid,
                   .margin = margin,
                   .width = width,
                   .rows = {0, height},
                   .cells = (size_t)width * (size_t)height};
}

/* The steps and pushes that remain. */
typedef struct schedule {
    int step, steps;
    const tarn_grid_push *push, *end;
} schedule;

static int max_steps(const tarn_grid *grid)
{
    if (grid->water.kind)
        return 1; /* the potential accumulates every step */
    const int rows_in_cache = CACHE_BYTES / (2 * (int)grid->stride * (int)sizeof(float));
    const int maximum = tarn_min(tarn_max(rows_in_cache - 2, 4), MAX_STEPS);
    return grid->edges == TARN_EDGES_WRAP ? tarn_min(maximum, grid->height / 2 - 1) : maximum;
}

/* Takes as many steps as fit in one sweep. Returns whether it computed the normals too, which it
 * can after the last step if they cover the same cells and the ghost cells don't change. */
static bool take_steps(tarn_grid *grid, schedule *remaining, tarn_normal_rows out)
{
    const bool wraps = grid->edges == TARN_EDGES_WRAP;
    for (; remaining->push != remaining->end && remaining->push->step == remaining->step;
         remaining->push++)
        tarn_push_apply(grid, remaining->push);
    tarn_energy_limit(grid);

    sweep job = sweep_over(grid, grid->margin);
    job.steps = tarn_min(remaining->steps - remaining->step, max_steps(grid));
    for (const tarn_grid_push *push = remaining->push;
         push != remaining->end && push->step < remaining->step + job.steps; push++)
        if (tarn_push_prepare(grid, push))
            job.steps = push->step - remaining->step;
    job.sparse = tarn_tiles_plan(&grid->tiles, wraps, &job.rows, &job.cells);
    if (wraps && job.sparse)
        job.steps = 1; /* the last tile may be too narrow to hold a wave for more */
    job.seamed = wraps && job.steps > 1;
    for (int level = 0; level < job.steps; level++) {
        while (remaining->push != remaining->end &&
               remaining->push->step <= remaining->step + level)
            remaining->push++;
        job.pushes[level] = remaining->push;
    }
    remaining->step += job.steps;
    const bool with_normals =
        remaining->step == remaining->steps && !job.sparse && !wraps && grid->margin == 0;
    if (with_normals)
        job.out = out;
    run_sweep(&job);

    if (job.steps % 2) {
        float *newest = grid->previous;
        grid->previous = grid->current;
        grid->current = newest;
    }
    if (wraps)
        tarn_edges_wrap(grid, grid->current);
    if (grid->water.kind)
        tarn_cells_accumulate(grid, NULL);
    const ptrdiff_t origin = -tarn_margin_offset(grid);
    tarn_tiles_update_awake(&grid->tiles, job.steps, grid->current + origin,
                            grid->previous + origin, grid->stride);
    return with_normals;
}

static void run_schedule(tarn_grid *grid, schedule remaining, tarn_normals kind, uint32_t *normals)
{
    sweep job = sweep_over(grid, 0);
    job.out = (tarn_normal_rows){.kind = kind, .streaming = job.cells > TARN_STREAMING_CELLS};
    job.out.normals = normals;
    bool has_normals = false;
    while (remaining.step < remaining.steps)
        has_normals = take_steps(grid, &remaining, job.out);
    if (!has_normals && kind != TARN_NORMALS_NONE)
        run_sweep(&job);
}

void tarn_grid_sweep(tarn_grid *grid, int steps, tarn_normals kind, uint32_t *normals)
{
    run_schedule(grid, (schedule){0, steps}, kind, normals);
}

tarn_result tarn_grid_step_pushed(tarn_grid *grid, int steps, const tarn_grid_push *pushes,
                                  size_t count)
{
    if (!grid || steps < 0 || (!pushes && count > 0))
        return TARN_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (!tarn_push_is_valid(&pushes[i]) || pushes[i].step < (i > 0 ? pushes[i - 1].step : 0) ||
            pushes[i].step >= steps)
            return TARN_ERROR_ARGUMENT;
    run_schedule(grid, (schedule){0, steps, pushes, count > 0 ? pushes + count : pushes},
                 TARN_NORMALS_NONE, NULL);
    return TARN_OK;
}

tarn_result tarn_grid_step(tarn_grid *grid, int steps)
{
    return tarn_grid_step_pushed(grid, steps, NULL, 0);
}
