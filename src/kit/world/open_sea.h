/* An ocean's waves and its first window of wakes, for a frame. */
#ifndef TARN_KIT_WORLD_OPEN_SEA_H
#define TARN_KIT_WORLD_OPEN_SEA_H

#include "kit/world/cascades.h"
#include "kit/world/wind_ripples.h"

enum { MAX_WAKE_CELLS = 512 };

struct open_sea_view {
    struct wind_ripples ripples;
    bool ripples_are_final; /* clear it when the weather changes */
    struct cascades_view cascades;
    float wakes[2]
               [MAX_WAKE_CELLS * MAX_WAKE_CELLS]; /* heights and foam, from the window's corner */
};

/* The scene has the weather's parameters, and takes a step of the ocean's length. `changes` is as
 * for cascades_describe. The water's origin on the sea must be filled in. */
void open_sea_describe(struct scene *scene, struct open_sea_view *view, tarn_ocean *ocean,
                       uint64_t changes, float blend, struct frame_water *water);

#endif
