/* How a number is spread along a slider. A parameter's whole range is often too wide to be of use,
 * so a slider covers the part round its default. */
#ifndef TARN_KIT_CONTROLS_SLIDER_H
#define TARN_KIT_CONTROLS_SLIDER_H

#include "kit/controls/param.h"

struct slider {
    double low, high;
    enum { SLIDER_EVEN, SLIDER_RATIOS, SLIDER_FINE_NEAR_ZERO, SLIDER_NINES } spread;
    bool whole;
};

struct scene;

/* For one of a scene's parameters, as its other settings now stand. */
struct slider slider_for(const struct scene *scene, size_t index);

/* From 0 to 1. */
float slider_fraction(const struct slider *slider, double number);

/* Rounded to a few figures. */
double slider_number(const struct slider *slider, float fraction);

/* The value at a share of a parameter's slider. That of a size is for its longer side, and the
 * other keeps the proportion of `shape`. */
struct value slider_value(const struct scene *scene, size_t index, float fraction,
                          struct extent shape);

#endif
