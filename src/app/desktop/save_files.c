/* The files that a user saves from the window. None is ever written over. */
#include "app/desktop/desktop.h"

#include "app/batch/capture.h"
#include "io/os/path.h"
#include "session/recording.h"

#include <time.h>

enum { NAME_LIMIT = 64 };

static void choose_name(const char *extension, char name[NAME_LIMIT])
{
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "tarn-%Y%m%d-%H%M%S", localtime(&now));
    snprintf(name, NAME_LIMIT, "%s%s", stamp, extension);
    for (int number = 2; path_exists(name); number++)
        snprintf(name, NAME_LIMIT, "%s-%d%s", stamp, number, extension);
}

void save_screenshot(struct viewer *viewer)
{
    const struct view view = viewer_view(viewer);
    char name[NAME_LIMIT];
    choose_name(".png", name);
    struct capture capture = {.renderer = viewer->renderer};
    struct image_sink sink;
    struct failure failure;
    if (image_sink_open(&sink, &(struct image_sink_request){.name = name}, &failure) &&
        capture_frame(&capture, viewer->session, (struct view){view.size, view.blend}, &sink,
                      &failure) &&
        capture_flush(&capture, &sink, &failure) && image_sink_finish(&sink, &failure))
        viewer_notify(viewer, "Saved %s", name);
    else
        viewer_show_failure(viewer, &failure);
    image_sink_close(&sink);
    capture_close(&capture);
}

void save_settings(struct viewer *viewer)
{
    char name[NAME_LIMIT];
    choose_name(".tarn", name);
    struct output output;
    struct failure failure;
    if (output_open(&output, name, &failure) &&
        recording_start(&output, viewer->session->scene, viewer->session->seed, &failure))
        viewer_notify(viewer, "Saved %s. Drop it on the window, or give it to --script.", name);
    else
        viewer_show_failure(viewer, &failure);
    output_close(&output);
}

void save_layer(struct viewer *viewer, const char *name)
{
    const struct scene *scene = viewer->session->scene;
    const struct layer *layer = scene_layer(scene->type, name);
    char file[NAME_LIMIT];
    choose_name(layer->extension, file);
    struct output output;
    struct failure failure;
    if (output_open(&output, file, &failure) && layer->write(scene, &output, &failure) &&
        output_commit(&output, &failure))
        viewer_notify(viewer, "Saved %s", file);
    else
        viewer_show_failure(viewer, &failure);
    output_close(&output);
}

void toggle_recording(struct viewer *viewer)
{
    struct session *session = viewer->session;
    struct failure failure;
    if (session->recording.stream) {
        if (session_stop_recording(session, &failure))
            viewer_notify(viewer, "Recorded. For a video: tarn render --script %s -o water.mp4",
                          session->recording.name);
        else
            viewer_show_failure(viewer, &failure);
        return;
    }
    char name[NAME_LIMIT];
    choose_name(".tarn", name);
    if (session_restart_recording(session, name, &failure) &&
        session_advance(session, 1, SHOW_BLEND, &failure))
        viewer_notify(viewer, "Recording to %s", name);
    else
        viewer_show_failure(viewer, &failure);
}
