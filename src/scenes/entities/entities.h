/* A scene's entities in one list: vehicles first, then props. This module handles steering, camera
 * following, drawing and reports. The scene owns the water, chooses launch positions and assigns
 * autopilots. */
#ifndef TARN_SCENES_ENTITIES_ENTITIES_H
#define TARN_SCENES_ENTITIES_ENTITIES_H

#include "kit/world/splashes.h"
#include "scenes/entities/own_hull.h"

enum { CAMERA_CHASE = CAMERA_FREE + 1, CAMERA_ABOARD, CAMERA_WAKE };
enum { MAX_VEHICLES = 128, MAX_ENTITIES = 256 };

_Static_assert(2 + MAX_PARTS <= USER_MODEL_OBJECTS, "no vehicle has more objects than a model");

#define CRUISING 0.75f /* of full throttle */

struct entity;

/* Called before each step in which the user is not steering. */
typedef void autopilot_function(struct scene *scene, struct entity *entity);

struct entity {
    enum entity_kind kind;
    struct prefab *prefab;
    tarn_body_id id;
    /* The state before the last step, for interpolation. A turret has no body; this is its pose. */
    tarn_body_state before;
    tarn_wetness wetness;

    struct launch {
        double x, z;
        float heading;   /* in degrees */
        float altitude;  /* over the ground */
        bool by_command; /* and not by a parameter */
    } launch;

    struct controls {
        float throttle, rudder, climb; /* from -1 to 1 */
        uint64_t until;                /* the step at which manual control ends */
    } controls;

    struct autopilot {
        autopilot_function *steer; /* optional */
        float course;              /* in degrees */
        float speed;               /* of a tow */
        uint64_t since;            /* the step at which the tow began */
        float off_track;           /* metres to port of its course, under sail */
        int stuck;                 /* steps without getting anywhere; negative while backing off */
    } autopilot;

    union { /* the largest comes first, so that an initializer zeroes them all */
        struct {
            float power, correction; /* of full power, from -1 to 1; and the governor's integral */
            float helm;              /* the rudder angle that it carries to hold a course */
            bool motor_sails;        /* for this step, the engine helps the sails */
            float reef; /* the fraction of each sail's height and foot that is taken in */
            float
                booms[MAX_PARTS]; /* the sails' angles, eased for drawing: positive to starboard */
        } boat;
        struct {
            bool is_stopped;
            float speed, angle; /* radians a step, and radians */
        } rotor;                /* an aircraft's */
        struct {
            float heading, elevation; /* in degrees */
        } turret;
    };
};

/* Where the camera's vehicle is, smoothed. */
struct following {
    vec3s position;
    float heading; /* in degrees, not wrapped */
};

struct entities {
    /* The scene sets these whenever it makes its water. */
    tarn_bodies *bodies;
    tarn_result (*add_body)(struct scene *scene, const tarn_body_def *def, tarn_body_id *id);

    struct prefab prefabs[ENTITY_BODY];
    struct entity items[MAX_ENTITIES];
    size_t count, vehicle_count;
    size_t helm; /* the vehicle that the user steers and the camera follows */
    struct following follow, followed_before;
    uint64_t steps;     /* that the water has taken, for a tow */
    bool follows_heave; /* otherwise the camera stays at the still level */
};

/* A scene's entities come straight after its struct scene. */
struct entities_scene {
    struct scene scene;
    struct entities entities;
};
#define ENTITIES_OFFSET offsetof(struct entities_scene, entities)

static inline struct entities *entities_of(struct scene *scene)
{
    return (struct entities *)((char *)scene + ENTITIES_OFFSET);
}

static inline const struct entities *const_entities_of(const struct scene *scene)
{
    return (const struct entities *)((const char *)scene + ENTITIES_OFFSET);
}

static inline enum role role_of(const struct entity *entity)
{
    return entity->kind < VEHICLE_KINDS ? designs[entity->kind].role : ROLE_PROP;
}

static inline bool is_steered(const struct scene *scene, const struct entity *entity)
{
    return scene->steps < entity->controls.until;
}

static inline size_t prop_count(const struct entities *entities)
{
    return entities->count - entities->vehicle_count;
}

static inline float heading_of(tarn_body_state state)
{
    const vec3s bow = glms_quat_rotatev(orientation_of(state), GLMS_ZUP);
    return atan2f(bow.x, bow.z);
}

static inline vec2s heading_vector(float heading)
{
    return (vec2s){{sinf(heading), cosf(heading)}};
}

static inline float length_of(const struct entities *entities, enum entity_kind kind)
{
    const tarn_shape_info info = tarn_shape_describe(entities->prefabs[kind].shape);
    return info.high.z - info.low.z;
}

