/* A step of the picture's water and its drawing, against plain loops that give the same picture. */
#include "bench.h"

#include "plain.h"

#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, COLUMNS = 320, ROWS = 180, CELLS = (COLUMNS + 2) * (ROWS + 2) };

/* The waves last as long as the benchmark does. */
static const float damping = TARN_GRID_MAX_DAMPING;

struct contest {
    struct contender ours;
    struct plain_side {
        struct contender contender;
        struct plain_picture picture;
        tarn_tasks tasks;
    } plain;
    tarn_grid *grid;
    tarn_refraction_def def;
    float heights[2][CELLS];
    uint8_t source[WIDTH * HEIGHT * 4];
    uint8_t our_target[WIDTH * HEIGHT * 4];
    uint8_t plain_target[WIDTH * HEIGHT * 4];
};

static bool go_ours(struct contender *self, struct failure *failure)
{
    struct contest *contest = (struct contest *)self;
    tarn_grid_step(contest->grid, 1);
    return succeeded(tarn_refract(&contest->def, tarn_grid_heights(contest->grid), contest->source,
                                  contest->our_target),
                     failure);
}

static bool go_plain(struct contender *self, struct failure *failure)
{
    (void)failure;
    struct plain_side *plain = (struct plain_side *)self;
    plain_ripple(&plain->picture, damping, plain->tasks);
    return true;
}

static bool disturb_and_compare(struct contest *contest, struct failure *failure)
{
    tarn_random random = tarn_random_seeded(1);
    for (size_t i = 0; i < sizeof contest->source; i++)
        contest->source[i] = i % 4 == 3 ? 255 : (uint8_t)tarn_random_below(&random, 256);
    for (int z = 0; z < ROWS; z++) {
        for (int x = 0; x < COLUMNS; x++) {
            const float height = 30 * sinf(hypotf((float)x - 100, (float)z - 70) * 0.6f);
            contest->heights[0][(z + 1) * (COLUMNS + 2) + x + 1] = height;
            tarn_grid_poke(contest->grid, x, z, height);
        }
    }
    if (!go_ours(&contest->ours, failure) || !go_plain(&contest->plain.contender, failure))
        return false;
    for (size_t i = 0; i < sizeof contest->source; i++)
        if (abs(contest->our_target[i] - contest->plain_target[i]) > 2)
            return fail(failure, "the baseline disagrees at pixel %zu", i / 4);
    return true;
}

static bool race(struct bench *bench, int size, struct timing *timing, struct failure *failure)
{
    (void)size;
    struct contest *contest = calloc(1, sizeof *contest);
    if (!contest)
        return fail_memory(failure);
    contest->ours.go = go_ours;
    contest->plain = (struct plain_side){{go_plain},
                                         {COLUMNS, ROWS, contest->heights[0], contest->heights[1],
                                          WIDTH, HEIGHT, contest->source, contest->plain_target},
                                         bench->runtime.tasks};
    contest->def = tarn_refraction_default_def(WIDTH, HEIGHT);
    contest->def.runtime = bench->runtime;
    tarn_grid_def def = tarn_grid_default_def();
    def.width = COLUMNS;
    def.height = ROWS;
    def.rule = TARN_RULE_RIPPLE;
    def.damping = damping;
    def.runtime = bench->runtime;
    const bool done = succeeded(tarn_grid_create(&def, &contest->grid), failure) &&
                      disturb_and_compare(contest, failure) &&
                      bench_race(&contest->ours, &contest->plain.contender, timing, failure);
    tarn_grid_destroy(contest->grid);
    free(contest);
    return done;
}

const struct benchmark picture_benchmarks[] = {
    {"picture 1920x1080", "plain loops", GOAL_SPEED_UP, 6, race},
    {0},
};
