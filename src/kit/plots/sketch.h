/* Collects the 2D lines and panels that are drawn over a frame. Positions are in pixels from the
 * top left. Widths are in points, so that they keep their size on a high-DPI display. */
#ifndef TARN_KIT_PLOTS_SKETCH_H
#define TARN_KIT_PLOTS_SKETCH_H

#include "frame/sketch.h"
#include "io/image/image.h"

struct sketch {
    struct frame_stroke *strokes;
    size_t count, capacity;
    float point; /* pixels per point */
    bool failed; /* out of memory */
};

struct rect {
    vec2s low, high;
};

#define INK_WHITE ((struct ink){255, 255, 255, 255})
#define INK_BLACK ((struct ink){16, 19, 26, 255})

static inline vec2s xy(float x, float y)
{
    return (vec2s){{x, y}};
}

static inline vec2s magnitudes(vec2s v)
{
    return xy(fabsf(v.x), fabsf(v.y));
}

/* A quarter turn from +x toward +y. */
static inline vec2s turned_left(vec2s v)
{
    return xy(-v.y, v.x);
}

void sketch_line(struct sketch *sketch, vec2s from, vec2s to, float width, struct ink ink);
void sketch_dashes(struct sketch *sketch, vec2s from, vec2s to, float width, struct ink ink);
void sketch_disc(struct sketch *sketch, vec2s middle, float width, struct ink ink);
void sketch_square(struct sketch *sketch, vec2s middle, float width, struct ink ink);
void sketch_panel(struct sketch *sketch, struct rect rect, float rounding, struct ink ink);

/* The radius is in pixels. */
void sketch_ring(struct sketch *sketch, vec2s middle, float radius, float width, struct ink ink);

/* Outlines the strokes from index `first` on, so that they show against any background. */
void sketch_rim(struct sketch *sketch, size_t first, struct ink ink);

/* Rasterises a sketch on the CPU, to match the renderer. */
void sketch_paint(const struct frame_sketch *sketch, const struct image *image);

#endif
