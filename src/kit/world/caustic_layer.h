/* The layer `caustics`, for any scene that has a sun. */
#ifndef TARN_KIT_WORLD_CAUSTIC_LAYER_H
#define TARN_KIT_WORLD_CAUSTIC_LAYER_H

#include "kit/scene.h"

/* The caustics that the scene's height field casts on a level bed, in the units of
 * tarn_cast_caustics. Past its edges, a periodic field wraps and any other is mirrored. */
bool caustic_layer_fill(const struct scene *scene, float depth, float *light,
                        struct failure *failure);

#endif
