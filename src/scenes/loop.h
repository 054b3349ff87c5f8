/* Bends periodic motions so that they fit a loop. `lap` is the loop's length, or 0 if there is
 * none, and all three times are in the same unit. */
#ifndef TARN_SCENES_LOOP_H
#define TARN_SCENES_LOOP_H

#include <cglm/common.h>
#include <math.h>

/* The nearest period that goes into the lap a whole number of times. */
static inline double loop_period(double period, double lap)
{
    return lap > 0 ? lap / fmax(round(lap / period), 1) : period;
}

/* The time at which to take a motion of this period. One much slower than the lap would have to
 * race to get round, so it sways to and fro over a piece of its path instead. */
static inline double loop_time(double time, double period, double lap)
{
    if (lap == 0)
        return time;
    if (lap < period * 0.6)
        return lap / (2 * GLM_PI) * sin(2 * GLM_PI * time / lap);
    return time * period / loop_period(period, lap);
}

#endif
