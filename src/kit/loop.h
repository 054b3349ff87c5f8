/* Adjusts periodic motions so that they repeat with a seamless loop. `loop` is the loop's length,
 * or 0 if there is none. All times are in the same unit. */
#ifndef TARN_KIT_LOOP_H
#define TARN_KIT_LOOP_H

#include <cglm/common.h>
#include <math.h>

/* The nearest period that goes into the loop a whole number of times. */
static inline double loop_period(double period, double loop)
{
    return loop > 0 ? loop / fmax(round(loop / period), 1) : period;
}

/* The time at which to evaluate a motion of this period. A motion much slower than the loop would
 * have to speed up a lot to complete a cycle, so it oscillates over part of its path instead. */
static inline double loop_time(double time, double period, double loop)
{
    if (loop == 0)
        return time;
    if (loop < period * 0.6)
        return loop / (2 * GLM_PI) * sin(2 * GLM_PI * time / loop);
    return time * period / loop_period(period, loop);
}

#endif
