/* An ocean's cascades, as a frame has them. */
#ifndef TARN_KIT_WORLD_CASCADES_H
#define TARN_KIT_WORLD_CASCADES_H

#include "kit/scene.h"

/* Start with zeros. */
struct cascades_view {
    uint64_t changes;                     /* as they were last drawn */
    uint64_t revision, previous_revision; /* of the cells then */
};

/* Fills in the first `count` of them, their height and their whitecaps. `changes` goes up by 1 for
 * a step, and by more for anything else that changes the cells. It is never 0. */
void cascades_describe(struct scene *scene, struct cascades_view *view, const tarn_ocean_info *info,
                       uint64_t changes, int count, struct frame_ocean *ocean);

#endif
