#include "kit/world/camera.h"

#include "kit/scene.h"

static const double ease_seconds = 1.5;
static const double orbit_degrees_per_second = 9;
static const float max_pitch = 89.5f; /* degrees */

/* Tuned for the look. */
static const float min_portrait_aspect = 0.4f;
static const float portrait_widening = 0.7f; /* 1 would keep the view's width, and 0 its height */
static const float dive_zoom = 0.36f;
enum { DIVE_PITCH_DEGREES = -24, RECENTRE_DEGREES = 30 };

struct pose pose_between(vec3s eye, vec3s target)
{
    const vec3s offset = glms_vec3_sub(eye, target);
    return (struct pose){.target = target,
                         .yaw = glm_deg(atan2f(offset.x, offset.z)),
                         .pitch = glm_deg(atan2f(offset.y, hypotf(offset.x, offset.z))),
                         .distance = glms_vec3_norm(offset)};
}

static vec3s eye_of(struct pose pose)
{
    const float yaw = glm_rad(pose.yaw), pitch = glm_rad(pose.pitch);
    const vec3s offset = {{sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)}};
    return glms_vec3_muladds(offset, pose.distance, pose.target);
}

static struct pose lerp_pose(struct pose from, struct pose to, float fraction)
{
    return (struct pose){.target = glms_vec3_lerp(from.target, to.target, fraction),
                         .yaw = from.yaw + (to.yaw - from.yaw) * fraction,
                         .pitch = glm_lerp(from.pitch, to.pitch, fraction),
                         .distance = glm_lerp(from.distance, to.distance, fraction)};
}

static enum camera_mount mount_of(const struct scene *scene)
{
    const struct camera *camera = &scene->camera;
    return camera->rig.mount && camera->mode != CAMERA_FREE && camera->mode != CAMERA_ORBIT
               ? camera->rig.mount(scene, camera->mode)
               : MOUNT_NONE;
}

static struct pose user_adjusted_path(const struct scene *scene, double seconds)
{
    const struct camera *camera = &scene->camera;
    struct pose pose = camera->rig.path(scene, camera->mode, seconds);
    const vec3s eye = eye_of(pose);
    pose.yaw += camera->turn.x;
    pose.pitch = glm_clamp(pose.pitch + camera->turn.y, -max_pitch, max_pitch);
    if (mount_of(scene) == MOUNT_ABOARD)
        pose.target = glms_vec3_add(pose.target, glms_vec3_sub(eye, eye_of(pose)));
    pose.distance *= camera->zoom;
    return pose;
}

/* The pose that the current mode asks for, before easing. */
static struct pose goal_at(const struct scene *scene, double seconds)
{
    const struct camera *camera = &scene->camera;
    if (camera->mode == CAMERA_FREE)
        return camera->start;
    if (camera->mode != CAMERA_ORBIT)
        return user_adjusted_path(scene, seconds);
    struct pose goal = camera->rig.home;
    goal.distance *= camera->zoom;
    const double orbit_seconds = loop_time(seconds - camera->since, 360 / orbit_degrees_per_second,
                                           scene_loop_seconds(scene));
    goal.yaw = camera->start.yaw + (float)fmod(orbit_seconds * orbit_degrees_per_second, 360);
    return goal;
}

static struct pose pose_at(const struct scene *scene, double seconds)
{
    const struct camera *camera = &scene->camera;
    struct pose goal = goal_at(scene, seconds);
    const float progress = (float)((seconds - camera->since) / ease_seconds);
    if (!camera->easing || progress >= 1)
        return goal;
    /* Take the shorter arc as measured at the start of the ease, so that a moving goal can't flip
     * the direction. */
    const float initial_goal_yaw = goal_at(scene, camera->since).yaw;
    goal.yaw = camera->start.yaw + remainderf(initial_goal_yaw - camera->start.yaw, 360) +
               remainderf(goal.yaw - initial_goal_yaw, 360);
    return lerp_pose(camera->start, goal, glm_smoothstep(0, 1, progress));
}

