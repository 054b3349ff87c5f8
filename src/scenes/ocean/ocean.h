/* The scene `ocean`: wind waves, and boats that leave wakes on them.
 *
 * Commands and reports use world coordinates. Bodies and the camera are relative to the anchor, a
 * floating origin that follows the current boat to preserve float precision. */
#ifndef TARN_SCENES_OCEAN_OCEAN_H
#define TARN_SCENES_OCEAN_OCEAN_H

#include "kit/world/open_sea.h"
#include "kit/world/weather.h"
#include "scenes/entities/wake_windows.h"

enum {
    OCEAN_VEHICLES = WEATHER_PARAM_COUNT,
    OCEAN_HULL,
    OCEAN_CRUISE = OCEAN_HULL + HULL_PARAM_COUNT,
    OCEAN_CRUISE_SPEED,
    OCEAN_BUOYS,
    OCEAN_WAKE_CELL,
    OCEAN_GRID,
    OCEAN_PATCH,
    OCEAN_TILE,
    OCEAN_PARAM_COUNT
};

enum { OCEAN_STEPS_PER_SECOND = 60, WAKE_CELLS = 512, MAX_BUOYS = 4 };

/* A position in world coordinates. */
struct sea_position {
    double x, z;
};

/* The heights that are exported. They are sampled only when they are asked for. */
struct patch {
    float *heights;
    uint64_t sampled; /* the ocean's `changes` when last sampled */
    struct sea_position centre;
};

struct ocean {
    struct scene scene;
    struct entities entities;
    tarn_ocean *sea;
    tarn_ocean_def def;
    uint64_t changes; /* goes up whenever the water changes */
    struct sea_position anchor;
    struct splashes splashes;
    struct patch *patch;
    struct open_sea_view open_sea;
    struct frame_object objects[USER_MODEL_OBJECTS * MAX_VEHICLES + MAX_BUOYS];
};

_Static_assert(offsetof(struct ocean, entities) == ENTITIES_OFFSET, "entities_of finds it");

static inline struct ocean *ocean_of(struct scene *scene)
{
    return (struct ocean *)scene;
}

static inline const struct ocean *const_ocean_of(const struct scene *scene)
{
    return (const struct ocean *)scene;
}

static inline vec2s from_anchor(const struct ocean *ocean, struct sea_position position)
{
    return (vec2s){{(float)(position.x - ocean->anchor.x), (float)(position.z - ocean->anchor.z)}};
}

static inline struct sea_position to_world(const struct ocean *ocean, tarn_vec3 position)
{
    return (struct sea_position){ocean->anchor.x + position.x, ocean->anchor.z + position.z};
}

static inline vec2s ocean_current(const struct ocean *ocean)
{
    return glms_vec2_scale(heading_vector(glm_rad(ocean->def.current_direction)),
                           ocean->def.current);
}

/* From the world to the coordinates of the cascades and the wakes, which the current carries. */
static inline struct sea_position in_drifting_frame(const struct ocean *ocean,
                                                    struct sea_position position)
{
    const tarn_position drift = tarn_ocean_drift(ocean->sea);
    return (struct sea_position){position.x - drift.x, position.z - drift.z};
}

/* Samples the water at a position relative to the anchor. */
static inline tarn_sample ocean_sample(const struct ocean *ocean, float x, float z)
{
    tarn_sample sample = {.normal = {0, 1, 0}};
    tarn_water_sample(tarn_ocean_water(ocean->sea), &(tarn_place){x, z}, 1, &sample);
    return sample;
}

/* anchor.c */
void ocean_move_anchor(struct ocean *ocean, struct sea_position anchor);
/* Moves the camera's target and the anchor to the followed boat, and the wakes' windows to all. */
void ocean_follow(struct ocean *ocean, bool at_once);

/* autopilots.c. A boat keeps its course or its station. */
autopilot_function pilot_keep_station;
/* A boat's formation offset from the followed boat, whose heading is in radians. */
vec2s ocean_station(const struct entities *entities, size_t rank, enum entity_kind leader,
                    enum entity_kind kind, float heading);
void ocean_steer(struct ocean *ocean);

/* launching.c. A heading is in degrees. */
bool ocean_launch(struct ocean *ocean, enum entity_kind kind, struct sea_position position,
                  float heading, float speed, struct failure *failure);
bool ocean_launch_towed(struct ocean *ocean, enum entity_kind kind, struct sea_position position,
                        float heading, float speed, struct failure *failure);
/* The boats that the settings ask for, whose prefabs must have been prepared. */
void ocean_populate(struct ocean *ocean);
/* Adds or removes buoys to match the settings. A buoy left far behind is moved ahead. */
void ocean_lay_buoys(struct ocean *ocean);
void ocean_save(const struct scene *scene, struct text_buffer *script);

/* ocean_layers.c */
extern const struct layer ocean_layers[];
struct sea_position patch_centre(const struct ocean *ocean);
float patch_spacing(const struct ocean *ocean);
tarn_heights ocean_heights(const struct scene *scene);
float ocean_height(const struct scene *scene, int x, int z);
struct placement ocean_placement(const struct scene *scene);

/* Says on standard error if a tile is too small for the waves, or a loop too short. */
void ocean_warn_of_losses(const struct ocean *ocean);

/* ocean_view.c */
struct camera_rig ocean_camera_rig(void);
bool ocean_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure);

/* ocean_controls.c */
extern const struct command_spec *const ocean_commands[];
extern const struct binding *const ocean_bindings[];
void ocean_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines);
void ocean_open_file(const char *path, struct command_lines *lines);
void ocean_status(const struct scene *scene, char *buffer, size_t size);

#endif
