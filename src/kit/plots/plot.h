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
    struct rect inside; /* plot_begin finds it */
};

/* Draws the panel and the axes. */
void plot_begin(struct sketch *sketch, struct plot *plot, struct rect panel);

/* A curve through values that are evenly spaced from `first` to `last` across. */
void plot_curve(struct sketch *sketch, const struct plot *plot, const float *values, int count,
                vec2s first_and_last, struct ink ink);

/* The least of 1, 2 and 5, times a power of ten, that is not below a number. */
float plot_round_up(float number);

/* Colours that stay apart for colour-blind eyes: Masataka Okabe and Kei Ito's. */
enum { PLOT_INKS = 6 };
struct ink plot_ink(size_t index);

#endif
