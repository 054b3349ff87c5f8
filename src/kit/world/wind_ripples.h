/* The shortest wind waves, which are rendered but not simulated. */
#ifndef TARN_KIT_WORLD_WIND_RIPPLES_H
#define TARN_KIT_WORLD_WIND_RIPPLES_H

#include "kit/scene.h"

struct wind_ripples {
    tarn_ocean_mode modes[TARN_OCEAN_MODES * TARN_OCEAN_MODES];
    struct frame_spectrum spectrum;
};

/* Call after filling in `modes`. Applies a Gaussian low-pass filter at the wavelength `shortest` (0
 * for none), and sums the height and slope variances. */
void wind_ripples_finish(struct scene *scene, struct wind_ripples *ripples, float length,
                         float shortest);

/* `loop` is as in the tarn_ocean_def that made the modes. */
struct frame_spectrum wind_ripples_describe(const struct wind_ripples *ripples, double seconds,
                                            double loop);

#endif
