/* The text over the picture: the status, the help and notices. */
#include "viewer/input.h"

static void append_speed(const struct viewer *viewer, char *buffer, size_t size)
{
    const double rate = viewer->pace.frames_per_second;
    const double triangles = rate * (double)renderer_triangles(viewer->renderer);
    if (viewer->paused) {
        const struct keymap keymap = keyboard_map(viewer);
        text_append(buffer, size, "Paused\tat step %.0f; ", (double)viewer->session->steps);
        keymap_append_keys(&keymap, &(struct binding){"p", "P"}, buffer, size);
        text_append(buffer, size, " goes on\n");
        return;
    }
    if (rate > 0)
        text_append(buffer, size, "Frames/s\t%.0f\n", rate);
    if (triangles > 0)
        text_append(buffer, size, "Triangles/s\t%.2f million\n", triangles / 1e6);
}

static void append_status(const struct viewer *viewer, char *buffer, size_t size)
{
    const struct session *session = viewer->session;
    const struct scene *scene = session->scene;
    const struct param *params = scene->type->params;
    const bool brief = toolbox_of(scene) != NULL; /* leaves the view clear for editing */
    if (!brief)
        scene->type->status(scene, buffer, size);
    if (!brief && scene->type->has_camera && camera_is_used(scene))
        text_append(buffer, size, "View\t%s, %s\n",
                    params[VIEW_CAMERA].words[setting_word(scene->settings, VIEW_CAMERA)],
                    params[VIEW_LOOK].words[setting_word(scene->settings, VIEW_LOOK)]);
    if (!brief || viewer->paused)
        append_speed(viewer, buffer, size);
    if (session->recording.stream && session->recording_origin > 0)
        text_append(buffer, size, "Recording\t%s\n", session->recording.name);
}

void viewer_hud(const struct viewer *viewer, struct hud *hud)
{
    hud->status[0] = hud->keys[0] = '\0';
    hud->message = viewer->notice;
    if (!viewer->hides_status)
        append_status(viewer, hud->status, sizeof hud->status);
    const struct scene *scene = viewer->session->scene;
    const bool offers_help = !viewer->knows_help && !viewer->hides_status && !toolbox_of(scene);
    if (offers_help && scene->type->has_camera &&
        !camera_is_used(scene)) /* a legend is at the foot */
        text_append(hud->status, sizeof hud->status, "F1\thelp\n");
    else if (offers_help && !viewer->notice[0])
        hud->message = viewer->has_panel ? "F1: help    F2: control panel" : "F1: help";
    if (viewer->help) {
        const struct keymap keymap = keyboard_map(viewer);
        keymap_append_help(&keymap, scene->type, scene, hud->keys, sizeof hud->keys);
    }
}
