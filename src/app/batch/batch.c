#include "app/batch/batch.h"

#include "io/os/clock.h"
#include "io/os/signals.h"
#include "io/os/stream.h"
#include "session/seamless_loop.h"

#include <inttypes.h>

/* Wall time, in seconds. */
static const double progress_interval = 0.2;
static const double min_stride_time = 0.1, max_stride_time = 0.4;

enum { MAX_STRIDE = 256 }; /* steps */

struct progress {
    bool on_terminal;
    bool shown;
    double start;
    double next;
};

static void show_progress(struct progress *progress, uint64_t done, uint64_t total)
{
    const double now = clock_seconds();
    if (!progress->on_terminal || now < progress->next)
        return;
    const double fraction = (double)done / (double)total;
    fprintf(stderr, "\rstep %" PRIu64 " of %" PRIu64 " (%.0f%%), %.0f s left    ", done, total,
            floor(100 * fraction), (now - progress->start) * (1 - fraction) / fraction);
    progress->shown = true;
    progress->next = now + progress_interval;
}

static bool run_steps(struct session *session, uint64_t steps, struct export_job *export_job,
                      struct progress *progress, struct failure *failure)
{
    for (uint64_t stride = 1; session->steps < steps;) {
        const uint64_t left = steps - session->steps;
        const double start = clock_seconds();
        if (!session_advance(session, stride < left ? stride : left,
                             export_job_showing(export_job, session), failure))
            return false;
        if (session->steps < steps && !export_job_write(export_job, session, false, failure))
            return false;
        if (signals_interrupted())
            return fail(failure, "interrupted after %" PRIu64 " of %" PRIu64 " steps",
                        session->steps, steps);
        show_progress(progress, session->steps, steps);

        /* Long strides let the library batch steps; short ones keep Ctrl-C prompt. */
        const double elapsed = clock_seconds() - start;
        if (!export_job->period && elapsed < min_stride_time && stride < MAX_STRIDE)
            stride *= 2;
        else if (elapsed > max_stride_time && stride > 1)
            stride /= 2;
    }
    return true;
}

bool batch_run(struct run *run, struct failure *failure)
{
    struct session *session = &run->session;
    struct export_job *export_job = &run->export_job;
    if (!run_prepare(run, failure) ||
        !(run->options->given[OPTION_LOOP] ? seamless_loop_settle(session, run->steps, failure)
                                           : session_begin(session, run->options->record, failure)))
        return false;
    struct progress progress = {.on_terminal = stream_is_terminal(stderr),
                                .start = clock_seconds()};
    progress.next = progress.start + 1;
    const bool ran = run_steps(session, run->steps, export_job, &progress, failure);
    if (progress.shown)
        fprintf(stderr, "\r%72s\r", ""); /* not every console has ANSI escapes */
    if (!ran || !session_finish(session, failure) ||
        !export_job_write(export_job, session, true, failure))
        return false;
    if (export_job->capture.frames > 0)
        run->frame_ms = export_job->capture.seconds * 1000 / (double)export_job->capture.frames;
    return true;
}
