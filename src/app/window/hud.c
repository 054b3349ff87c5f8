/* All that lies over the picture: the status, the help, notices and the panel. */
#include "app/window/viewer.h"

#include "app/reference.h"

static void append_speed(const struct viewer *viewer, char *buffer, size_t size)
{
    const double rate = viewer->pace.frames_per_second;
    const double triangles = rate * (double)renderer_triangles(viewer->display.renderer);
    if (viewer->paused) {
        text_append(buffer, size, "Paused\tat step %.0f; P goes on\n",
                    (double)viewer->session->steps);
        return;
    }
    if (rate > 0)
        text_append(buffer, size, "Frames/s\t%.0f\n", rate);
    if (triangles > 0)
        text_append(buffer, size, "Triangles/s\t%.2f million\n", triangles / 1e6);
}

void hud_update(struct viewer *viewer)
{
    const struct scene *scene = viewer->session->scene;
    char status[1024] = "", keys[4096] = "";
    scene->type->status(scene, status, sizeof status);
    if (scene->type->has_camera)
        text_append(
            status, sizeof status, "View\t%s, %s\n",
            scene->type->params[VIEW_CAMERA].words[setting_word(scene->settings, VIEW_CAMERA)],
            scene->type->params[VIEW_LOOK].words[setting_word(scene->settings, VIEW_LOOK)]);
    append_speed(viewer, status, sizeof status);
    if (viewer->session->recording.stream && viewer->session->recording_origin > 0)
        text_append(status, sizeof status, "Recording\t%s\n", viewer->session->recording.name);
    if (viewer->help)
        reference_append_keys(keys, sizeof keys, scene->type);
    const struct overlay_content content = {
        .status = status,
        .keys = keys,
        .notice = viewer->notice,
        .hint = viewer->knows_help ? "" : "F1: help    F2: control panel",
        .panel = viewer->panel ? viewer : NULL,
    };
    overlay_update(viewer->overlay, &content);
}

void hud_hear(struct viewer *viewer, struct overlay_event event)
{
    overlay_hear(viewer->overlay, event);
    if (viewer->panel && event.kind != OVERLAY_CURSOR)
        hud_update(viewer);
}
