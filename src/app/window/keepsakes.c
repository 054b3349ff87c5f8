/* The files that a user saves from the window. None is ever written over. */
#include "app/window/viewer.h"

#include "app/output/capture.h"
#include "scenes/recording.h"

#include <time.h>

enum { NAME_LIMIT = 64 };

static void choose_name(const char *extension, char name[NAME_LIMIT])
{
    char stamp[32];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "tarn-%Y%m%d-%H%M%S", localtime(&now));
    snprintf(name, NAME_LIMIT, "%s%s", stamp, extension);
    for (int number = 2; platform_file_exists(name); number++)
        snprintf(name, NAME_LIMIT, "%s-%d%s", stamp, number, extension);
}

void keep_screenshot(struct viewer *viewer, struct view view)
{
    char name[NAME_LIMIT];
    choose_name(".png", name);
    struct capture capture = {.renderer = viewer->display.renderer};
    struct reel reel;
    struct failure failure;
    if (reel_open(&reel, &(struct reel_request){.name = name}, &failure) &&
        capture_frame(&capture, viewer->session, (struct view){view.size, view.blend}, &reel,
                      &failure) &&
        capture_flush(&capture, &reel, &failure) && reel_finish(&reel, &failure))
        viewer_notify(viewer, "Saved %s", name);
    else
        viewer_complain(viewer, &failure);
    reel_close(&reel);
    capture_close(&capture);
}

void keep_settings(struct viewer *viewer)
{
    char name[NAME_LIMIT];
    choose_name(".tarn", name);
    struct output output;
    struct failure failure;
    if (output_open(&output, name, &failure) &&
        recording_start(&output, viewer->session->scene, viewer->session->seed, &failure))
        viewer_notify(viewer, "Saved %s. Drop it on the window, or give it to --script.", name);
    else
        viewer_complain(viewer, &failure);
    output_close(&output);
}

void keep_recording(struct viewer *viewer)
{
    struct session *session = viewer->session;
    struct failure failure;
    if (session->recording.stream) {
        if (session_stop_recording(session, &failure))
            viewer_notify(viewer, "Recorded. For a video: tarn render --script %s -o water.mp4",
                          session->recording.name);
        else
            viewer_complain(viewer, &failure);
        return;
    }
    char name[NAME_LIMIT];
    choose_name(".tarn", name);
    if (session_record_afresh(session, name, &failure) &&
        session_advance(session, 1, SHOW_BLEND, &failure))
        viewer_notify(viewer, "Recording to %s", name);
    else
        viewer_complain(viewer, &failure);
}