static void enter_mode(struct scene *scene, int mode)
{
    struct camera *camera = &scene->camera;
    const double now = scene_seconds(scene, 1);
    const int previous_mode = camera->mode;
    camera->start = pose_at(scene, now);
    camera->aimed = camera->aimed && mode == CAMERA_FREE;
    camera->mode = mode;
    camera->since = now;
    camera->easing = mode != CAMERA_FREE;
    camera->dived = camera->dived && mode == CAMERA_FREE && previous_mode == CAMERA_FREE;
    camera->zoom = 1;
    camera->turn = glms_vec2_zero();
    scene->settings->values[VIEW_CAMERA].word = mode;
}

void camera_start(struct scene *scene, const struct camera_rig *rig)
{
    scene->camera = (struct camera){.rig = *rig, .start = rig->home};
    camera_restart(scene);
}

void camera_restart(struct scene *scene)
{
    struct camera *camera = &scene->camera;
    camera->mode = setting_word(scene->settings, VIEW_CAMERA);
    camera->since = 0;
    camera->easing = camera->dived = false;
    camera->zoom = 1;
    camera->turn = glms_vec2_zero();
    if (camera->mode != CAMERA_FREE)
        camera->start = camera->rig.home;
}

void camera_rebase(struct camera *camera, double x, double z)
{
    camera->start.target.x += (float)(camera->origin_x - x);
    camera->start.target.z += (float)(camera->origin_z - z);
    camera->origin_x = x;
    camera->origin_z = z;
}

void camera_changed(struct scene *scene)
{
    const int mode = setting_word(scene->settings, VIEW_CAMERA);
    if (mode != scene->camera.mode)
        enter_mode(scene, mode);
}

/* A portrait screen gets a larger vertical field of view, so that less is cropped at the sides. */
static float field_of_view(const struct camera_rig *rig, struct extent size)
{
    if (size.width >= size.height)
        return rig->field_of_view;
    const float half = glm_rad(rig->field_of_view) / 2;
    const float aspect = fmaxf((float)size.width / (float)size.height, min_portrait_aspect);
    return glm_deg(2 * atan2f(sinf(half), cosf(half) * powf(aspect, portrait_widening)));
}

void camera_describe(const struct scene *scene, double seconds, struct frame *frame)
{
    const struct camera_rig *rig = &scene->camera.rig;
    const struct pose pose = pose_at(scene, seconds);
    const vec3s eye = eye_of(pose);
    frame->camera = (struct frame_camera){
        .eye = eye,
        .target = pose.target,
        .field_of_view =
            scene->host->widens_in_portrait ? field_of_view(rig, frame->size) : rig->field_of_view,
        .nearest = fminf(pose.distance, rig->home.distance) / 100,
        .farthest = glms_vec3_distance(eye, rig->home.target) + rig->reach,
    };
    const struct value *values = scene->settings->values;
    const float convergence = values[VIEW_CONVERGENCE].word == NO_WORD
                                  ? (float)values[VIEW_CONVERGENCE].number
                                  : pose.distance;
    frame->stereo = (struct frame_stereo){(enum frame_stereo_mode)values[VIEW_STEREO].word,
                                          values[VIEW_EYE_SEPARATION].word == NO_WORD
                                              ? (float)values[VIEW_EYE_SEPARATION].number
                                              : convergence / 40,
                                          convergence};
    frame->look = (enum frame_look)setting_word(scene->settings, VIEW_LOOK);
    frame->wireframe = setting_word(scene->settings, VIEW_WIREFRAME) == 1;
}

static bool look_is(const struct scene *scene, const char *word)
{
    return text_is(scene->type->params[VIEW_LOOK].words[setting_word(scene->settings, VIEW_LOOK)],
                   word);
}

bool camera_is_used(const struct scene *scene)
{
    return !look_is(scene, "heights") && !look_is(scene, "intensity") && !look_is(scene, "depth") &&
           !look_is(scene, "speed") && !look_is(scene, "waves");
}

