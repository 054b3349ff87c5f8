/* The smallest of the wind's waves, which only the picture has. */
#ifndef TARN_KIT_WORLD_WIND_RIPPLES_H
#define TARN_KIT_WORLD_WIND_RIPPLES_H

#include "kit/scene.h"

struct wind_ripples {
    tarn_ocean_mode modes[TARN_OCEAN_MODES * TARN_OCEAN_MODES];
    struct frame_spectrum spectrum;
};

/* Call when the modes are new. It fades out waves toward the length `shortest`, which may be 0. */
void wind_ripples_finish(struct scene *scene, struct wind_ripples *ripples, float length,
                         float shortest);

/* `loop` is as in their tarn_ocean_def. */
struct frame_spectrum wind_ripples_describe(const struct wind_ripples *ripples, double seconds,
                                            double loop);

#endif
