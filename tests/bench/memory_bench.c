/* Paths that wait for memory, against a plain copy or gather of the bytes that they must move. */
#include "bench.h"
#include "plain.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum grid_work { STEP, VERTICES, BLENDED_VERTICES };

/* Its heights alone fill 64 MiB, which no cache holds. */
enum { SIDE = 4096 };

struct grid_trial {
    struct contender contender;
    enum grid_work work;
    tarn_grid *grid;
    tarn_surface *surface;
};

struct copy {
    struct contender contender;
    tarn_tasks tasks;
    size_t row_bytes;
    char *from, *to;
};

static bool go_grid(struct contender *self, struct failure *failure)
{
    const struct grid_trial *trial = (struct grid_trial *)self;
    tarn_vertices vertices;
    if (trial->work == VERTICES)
        return succeeded(tarn_surface_step(trial->surface, 1, TARN_NORMALS_CORNER, &vertices),
                         failure);
    tarn_grid_step(trial->grid, 1);
    return trial->work == STEP ||
           succeeded(tarn_surface_update_within_step(trial->surface, 0.5f, TARN_NORMALS_CORNER,
                                                     &vertices),
                     failure);
}

static void copy_rows(void *job, int band, int first, int end)
{
    (void)band;
    const struct copy *copy = job;
    const size_t start = (size_t)first * copy->row_bytes;
    memcpy(copy->to + start, copy->from + start, (size_t)(end - first) * copy->row_bytes);
}

static bool go_copy(struct contender *self, struct failure *failure)
{
    (void)failure;
    plain_in_bands(((struct copy *)self)->tasks, SIDE, copy_rows, self);
    return true;
}

/* The copy writes as many bytes as the work does: 4 a cell for each of the new heights, the normals
 * and the blended heights. */
static bool race_copy(struct bench *bench, int work, struct timing *timing, struct failure *failure)
{
    const size_t row_bytes = (size_t)(work + 1) * sizeof(float) * SIDE;
    struct copy copy = {{go_copy},
                        bench->runtime.tasks,
                        row_bytes,
                        malloc(row_bytes * SIDE),
                        malloc(row_bytes * SIDE)};
    struct grid_trial trial = {{go_grid}, (enum grid_work)work};
    tarn_grid_def def = tarn_grid_default_def();
    def.width = def.height = SIDE;
    def.damping = TARN_GRID_MAX_DAMPING;
    def.runtime = bench->runtime;
    bool done = ((copy.from && copy.to) || fail_memory(failure)) &&
                succeeded(tarn_grid_create(&def, &trial.grid), failure) &&
                succeeded(tarn_surface_create(trial.grid, &trial.surface), failure);
    if (done) {
        memset(copy.from, 1, row_bytes * SIDE); /* untouched pages would all be one page of zeros */
        tarn_random random = tarn_random_seeded(1);
        for (int i = 0; i < SIDE * SIDE; i++)
            tarn_grid_poke(trial.grid, i % SIDE, i / SIDE, tarn_random_between(&random, -10, 10));
        done = bench_race(&trial.contender, &copy.contender, timing, failure);
    }
    tarn_surface_destroy(trial.surface);
    tarn_grid_destroy(trial.grid);
    free(copy.from);
    free(copy.to);
    return done;
}

/* A sample reads a patch of 4 by 4 cells, of 4 floats each, from this step's and the last step's
 * copy of each of three cascades. */
enum { PLACES = 1000, BATCHES = 16, CELLS = 256, PATCH = 4, PARTS = 4, PLANES = 6 };

struct sampling {
    struct contender contender;
    tarn_ocean *ocean;
    int batch; /* they take turns, so that the last one's cells are not the next one's */
    tarn_place places[BATCHES][PLACES];
    tarn_sample samples[PLACES];
};

struct gather {
    struct contender contender;
    int batch;
    uint8_t corners[BATCHES][PLACES][PLANES][2];
    float cells[PLANES][CELLS + PATCH][CELLS + PATCH][PARTS];
    float patches[PLANES][PATCH][PATCH][PARTS];
};

static bool go_sampling(struct contender *self, struct failure *failure)
{
    struct sampling *own = (struct sampling *)self;
    own->batch = (own->batch + 1) % BATCHES;
    return succeeded(tarn_water_sample(tarn_ocean_water(own->ocean), own->places[own->batch],
                                       PLACES, own->samples),
                     failure);
}

static bool go_gather(struct contender *self, struct failure *failure)
{
    (void)failure;
    struct gather *own = (struct gather *)self;
    own->batch = (own->batch + 1) % BATCHES;
    for (int i = 0; i < PLACES; i++) {
        for (int plane = 0; plane < PLANES; plane++) {
            const uint8_t *corner = own->corners[own->batch][i][plane];
            for (int row = 0; row < PATCH; row++)
                memcpy(own->patches[plane][row], own->cells[plane][corner[1] + row][corner[0]],
                       sizeof own->patches[plane][row]);
        }
        atomic_signal_fence(memory_order_seq_cst); /* or only the last patches would be copied */
    }
    return true;
}

static bool race_gather(struct bench *bench, int metres, struct timing *timing,
                        struct failure *failure)
{
    struct sampling *ours = calloc(1, sizeof *ours);
    struct gather *plain = malloc(sizeof *plain);
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 12;
    def.runtime = bench->runtime;
    bool done = ours && plain ? succeeded(tarn_ocean_create(&def, &ours->ocean), failure)
                              : fail_memory(failure);
    if (done) {
        memset(plain, 1, sizeof *plain);
        ours->contender.go = go_sampling;
        plain->contender.go = go_gather;
        tarn_random random = tarn_random_seeded(1);
        for (int batch = 0; batch < BATCHES; batch++) {
            for (int i = 0; i < PLACES; i++) {
                ours->places[batch][i].x = tarn_random_between(&random, 0, (float)metres);
                ours->places[batch][i].z = tarn_random_between(&random, 0, (float)metres);
                for (int k = 0; k < 2 * PLANES; k++)
                    plain->corners[batch][i][k / 2][k % 2] =
                        (uint8_t)tarn_random_between(&random, 0, CELLS - 1);
            }
        }
        done = bench_race(&ours->contender, &plain->contender, timing, failure);
        tarn_ocean_destroy(ours->ocean);
    }
    free(ours);
    free(plain);
    return done;
}

const struct benchmark memory_benchmarks[] = {
    {"one step 4096", "a copy of the bytes that it writes", GOAL_COST, 1.3, race_copy, STEP},
    {"step+vertices 4096", "a copy of the bytes that it writes", GOAL_COST, 1.3, race_copy,
     VERTICES},
    {"step+blend+vertices 4096", "a copy of the bytes that it writes", GOAL_COST, 1.3, race_copy,
     BLENDED_VERTICES},
    {"1,000 samples over 10 km", "a gather of the bytes that they read", GOAL_COST, 3.2,
     race_gather, 10000},
    {0},
};
