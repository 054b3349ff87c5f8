#include "bench.h"

#include "app/launch.h"
#include "io/os/clock.h"
#include "io/os/signals.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 15 };
static const double round_seconds = 0.06;

static const struct benchmark *const tables[] = {grid_benchmarks,
                                                 step_benchmarks,
                                                 memory_benchmarks,
                                                 picture_benchmarks,
                                                 wave_benchmarks,
                                                 flow_benchmarks,
                                                 body_benchmarks,
                                                 ocean_benchmarks,
                                                 world_benchmarks,
                                                 frame_benchmarks,
                                                 NULL};

static bool time_round(struct contender *contender, double *seconds, struct failure *failure)
{
    const double start = clock_seconds();
    double goes = 0;
    do {
        if (!contender->go(contender, failure))
            return false;
        goes++;
        *seconds = clock_seconds() - start;
    } while (*seconds < round_seconds);
    *seconds /= goes;
    return !signals_interrupted() || fail(failure, "interrupted");
}

static int compare_seconds(const void *first, const void *second)
{
    const double *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static double median(double seconds[ROUNDS])
{
    qsort(seconds, ROUNDS, sizeof *seconds, compare_seconds);
    return seconds[ROUNDS / 2];
}

bool bench_race(struct contender *ours, struct contender *baseline, struct timing *timing,
                struct failure *failure)
{
    /* The first round warms caches, maps memory and compiles shaders, and is left out. */
    double our_seconds[ROUNDS + 1], baseline_seconds[ROUNDS + 1];
    for (int round = 0; round <= ROUNDS; round++)
        if (!time_round(baseline, &baseline_seconds[round], failure) ||
            !time_round(ours, &our_seconds[round], failure))
            return false;
    *timing = (struct timing){median(our_seconds + 1), median(baseline_seconds + 1)};
    return true;
}

struct renderer *bench_renderer(struct bench *bench, struct failure *failure)
{
    if (!bench->offscreen)
        bench->offscreen = offscreen_create(failure);
    if (!bench->offscreen)
        return NULL;
    struct renderer *renderer = renderer_create_in_context();
    if (!renderer)
        (void)fail_memory(failure);
    return renderer;
}

/* Returns whether it met its target. */
static bool print_result(const struct benchmark *benchmark, struct timing timing, bool json,
                         bool first)
{
    const bool is_cost = benchmark->goal == GOAL_COST;
    const double ratio = is_cost ? timing.ours / timing.baseline : timing.baseline / timing.ours;
    const bool met = is_cost ? ratio <= benchmark->target : ratio >= benchmark->target;
    if (json) {
        printf(
            "%s\n    {\"name\": \"%s\", \"baseline\": \"%s\", \"ms\": %.6g, \"baseline_ms\": %.6g, "
            "\"kind\": \"%s\", \"ratio\": %.4g, \"target\": %g, \"met\": %s}",
            first ? "" : ",", benchmark->name, benchmark->baseline, timing.ours * 1000,
            timing.baseline * 1000, is_cost ? "cost" : "speed-up", ratio, benchmark->target,
            met ? "true" : "false");
    } else {
        char target[32] = "";
        text_append(target, sizeof target, "%s %gx%s", is_cost ? "<=" : ">=", benchmark->target,
                    met ? "" : " MISSED");
        printf("%-26s %9.4f %11.4f %7.2fx %-6s  %-14s %s\n", benchmark->name, timing.ours * 1000,
               timing.baseline * 1000, ratio, is_cost ? "cost" : "faster", target,
               benchmark->baseline);
    }
    fflush(stdout);
    return met;
}

static void print_heading(const struct bench *bench, bool json)
{
    const char *simd = tarn_simd_name(bench->runtime.simd);
    const int threads = bench->runtime.tasks.workers;
    if (json)
        printf("{\n  \"simd\": \"%s\",\n  \"threads\": %d,\n  \"benchmarks\": [", simd, threads);
    else
        printf("%s, threads: %d\n%-26s %9s %11s %8s %-6s  %-14s %s\n", simd, threads, "benchmark",
               "ms", "baseline ms", "ratio", "", "target", "baseline");
}

static bool run_chosen(struct bench *bench, const struct options *options, struct failure *failure)
{
    size_t count = 0;
    char missed[512] = "";
    for (size_t i = 0; tables[i]; i++) {
        for (const struct benchmark *benchmark = tables[i]; benchmark->name; benchmark++) {
            if (options->only && !strstr(benchmark->name, options->only))
                continue;
            if (count == 0)
                print_heading(bench, options->given[OPTION_JSON]);
            struct timing timing;
            if (!benchmark->run(bench, benchmark->size, &timing, failure))
                return false;
            if (!print_result(benchmark, timing, options->given[OPTION_JSON], count++ == 0))
                text_append(missed, sizeof missed, "%s'%s'", missed[0] ? ", " : "",
                            benchmark->name);
        }
    }
    if (count == 0)
        return fail_usage(failure, "no benchmark's name contains '%.80s'",
                          options->only ? options->only : "");
    if (options->given[OPTION_JSON])
        puts("\n  ]\n}");
    else if (bench->offscreen)
        printf("drawn by %s\n", renderer_device());
    return !options->given[OPTION_CHECK] || !missed[0] ||
           fail(failure, "missed its target: %s", missed);
}

static bool run_all(struct options *options, struct failure *failure)
{
    struct bench bench = {.runtime = options->request.host.runtime};
    const bool done = run_chosen(&bench, options, failure);
    offscreen_destroy(bench.offscreen);
    return done;
}

static bool dispatch(struct options *options, struct failure *failure)
{
    return options->mode == MODE_BENCH ? launch_with_threads(options, run_all, failure)
                                       : fail_usage(failure, "run the benchmarks with: tarn bench");
}

int main(int argc, char **argv)
{
    return launch(argc, argv, dispatch);
}
