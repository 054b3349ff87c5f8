/* A fixed-timestep accumulator: keeps steps in time with the clock, whatever the frame rate. */
#ifndef TARN_VIEWER_PACE_H
#define TARN_VIEWER_PACE_H

#include <stdint.h>

struct pace {
    double accumulator;      /* the accumulator: the fraction of a step that has not run */
    double seconds_per_step; /* wall time, as a moving average */

    double counted_seconds;
    int counted_frames;
    double frames_per_second;
};

/* How many steps to run now that `seconds` have passed. Time lost in a stall is dropped. */
uint64_t pace_steps_due(struct pace *pace, double seconds, int steps_per_second);

/* Records what steps cost, so that a grid too large for real time slows down and stays
 * responsive. */
void pace_record_steps(struct pace *pace, uint64_t steps, double seconds);

/* `seconds` have passed since the last frame. */
void pace_count_frame(struct pace *pace, double seconds);

#endif
