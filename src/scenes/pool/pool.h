/* The scene `pool`: shallow water with floating bodies. */
#ifndef TARN_SCENES_POOL_POOL_H
#define TARN_SCENES_POOL_POOL_H

#include "scenes/basin/basin.h"
#include "scenes/entities/entities.h"

enum {
    POOL_GRID = WORLD_PARAM_COUNT,
    POOL_SIZE,
    POOL_SHAPE,
    POOL_DEPTH,
    POOL_DAMPING,
    POOL_RATE,
    POOL_BODIES,
    POOL_RAIN,
    POOL_DROP_RADIUS,
    POOL_RIPPLES,
    POOL_PARAM_COUNT
};

enum { BODIES_VARIED, BODIES_BLOCKS, BODIES_NONE };
enum { MAX_BODIES = MAX_ENTITIES };

/* What the `body` command says. */
struct body_request {
    tarn_shape_kind kind;
    const char *path;
    tarn_vec3 size; /* y and z are 0 for a single size */
    float density;
    vec3s position;
    vec3s angles;   /* yaw, pitch and roll, in degrees */
    bool ballasted; /* with a density of 0, a boat's density is guessed */
};

/* Each pool entity's `prefab` points at one of these. */
struct pool_body {
    struct prefab prefab;
    char name[64];
    struct body_request request; /* as it was added */
    char *path;                  /* the storage behind its file's name */
    size_t number;               /* serial number since the pool was filled */
};

struct pool {
    struct scene scene;
    struct entities entities;
    tarn_pool *water;
    float cell_size;
    size_t initial_count, added; /* bodies at the start, and bodies ever added */

    bool pressed;
    vec2s pointer, stirred; /* in cells: the position now, and at the last ripple */
    bool holding;
    vec3s grab_point;
    double rain_accumulator;

    struct splashes splashes;
    struct basin basin;
    float *levels; /* before the last step, then blended */
    bool can_blend;
    struct frame_object objects[USER_MODEL_OBJECTS * MAX_BODIES + BASIN_OBJECTS];
};

static inline struct pool *pool_of(struct scene *scene)
{
    return (struct pool *)scene;
}

static inline const struct pool *const_pool_of(const struct scene *scene)
{
    return (const struct pool *)scene;
}

_Static_assert(offsetof(struct pool, entities) == ENTITIES_OFFSET, "entities_of finds it");

static inline struct pool_body *pool_body_at(const struct pool *pool, size_t index)
{
    return (struct pool_body *)pool->entities.items[index].prefab;
}

/* launching.c */
bool pool_check_model(const struct body_request *request, struct failure *failure);
bool pool_add_body(struct pool *pool, const struct body_request *request, struct failure *failure);
void pool_remove_body(struct pool *pool, size_t index);
void pool_populate(struct pool *pool);
void pool_save_bodies(const struct scene *scene, struct text_buffer *script);
tarn_body_state pool_body_state(const struct pool *pool, size_t index);
bool pool_report_body(const struct scene *scene, size_t index, struct report_body *body);

/* The position nearest to `wanted` with `radius` of clear water, or else the most open one. */
vec2s pool_find_free_space(const struct pool *pool, vec2s wanted, float radius);

/* pool_view.c */
struct camera_rig pool_camera_rig(const struct pool *pool);
void pool_save_previous(struct pool *pool, enum showing showing);
bool pool_describe(struct scene *scene, struct view view, struct frame *frame,
                   struct failure *failure);

/* pool_controls.c */
void pool_raindrop(struct pool *pool, float amount);
extern const struct command_spec *const pool_commands[];
extern const struct binding *const pool_bindings[];
void pool_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                       struct command_lines *lines);
void pool_open_file(const char *path, struct command_lines *lines);
void pool_status(const struct scene *scene, char *buffer, size_t size);

#endif
