/* Stepping alone, on grids too large for the cache. */
#include "bench.h"
#include "native.h"
#include "plain.h"

#include <stdlib.h>

enum { SIDE = 4096, SUBSTEPS = 8, FRESH_STEPS = 100 };

struct stepping {
    struct contender contender;
    tarn_grid *grid;
    int steps;
    const tarn_grid_push *pushes;
    size_t push_count;
};

enum variety { WRAPPING, REFLECTING, ABSORBING, WITH_SOURCES, WITH_WALLS };

struct arrays {
    struct contender contender;
    float *current;
    float *previous;
    tarn_tasks tasks;
};

static bool go_step(struct contender *self, struct failure *failure)
{
    const struct stepping *stepping = (struct stepping *)self;
    return succeeded(tarn_grid_step_pushed(stepping->grid, stepping->steps, stepping->pushes,
                                           stepping->push_count),
                     failure);
}

static void step_rows(void *job, int band, int first, int end)
{
    (void)band;
    const struct arrays *arrays = job;
    native_step(SIDE, first, end, arrays->current, arrays->previous, TARN_GRID_MAX_DAMPING);
}

static bool go_native(struct contender *self, struct failure *failure)
{
    (void)failure;
    struct arrays *arrays = (struct arrays *)self;
    for (int i = 0; i < SUBSTEPS; i++) {
        plain_in_bands(arrays->tasks, SIDE, step_rows, arrays);
        float *newest = arrays->previous;
        arrays->previous = arrays->current;
        arrays->current = newest;
    }
    return true;
}

static bool make_grid(struct bench *bench, tarn_edges edges, tarn_grid **grid,
                      struct failure *failure)
{
    tarn_grid_def def = tarn_grid_default_def();
    def.width = def.height = SIDE;
    def.edges = edges;
    def.damping = TARN_GRID_MAX_DAMPING;
    def.runtime = bench->runtime;
    return succeeded(tarn_grid_create(&def, grid), failure);
}

/* `copy`, unless it is null, gets the same noise. */
static bool make_noisy_grid(struct bench *bench, tarn_edges edges, tarn_grid **grid, float *copy,
                            struct failure *failure)
{
    tarn_random random = tarn_random_seeded(1);
    if (!make_grid(bench, edges, grid, failure))
        return false;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const float height = tarn_random_between(&random, -10, 10);
        tarn_grid_poke(*grid, i % SIDE, i / SIDE, height);
        if (copy)
            copy[(i / SIDE + 1) * (SIDE + 2) + i % SIDE + 1] = height;
    }
    return true;
}

static bool can_run_native(struct failure *failure)
{
#if defined(__x86_64__) && defined(__GNUC__)
    if ((native_needs_avx2 && !__builtin_cpu_supports("avx2")) ||
        (native_needs_avx512 && !__builtin_cpu_supports("avx512f")))
        return fail(failure, "this baseline was built for another processor; build Tarn here");
#endif
    (void)failure;
    return true;
}

static bool agree(struct stepping *ours, struct arrays *plain, struct failure *failure)
{
    if (!go_step(&ours->contender, failure) || !go_native(&plain->contender, failure))
        return false;
    const tarn_heights heights = tarn_grid_heights(ours->grid);
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            if (fabsf(heights.cells[z * heights.stride + x] -
                      plain->current[(z + 1) * (SIDE + 2) + x + 1]) > 1e-3f)
                return fail(failure, "the baseline disagrees at cell %d %d", x, z);
    return true;
}

static bool race_steps(struct bench *bench, int steps, struct timing *timing,
                       struct failure *failure)
{
    const size_t cells = (size_t)(SIDE + 2) * (SIDE + 2);
    struct stepping ours = {{go_step}, NULL, steps};
    struct arrays plain = {{go_native},
                           calloc(cells, sizeof(float)),
                           calloc(cells, sizeof(float)),
                           bench->runtime.tasks};
    const bool done =
        ((plain.current && plain.previous) || fail_memory(failure)) &&
        make_noisy_grid(bench, TARN_EDGES_FIXED, &ours.grid, plain.current, failure) &&
        can_run_native(failure) && agree(&ours, &plain, failure) &&
        bench_race(&ours.contender, &plain.contender, timing, failure);
    tarn_grid_destroy(ours.grid);
    free(plain.current);
    free(plain.previous);
    return done;
}

