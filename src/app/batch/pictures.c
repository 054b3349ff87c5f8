/* What `tarn render` writes. */
#include "app/batch/export_job.h"

#include "io/os/signals.h"

/* A video or an atlas keeps the size of its first frame. */
static bool add_frame(struct export_job *export_job, struct session *session, float blend,
                      struct failure *failure)
{
    const bool keeps_size =
        export_job->capture.frames > 0 && !sequence_is_pattern(export_job->options->output);
    const struct view view = {keeps_size ? export_job->capture.size : export_job->options->size,
                              blend};
    export_job->capture.supersamples = !export_job->options->given[OPTION_QUICK];
    return capture_frame(&export_job->capture, session, view, &export_job->sink, failure);
}

static bool finish(struct export_job *export_job, struct failure *failure)
{
    return capture_flush(&export_job->capture, &export_job->sink, failure) &&
           image_sink_finish(&export_job->sink, failure);
}

static bool write_picture(struct export_job *export_job, struct session *session, bool last,
                          struct failure *failure)
{
    return add_frame(export_job, session, 1, failure) && (!last || finish(export_job, failure));
}

/* Frame k, counting from 1, shows the moment k / fps. The last may be up to half a frame early. */
static bool write_video(struct export_job *export_job, struct session *session, bool last,
                        struct failure *failure)
{
    const double fps = export_job->sink.request.video.fps, now = session_seconds(session);
    const double due = last ? fmax(round(now * fps), 1) : now * fps + 1e-6;
    while ((double)export_job->capture.frames + 1 <= due && !signals_interrupted()) {
        const double ago = now - ((double)export_job->capture.frames + 1) / fps;
        const double blend = 1 - ago * session->scene->type->steps_per_second;
        if (!add_frame(export_job, session, blend > 0.9999 ? 1 : (float)fmax(blend, 0), failure))
            return false;
    }
    return !last || finish(export_job, failure);
}

const struct format picture_formats[] = {
    {NULL, ".png", MEDIUM_IMAGES, write_picture, 1U << OPTION_ATLAS},
    {NULL, ".mp4", MEDIUM_VIDEO, write_video, 1U << OPTION_FPS, VIDEO_MP4},
    {NULL, ".webm", MEDIUM_VIDEO, write_video, 1U << OPTION_FPS, VIDEO_WEBM},
    {NULL, ".gif", MEDIUM_VIDEO, write_video, 1U << OPTION_FPS, VIDEO_GIF},
    {0},
};