bool camera_is_stereo(const struct scene *scene)
{
    return camera_is_used(scene) && setting_word(scene->settings, VIEW_STEREO) != STEREO_OFF;
}

bool camera_is_realistic(const struct scene *scene)
{
    return look_is(scene, "realistic");
}

bool camera_wants_quad_buffer(const struct scene *scene)
{
    return scene->type->has_camera &&
           setting_word(scene->settings, VIEW_STEREO) == STEREO_QUAD_BUFFER;
}

bool camera_is_about_to_glide(const struct scene *scene)
{
    return scene->type->has_camera && scene->camera.easing &&
           scene->camera.since == scene_seconds(scene, 1);
}

float camera_buoyancy(const struct scene *scene)
{
    return scene->camera.mode == CAMERA_FREE ? 0 : glm_clamp_zo(1 + scene->camera.turn.y / 4);
}

void camera_save(const struct scene *scene, struct text_buffer *script)
{
    const struct camera *camera = &scene->camera;
    const struct pose pose = camera->start;
    if (camera->mode == CAMERA_FREE)
        text_buffer_printf(
            script, "%s %.9g %.9g %.9g %.9g %.9g %.9g\n", camera_command.name, pose.yaw, pose.pitch,
            pose.distance, pose.target.x + camera->origin_x, pose.target.y + camera->origin_y,
            camera->rig.mirrored ? -pose.target.z : pose.target.z + camera->origin_z);
    if (mount_of(scene) != MOUNT_NONE && (camera->turn.x != 0 || camera->turn.y != 0))
        text_buffer_printf(script, "%s %.9g %.9g\n", orbit_command.name, camera->turn.x,
                           camera->turn.y);
    if (mount_of(scene) != MOUNT_NONE && camera->zoom != 1)
        text_buffer_printf(script, "%s %.9g\n", zoom_command.name, camera->zoom);
}

static float clamp_distance(const struct camera *camera, float distance)
{
    return glm_clamp(distance, camera->rig.home.distance / 200,
                     fmaxf(camera->rig.home.distance * 20, camera->rig.max_distance));
}

static bool place_camera(struct scene *scene, const struct command *command,
                         struct failure *failure)
{
    (void)failure;
    struct camera *camera = &scene->camera;
    enter_mode(scene, CAMERA_FREE);
    camera->aimed = command->count > 3;
    camera->start = (struct pose){.target = camera->rig.home.target,
                                  .yaw = argument(command, 0),
                                  .pitch = glm_clamp(argument(command, 1), -max_pitch, max_pitch),
                                  .distance = clamp_distance(camera, argument(command, 2))};
    if (camera->aimed)
        camera->start.target =
            (vec3s){{argument(command, 3) - (float)camera->origin_x,
                     argument(command, 4) - (float)camera->origin_y,
                     argument(command, 5) * (camera->rig.mirrored ? -1.0f : 1.0f) -
                         (float)camera->origin_z}};
    return true;
}

static bool orbit(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    struct camera *camera = &scene->camera;
    const float yaw = argument(command, 0), pitch = argument(command, 1);
    const enum camera_mount mount = mount_of(scene);
    if (mount != MOUNT_NONE) {
        const float path_pitch =
            camera->rig.path(scene, camera->mode, scene_seconds(scene, 1)).pitch;
        camera->turn = (vec2s){
            {remainderf(camera->turn.x + yaw, 360),
             glm_clamp(camera->turn.y + pitch, -max_pitch - path_pitch, max_pitch - path_pitch)}};
        return true;
    }
    enter_mode(scene, CAMERA_FREE);
    camera->start.yaw = remainderf(camera->start.yaw + yaw, 360);
    camera->start.pitch = glm_clamp(camera->start.pitch + pitch, -max_pitch, max_pitch);
    /* A scene's path may aim off centre. The target drifts back to the centre as the user orbits,
     * so that it never jumps. */
    if (!camera->aimed)
        camera->start.target = glms_vec3_lerp(camera->start.target, camera->rig.home.target,
                                              1 - expf(-hypotf(yaw, pitch) / RECENTRE_DEGREES));
    return true;
}

