/* Finds how much more a device can draw than the default, and still keep up with the display. A
 * display hides spare time, so the only way to know is to try. */
#ifndef TARN_VIEWER_HEADROOM_H
#define TARN_VIEWER_HEADROOM_H

enum headroom_level { HEADROOM_NONE, HEADROOM_ANTIALIASING, HEADROOM_HIGH_QUALITY };

/* Start with zeros. */
struct headroom {
    enum headroom_level level;
    int failures; /* of a step up; each makes the next wait longer */
    double steady_seconds;
    double seconds; /* the rest are of the frames since it last judged */
    int frames, late_frames;
};

/* `seconds` have passed since the last frame. */
void headroom_note(struct headroom *headroom, double seconds);

#endif
