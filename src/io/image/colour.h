/* Brings an image's colours to sRGB, in place. Alpha stays as it is. A profile that can't be used
 * gets a warning, and the colours are then taken as they are stored. */
#ifndef TARN_IO_IMAGE_COLOUR_H
#define TARN_IO_IMAGE_COLOUR_H

#include "io/image/image.h"

/* An ICC profile of RGB or of grey. An empty one means sRGB. */
void colour_from_profile(const struct image *image, struct bytes profile);

/* The image's four bytes are cyan, magenta, yellow and black. If `inverted`, 255 means no ink. */
void colour_from_inks(const struct image *image, struct bytes profile, bool inverted);

struct chromaticity {
    double x, y;
};

/* Transfer functions. PQ and HLG are ITU-R BT.2100's, for high dynamic range. */
enum tone_curve { CURVE_SRGB, CURVE_POWER, CURVE_PQ, CURVE_HLG };

struct colour_space {
    struct chromaticity white, primaries[3];
    enum tone_curve curve;
    double power;
};

#define COLOUR_SPACE_SRGB \
    ((struct colour_space){{0.3127, 0.329}, {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}, CURVE_SRGB})

void colour_from_space(const struct image *image, const struct colour_space *space);

#endif
