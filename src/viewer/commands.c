/* Runs the user's commands, and tells them what came of it. */
#include "viewer/viewer.h"

#include "io/os/clock.h"

#include <stdarg.h>

static const double notice_seconds = 6;

void viewer_notify(struct viewer *viewer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
    viewer->notice_until = clock_seconds() + notice_seconds;
    viewer->dirty = true;
}

void viewer_show_failure(struct viewer *viewer, const struct failure *failure)
{
    fprintf(stderr, "%s%s\n", failure->located ? "" : "tarn: ", failure->message);
    viewer_notify(viewer, "%s", failure->message);
}

void viewer_end_setup(struct viewer *viewer)
{
    struct failure failure;
    if (viewer->session->steps == 0 && viewer->last_step > 0 &&
        !session_advance(viewer->session, 1, SHOW_BLEND, &failure))
        viewer_show_failure(viewer, &failure);
}

void viewer_cut_if_paused(struct viewer *viewer)
{
    struct failure failure;
    if (viewer->paused && viewer->session->steps > 0 &&
        camera_is_about_to_glide(viewer->session->scene) &&
        !session_run_line(viewer->session, "cut", &failure))
        viewer_show_failure(viewer, &failure);
}

void viewer_run(struct viewer *viewer, const struct command_lines *lines)
{
    if (lines->count > 0)
        viewer_end_setup(viewer);
    for (size_t i = 0; i < lines->count; i++) {
        struct failure failure;
        if (!session_run_line(viewer->session, lines->line[i], &failure))
            viewer_show_failure(viewer, &failure);
        viewer->dirty = true;
    }
    if (lines->count > 0)
        viewer_cut_if_paused(viewer);
}
