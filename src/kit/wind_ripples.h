/* The smallest of the wind's waves, which only the picture has. */
#ifndef TARN_KIT_WIND_RIPPLES_H
#define TARN_KIT_WIND_RIPPLES_H

#include "frame/world.h"

#include <tarn/ocean.h>

struct wind_ripples {
    tarn_ocean_mode modes[TARN_OCEAN_MODES * TARN_OCEAN_MODES];
    uint64_t revision;
};

_Static_assert(sizeof(tarn_ocean_mode) == 8 * sizeof(float), "spectrum.frag has this layout");

/* `loop` is as in their tarn_ocean_def. */
static inline struct frame_spectrum wind_ripples_describe(const struct wind_ripples *ripples,
                                                          float length, double seconds, double loop)
{
    const double loops = seconds / (loop > 0 ? loop : TARN_OCEAN_LONGEST_LOOP);
    const struct extent floats = {8 * TARN_OCEAN_MODES, TARN_OCEAN_MODES};
    return (struct frame_spectrum){
        {&ripples->modes->cos_re, 1, floats.width, floats, .revision = ripples->revision},
        length,
        (uint32_t)(uint64_t)((loops - floor(loops)) * 0x1p32),
        .gain = 1};
}

#endif
