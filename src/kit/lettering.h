/* Numbers and a few units, drawn with a round pen, for the legends of charts. */
#ifndef TARN_KIT_LETTERING_H
#define TARN_KIT_LETTERING_H

#include "io/image.h"

#include <cglm/struct.h>

/* `size` is a digit's height, in pixels. */
float lettering_width(const char *text, float size);

/* From the left end of the baseline. A colour's parts run to 255. Letters that it lacks are blank.
 */
void lettering_draw(const struct image *image, const char *text, vec2s start, float size,
                    vec3s colour);

#endif
