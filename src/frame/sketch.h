/* Flat lines, panels and lettering over a frame. */
#ifndef TARN_FRAME_SKETCH_H
#define TARN_FRAME_SKETCH_H

#include "frame/data.h"

struct ink {
    uint8_t red, green, blue, alpha;
};

/* A rounded rectangle: every point within `rounding` of a rectangle whose centre line runs between
 * two points, and which reaches `half_width` to each side. In pixels from the top left. */
struct frame_stroke {
    vec2s from, to;
    float half_width, rounding;
    struct ink ink;
};

struct frame_sketch {
    const struct frame_stroke *strokes; /* later ones go on top */
    size_t count;
    uint64_t revision;
};

#endif
