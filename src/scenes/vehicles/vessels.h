/* A design made ready: its shape and models, about the shape's origin. */
#ifndef TARN_SCENES_VEHICLES_VESSELS_H
#define TARN_SCENES_VEHICLES_VESSELS_H

#include "kit/models/user_model.h"
#include "scenes/vehicles/designs.h"

struct vessel {
    tarn_shape *shape; /* null for a turret, or when the user has given no hull */
    float density;
    tarn_vec3 centre_of_mass;
    float height;          /* of its shape's origin over still water */
    struct user_model own; /* in place of the next three */
    struct model hull, topsides, part_models[MAX_PARTS];
    struct part parts[MAX_PARTS];
    vec3s seat;
    float chase;
};

/* The user's own boat. */
struct hull_request {
    const char *path;
    float length;
    struct bearings bearings;
    float draft; /* 0 to guess */
};

/* `own` is for VESSEL_OWN. Free a vessel even if making it failed. With no scene, it gets no
 * models. */
bool vessel_create(struct scene *scene, struct vessel *vessel, enum vessel_kind kind,
                   const struct hull_request *own, struct failure *failure);

/* From its keel to the still water. */
static inline float vessel_draft(const struct vessel *vessel)
{
    return -vessel->height - tarn_shape_describe(vessel->shape).low.y;
}

void vessel_free(struct vessel *vessel);

#endif
