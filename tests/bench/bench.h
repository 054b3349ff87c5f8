/* `tarn bench`: each benchmark times Tarn against a stated baseline, turn and turn about. */
#ifndef TARN_TESTS_BENCH_BENCH_H
#define TARN_TESTS_BENCH_BENCH_H

#include "app/batch/capture.h"
#include "app/options.h"

struct bench {
    tarn_runtime runtime;
    struct offscreen *offscreen; /* made by bench_renderer */
};

/* Seconds for one go. */
struct timing {
    double ours;
    double baseline;
};

enum goal {
    GOAL_SPEED_UP, /* baseline / ours is at least the target */
    GOAL_COST,     /* ours / baseline is at most the target */
};

struct benchmark {
    const char *name;
    const char *baseline;
    enum goal goal;
    double target; /* a budget, or a floor a little short of what Tarn does */
    bool (*run)(struct bench *bench, int size, struct timing *timing, struct failure *failure);
    int size;
};

/* Each table ends with a null name. */
extern const struct benchmark grid_benchmarks[], step_benchmarks[], memory_benchmarks[],
    picture_benchmarks[], wave_benchmarks[], flow_benchmarks[], body_benchmarks[],
    ocean_benchmarks[], world_benchmarks[], frame_benchmarks[];

/* The first member of whatever is timed. */
struct contender {
    bool (*go)(struct contender *self, struct failure *failure);
};

/* Gives the median of several rounds of each, so that other load on the machine hits both alike. */
bool bench_race(struct contender *ours, struct contender *baseline, struct timing *timing,
                struct failure *failure);

/* A new one, for renderer_destroy; null on failure. */
struct renderer *bench_renderer(struct bench *bench, struct failure *failure);

#endif
