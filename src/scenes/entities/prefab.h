/* What entities of one kind share: a shape and models, about the shape's origin. */
#ifndef TARN_SCENES_ENTITIES_PREFAB_H
#define TARN_SCENES_ENTITIES_PREFAB_H

#include "kit/models/user_model.h"
#include "scenes/entities/designs.h"

struct prefab {
    tarn_shape *shape; /* null for a turret, or when the user has given no hull */
    float density;
    tarn_vec3 centre_of_mass;
    float height;               /* of its shape's origin over still water */
    enum frame_pattern pattern; /* of its hull */
    struct user_model own;      /* in place of the next three, if `is_own` */
    bool is_own;
    struct model hull, topsides, part_models[MAX_PARTS];
    struct model
        port_sails[MAX_PARTS]; /* with the belly to port; the others have it to starboard */
    struct part parts[MAX_PARTS];
    vec3s seat;
    float chase;
};

/* The user's own boat. */
struct hull_request {
    const char *path;
    float length;
    struct hull_axes axes;
    float draft; /* 0 to guess */
};

/* `own` is for ENTITY_USER_MODEL. Free the prefab even on failure. With a null scene, no render
 * models are built. */
bool prefab_create(struct scene *scene, struct prefab *prefab, enum entity_kind kind,
                   const struct hull_request *own, struct failure *failure);

/* props.c. As prefab_create. Flotsam is made at `scale` times its default size. */
bool prefab_create_prop(struct scene *scene, struct prefab *prefab, enum entity_kind kind,
                        float scale, struct failure *failure);

/* Creates only the shape, and an unfinished model in the hull's current paint. */
bool prefab_create_primitive(struct prefab *prefab, const tarn_shape_def *def,
                             struct failure *failure);

/* From its keel to the still water. */
static inline float prefab_draft(const struct prefab *prefab)
{
    return -prefab->height - tarn_shape_describe(prefab->shape).low.y;
}

void prefab_free(struct prefab *prefab);

#endif
