#include "app/batch/batch.h"
#include "app/desktop/window.h"
#include "app/launch.h"
#include "app/reference.h"
#include "io/os/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char **arguments;

static bool run_scene(struct options *options, struct failure *failure)
{
    struct run *run = calloc(1, sizeof *run);
    if (!run)
        return fail_memory(failure);
    run->options = options;
    const bool done = (options->mode == MODE_WINDOW ? window_run : batch_run)(run, failure) &&
                      run_report(run, failure);
    run_close(run);
    free(run);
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
    case MODE_BENCH:
        process_exec("tarn-bench", arguments);
        return fail(
            failure,
            "cannot start tarn-bench, which should lie beside tarn: %s; ./dev build makes it",
            strerror(errno));
    default: return launch_with_threads(options, run_scene, failure);
    }
}

int main(int argc, char **argv)
{
    arguments = argv;
    return launch(argc, argv, dispatch);
}