/* Each go is a drop's first steps, taken one at a time, and then wiping its ring away. */
static bool go_fresh(struct contender *self, struct failure *failure)
{
    tarn_grid *grid = ((struct stepping *)self)->grid;
    const float middle = SIDE / 2.0f;
    tarn_grid_drop(grid, middle, middle, 3, 10);
    for (int i = 0; i < FRESH_STEPS; i++)
        tarn_grid_step(grid, 1);
    return succeeded(tarn_grid_clear(grid), failure);
}

static bool race_fresh(struct bench *bench, int size, struct timing *timing,
                       struct failure *failure)
{
    struct stepping fresh = {{go_fresh}}, busy = {{go_step}, NULL, 1};
    (void)size;
    const bool done = make_grid(bench, TARN_EDGES_FIXED, &fresh.grid, failure) &&
                      make_noisy_grid(bench, TARN_EDGES_FIXED, &busy.grid, NULL, failure) &&
                      bench_race(&fresh.contender, &busy.contender, timing, failure);
    if (done)
        timing->ours /= FRESH_STEPS;
    tarn_grid_destroy(fresh.grid);
    tarn_grid_destroy(busy.grid);
    return done;
}

static bool race_variety(struct bench *bench, int variety, struct timing *timing,
                         struct failure *failure)
{
    static const tarn_edges edges[] = {TARN_EDGES_WRAP, TARN_EDGES_REFLECT, TARN_EDGES_ABSORB,
                                       TARN_EDGES_FIXED, TARN_EDGES_FIXED};
    static const tarn_stroke strokes[] = {{{100, 0}, {100, SIDE - 1}},
                                          {{900, 700}, {3000, 3300}},
                                          {{2000, 500}, {2000, 500}},
                                          {{3000, 900}, {3000, 900}, 3}};
    tarn_grid_push pushes[SUBSTEPS * COUNT_OF(strokes)];
    for (size_t i = 0; i < COUNT_OF(pushes); i++)
        pushes[i] = (tarn_grid_push){strokes[i % COUNT_OF(strokes)],
                                     i / COUNT_OF(strokes) % 4 < 2 ? 1.0f : -1.0f,
                                     (int)(i / COUNT_OF(strokes))};
    struct stepping ours = {{go_step},
                            NULL,
                            SUBSTEPS,
                            pushes,
                            variety == WITH_SOURCES ? COUNT_OF(pushes) : 0},
                    fixed = {{go_step}, NULL, SUBSTEPS};
    bool done = make_noisy_grid(bench, edges[variety], &ours.grid, NULL, failure) &&
                make_noisy_grid(bench, TARN_EDGES_FIXED, &fixed.grid, NULL, failure);
    for (size_t i = 0; done && variety == WITH_WALLS && i < COUNT_OF(strokes); i++)
        done = succeeded(tarn_grid_paint_walls(ours.grid, strokes[i], true), failure);
    done = done && bench_race(&ours.contender, &fixed.contender, timing, failure);
    tarn_grid_destroy(ours.grid);
    tarn_grid_destroy(fixed.grid);
    return done;
}

const struct benchmark step_benchmarks[] = {
    {"8 substeps 4096", "the plain loop at " TARN_NATIVE_FLAGS, GOAL_SPEED_UP, 1.6, race_steps,
     SUBSTEPS},
    {"8 substeps, wrapping", "the same with fixed edges", GOAL_COST, 1.15, race_variety, WRAPPING},
    {"8 substeps, reflecting", "the same with fixed edges", GOAL_COST, 1.45, race_variety,
     REFLECTING},
    {"8 substeps, absorbing", "the same with fixed edges", GOAL_COST, 1.4, race_variety, ABSORBING},
    {"8 substeps, four sources", "the same with none", GOAL_COST, 1.4, race_variety, WITH_SOURCES},
    {"8 substeps, four walls", "the same with none", GOAL_COST, 1.45, race_variety, WITH_WALLS},
    {"a fresh drop 4096", "a step of a grid that is all waves", GOAL_SPEED_UP, 35, race_fresh,
     SIDE},
    {0},
};
