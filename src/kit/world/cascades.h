/* An ocean's cascades and wakes for a frame, from a tarn_drawing. */
#ifndef TARN_KIT_WORLD_CASCADES_H
#define TARN_KIT_WORLD_CASCADES_H

#include "kit/scene.h"

/* Start with zeros. */
struct cascades_view {
    tarn_drawing *drawing; /* made for the first frame, since an export may have none */
    uint64_t revisions[TARN_TEXTURE_KINDS];
};

struct cascades_request {
    tarn_ocean *ocean;
    int count; /* of cascades */
    float blend;
    vec2s shift; /* from the water's places to the frame's */
    const struct frame
        *seen_in; /* optional: wakes that are out of its camera's view are left out */
};

/* Fills in the cascades, the wakes, the significant wave height and the whitecap cover. */
bool cascades_describe(struct scene *scene, struct cascades_view *view,
                       struct cascades_request request, struct frame_ocean *ocean,
                       struct failure *failure);

/* Call it when the ocean is destroyed. The view may then be used for another. */
void cascades_view_free(struct cascades_view *view);

#endif
