/* The layer `caustics`, for any scene that has a sun. */
#ifndef TARN_KIT_WORLD_CAUSTIC_LAYER_H
#define TARN_KIT_WORLD_CAUSTIC_LAYER_H

#include "kit/scene.h"

/* The light that the scene's heights focus on a level bed, as tarn_cast_caustics has it. Past their
 * edges, heights that wrap come round again, and others are mirrored. */
bool caustic_layer_fill(const struct scene *scene, float depth, float *light,
                        struct failure *failure);

#endif
