/* A world's steps, against those of an ocean alone. */
#include "bench.h"

#include "io/os/clock.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 384, LARGE_SIDE = 1214, STEPS = 24, ROUNDS = 9, INTERVAL_STEPS = 96 };

struct trial {
    struct contender contender;
    tarn_world *world;
    tarn_ocean *ocean;
    tarn_shape *hull;
};

static bool go_world(struct contender *self, struct failure *failure)
{
    return succeeded(tarn_world_step(((struct trial *)self)->world, STEPS), failure);
}

static bool go_ocean(struct contender *self, struct failure *failure)
{
    return succeeded(tarn_ocean_step(((struct trial *)self)->ocean, STEPS), failure);
}

/* A conical island, with a boat circling off it. `side` counts the flow's cells, of which 24 on
 * each side are the rim. */
static bool open_world(struct trial *trial, struct bench *bench, int side, struct failure *failure)
{
    const int land_side = side - 48;
    float *heights = malloc((size_t)land_side * (size_t)land_side * sizeof *heights);
    if (!heights)
        return fail_memory(failure);
    for (int z = 0; z < land_side; z++)
        for (int x = 0; x < land_side; x++)
            heights[z * land_side + x] = fmaxf(12 - 60 * hypotf((float)x / (float)land_side - 0.5f,
                                                                (float)z / (float)land_side - 0.5f),
                                               -12);
    tarn_world_def def = tarn_world_default_def();
    def.land = (tarn_terrain){heights, land_side, land_side, 2};
    def.runtime = bench->runtime;
    const bool is_made = succeeded(tarn_world_create(&def, &trial->world), failure);
    free(heights);
    const tarn_place start = {0, -0.6f * (float)land_side};
    tarn_body_id id;
    return is_made &&
           succeeded(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {2, 1, 5}}, &trial->hull),
                     failure) &&
           succeeded(tarn_world_add_body(
                         trial->world,
                         &(tarn_body_def){trial->hull, 0.5f, {0, 0, start.z}, {0, 0, 0, 1}}, &id),
                     failure) &&
           succeeded(tarn_world_steer(trial->world, id, &(tarn_helm){3, 0.7f}), failure) &&
           succeeded(tarn_world_follow(trial->world, 0, start), failure) &&
           succeeded(tarn_world_step(trial->world, side == SIDE ? 900 : 60), failure);
}

static void close_trial(const struct trial *trial)
{
    tarn_world_destroy(trial->world);
    tarn_ocean_destroy(trial->ocean);
    tarn_shape_destroy(trial->hull);
}

static bool race(struct bench *bench, int side, struct timing *timing, struct failure *failure)
{
    struct trial ours = {{go_world}}, bare = {{go_ocean}};
    tarn_ocean_def def = tarn_ocean_default_def();
    def.runtime = bench->runtime;
    const bool done = open_world(&ours, bench, side, failure) &&
                      succeeded(tarn_ocean_create(&def, &bare.ocean), failure) &&
                      bench_race(&ours.contender, &bare.contender, timing, failure);
    timing->ours /= STEPS;
    timing->baseline /= STEPS;
    close_trial(&ours);
    close_trial(&bare);
    return done;
}

/* The same steps are taken several times, and each keeps its best time. What is then slow is its
 * own work, and not other load on the machine. */
static bool find_slowest(struct bench *bench, int side, struct timing *timing,
                         struct failure *failure)
{
    struct trial trial = {0};
    double best[INTERVAL_STEPS];
    void *start = NULL;
    size_t size;
    bool done = open_world(&trial, bench, side, failure) &&
                succeeded(tarn_world_save(trial.world, NULL, 0, &size), failure) &&
                ((start = malloc(size)) || fail_memory(failure)) &&
                succeeded(tarn_world_save(trial.world, start, size, &size), failure);
    for (int round = 0; round < ROUNDS && done; round++) {
        done = succeeded(tarn_world_restore(trial.world, start, size, NULL, 0), failure) &&
               succeeded(tarn_world_step(trial.world, 6), failure);
        for (int i = 0; i < INTERVAL_STEPS && done; i++) {
            const double began = clock_seconds();
            done = succeeded(tarn_world_step(trial.world, 1), failure);
            best[i] = fmin(clock_seconds() - began, round > 0 ? best[i] : HUGE_VAL);
        }
    }
    *timing = (struct timing){0};
    for (int i = 0; i < INTERVAL_STEPS && done; i++)
        *timing = (struct timing){fmax(timing->ours, best[i]),
                                  timing->baseline + best[i] / INTERVAL_STEPS};
    free(start);
    close_trial(&trial);
    return done;
}

const struct benchmark world_benchmarks[] = {
    {"world step 384", "a bare ocean's step", GOAL_COST, 4, race, SIDE},
    {"world step 384, slowest", "its mean step", GOAL_COST, 2, find_slowest, SIDE},
    {"world step 1214", "a bare ocean's step", GOAL_COST, 13, race, LARGE_SIDE},
    {0},
};
