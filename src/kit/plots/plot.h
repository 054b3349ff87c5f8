/* Graphs with axes and units. */
#ifndef TARN_KIT_PLOTS_PLOT_H
#define TARN_KIT_PLOTS_PLOT_H

#include "kit/plots/lettering.h"

struct plot_axis {
    const char *title; /* with its unit */
    float low, high;
};

struct plot {
    struct plot_axis across, up;
    struct rect inside; /* the area within the axes; set by plot_begin */
};

/* Draws the panel and the axes. */
void plot_begin(struct sketch *sketch, struct plot *plot, struct rect panel);

/* A curve through values that are evenly spaced on the horizontal axis, from first_and_last.x to
 * first_and_last.y. */
void plot_curve(struct sketch *sketch, const struct plot *plot, const float *values, int count,
                vec2s first_and_last, struct ink ink);

/* Rounds up to 1, 2 or 5 times a power of ten. */
float plot_round_up(float number);

/* Colours that colour-blind readers can tell apart, from Masataka Okabe and Kei Ito's palette. */
enum { PLOT_INKS = 6 };
struct ink plot_ink(size_t index);

#endif
