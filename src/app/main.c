#include "app/batch.h"
#include "app/bench/bench.h"
#include "app/reference.h"
#include "app/window/window.h"
#include "app/workers.h"
#include "scenes/laps.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Everything that one run of a scene holds. */
struct run {
    struct session session;
    struct product product;
    struct output report;
};

static bool write_report(struct run *run, const struct options *options, double frame_ms,
                         struct failure *failure)
{
    if (!options->report)
        return true;
    struct report report = session_report(&run->session);
    report.frame_ms = frame_ms;
    report.height_scale = run->product.height_scale;
    report_write(run->report.stream ? run->report.stream : stdout, &report);
    return !run->report.stream || output_publish(&run->report, failure);
}

static bool check_not_output(const struct options *options, const char *input,
                             struct failure *failure)
{
    const char *const outputs[] = {options->output, options->record, options->report};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (input && outputs[i] && platform_same_file(input, outputs[i]))
            return refuse(failure, "%s is an input of this run; write to another file", outputs[i]);
    return true;
}

static bool protect_inputs(const struct options *options, const struct session *session,
                           struct failure *failure)
{
    for (size_t i = 0; i < options->request.scripts.count; i++)
        if (!check_not_output(options, options->request.scripts.items[i], failure))
            return false;
    for (size_t i = 0; i < MOST_PARAMS; i++)
        if (!check_not_output(options, session->scene->settings->paths[i], failure))
            return false;
    return true;
}

static bool carry_out(struct run *run, const struct options *options, struct failure *failure)
{
    struct session *session = &run->session;
    struct product *product = &run->product;
    const bool windowed = options->mode == MODE_WINDOW;
    uint64_t steps = 0;
    if (!product_choose(product, options, failure) ||
        !session_open(session, &options->request, failure) ||
        !protect_inputs(options, session, failure) ||
        (!windowed && !batch_count_steps(options, session, product, &steps, failure)) ||
        !product_open(product, session, steps, failure))
        return false;
    if (options->report && strcmp(options->report, "-") != 0 &&
        !output_open(&run->report, options->report, failure))
        return false;

    double frame_ms = 0;
    if (windowed)
        return window_run(session, options, product, &frame_ms, failure) &&
               write_report(run, options, frame_ms, failure);
    if (!(options->given[OPTION_LOOP] ? laps_settle(session, steps, failure)
                                      : session_begin(session, options->record, failure)) ||
        !batch_run(session, steps, product, failure))
        return false;
    if (product->capture.frames > 0)
        frame_ms = product->capture.seconds * 1000 / (double)product->capture.frames;
    return write_report(run, options, frame_ms, failure);
}

static bool run_scene(const struct options *options, struct failure *failure)
{
    struct run *run = calloc(1, sizeof *run);
    if (!run)
        return fail_memory(failure);
    const bool done = carry_out(run, options, failure);
    output_close(&run->report);
    product_close(&run->product);
    session_close(&run->session);
    free(run);
    return done;
}

static bool run_with_threads(struct options *options, struct failure *failure)
{
    tarn_runtime *runtime = &options->request.runtime;
    if (tarn_simd_choose(TARN_SIMD_AUTO, &runtime->simd) != TARN_OK) {
        failure_set(failure, BLAME_REQUEST,
                    "TARN_SIMD is not one that this processor has; choose from: auto");
        for (tarn_simd simd = TARN_SIMD_SCALAR, chosen; simd <= TARN_SIMD_NEON; simd++)
            if (tarn_simd_choose(simd, &chosen) == TARN_OK)
                failure_append(failure, ", %s", tarn_simd_name(simd));
        return false;
    }
    runtime->tasks = workers_start(options->threads ? options->threads : platform_cores());
    if (runtime->tasks.workers < options->threads)
        fputs("tarn: using one thread; more need a build with pthreadpool\n", stderr);
    platform_watch_signals();
    const bool done =
        options->mode == MODE_BENCH ? bench_run(options, failure) : run_scene(options, failure);
    workers_stop(runtime->tasks);
    return done;
}

static void print_params(const struct options *options)
{
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        if (options->request.scene && options->request.scene != scene_types[i])
            continue;
        if (i > 0 && !options->request.scene)
            putchar('\n');
        reference_print(stdout, scene_types[i], options->given[OPTION_MARKDOWN]);
    }
}

static bool dispatch(struct options *options, struct failure *failure)
{
    switch (options->mode) {
    case MODE_HELP: options_print_help(stdout); return true;
    case MODE_VERSION: printf("tarn %s\n", tarn_version()); return true;
    case MODE_PARAMS: print_params(options); return true;
    default: return run_with_threads(options, failure);
    }
}

int main(int argc, char **argv)
{
    struct options options;
    struct failure failure;
    bool done = options_parse(&options, argc > 0 ? argc - 1 : 0, argv + 1, &failure) &&
                dispatch(&options, &failure);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = fail(&failure, "cannot write to standard output: %s", strerror(errno));
    options_free(&options);
    if (done)
        return EXIT_SUCCESS;
    fprintf(stderr, "%s%s\n", failure.located ? "" : "tarn: ", failure.message);
    return (int)failure.blame;
}