/* entities.c */
tarn_body_state entity_state(const struct entities *entities, const struct entity *entity);
tarn_body_def entity_body(const struct entity *entity);
/* Builds a built-in prefab on first use. `scale` is for flotsam. */
bool entities_prepare(struct scene *scene, enum entity_kind kind, float scale,
                      struct failure *failure);
/* `vehicles` is the value of a scene's parameter of that name. The user's hull, if there is one, is
 * always wanted. */
bool entities_prepare_wanted(struct scene *scene, unsigned vehicles, struct failure *failure);
bool entities_wants(const struct entities *entities, unsigned vehicles, enum entity_kind kind);
/* Fails at the vehicle limit, or if the user's hull is missing. Otherwise prepares the prefab. */
bool entities_admit(struct scene *scene, enum entity_kind kind, struct failure *failure);
/* An entity ready to add, `height` above its resting height. A heading of 0 is +z, and 90 is +x. */
struct entity entity_at(struct entities *entities, enum entity_kind kind, vec2s position,
                        float height, float heading, float speed);
/* Creates the entity's body from its `before` state, and appends it to the vehicles or the props.
 * The list must not be full. Returns null on failure. */
struct entity *entities_add(struct scene *scene, struct entity entity, struct failure *failure);
void entities_remove(struct entities *entities, size_t index);
/* Empties the list without removing bodies, for when their water has been destroyed. */
void entities_clear(struct entities *entities);
/* These remove the newest entity that a command added. */
void entities_undo_add_vehicle(struct scene *scene);
void entities_undo_add_prop(struct scene *scene);
/* Call before recreating the water, to save the user's edits for replay. With `replaces_vehicles`,
 * they are saved with the first vehicle at the helm. */
bool entities_back_up(struct scene *scene, bool replaces_vehicles, struct failure *failure);
/* Saves each entity's state in `before`. Call before a step. */
void entities_save_previous(struct entities *entities);
/* Unless the user is steering, runs the autopilot, or zeroes the controls if there is none or it is
 * disabled. */
void entity_steer(struct scene *scene, struct entity *entity, bool may_cruise);
/* Rolls a capsized boat upright. */
void vehicle_right(struct entities *entities, const struct entity *boat);
void entities_follow(struct entities *entities, bool at_once);
/* Emits one step's spray from the entities and their rotors. */
void entities_splash(struct entities *entities, struct splashes *splashes, const tarn_water *water);
bool entities_report_body(const struct scene *scene, size_t index, struct report_body *body);
void entities_free(struct entities *entities);

/* entities_view.c. For a camera's rig. With no vehicle the path sways about the rig's home. */
struct pose follow_camera_path(const struct scene *scene, int mode, double seconds);
enum camera_mount follow_camera_mount(const struct scene *scene, int mode);
/* Fills in up to USER_MODEL_OBJECTS, and returns how many. */
size_t entity_describe(const struct entities *entities, const struct entity *entity, float blend,
                       struct frame_object *objects);

/* crew.c. Works a boat's engine, rudder and sails to suit its controls. `top_speed` is the scene's,
 * over the `current`. Returns the helm, which is for a boat that has no gear. */
tarn_helm boat_drive(const struct entities *entities, struct entity *boat, const tarn_water *water,
                     tarn_vec3 current, float top_speed);
/* A boat's own top speed over the scene's. */
static inline float pace_of(const struct entity *boat)
{
    return designs[boat->kind].gear.pace;
}
/* Whether it is going by the wind, and not by its engine. */
bool boat_is_sailing(const struct entity *boat, const tarn_water *water);
/* The angle from a heading to the wind's eye, from -pi to pi. */
float angle_to_wind(const tarn_water *water, float heading);
#define CLOSE_HAULED \
    0.85f /* radians off the wind, at which a boat makes its best way to windward */
#define TURNING_RADIUS 1.3f /* in a boat's lengths, at full rudder */

/* pilots.c. The first tows a boat along the course that it was launched on, and the second holds
 * anything near where it was launched. */
#define SEA_TOP_SPEED 7.5f /* at full throttle */
autopilot_function pilot_tow, pilot_moor;
/* Sets a boat's controls for a heading in radians, and a speed. A sailing boat beats if it must. */
void pilot_head_for(const tarn_water *water, struct entity *boat, float heading, float speed);

/* helm.c */
extern const struct command_spec steer_command, vessel_command;
void helm_next_vehicle(const struct scene *scene, struct command_lines *lines);
bool has_vehicle(const struct scene *scene);
bool has_vehicles(const struct scene *scene);
void helm_follow_stick(const struct entities *entities, bool cruises, struct mouse mouse,
                       struct command_lines *lines);
void helm_status(const struct scene *scene, char *buffer, size_t size);

#endif
