/* Images as height maps: greys, or metres packed into colours. Alpha is ignored. */
#include "io/elevation/elevation_formats.h"
#include "io/image/image_formats.h"

#include <stdlib.h>
#include <string.h>

enum { PNG_BIT_DEPTH_OFFSET = 24, GREY_TOLERANCE = 12 };

/* Tolerates JPEG noise, and coloured marks on up to 2% of the pixels. */
static bool is_grey(const struct image *image)
{
    size_t tinted = 0;
    for (const uint8_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel += 4)
        tinted +=
            abs(pixel[0] - pixel[1]) > GREY_TOLERANCE || abs(pixel[2] - pixel[1]) > GREY_TOLERANCE;
    return tinted <= image_pixel_count(image) / 50;
}

static float packed_metres(const uint8_t *pixel, enum elevation_encoding encoding)
{
    const double number = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    return (float)(encoding == ENCODING_MAPBOX ? number / 10 - 10000 : number / 256 - 32768);
}

static void unpack(struct elevation *map, const struct image *image,
                   enum elevation_encoding encoding)
{
    for (size_t i = 0; i < image_pixel_count(image); i++)
        map->values[i] = elevation_or_void(packed_metres(image->pixels + 4 * i, encoding));
    elevation_find_range(map);
}

/* Suggests an RGB encoding if one fits. The wrong one gives heights far from any on Earth. */
static bool fail_colours(struct elevation *map, const struct image *image, const char *why,
                         struct failure *failure)
{
    static const char *const names[] = {ENCODING_NAMES};
    (void)fail_usage(failure, "%s", why);
    for (enum elevation_encoding as = ENCODING_MAPBOX; as <= ENCODING_TERRARIUM; as++) {
        unpack(map, image, as);
        if (map->voids < image_pixel_count(image) / 2) {
            failure_append(failure, "; with terrain_encoding=%s it runs from %.0f to %.0f m",
                           names[as], map->low, map->high);
            return false;
        }
    }
    failure_append(failure, "; terrain_encoding=mapbox or terrarium reads an elevation tile, and "
                            "terrain_encoding=grey takes any picture's brightness");
    return false;
}

static bool read_heights(struct elevation *map, struct image *image, struct bytes bytes,
                         enum elevation_encoding encoding, struct failure *failure)
{
    if (!decode_any(image, bytes, AS_NUMBERS, failure) ||
        !elevation_create(map, image->width, image->height, failure))
        return false;
    const bool png = memcmp(bytes.data, "\x89PNG", 4) == 0;
    if (encoding == ENCODING_MAPBOX || encoding == ENCODING_TERRARIUM) {
        unpack(map, image, encoding);
        if (is_grey(image) && map->voids > 0)
            return fail_usage(failure,
                              "this map is grey, not an RGB tile; set terrain_encoding=auto");
        return map->voids < image_pixel_count(image) / 2 ||
               fail_colours(map, image, "in this encoding its heights are beyond any land's",
                            failure);
    }
    if (encoding != ENCODING_GREY && !is_grey(image))
        return fail_colours(map, image, "this map is not grey", failure);
    map->white = png && bytes.data[PNG_BIT_DEPTH_OFFSET] == 16 ? UINT16_MAX : UINT8_MAX;
    struct grey_map greys;
    image_free(image);
    if (!image_decode_greys(&greys, bytes, failure))
        return false;
    free(map->values);
    map->values = greys.greys;
    return true;
}

bool decode_height_image(struct elevation *map, struct bytes bytes,
                         enum elevation_encoding encoding, struct failure *failure)
{
    struct image image = {0};
    const bool read = read_heights(map, &image, bytes, encoding, failure);
    image_free(&image);
    return read;
}
