/* A step and its vertex data, against the plain method. */
#include "bench.h"

#include "plain.h"

#include <stdlib.h>

/* So little is lost that neither side sinks into subnormal numbers, which would slow the plain one.
 */
static const float damping = TARN_GRID_MAX_DAMPING;

struct tuned {
    struct contender contender;
    tarn_grid *grid;
    tarn_surface *surface;
    tarn_vertices vertices;
};

struct plain {
    struct contender contender;
    struct plain_water water;
    tarn_tasks tasks;
};

static bool go_fused(struct contender *self, struct failure *failure)
{
    struct tuned *tuned = (struct tuned *)self;
    return succeeded(tarn_surface_step(tuned->surface, 1, TARN_NORMALS_CORNER, &tuned->vertices),
                     failure);
}

static bool go_blended(struct contender *self, struct failure *failure)
{
    struct tuned *tuned = (struct tuned *)self;
    const bool remembers = tarn_grid_heights(tuned->grid).width < 512; /* as a window does */
    if (remembers)
        tarn_surface_remember(tuned->surface);
    tarn_grid_step(tuned->grid, 1);
    return succeeded((remembers ? tarn_surface_update : tarn_surface_update_within_step)(
                         tuned->surface, 0.5f, TARN_NORMALS_CORNER, &tuned->vertices),
                     failure);
}

static bool go_plain(struct contender *self, struct failure *failure)
{
    (void)failure;
    struct plain *plain = (struct plain *)self;
    plain_step(&plain->water, plain->tasks);
    return true;
}

/* Both get the same noise in every cell. Then a step of each must agree. */
static bool disturb_and_compare(struct tuned *tuned, struct plain *plain, struct failure *failure)
{
    const int side = plain->water.side;
    tarn_random random = tarn_random_seeded(1);
    for (int z = 0; z < side; z++) {
        for (int x = 0; x < side; x++) {
            const float height = tarn_random_between(&random, -10, 10);
            plain->water.current[(z + 1) * (side + 2) + x + 1] = height;
            tarn_grid_poke(tuned->grid, x, z, height);
        }
    }
    if (!go_fused(&tuned->contender, failure) || !go_plain(&plain->contender, failure))
        return false;
    const tarn_heights heights = tuned->vertices.heights;
    for (int z = 0; z < side; z++) {
        for (int x = 0; x < side; x++) {
            const ptrdiff_t ours = z * heights.stride + x, theirs = (z + 1) * (side + 2) + x + 1;
            const tarn_vec3 normal = tarn_normal_unpack(tuned->vertices.normals[ours]);
            if (fabsf(heights.cells[ours] - plain->water.current[theirs]) > 1e-4f ||
                fabsf(normal.z - plain->water.normals[theirs].z) > 0.002f)
                return fail(failure, "the baseline disagrees at cell %d %d", x, z);
        }
    }
    return true;
}

static bool race(struct bench *bench, int side, struct contender ours, struct timing *timing,
                 struct failure *failure)
{
    const size_t cells = (size_t)(side + 2) * (size_t)(side + 2);
    /* Waking threads for the default grid would only slow either side down. */
    const tarn_tasks tasks = side > 128 ? bench->runtime.tasks : (tarn_tasks){.workers = 1};
    struct plain plain = {{go_plain},
                          {side, calloc(cells, sizeof(float)), calloc(cells, sizeof(float)),
                           calloc(cells, sizeof(tarn_vec3)),
                           calloc((size_t)(side + 2) * (size_t)tasks.workers, sizeof(float)),
                           damping},
                          tasks};
    struct tuned tuned = {.contender = ours};
    tarn_grid_def def = tarn_grid_default_def();
    def.width = def.height = side;
    def.damping = damping;
    def.runtime = bench->runtime;
    def.runtime.tasks = tasks;
    const bool done = ((plain.water.current && plain.water.previous && plain.water.normals &&
                        plain.water.seams) ||
                       fail_memory(failure)) &&
                      succeeded(tarn_grid_create(&def, &tuned.grid), failure) &&
                      succeeded(tarn_surface_create(tuned.grid, &tuned.surface), failure) &&
                      disturb_and_compare(&tuned, &plain, failure) &&
                      bench_race(&tuned.contender, &plain.contender, timing, failure);
    tarn_surface_destroy(tuned.surface);
    tarn_grid_destroy(tuned.grid);
    free(plain.water.current);
    free(plain.water.previous);
    free(plain.water.normals);
    free(plain.water.seams);
    return done;
}

static bool race_fused(struct bench *bench, int side, struct timing *timing,
                       struct failure *failure)
{
    return race(bench, side, (struct contender){go_fused}, timing, failure);
}

static bool race_blended(struct bench *bench, int side, struct timing *timing,
                         struct failure *failure)
{
    return race(bench, side, (struct contender){go_blended}, timing, failure);
}

const struct benchmark grid_benchmarks[] = {
    {"step+vertices 128", "plain loops", GOAL_SPEED_UP, 8, race_fused, 128},
    {"step+vertices 1024", "plain loops", GOAL_SPEED_UP, 9, race_fused, 1024},
    {"step+blend+vertices 128", "plain loops, with no blend", GOAL_SPEED_UP, 6, race_blended, 128},
    {"step+blend+vertices 1024", "plain loops, with no blend", GOAL_SPEED_UP, 5.5, race_blended,
     1024},
    {0},
};
