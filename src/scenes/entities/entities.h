/* Whatever floats, flies or stands in a scene, as one list: vehicles first, and then props. It says
 * who steers which, and how they are followed, drawn and reported. The scene has the water, chooses
 * where each is launched, and gives an autopilot to those that have one. */
#ifndef TARN_SCENES_ENTITIES_ENTITIES_H
#define TARN_SCENES_ENTITIES_ENTITIES_H

#include "kit/world/splashes.h"
#include "scenes/entities/own_hull.h"

enum { CAMERA_CHASE = CAMERA_FREE + 1, CAMERA_ABOARD };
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
    tarn_body_state
        before; /* the last step, for blending; a turret has no body, and this is its pose */
    tarn_wetness wetness;

    struct launch {
        double x, z;
        float heading;   /* in degrees */
        float altitude;  /* over the ground */
        bool by_command; /* and not by a parameter */
    } launch;

    struct controls {
        float throttle, rudder, climb; /* from -1 to 1 */
        uint64_t until;                /* the step at which the user lets go of them */
    } controls;

    struct autopilot {
        autopilot_function *steer; /* optional */
        float course;              /* in degrees */
        float speed;               /* of a tow, */
        uint64_t since;            /* and the step at which that began */
        int stuck;                 /* steps without getting anywhere; negative while backing off */
    } autopilot;

    union {
        struct {
            bool is_stopped;
            float speed, angle; /* radians a step, and now */
        } rotor;                /* an aircraft's */
        struct {
            float heading, elevation; /* in degrees */
        } turret;
    };
};

/* Where the camera's vehicle is, smoothed. */
struct following {
    vec3s place;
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
    bool follows_heave; /* or else keeps to the still level */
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
    const vec3s bow = glms_quat_rotatev(turn_of(state), GLMS_ZUP);
    return atan2f(bow.x, bow.z);
}

static inline vec2s way_of(float heading)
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
/* Builds one of our prefabs when it is first needed. `scale` is for flotsam. */
bool entities_prepare(struct scene *scene, enum entity_kind kind, float scale,
                      struct failure *failure);
/* Refuses one more vehicle if there is no room or no such hull, and otherwise prepares it. */
bool entities_admit(struct scene *scene, enum entity_kind kind, struct failure *failure);
/* One to be added, `height` over where it would rest. A heading of 0 is +z, and 90 is +x. */
struct entity entity_at(struct entities *entities, enum entity_kind kind, vec2s place, float height,
                        float heading, float speed);
/* Gives it a body at its `before`, and puts it after the last of the vehicles, or of the props.
 * There must be room. Returns null on failure. */
struct entity *entities_add(struct scene *scene, struct entity entity, struct failure *failure);
void entities_remove(struct entities *entities, size_t index);
/* For when their water has gone. */
void entities_forget(struct entities *entities);
/* These take out the newest that a command added. */
void entities_take_back_vehicle(struct scene *scene);
void entities_take_back_prop(struct scene *scene);
/* Before the water is made anew. If the scene's own vehicles are too, the helm goes to the first.
 */
bool entities_set_aside(struct scene *scene, bool renews_vehicles, struct failure *failure);
/* Notes where they are, before a step. */
void entities_remember(struct entities *entities);
/* Then runs one's autopilot, or lets its controls go if it has none or may not use it. */
void entity_steer(struct scene *scene, struct entity *entity, bool may_cruise);
/* The crew turns a capsized boat back over. */
void vehicle_right(struct entities *entities, const struct entity *boat);
void entities_follow(struct entities *entities, bool at_once);
/* Their spray and their rotors', for a step. */
void entities_splash(struct entities *entities, struct splashes *splashes, const tarn_water *water);
bool entities_report_body(const struct scene *scene, size_t index, struct report_body *body);
void entities_free(struct entities *entities);

/* entities_view.c. For a camera's rig. With no vehicle the path sways about the rig's home. */
struct pose follow_camera_path(const struct scene *scene, int mode, double seconds);
enum camera_mount follow_camera_mount(const struct scene *scene, int mode);
/* Fills in up to USER_MODEL_OBJECTS, and returns how many. */
size_t entity_describe(const struct entities *entities, const struct entity *entity, float blend,
                       struct frame_object *objects);

/* helm.c */
extern const struct command_spec steer_command, vessel_command;
void helm_next_vehicle(const struct scene *scene, struct command_lines *lines);
bool has_vehicle(const struct scene *scene);
bool has_vehicles(const struct scene *scene);
void helm_follow_stick(const struct entities *entities, bool cruises, struct mouse mouse,
                       struct command_lines *lines);
void helm_status(const struct scene *scene, char *buffer, size_t size);

#endif
