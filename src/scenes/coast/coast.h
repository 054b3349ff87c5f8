/* The scene `coast`: boats, wave particles and a shore. */
#ifndef TARN_SCENES_COAST_COAST_H
#define TARN_SCENES_COAST_COAST_H

#include "kit/world/cascades.h"
#include "kit/world/environment.h"
#include "kit/world/wind_ripples.h"
#include "scenes/coast/effects.h"
#include "scenes/entities/entities.h"
#include "scenes/land/land_view.h"

enum {
    COAST_TERRAIN = WORLD_PARAM_COUNT,
    COAST_MAP,
    COAST_TERRAIN_SIZE = COAST_MAP + MAP_PARAM_COUNT,
    COAST_TERRAIN_HEIGHT,
    COAST_WATER_LEVEL,
    COAST_GRID,
    COAST_WAVE_SPEED,
    COAST_PARTICLE_RADIUS,
    COAST_SPLIT,
    COAST_PARTICLE_BUDGET,
    COAST_MIN_AMPLITUDE,
    COAST_WIND,
    COAST_VEHICLES,
    COAST_HULL,
    COAST_CRUISE = COAST_HULL + HULL_PARAM_COUNT,
    COAST_RAINFALL,
    COAST_PARAM_COUNT
};

#define FULL_THROTTLE 4.0f /* times the waves' speed */

/* Wave particles all have one speed, so their wake is only two lines. A Kelvin wake is drawn over
 * it, from dispersive ripples that are purely visual. */
struct drawn_wakes {
    tarn_ripples *ripples;
    tarn_wake pending[MAX_VEHICLES];
};

/* Buffers for building frames. */
struct coast_scenery {
    struct land_view land;
    struct frame_shoreline_vertex *shoreline;
    uint64_t shoreline_revision;
    struct cascades_view cascades;
    struct wind_ripples ripples;
    float ripples_wind;
    float *heights; /* between two steps */
    struct frame_object objects[USER_MODEL_OBJECTS * MAX_VEHICLES];
};

struct coast {
    struct scene scene;
    struct entities entities;
    struct land land;
    tarn_foam *foam; /* the strip along its shore */
    tarn_sea *sea;
    float cell_size;
    vec2s pointer;
    struct effects effects;
    struct splashes splashes;
    struct drawn_wakes wakes;
    struct coast_scenery scenery;
};

_Static_assert(offsetof(struct coast, entities) == ENTITIES_OFFSET, "entities_of finds it");

static inline struct coast *coast_of(struct scene *scene)
{
    return (struct coast *)scene;
}

static inline const struct coast *const_coast_of(const struct scene *scene)
{
    return (const struct coast *)scene;
}

static inline vec2s coast_half_size(const struct coast *coast)
{
    const tarn_heights field = tarn_sea_heights(coast->sea);
    return glms_vec2_scale((vec2s){{(float)field.width, (float)field.height}},
                           coast->cell_size / 2);
}

/* The land's height, or the water's where that is higher. */
static inline float coast_ground(const struct coast *coast, vec2s position)
{
    return fmaxf(tarn_terrain_height_at(land_terrain(&coast->land), position.x, position.y, NULL),
                 0);
}

/* Under the still water; negative on land. */
static inline float coast_depth(const struct coast *coast, vec2s position)
{
    return -tarn_terrain_height_at(land_terrain(&coast->land), position.x, position.y, NULL);
}

/* launching.c. An altitude is over the ground. A heading of 0 is along +z, and 90 along +x. */
bool coast_launch(struct coast *coast, enum entity_kind kind, vec2s position, float altitude,
                  float heading, float speed, struct failure *failure);
/* Adds a vehicle to a new sea, at its previous position. */
bool coast_relaunch(struct coast *coast, struct entity vehicle);
/* Launches the vehicles in the settings, whose prefabs must have been prepared. */
void coast_populate(struct coast *coast);
void coast_save(const struct scene *scene, struct text_buffer *script);

/* autopilots.c. A position's cost is high near shoals and edges, and rises slowly with distance
 * from the cruising route. */
float steering_cost(const struct coast *coast, vec2s at);
float steering_cost_of_heading(const struct coast *coast, vec2s at, float heading);
autopilot_function pilot_boat, pilot_aircraft;
void coast_steer(struct coast *coast);

/* turrets.c */
void turret_aim(struct entity *turret, float heading, float elevation);
bool turret_fire(struct coast *coast, const struct entity *turret, struct failure *failure);
autopilot_function turret_sweep;
/* Turns a turret by its controls, for one step. */
void turret_traverse(struct entity *turret);

/* A place on the shore near `wanted`, facing the water, if there is any. */
bool turret_find_post(const struct coast *coast, vec2s wanted, vec2s *position, float *heading);

/* drawn_wakes.c. The wakes are skipped if memory runs out, or if nothing is drawn. */
void drawn_wakes_restart(struct coast *coast);
void drawn_wakes_step(struct coast *coast);
struct frame_wakes drawn_wakes_describe(struct coast *coast);

/* coast_view.c */
struct camera_rig coast_camera_rig(const struct coast *coast);
bool coast_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure);
void coast_scenery_invalidate_land(struct coast_scenery *scenery);
void coast_scenery_free(struct coast_scenery *scenery);

/* coast_controls.c */
extern const struct command_spec *const coast_commands[];
extern const struct binding *const coast_bindings[];
void coast_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                        struct command_lines *lines);
void coast_open_file(const char *path, struct command_lines *lines);
void coast_status(const struct scene *scene, char *buffer, size_t size);

#endif
