/* The browser decodes photos, applying their orientation and colour profile. Our own decoders see
 * only PNG and JPEG files that hold data, such as masks and height maps. */
#include "io/image/colour.h"
#include "io/image/image_formats.h"

bool decode_webp(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    (void)image;
    (void)bytes;
    (void)meaning;
    return fail(failure,
                "this browser can't read that kind of picture here. Save it as PNG or JPEG");
}

image_decoder decode_tiff __attribute__((alias("decode_webp")));
image_decoder decode_heif __attribute__((alias("decode_webp")));

bool turn_upright(struct image *image, struct bytes exif, struct failure *failure)
{
    (void)image;
    (void)exif;
    (void)failure;
    return true;
}

void colour_from_profile(const struct image *image, struct bytes profile)
{
    (void)image;
    (void)profile;
}

void colour_from_space(const struct image *image, const struct colour_space *space)
{
    (void)image;
    (void)space;
}

void colour_from_inks(const struct image *image, struct bytes profile, bool inverted)
{
    (void)image;
    (void)profile;
    (void)inverted;
}
