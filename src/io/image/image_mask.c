/* Finds what an image marks, in the ways that people make masks. */
#include "io/image/image_formats.h"

#include <stdlib.h>

/* Levels. The first two allow for a JPEG's noise. */
enum { BLACK = 24, TINT = 12, WHITE = 224 };

static int lightest(const uint8_t *pixel)
{
    const int maximum = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
    return maximum > pixel[2] ? maximum : pixel[2];
}

struct census {
    int min_alpha, max_alpha;
    /* Of the pixels that can be seen. */
    size_t seen, black, white, tinted;
    size_t by_lightest[256];
};

static struct census take_census(const struct image *image)
{
    struct census census = {.min_alpha = 255};
    for (const uint8_t *pixel = image->pixels; pixel < image_row(image, image->height);
         pixel += 4) {
        census.min_alpha = pixel[3] < census.min_alpha ? pixel[3] : census.min_alpha;
        census.max_alpha = pixel[3] > census.max_alpha ? pixel[3] : census.max_alpha;
        if (pixel[3] < 128)
            continue;
        const int level = lightest(pixel);
        const bool tinted = abs(pixel[0] - pixel[1]) > TINT || abs(pixel[2] - pixel[1]) > TINT;
        census.seen++;
        census.black += level <= BLACK;
        census.white += level >= WHITE && !tinted;
        census.tinted += level > BLACK && tinted;
        census.by_lightest[level]++;
    }
    return census;
}

/* A black and white mask with clear corners is still that. */
static bool is_on_transparency(const struct census *census)
{
    const size_t few = census->seen / 100;
    const bool two_tone = census->black > few && census->white > few &&
                          census->black + census->white >= census->seen - 10 * few;
    return 2 * census->min_alpha < census->max_alpha && !two_tone;
}

static bool is_colour_on_black(const struct census *census)
{
    return census->black > census->seen / 200 &&
           census->tinted > (census->seen - census->black) / 10;
}

/* The level of the darkest tenth of the paint. Half of it is a soft stroke's edge, and is under
 * nearly all of a photo that was cut out. */
static int paint_level(const struct census *census)
{
    int level = BLACK + 1;
    for (size_t darker = census->by_lightest[level];
         darker <= (census->seen - census->black) / 10 && level < 255;)
        darker += census->by_lightest[++level];
    return level;
}

bool image_load_mask(struct image *mask, const char *path, struct failure *failure)
{
    if (!image_load_as(mask, path, AS_NUMBERS, failure))
        return false;
    const struct census census = take_census(mask);
    const bool by_alpha = is_on_transparency(&census);
    const int paint = is_colour_on_black(&census) ? paint_level(&census) : 0;
    for (size_t i = 0; i < image_pixel_count(mask); i++) {
        const uint8_t *pixel = mask->pixels + 4 * i;
        const int level = by_alpha ? 255 * pixel[3] / census.max_alpha
                          : paint  ? lightest(pixel) * pixel[3] / paint
                                   : (pixel[0] + 2 * pixel[1] + pixel[2]) * pixel[3] / (4 * 255);
        mask->pixels[i] = (uint8_t)(level < 255 ? level : 255);
    }
    return true;
}