static bool zoom(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    struct camera *camera = &scene->camera;
    const float factor = argument(command, 0), home = camera->rig.home.distance;
    if (mount_of(scene) != MOUNT_NONE)
        camera->zoom =
            glm_clamp(camera->zoom * factor, 0.2f, fmaxf(camera->rig.max_distance / home, 20));
    else if (camera->mode == CAMERA_ORBIT)
        camera->zoom = clamp_distance(camera, home * camera->zoom * factor) / home;
    else
        enter_mode(scene, CAMERA_FREE);
    camera->start.distance = clamp_distance(camera, camera->start.distance * factor);
    return true;
}

/* A camera that follows a vehicle keeps following it, from under the keel. */
static bool dive(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    struct camera *camera = &scene->camera;
    const bool dives = !camera->dived, follows = mount_of(scene) == MOUNT_OUTSIDE;
    if (dives)
        camera->mode_above = camera->mode == CAMERA_FREE ? CAMERA_DEMO : camera->mode;
    enter_mode(scene, dives && !follows ? CAMERA_FREE : camera->mode_above);
    camera->dived = dives;
    if (dives && follows) {
        camera->turn.y =
            DIVE_PITCH_DEGREES - camera->rig.path(scene, camera->mode, camera->since).pitch;
        camera->zoom = dive_zoom;
    } else if (dives) {
        camera->start = camera->rig.underwater_pose(scene);
        camera->aimed = true;
    }
    return true;
}

static bool cut(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    scene->camera.easing = false;
    return true;
}

const struct command_spec cut_command = {
    .name = "cut",
    .help = "put the camera at once where it is gliding to",
    .apply = cut,
};

const struct command_spec dive_command = {
    .name = "dive",
    .help = "take the camera under the water, or bring it back up",
    .apply = dive,
};

const struct command_spec camera_command = {
    .name = "camera",
    .help = "free the camera and place it round a point, by default the middle; in degrees",
    .arguments = ARGUMENTS(NUMBER("YAW", -3600, 3600), NUMBER("PITCH", -90, 90),
                           NUMBER("DISTANCE", 0.001, 1e6), NUMBER("X", -1e5, 1e5),
                           NUMBER("Y", -1e5, 1e5), NUMBER("Z", -1e5, 1e5)),
    .optional = 3,
    .apply = place_camera,
};

const struct command_spec orbit_command = {
    .name = "orbit",
    .help = "turn the camera by so many degrees; that frees it, unless it follows a vehicle",
    .arguments = ARGUMENTS(NUMBER("YAW", -3600, 3600), NUMBER("PITCH", -3600, 3600)),
    .apply = orbit,
};

const struct command_spec zoom_command = {
    .name = "zoom",
    .help = "multiply the camera's distance",
    .arguments = ARGUMENTS(NUMBER("FACTOR", 0.001, 1000)),
    .apply = zoom,
};

static bool has_dived(const struct scene *scene)
{
    return scene->camera.dived;
}

const struct binding camera_bindings[] = {
    {.shown = "Right drag, middle drag, arrows", .help = "orbit", .applies = camera_is_used},
    {.shown = "Wheel", .help = "zoom", .applies = camera_is_used},
    {"c", "C", "next camera", ACTION_CYCLE, .param = VIEW_CAMERA},
    {"y", "Y", "dive, or come back up", ACTION_RUN, "dive", .applies = camera_is_realistic,
     .label = "Dive", .is_on = has_dived, .featured = true},
    {"l", "L", "next look", ACTION_CYCLE, .param = VIEW_LOOK},
    {"F3", "F3", "wireframe", ACTION_CYCLE, .param = VIEW_WIREFRAME},
    {"F4", "F4", "next stereo mode", ACTION_CYCLE, .param = VIEW_STEREO},
    {0},
};
