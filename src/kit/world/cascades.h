/* Describes an ocean's FFT cascades to the renderer. */
#ifndef TARN_KIT_WORLD_CASCADES_H
#define TARN_KIT_WORLD_CASCADES_H

#include "kit/scene.h"

/* Start with zeros. */
struct cascades_view {
    uint64_t changes;                     /* the change count when last drawn */
    uint64_t revision, previous_revision; /* of the cells when last drawn */
};

/* Fills in the first `count` cascades, the significant wave height and the whitecap cover.
 * `changes` goes up by 1 for a step, and by more for anything else that changes the cells. It is
 * never 0. */
void cascades_describe(struct scene *scene, struct cascades_view *view, const tarn_ocean_info *info,
                       uint64_t changes, int count, struct frame_ocean *ocean);

#endif
