/* Maps a parameter's value to a slider position. A parameter's whole range is often too wide to be
 * of use, so a slider covers the part round its default. */
#ifndef TARN_KIT_CONTROLS_SLIDER_H
#define TARN_KIT_CONTROLS_SLIDER_H

#include "kit/controls/param.h"

struct slider {
    double low, high;
    enum { SLIDER_LINEAR, SLIDER_LOG, SLIDER_CUBIC, SLIDER_LOG_NEAR_ONE } spread;
    bool whole;
};

struct scene;

/* The slider for a scene's parameter, given the scene's other settings. */
struct slider slider_for(const struct scene *scene, size_t index);

/* A number's position on the slider, from 0 to 1. */
float slider_fraction(const struct slider *slider, double number);

/* The number at a position, rounded to a few significant figures. */
double slider_number(const struct slider *slider, float fraction);

/* The value at a position on a parameter's slider. For a size, the slider sets the longer side, and
 * the aspect ratio comes from `shape`. */
struct value slider_value(const struct scene *scene, size_t index, float fraction,
                          struct extent shape);

#endif
