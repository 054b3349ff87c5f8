/* What the cameras of the river and the shore have in common. */
#include "scenes/site/site.h"

struct pose site_camera_path(const struct scene *scene, int mode, double seconds)
{
    /* The first camera stays still, since the tools pick through it. */
    return mode != CAMERA_DEMO && has_vehicle(scene) ? follow_camera_path(scene, mode, seconds)
                                                     : scene->camera.rig.home;
}

enum camera_mount site_camera_mount(const struct scene *scene, int mode)
{
    return mode == CAMERA_DEMO ? MOUNT_NONE : follow_camera_mount(scene, mode);
}

struct pose site_landscape_view(const struct land *land)
{
    struct pose view = land->landscape->view;
    view.target = glms_vec3_scale(view.target, land->scale);
    view.distance *= land->scale;
    return view;
}

bool site_is_chart(const struct scene *scene)
{
    return !camera_is_used(scene);
}
