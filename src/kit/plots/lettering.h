/* A stroke font of digits and lower-case letters, for charts and instruments. */
#ifndef TARN_KIT_PLOTS_LETTERING_H
#define TARN_KIT_PLOTS_LETTERING_H

#include "kit/plots/sketch.h"

#define SQUARED "^"
#define DEGREES "*"

struct lettering {
    float size;  /* a digit's height, in points */
    float pivot; /* the horizontal anchor: 0 is the text's left end and 1 its right */
    struct ink ink;
};

/* In points. */
float lettering_width(const char *text, float size);

/* `position` is at half a digit's height. Characters that the font lacks are left blank. */
void lettering_draw(struct sketch *sketch, const char *text, vec2s position,
                    struct lettering style);

/* Draws text on a dark background, centred on `position`. */
void lettering_label(struct sketch *sketch, const char *text, vec2s position);

#endif
