/* The camera and the view controls that every 3D scene shares. */
#ifndef TARN_KIT_WORLD_CAMERA_H
#define TARN_KIT_WORLD_CAMERA_H

#include "io/text/text_buffer.h"
#include "kit/controls/binding.h"

/* A 3D scene's first parameters. Its own follow from VIEW_PARAM_COUNT. */
enum {
    VIEW_CAMERA,
    VIEW_LOOK,
    VIEW_WIREFRAME,
    VIEW_STEREO,
    VIEW_EYE_SEPARATION,
    VIEW_CONVERGENCE,
    VIEW_PARAM_COUNT
};

/* The words of the parameter `camera`. All but orbit and free follow the scene's own path. */
enum camera_mode { CAMERA_DEMO, CAMERA_ORBIT, CAMERA_FREE };

#define CAMERA_PARAM(first, ...) \
    { \
        .name = "camera", .initial = (first), .words = WORDS("demo", "orbit", __VA_ARGS__), \
        .help = "demo follows the scene's own path, orbit circles, free stays where it is put", \
        .label = "Camera", .group = GROUP_VIEW, .applies = camera_is_used \
    }
#define LOOK_PARAM(first, ...) \
    { \
        .name = "look", .initial = (first), .words = WORDS(__VA_ARGS__), \
        .help = "how the water is shaded", .label = "Look", .group = GROUP_VIEW \
    }
/* The rows that are the same in every 3D scene. */
// clang-format off
#define VIEW_PARAMS \
    [VIEW_WIREFRAME] = {"wireframe", PARAM_CHOICE, "off", .words = WORDS("off", "on"), \
        .help = "draw the water's triangles as lines", \
        .label = "Wireframe", .group = GROUP_VIEW, .applies = camera_is_used}, \
    [VIEW_STEREO] = {"stereo", PARAM_CHOICE, "off", .words = WORDS("off", "side-by-side", "anaglyph", "quad-buffer"), \
        .help = "a picture for each eye", \
        .label = "Stereo", .group = GROUP_VIEW, .applies = camera_is_used}, \
    [VIEW_EYE_SEPARATION] = {"eye_separation", PARAM_NUMBER, "auto", 0, 1e4, .words = WORDS("auto"), \
        .help = "in the scene's units; auto is a 40th of the convergence", \
        .label = "Eye separation", .group = GROUP_VIEW, .applies = camera_is_stereo}, \
    [VIEW_CONVERGENCE] = {"convergence", PARAM_NUMBER, "auto", 0.01, 1e6, .words = WORDS("auto"), \
        .help = "the distance that appears at the screen; auto is the camera's target", \
        .label = "Convergence", .group = GROUP_VIEW, .applies = camera_is_stereo}
// clang-format on

/* At yaw 0 the eye is on the +z side of the target, and at 90 on the +x side. In degrees. */
struct pose {
    vec3s target;
    float yaw;
    float pitch;
    float distance;
};

/* How a camera path is attached to a moving object. The user's orbit and zoom are then relative to
 * the path. */
enum camera_mount {
    MOUNT_NONE,
    MOUNT_OUTSIDE, /* orbiting circles the target */
    MOUNT_ABOARD   /* orbiting rotates about the eye */
};

/* A scene's camera configuration. */
struct camera_rig {
    struct pose home; /* a good view of the whole, which the orbit settles into */
    float field_of_view;
    float reach;        /* from the home target to the farthest thing drawn */
    float max_distance; /* optional: the maximum distance, if over 20 times home.distance */
    bool mirrored;      /* the scene's own z is the negative of the world's */
    struct pose (*path)(const struct scene *scene, int mode, double seconds);
    enum camera_mount (*mount)(const struct scene *scene, int mode); /* optional */
    struct pose (*underwater_pose)(
        const struct scene *scene); /* a good view from under the water */
};

struct camera {
    struct camera_rig rig;
    int mode;
    struct pose start;                   /* where it was when the mode began */
    double since;                        /* scene seconds */
    bool easing;                         /* from `start` into the mode's own motion */
    bool aimed;                          /* the user chose the target */
    float zoom;                          /* scales the distance of the orbit or a mounted path */
    double origin_x, origin_y, origin_z; /* the poses' origin, in the scene's coordinates */
    vec2s turn;                          /* yaw and pitch, added to a mounted path's */
    bool dived;
    int mode_above; /* the mode to restore after a dive */
};

/* Puts the camera where the scene's time 0 has it. A free camera stays, unless the rig is new. */
void camera_start(struct scene *scene, const struct camera_rig *rig);
void camera_restart(struct scene *scene);

/* Moves the origin of the camera's poses, without moving the camera in the scene. */
void camera_rebase(struct camera *camera, double x, double z);

/* Applies a new value of VIEW_CAMERA, starting from the current pose. */
void camera_changed(struct scene *scene);

/* Fills in the frame's camera, look and wireframe. */
void camera_describe(const struct scene *scene, double seconds, struct frame *frame);

/* How strongly to lift the camera over a wave that would cover it: 1 while the scene places the
 * camera, falling to 0 as the user pitches it down. */
float camera_buoyancy(const struct scene *scene);

/* Writes the command that puts the camera where the user has put it. */
void camera_save(const struct scene *scene, struct text_buffer *script);

/* Whether the scene's look is 3D; is in stereo; is the realistic one. */
bool camera_is_used(const struct scene *scene);
bool camera_is_stereo(const struct scene *scene);
bool camera_is_realistic(const struct scene *scene);

/* For any scene, with a camera or not. */
bool camera_wants_quad_buffer(const struct scene *scene);
bool camera_is_about_to_glide(const struct scene *scene); /* to a new mode, from the next step */

struct pose pose_between(vec3s eye, vec3s target);

extern const struct command_spec camera_command, orbit_command, zoom_command, dive_command,
    cut_command;
#define CAMERA_COMMANDS &camera_command, &orbit_command, &zoom_command, &dive_command, &cut_command
extern const struct binding camera_bindings[];

#endif
