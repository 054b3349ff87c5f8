#include "viewer/pace.h"

#include <math.h>

static const double max_frame_seconds = 0.25;
static const double max_stepping_seconds = 0.1; /* in one frame */

uint64_t pace_steps_due(struct pace *pace, double seconds, int steps_per_second)
{
    pace->accumulator += fmin(fmax(seconds, 0), max_frame_seconds) * steps_per_second;
    double steps = floor(pace->accumulator);
    pace->accumulator -= steps;
    if (steps * pace->seconds_per_step > max_stepping_seconds)
        steps = ceil(max_stepping_seconds / pace->seconds_per_step);
    return (uint64_t)steps;
}

void pace_record_steps(struct pace *pace, uint64_t steps, double seconds)
{
    if (steps > 0)
        pace->seconds_per_step += (seconds / (double)steps - pace->seconds_per_step) / 4;
}

void pace_count_frame(struct pace *pace, double seconds)
{
    pace->counted_seconds += seconds;
    pace->counted_frames++;
    if (pace->counted_seconds >= 0.5) {
        pace->frames_per_second = pace->counted_frames / pace->counted_seconds;
        pace->counted_seconds = 0;
        pace->counted_frames = 0;
    }
}
