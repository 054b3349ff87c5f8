/* The command line, with an argument on each line of the input. Nothing is read or written. */
#include "fuzz.h"

#include "app/batch/export_job.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1), *arguments[64];
    require(text);
    memcpy(text, data, size);
    int count = 0;
    for (char *next = text; next && count < (int)COUNT_OF(arguments);) {
        arguments[count++] = next;
        if ((next = strchr(next, '\n')))
            *next++ = '\0';
    }

    struct options options;
    struct export_job export_job;
    struct failure failure = {0};
    if (options_parse(&options, count, arguments, &failure) &&
        export_job_choose(&export_job, &options, &failure)) {
        char name[PATH_LIMIT];
        sequence_name(options.output ? options.output : "", options.steps, name);
        require(options.size.width <= IMAGE_SIDE_LIMIT && options.probe_count <= MAX_PROBES &&
                isfinite(options.relief));
    } else {
        require(failure.error_kind == ERROR_USAGE && failure.message[0]);
    }
    options_free(&options);
    free(text);
    return 0;
}
