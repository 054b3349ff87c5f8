/* A million wave particles and their field, against summing each one's bump directly. */
#include "bench.h"

#include "plain.h"

#include <stdlib.h>

enum { SIDE = 512, COUNT = 1000000 };

static const float radius = 4, stride = 0.1f; /* cells */

struct contest {
    struct contender ours;
    tarn_waves *waves;
    struct direct {
        struct contender contender;
        tarn_particle particles[COUNT];
        struct plain_swarm swarm;
        tarn_tasks tasks;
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
    plain_particles(&direct->swarm, direct->tasks);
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

/* Tarn's field is a separable approximation, so the two agree only so far. */
static bool agree(struct contest *contest, struct failure *failure)
{
    static const float tolerance = 0.06f; /* of the peak */
    if (!go_ours(&contest->ours, failure) || !go_direct(&contest->direct.contender, failure))
        return false;
    const tarn_heights ours = tarn_waves_heights(contest->waves);
    float peak = 0, worst = 0;
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            const float direct = contest->direct.swarm.fields[z * SIDE + x];
            peak = fmaxf(peak, direct);
            worst = fmaxf(worst, fabsf(ours.cells[z * ours.stride + x] - direct));
        }
    }
    return worst < tolerance * peak ||
           fail(failure, "the baseline disagrees by %.0f%% of its peak", 100 * worst / peak);
}

static bool race(struct bench *bench, int size, struct timing *timing, struct failure *failure)
{
    (void)size;
    struct contest *contest = calloc(1, sizeof *contest);
    if (!contest)
        return fail_memory(failure);
    const tarn_tasks tasks = bench->runtime.tasks;
    float *fields = calloc((size_t)tasks.workers * SIDE * SIDE, sizeof *fields);
    contest->ours.go = go_ours;
    contest->direct.contender.go = go_direct;
    contest->direct.swarm =
        (struct plain_swarm){contest->direct.particles, COUNT, stride, radius, SIDE, fields};
    contest->direct.tasks = tasks;
    tarn_waves_def def = tarn_waves_default_def();
    def.width = def.height = SIDE;
    def.cell_size = 1;
    def.step_seconds = 0.01f;
    def.speed = stride / def.step_seconds;
    def.radius = radius;
    def.least_amplitude = 1e-6f;
    def.split = 3;
    def.budget = (size_t)2 * COUNT;
    def.runtime = bench->runtime;
    const bool done = (fields || fail_memory(failure)) &&
                      succeeded(tarn_waves_create(&def, &contest->waves), failure) &&
                      fill(contest, failure) && agree(contest, failure) &&
                      bench_race(&contest->ours, &contest->direct.contender, timing, failure);
    tarn_waves_destroy(contest->waves);
    free(fields);
    free(contest);
    return done;
}

const struct benchmark wave_benchmarks[] = {
    {"a million particles", "direct summation", GOAL_SPEED_UP, 45, race},
    {0},
};
