/* A whole substep of flowing water, with friction and foam. */
#include "bench.h"

#include "app/workers.h"
#include "plain_flow.h"

#include <stdlib.h>

enum { SIDE = 512, STRIDE = SIDE + 2 * PLAIN_FLOW_RING, CHECKED_STEPS = 20, DEPTH = 3 };

static const float seconds = 0.04f; /* which needs one substep, on cells of a metre */

struct runner {
    struct contender contender;
    tarn_flow *flow;
};

struct plain_runner {
    struct contender contender;
    struct plain_flow flow;
    tarn_tasks tasks;
};

static bool go_ours(struct contender *self, struct failure *failure)
{
    tarn_flow *flow = ((struct runner *)self)->flow;
    tarn_flow_step(flow, 1);
    return tarn_flow_describe(flow).substeps == 1 ||
           fail(failure, "a step took several substeps, so the race would not be fair");
}

static bool go_plain(struct contender *self, struct failure *failure)
{
    (void)failure;
    struct plain_runner *plain = (struct plain_runner *)self;
    plain_flow_substep(&plain->flow, plain->tasks);
    return true;
}

/* Long waves over low hills, or with no `depth` one pond in a hollow. */
static bool runner_open(struct runner *runner, tarn_runtime runtime, float depth,
                        struct failure *failure)
{
    float *beds = calloc((size_t)2 * SIDE * SIDE, sizeof *beds);
    if (!beds)
        return fail_memory(failure);
    float *levels = beds + (ptrdiff_t)SIDE * SIDE;
    for (int z = 0, i = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++, i++) {
            beds[i] = depth > 0 ? 0.6f * sinf((float)x / 17) * cosf((float)z / 23) - depth
                                : hypotf((float)x - 200, (float)z - 200) / 8 - 2;
            levels[i] = 0.4f * cosf((float)x / 11 + (float)z / 29);
        }
    }
    tarn_flow_def def = tarn_flow_default_def();
    def.width = def.height = SIDE;
    def.bed = beds;
    def.step_seconds = seconds;
    def.runtime = runtime;
    runner->contender.go = go_ours;
    const bool made = succeeded(tarn_flow_create(&def, &runner->flow), failure) &&
                      succeeded(tarn_flow_set_water(runner->flow, levels, NULL), failure);
    free(beds);
    return made;
}

static bool agree(struct runner *ours, struct plain_runner *plain, struct failure *failure)
{
    const tarn_flow_def def = tarn_flow_default_def();
    tarn_flow_view view = tarn_flow_describe(ours->flow);
    plain->flow.ratio = seconds;
    plain->flow.friction = seconds * TARN_GRAVITY * def.manning * def.manning;
    plain->flow.foam_kept = 1 / (1 + seconds / def.foam_life);
    plain->flow.foam_gain = 0.2f;
    for (int i = 0; i < SIDE * SIDE; i++) {
        plain->flow.bed[i / SIDE * STRIDE + i % SIDE] = view.bed[i / SIDE * view.stride + i % SIDE];
        plain->flow.depth[i / SIDE * STRIDE + i % SIDE] =
            view.depths[i / SIDE * view.stride + i % SIDE];
    }
    for (int i = 0; i < CHECKED_STEPS; i++)
        if (!go_ours(&ours->contender, failure) || !go_plain(&plain->contender, failure))
            return false;
    view = tarn_flow_describe(ours->flow);
    float worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        worst = fmaxf(worst, fabsf(plain->flow.depth[i / SIDE * STRIDE + i % SIDE] -
                                   view.depths[i / SIDE * view.stride + i % SIDE]));
    return worst < 1e-4f || fail(failure, "the baseline disagrees by %g m", worst);
}

static bool race_plain(struct bench *bench, int size, struct timing *timing,
                       struct failure *failure)
{
    (void)size;
    struct runner ours = {0};
    struct plain_runner plain = {{go_plain}, .tasks = bench->runtime.tasks};
    float *memory = calloc((size_t)PLAIN_FLOW_PLANES * STRIDE * STRIDE, sizeof *memory);
    if (!memory)
        return fail_memory(failure);
    plain_flow_lay_out(&plain.flow, SIDE, memory);
    const bool done = runner_open(&ours, bench->runtime, DEPTH, failure) &&
                      agree(&ours, &plain, failure) &&
                      bench_race(&ours.contender, &plain.contender, timing, failure);
    tarn_flow_destroy(ours.flow);
    free(memory);
    return done;
}

static bool race_itself(tarn_runtime runtime, bool all_wet, tarn_runtime baseline_runtime,
                        struct timing *timing, struct failure *failure)
{
    struct runner ours = {0}, baseline = {0};
    const bool done = runner_open(&ours, runtime, all_wet ? DEPTH : 0, failure) &&
                      runner_open(&baseline, baseline_runtime, DEPTH, failure) &&
                      bench_race(&ours.contender, &baseline.contender, timing, failure);
    tarn_flow_destroy(ours.flow);
    tarn_flow_destroy(baseline.flow);
    return done;
}

/* This one chooses its own threads. */
static bool race_threads(struct bench *bench, int threads, struct timing *timing,
                         struct failure *failure)
{
    const tarn_runtime one = {.simd = bench->runtime.simd},
                       several = {.tasks = workers_start(threads), .simd = one.simd};
    const bool done = race_itself(several, true, one, timing, failure);
    workers_stop(several.tasks);
    return done;
}

static bool race_pond(struct bench *bench, int size, struct timing *timing, struct failure *failure)
{
    (void)size;
    return race_itself(bench->runtime, false, bench->runtime, timing, failure);
}

/* In water 3 and 20 cells deep. The second needs more levels of multigrid, and shorter steps. */
static bool race_dispersion(struct bench *bench, int depth, struct timing *timing,
                            struct failure *failure)
{
    struct runner runners[2] = {0};
    bool done = true;
    for (uint32_t i = 0; i < 2 && done; i++) {
        tarn_flow_def def = tarn_flow_default_def();
        def.step_seconds = depth > DEPTH ? 0.03f : seconds;
        def.dispersion = 1 - i;
        done = runner_open(&runners[i], bench->runtime, (float)depth, failure) &&
               succeeded(tarn_flow_tune(runners[i].flow, &def), failure);
    }
    done = done && bench_race(&runners[0].contender, &runners[1].contender, timing, failure);
    tarn_flow_destroy(runners[0].flow);
    tarn_flow_destroy(runners[1].flow);
    return done;
}

const struct benchmark flow_benchmarks[] = {
    {"flow substep 512", "plain loops", GOAL_SPEED_UP, 7, race_plain},
    {"flow on two threads", "the same on one", GOAL_SPEED_UP, 1.7, race_threads, 2},
    {"flow with one pond", "the same, all wet", GOAL_SPEED_UP, 15, race_pond},
    {"flow with dispersion", "the same without", GOAL_COST, 4, race_dispersion, DEPTH},
    {"flow with dispersion, deep", "the same without", GOAL_COST, 4, race_dispersion, 20},
    {0},
};
