/* Turns photos upright. No decoder does that by itself. */
#include "io/image/image_formats.h"

#include <stdlib.h>
#include <string.h>

bool turn_by_orientation(struct image *image, int orientation, struct failure *failure)
{
    if (orientation < 2 || orientation > 8)
        return true;
    /* Which of the stored image's axes run backwards, and whether the two are swapped. */
    const bool swapped = orientation >= 5;
    const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool mirror_y =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

    struct image upright;
    if (!image_create(&upright, swapped ? image->height : image->width,
                      swapped ? image->width : image->height, failure))
        return false;
    for (int y = 0; y < image->height; y++) {
        const int down = mirror_y ? image->height - 1 - y : y;
        for (int x = 0; x < image->width; x++) {
            const int across = mirror_x ? image->width - 1 - x : x;
            memcpy(image_row(&upright, swapped ? across : down) + 4 * (swapped ? down : across),
                   image_row(image, y) + 4 * x, 4);
        }
    }
    image_free(image);
    *image = upright;
    return true;
}
