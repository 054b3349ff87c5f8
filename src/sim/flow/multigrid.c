/* Cell-centred multigrid (Wesseling, "An Introduction to Multigrid Methods", 1992). A coarse cell
 * is four fine ones. Residuals are summed, and corrections are constant over each cell. The
 * smoother is two sweeps of Jacobi's, with Chebyshev's weights. */
#include "multigrid.h"

#include "../runtime.h"
#include "../vector.h"

#include <assert.h>
#include <string.h>

enum { PLANES = 6, PADDING = 16, WORK_PER_CELL = 2 };

/* They leave 0.22 of any error that is too short for the next level. */
static const float jacobi_weights[2] = {0.5617f, 1.3895f};

static tarn_linear_system coarser(const tarn_linear_system *fine)
{
    const int width = (fine->width + 1) / 2;
    return (tarn_linear_system){.width = width,
                                .height = (fine->height + 1) / 2,
                                .stride = (width + 2 * PADDING - 1) / PADDING * PADDING};
}

/* There is a row of zeros to the north, two to the south, and padding between rows. */
static size_t plane_floats(const tarn_linear_system *level)
{
    return PADDING + (size_t)level->stride * (size_t)(level->height + 3);
}

bool tarn_multigrid_allocate(tarn_multigrid *solver)
{
    tarn_linear_system *levels = solver->levels;
    size_t floats = 0;
    for (int i = 1; i < TARN_MAX_LEVELS; i++) {
        levels[i] = coarser(&levels[i - 1]);
        floats += PLANES * plane_floats(&levels[i]);
    }
    float *next = solver->memory = tarn_allocate(solver->runtime, floats, sizeof(float));
    for (tarn_linear_system *level = levels + 1; next && level < levels + TARN_MAX_LEVELS;
         level++) {
        float **const planes[PLANES] = {&level->coupling_x, &level->coupling_z, &level->row_sum,
                                        &level->source,     &level->solution,   &level->scratch};
        for (int i = 0; i < PLANES; i++, next += plane_floats(level))
            *planes[i] = next + PADDING + level->stride;
    }
    return solver->memory != NULL;
}

/* Work on some rows of one level. */
typedef struct row_job {
    void (*run)(const struct row_job *job, int first_row, int end_row);
    const tarn_multigrid *solver;
    const tarn_linear_system *level; /* for a transfer, the coarser of the two */
    tarn_jacobi_sweep sweep;
    int pieces;
} row_job;

static void run_piece(void *context, size_t index)
{
    const row_job *job = context;
    const int rows = job->level->height;
    job->run(job, tarn_piece_start(rows, job->pieces, (int)index),
             tarn_piece_start(rows, job->pieces, (int)index + 1));
}

static void run_rows(row_job job)
{
    job.pieces = tarn_pieces_for(
        job.solver->runtime, (size_t)job.level->width * (size_t)job.level->height * WORK_PER_CELL);
    if (job.pieces > 1)
        tarn_parallel_for(job.solver->runtime, run_piece, &job, job.pieces);
    else
        job.run(&job, 0, job.level->height);
}

static void sum_blocks(const float *restrict north, const float *restrict south, int count,
                       float *restrict sums)
{
    for (ptrdiff_t x = 0; x < count; x++)
        sums[x] = (north[2 * x] + north[2 * x + 1]) + (south[2 * x] + south[2 * x + 1]);
}

/* A coarse face is twice as wide as a fine one, and its cells are twice as far apart. A negative
 * row sum could make the matrix indefinite. */
