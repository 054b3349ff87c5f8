/* A million wave particles and their field, against summing each one's bump directly. */
#include "app/bench/bench.h"

#include "app/bench/plain.h"

#include <stdlib.h>

enum { SIDE = 512, COUNT = 1000000 };

static const float radius = 4, stride = 0.1f; /* cells */

struct contest {
    struct contender ours;
    tarn_waves *waves;
    struct direct {
        struct contender contender;
        tarn_particle particles[COUNT];
        float field[SIDE * SIDE];
    } direct;
};

static bool go_ours(struct contender *self, struct failure *failure)
{
    tarn_waves *waves = ((struct contest *)self)->waves;
    tarn_waves_step(waves, 1);
    tarn_waves_heights(waves);
    return tarn_waves_count(waves) >= COUNT ||
           fail(failure, "particles were lost, so the race would not be fair");
}

static bool go_direct(struct contender *self, struct failure *failure)
{
    (void)failure;
    struct direct *direct = (struct direct *)self;
    plain_particles(direct->particles, COUNT, stride, radius, SIDE, direct->field);
    return true;
}

/* They start in no order, and spread slowly enough that only a few in a hundred split in the race.
 */
static bool fill(struct contest *contest, struct failure *failure)
{
    tarn_random random = tarn_random_seeded(1);
    for (tarn_particle *particle = contest->direct.particles;
         particle < contest->direct.particles + COUNT; particle++) {
        float draws[5];
        for (int i = 0; i < 5; i++)
            draws[i] = tarn_random_between(&random, -1, 1);
        *particle = (tarn_particle){
            215 * draws[0],   215 * draws[1], cosf(GLM_PIf * draws[2]), sinf(GLM_PIf * draws[2]),
            1 + draws[3] / 2, 0.001f,         1.3f + 0.7f * draws[4]};
        if (!succeeded(tarn_waves_emit(contest->waves, particle), failure))
            return false;
    }
    return true;
}

static bool race(struct bench *bench, int size, struct timing *timing, struct failure *failure)
{
    (void)size;
    struct contest *contest = calloc(1, sizeof *contest);
    if (!contest)
        return fail_memory(failure);
    contest->ours.go = go_ours;
    contest->direct.contender.go = go_direct;
    const tarn_waves_def def = {SIDE,
                                SIDE,
                                1,
                                0.01f,
                                stride / 0.01f,
                                radius,
                                1e-6f,
                                3,
                                (size_t)2 * COUNT,
                                .runtime = bench->runtime};
    const bool done = succeeded(tarn_waves_create(&def, &contest->waves), failure) &&
                      fill(contest, failure) &&
                      bench_race(&contest->ours, &contest->direct.contender, timing, failure);
    tarn_waves_destroy(contest->waves);
    free(contest);
    return done;
}

const struct benchmark wave_benchmarks[] = {
    {"a million particles", "direct summation", GOAL_SPEED_UP, 80, race},
    {0},
};
