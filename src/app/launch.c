#include "app/launch.h"

#include "app/workers.h"
#include "io/os/signals.h"
#include "io/os/stream.h"
#include "io/os/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool launch_with_threads(struct options *options, launch_task *task, struct failure *failure)
{
    tarn_runtime *runtime = &options->request.host.runtime;
    if (tarn_simd_choose(TARN_SIMD_AUTO, &runtime->simd) != TARN_OK) {
        failure_set(failure, ERROR_USAGE,
                    "TARN_SIMD is not one that this processor has; choose from: auto");
        for (tarn_simd simd = TARN_SIMD_SCALAR, chosen; simd <= TARN_SIMD_AVX512; simd++)
            if (tarn_simd_choose(simd, &chosen) == TARN_OK)
                failure_append(failure, ", %s", tarn_simd_name(simd));
        return false;
    }
    runtime->tasks = workers_start(options->threads ? options->threads : thread_core_count());
    signals_watch();
    const bool done = task(options, failure);
    workers_stop(runtime->tasks);
    return done;
}

int launch(int argc, char **argv, launch_task *task)
{
    stream_set_up_standard();
    struct options options;
    struct failure failure;
    bool done = options_parse(&options, argc > 0 ? argc - 1 : 0, argv + 1, &failure) &&
                task(&options, &failure);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = fail(&failure, "cannot write to standard output: %s", strerror(errno));
    options_free(&options);
    if (done)
        return EXIT_SUCCESS;
    fprintf(stderr, "%s%s\n", failure.located ? "" : "tarn: ", failure.message);
    return (int)failure.error_kind;
}
