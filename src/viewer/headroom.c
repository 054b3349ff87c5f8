#include "viewer/headroom.h"

#include <math.h>

enum { MIN_FRAMES = 6 }; /* so that one stall, as for a shader, decides nothing */

static const double late_seconds = 1.0 / 48, round_seconds = 0.3, first_wait = 3, back_off = 5;

void headroom_note(struct headroom *headroom, double seconds)
{
    headroom->seconds += seconds;
    headroom->frames++;
    headroom->late_frames += seconds > late_seconds;
    if (headroom->seconds < round_seconds || headroom->frames < MIN_FRAMES)
        return;
    struct headroom next = {headroom->level, headroom->failures};
    if (3 * headroom->late_frames > headroom->frames && next.level > HEADROOM_NONE) {
        next.level--;
        next.failures++;
    } else if (10 * headroom->late_frames < headroom->frames &&
               next.level < HEADROOM_HIGH_QUALITY) {
        next.steady_seconds = headroom->steady_seconds + headroom->seconds;
        if (next.steady_seconds > first_wait * pow(back_off, next.failures))
            next = (struct headroom){next.level + 1, next.failures};
    }
    *headroom = next;
}
