/* The kinds of boat: their hulls, and what stands on them. Each has its bow toward +z. */
#ifndef TARN_SCENES_COAST_VESSELS_H
#define TARN_SCENES_COAST_VESSELS_H

#include "scenes/stage/model.h"

enum vessel_kind { VESSEL_CATAMARAN, VESSEL_TUGBOAT, VESSEL_OWN, VESSEL_KINDS };

extern const char *const vessel_names[VESSEL_KINDS + 1];

struct vessel {
    tarn_shape *shape; /* null if there is no such vessel */
    float density;
    float height; /* of its centre of mass over still water */
    struct model hull, topsides;
};

/* `path` and `length` are for VESSEL_OWN. Free a vessel even if making it failed. With no scene, it
 * gets no models. */
bool vessel_create(struct scene *scene, struct vessel *vessel, enum vessel_kind kind,
                   const char *path, float length, struct failure *failure);
void vessel_free(struct vessel *vessel);

#endif
