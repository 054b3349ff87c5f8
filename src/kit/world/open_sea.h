/* An ocean's waves and wakes, for a frame. */
#ifndef TARN_KIT_WORLD_OPEN_SEA_H
#define TARN_KIT_WORLD_OPEN_SEA_H

#include "kit/world/cascades.h"
#include "kit/world/wind_ripples.h"

struct open_sea_view {
    struct wind_ripples ripples;
    bool ripples_are_final; /* clear it when the weather changes */
    struct cascades_view cascades;
};

/* The scene has the weather's parameters, and takes a step of the ocean's length. The water's
 * origin on the sea must be filled in. */
bool open_sea_describe(struct scene *scene, struct open_sea_view *view,
                       struct cascades_request request, struct frame_water *water,
                       struct failure *failure);

/* Call it when the ocean is destroyed. The view may then be used for another. */
void open_sea_view_free(struct open_sea_view *view);

#endif
