/* Numbers and small letters, drawn with a round pen, for charts and instruments. */
#ifndef TARN_KIT_PLOTS_LETTERING_H
#define TARN_KIT_PLOTS_LETTERING_H

#include "kit/plots/sketch.h"

#define SQUARED "^"
#define DEGREES "*"

struct lettering {
    float size;  /* a digit's height, in points */
    float pivot; /* where the text hangs from its place: 0 is its left end and 1 its right */
    struct ink ink;
};

/* In points. */
float lettering_width(const char *text, float size);

/* The place is halfway up a digit. Letters that it lacks are blank. */
void lettering_draw(struct sketch *sketch, const char *text, vec2s place, struct lettering style);

/* On a dark plate of its own, about a place. */
void lettering_label(struct sketch *sketch, const char *text, vec2s place);

#endif