static void coarsen_rows(const row_job *job, int first_row, int end_row)
{
    const tarn_linear_system *coarse = job->level, *fine = coarse - 1;
    const ptrdiff_t below = fine->stride, width = coarse->width;
    for (ptrdiff_t z = first_row; z < end_row; z++) {
        const ptrdiff_t from = 2 * z * fine->stride, to = z * coarse->stride;
        const float *restrict fine_x = fine->coupling_x + from, *restrict fine_z =
                                                                    fine->coupling_z + from;
        float *restrict coupling_x = coarse->coupling_x + to,
                        *restrict coupling_z = coarse->coupling_z + to,
                        *restrict row_sum = coarse->row_sum + to;
        for (ptrdiff_t x = 0; x < width; x++)
            coupling_x[x] = (fine_x[2 * x] + fine_x[2 * x + below]) / 2;
        for (ptrdiff_t x = 0; x < width; x++)
            coupling_z[x] = (fine_z[2 * x] + fine_z[2 * x + 1]) / 2;
        sum_blocks(fine->row_sum + from, fine->row_sum + from + below, coarse->width, row_sum);
        for (ptrdiff_t x = 0; x < width; x++)
            row_sum[x] = maxf(row_sum[x], 0);
    }
}

void tarn_multigrid_coarsen(tarn_multigrid *solver, float span)
{
    const tarn_linear_system *level = solver->levels;
    for (int cells = 1; (float)cells < span && (level->width > 1 || level->height > 1); cells *= 2)
        run_rows((row_job){coarsen_rows, solver, ++level});
    solver->level_count = (int)(level - solver->levels) + 1;
    assert(solver->level_count <= TARN_MAX_LEVELS);
}

static void sweep_rows(const row_job *job, int first_row, int end_row)
{
    job->solver->kernels->jacobi(job->level, job->sweep, first_row, end_row);
}

static void smooth(const tarn_multigrid *solver, const tarn_linear_system *level)
{
    run_rows((row_job){sweep_rows,
                       solver,
                       level,
                       {level->solution, level->scratch, jacobi_weights[0], solver->min_value}});
    run_rows((row_job){sweep_rows,
                       solver,
                       level,
                       {level->scratch, level->solution, jacobi_weights[1], solver->min_value}});
}

/* The fine residual becomes the coarse source, and the coarse solution starts from zero. */
static void restrict_rows(const row_job *job, int first_row, int end_row)
{
    const tarn_linear_system *coarse = job->level, *fine = coarse - 1;
    for (int z = first_row; z < end_row; z++) {
        const float *residual = fine->scratch + 2 * z * fine->stride;
        job->solver->kernels->jacobi(fine, (tarn_jacobi_sweep){fine->solution, fine->scratch},
                                     2 * z, tarn_min(2 * z + 2, fine->height));
        sum_blocks(residual, residual + fine->stride, coarse->width,
                   coarse->source + z * coarse->stride);
        memset(coarse->solution + z * coarse->stride, 0, (size_t)coarse->width * sizeof(float));
    }
}

static void prolong_rows(const row_job *job, int first_row, int end_row)
{
    const tarn_linear_system *coarse = job->level, *fine = coarse - 1;
    const ptrdiff_t pairs = fine->width / 2;
    for (int z = 2 * first_row; z < tarn_min(2 * end_row, fine->height); z++) {
        const float *restrict correction = coarse->solution + z / 2 * coarse->stride;
        float *restrict row = fine->solution + z * fine->stride;
        for (ptrdiff_t x = 0; x < pairs; x++) {
            row[2 * x] += correction[x];
            row[2 * x + 1] += correction[x];
        }
        if (fine->width % 2)
            row[2 * pairs] += correction[pairs];
    }
}

void tarn_multigrid_cycle(const tarn_multigrid *solver)
{
    const tarn_linear_system *level = solver->levels, *coarsest = level + solver->level_count - 1;
    for (; level < coarsest; level++) {
        smooth(solver, level);
        run_rows((row_job){restrict_rows, solver, level + 1});
    }
    smooth(solver, coarsest);
    for (; level > solver->levels; level--) {
        smooth(solver, level);
        run_rows((row_job){prolong_rows, solver, level});
    }
    smooth(solver, level);
}
