/* A scene's vehicles, whatever water they are on: who steers which, and how they are followed,
 * drawn and reported. The scene puts them afloat and drives them. */
#ifndef TARN_SCENES_VEHICLES_FLEET_H
#define TARN_SCENES_VEHICLES_FLEET_H

#include "kit/world/splashes.h"
#include "scenes/vehicles/own_hull.h"

enum { CAMERA_CHASE = CAMERA_FREE + 1, CAMERA_ABOARD };
enum { MAX_BOATS = 128 };

_Static_assert(2 + MAX_PARTS <= USER_MODEL_OBJECTS, "no vehicle has more objects than a model");

#define CRUISING 0.75f /* of full throttle */

/* Any vehicle. */
struct boat {
    enum vessel_kind kind;
    tarn_body_id id;
    tarn_body_state before; /* the last step, for blending */
    tarn_wetness wetness;
    float throttle, rudder, climb;
    bool stopped;                   /* an aircraft's engine */
    float rotor_speed, rotor_angle; /* radians a step, and now */
    tarn_body_state stand;          /* a turret's, which has no body */
    float heading, elevation, post; /* a turret's, in degrees; `post` is where it first faced */
    uint64_t steered_until;         /* the step at which it goes back to cruising */
    int stuck;                      /* steps without getting anywhere; negative while backing off */
    bool added;                     /* by a command, not by `vehicles` */
    vec2s launched;                 /* where, */
    float altitude;                 /* and how high over the ground; `post` is its heading then */
};

/* Where the camera's boat is, smoothed. */
struct following {
    vec3s place;
    float heading; /* in degrees, not wrapped */
};

struct fleet {
    tarn_bodies *bodies; /* the water's */
    struct vessel vessels[VESSEL_KINDS];
    struct boat boats[MAX_BOATS];
    size_t boat_count;
    size_t helm; /* the boat that the user steers and the camera follows */
    struct following follow, followed_before;
    bool follows_heave; /* or else keeps to the still level */
};

/* A scene's fleet comes straight after its struct scene. */
struct fleet_scene {
    struct scene scene;
    struct fleet fleet;
};
#define FLEET_OFFSET offsetof(struct fleet_scene, fleet)

static inline struct fleet *fleet_of(struct scene *scene)
{
    return (struct fleet *)((char *)scene + FLEET_OFFSET);
}

static inline const struct fleet *const_fleet_of(const struct scene *scene)
{
    return (const struct fleet *)((const char *)scene + FLEET_OFFSET);
}

static inline enum role role_of(const struct boat *boat)
{
    return designs[boat->kind].role;
}

static inline float heading_of(tarn_body_state state)
{
    const vec3s bow = glms_quat_rotatev(turn_of(state), GLMS_ZUP);
    return atan2f(bow.x, bow.z);
}

static inline vec2s way_of(float heading)
{
    return (vec2s){{sinf(heading), cosf(heading)}};
}

static inline float length_of(const struct fleet *fleet, enum vessel_kind kind)
{
    const tarn_shape_info info = tarn_shape_describe(fleet->vessels[kind].shape);
    return info.high.z - info.low.z;
}

/* fleet.c */
tarn_body_state boat_state(const struct fleet *fleet, const struct boat *boat);
tarn_body_def boat_body(const struct fleet *fleet, const struct boat *boat);
/* Builds one of our vessels when it is first needed. */
bool fleet_prepare(struct scene *scene, enum vessel_kind kind, struct failure *failure);
/* Refuses one more of a kind if there is no room or no such hull, and otherwise prepares it. */
bool fleet_admit(struct scene *scene, enum vessel_kind kind, struct failure *failure);
/* One to put afloat, `height` over where it would rest. A heading of 0 is +z, and 90 is +x. */
struct boat fleet_new_boat(const struct fleet *fleet, enum vessel_kind kind, vec2s place,
                           float height, float heading, float speed);
void fleet_remove(struct fleet *fleet, size_t index);
/* Takes out the newest that a command added. */
void fleet_take_back(struct scene *scene);
/* Before the water is made anew. If the scene's own vehicles are too, the helm goes to the first.
 */
bool fleet_set_aside(struct scene *scene, bool renews_fleet, struct failure *failure);
/* The crew turns a capsized boat back over. */
void fleet_right(struct fleet *fleet, const struct boat *boat);
void fleet_follow(struct fleet *fleet, bool at_once);
/* Their bows' spray and their rotors', for a step. */
void fleet_splash(struct fleet *fleet, struct splashes *splashes, const tarn_water *water);
bool fleet_report_body(const struct scene *scene, size_t index, struct report_body *body);
void fleet_free(struct fleet *fleet);

/* fleet_view.c. For a camera's rig. With no vehicle the path sways about the rig's home. */
struct pose fleet_camera_path(const struct scene *scene, int mode, double seconds);
enum camera_mount fleet_camera_mount(const struct scene *scene, int mode);
/* Fills in up to USER_MODEL_OBJECTS, and returns how many. */
size_t boat_describe(const struct fleet *fleet, const struct boat *boat, float blend,
                     struct frame_object *objects);

/* fleet_controls.c */
extern const struct command_spec steer_command, vessel_command;
void fleet_next_vessel(const struct scene *scene, struct command_lines *lines);
bool fleet_has_vehicle(const struct scene *scene);
bool fleet_has_vehicles(const struct scene *scene);
void fleet_follow_stick(const struct fleet *fleet, bool cruises, struct mouse mouse,
                        struct command_lines *lines);
void fleet_status(const struct scene *scene, char *buffer, size_t size);

#endif
