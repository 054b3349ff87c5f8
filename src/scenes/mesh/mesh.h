/* The scene `mesh`, after Tinkerer's "Ye olde water algorithm Mk. 2" (DarkBASIC, 2005). */
#ifndef TARN_SCENES_MESH_MESH_H
#define TARN_SCENES_MESH_MESH_H

#include "scenes/basin/basin.h"
#include "scenes/tank/tank.h"

enum {
    MESH_GRID = WORLD_PARAM_COUNT,
    MESH_BEHAVIOUR,
    MESH_DAMPING,
    MESH_SUBSTEPS,
    MESH_INTERFERENCE,
    MESH_WAVE_FREQUENCY,
    MESH_LOW_HEIGHT,
    MESH_HIGH_HEIGHT,
    MESH_FINGER_RADIUS,
    MESH_DROP_RADIUS,
    MESH_TEXTURE,
    MESH_TEXTURE_REPEAT,
    MESH_SHEET,
    MESH_PARAM_COUNT = MESH_SHEET + SHEET_PARAM_COUNT
};

enum behaviour { BEHAVIOUR_WATER, BEHAVIOUR_FOAM };
enum interference { INTERFERENCE_SINE, INTERFERENCE_RAIN, INTERFERENCE_NONE };

#define MESH_CELL_SIZE 8.0f
#define MESH_TEXTURE_FILE "water.png"

enum pointer_kind {
    POINTER_UNMOVED, /* the demo's single cell, still in the middle */
    POINTER_CELL,
    POINTER_FINGER,
    POINTER_LIFTED /* a finger whose next move leaves no trail */
};

enum { POINTER_PATH_LIMIT = 32 };

/* Where the sine acts. The path is where it has been since the last step, and is never empty. */
struct pointer {
    enum pointer_kind kind;
    tarn_place path[POINTER_PATH_LIMIT];
    int count;
};

static inline tarn_place pointer_end(const struct pointer *pointer)
{
    return pointer->path[pointer->count - 1];
}

static inline bool pointer_is_finger(const struct pointer *pointer)
{
    return pointer->kind == POINTER_FINGER || pointer->kind == POINTER_LIFTED;
}

struct mesh {
    struct scene scene;
    struct sheet sheet;
    struct scene_image texture;
    struct pointer pointer;
    bool pressed;
    struct basin basin;    /* for the realistic look */
    uint64_t basin_layout; /* the revision of the walls that it has */
    struct frame_object objects[BASIN_OBJECTS];
};

static inline struct mesh *mesh_of(struct scene *scene)
{
    return (struct mesh *)scene;
}

static inline const struct mesh *const_mesh_of(const struct scene *scene)
{
    return (const struct mesh *)scene;
}

/* interference.c */
void pointer_position(struct pointer *pointer, enum pointer_kind kind, tarn_place position);
void mesh_interfere(struct mesh *mesh);

/* mesh_view.c */
struct camera_rig mesh_camera_rig(struct extent grid);
tarn_normals mesh_normals(const struct scene *scene);
bool mesh_describe(struct scene *scene, struct view view, struct frame *frame,
                   struct failure *failure);

/* mesh_controls.c */
extern const struct command_spec *const mesh_commands[];
extern const struct binding *const mesh_bindings[];
void mesh_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                       struct command_lines *lines);
void mesh_status(const struct scene *scene, char *buffer, size_t size);

#endif
