#include "app/batch/run.h"

#include <string.h>

static bool count_steps(struct run *run, struct failure *failure)
{
    const struct options *options = run->options;
    const struct scene_type *type = run->session.scene->type;
    const bool windowed = options->mode == MODE_WINDOW;
    run->steps = options->given[OPTION_STEPS] ? options->steps
                 : windowed                   ? NO_END
                                              : run->session.end;
    if (run->steps == NO_END && options->atlas.width > 0)
        run->steps = (uint64_t)options->atlas.width * (uint64_t)options->atlas.height;
    if (run->steps == NO_END && !windowed && type->period && type->period(run->session.scene) > 0)
        run->steps = type->period(run->session.scene);
    if (run->steps == NO_END && !windowed)
        return fail_usage(failure, "say how long to run with --steps N (%s takes %d a second)",
                          type->name, type->steps_per_second);
    return run->steps > 0 || !run->export_job.period ||
           fail_usage(failure, "%s would hold steps 1 to N, so --steps must be at least 1",
                      options->output);
}

bool run_prepare(struct run *run, struct failure *failure)
{
    const struct options *options = run->options;
    struct session_request request = options->request;
    request.outputs = (struct outputs){options->output, options->record, options->report};
    request.host.never_drawn = options->mode == MODE_EXPORT;
    request.host.exported_layer = options->layer;
    return export_job_choose(&run->export_job, options, failure) &&
           session_open(&run->session, &request, failure) && count_steps(run, failure) &&
           outputs_check_frames(&run->session.outputs, run->steps, failure) &&
           export_job_open(&run->export_job, &run->session, run->steps, failure) &&
           (!options->report || strcmp(options->report, "-") == 0 ||
            output_try(&run->report, options->report, failure));
}

bool run_report(struct run *run, struct failure *failure)
{
    if (!run->options->report)
        return true;
    struct report report = session_report(&run->session);
    report.frame_ms = run->frame_ms;
    report.height_scale = run->export_job.height_scale;
    if (!run->report.stream && strcmp(run->options->report, "-") != 0 &&
        !output_open(&run->report, run->options->report, failure))
        return false;
    report_write(run->report.stream ? run->report.stream : stdout, &report);
    return !run->report.stream || output_commit(&run->report, failure);
}

void run_close(struct run *run)
{
    output_close(&run->report);
    export_job_close(&run->export_job);
    session_close(&run->session);
}
