/* Turns an image into a mask. It may be a cut-out on transparency, colour painted on black, or
 * white on black. */
#include "io/image/image_formats.h"

#include <stdlib.h>

/* Thresholds, out of 255. BLACK and TINT allow for JPEG noise. */
enum { BLACK = 24, TINT = 12, WHITE = 224 };

static int max_channel(const uint8_t *pixel)
{
    const int maximum = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
    return maximum > pixel[2] ? maximum : pixel[2];
}

struct stats {
    int min_alpha, max_alpha;
    /* Counts of the pixels that are at least half opaque. */
    size_t visible, black, white, tinted;
    size_t histogram[256];
};

static struct stats gather_stats(const struct image *image)
{
    struct stats stats = {.min_alpha = 255};
    for (const uint8_t *pixel = image->pixels; pixel < image_row(image, image->height);
         pixel += 4) {
        stats.min_alpha = pixel[3] < stats.min_alpha ? pixel[3] : stats.min_alpha;
        stats.max_alpha = pixel[3] > stats.max_alpha ? pixel[3] : stats.max_alpha;
        if (pixel[3] < 128)
            continue;
        const int level = max_channel(pixel);
        const bool tinted = abs(pixel[0] - pixel[1]) > TINT || abs(pixel[2] - pixel[1]) > TINT;
        stats.visible++;
        stats.black += level <= BLACK;
        stats.white += level >= WHITE && !tinted;
        stats.tinted += level > BLACK && tinted;
        stats.histogram[level]++;
    }
    return stats;
}

/* Whether alpha is the mask. It is not for a black and white image with transparent corners. */
static bool is_on_transparency(const struct stats *stats)
{
    const size_t one_percent = stats->visible / 100;
    const bool two_tone = stats->black > one_percent && stats->white > one_percent &&
                          stats->black + stats->white >= stats->visible - 10 * one_percent;
    return 2 * stats->min_alpha < stats->max_alpha && !two_tone;
}

static bool is_colour_on_black(const struct stats *stats)
{
    return stats->black > stats->visible / 200 &&
           stats->tinted > (stats->visible - stats->black) / 10;
}

/* The 10th percentile of the non-black pixels' brightness. The mask's threshold is half of this,
 * which falls on a soft stroke's edge, and below nearly all of a cut-out photo. */
static int paint_level(const struct stats *stats)
{
    int level = BLACK + 1;
    for (size_t darker = stats->histogram[level];
         darker <= (stats->visible - stats->black) / 10 && level < 255;)
        darker += stats->histogram[++level];
    return level;
}

bool image_load_mask(struct image *mask, const char *path, struct failure *failure)
{
    if (!image_load_as(mask, path, AS_NUMBERS, failure))
        return false;
    const struct stats stats = gather_stats(mask);
    const bool by_alpha = is_on_transparency(&stats);
    const int paint = is_colour_on_black(&stats) ? paint_level(&stats) : 0;
    for (size_t i = 0; i < image_pixel_count(mask); i++) {
        const uint8_t *pixel = mask->pixels + 4 * i;
        const int level = by_alpha ? 255 * pixel[3] / stats.max_alpha
                          : paint  ? max_channel(pixel) * pixel[3] / paint
                                   : (pixel[0] + 2 * pixel[1] + pixel[2]) * pixel[3] / (4 * 255);
        mask->pixels[i] = (uint8_t)(level < 255 ? level : 255);
    }
    return true;
}
