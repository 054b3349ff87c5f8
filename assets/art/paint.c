/* A build tool: `paint FILE` paints the image that the file's name asks for. With a second file,
 * it also writes a small stand-in of the same shape, for a web page to show until the first has
 * come. */
#include "art.h"

#include <stb_image_write.h>

static const struct {
    const char *name;
    painter *paint;
} paintings[] = {{"water.png", paint_water},
                 {"water.jpg", paint_water},
                 {"pond.jpg", paint_pond},
                 {"lake.jpg", paint_lake},
                 {"plants.png", paint_plants}};

static bool paint(const char *path, struct image *image, struct failure *failure)
{
    for (size_t i = 0; i < COUNT_OF(paintings); i++)
        if (text_ends_with(path, paintings[i].name))
            return paintings[i].paint(image, failure);
    return fail_usage(failure, "no painting is named '%s'", path);
}

static void put_bytes(void *stream, void *data, int size)
{
    fwrite(data, 1, (size_t)size, stream);
}

enum { AS_TGA }; /* in place of a quality: the page reads that kind before its codecs have come */

static bool save(const char *path, const struct image *image, int quality, struct failure *failure)
{
    struct output output = {0};
    bool saved = output_open(&output, path, failure);
    if (saved && quality == AS_TGA)
        saved = stbi_write_tga_to_func(put_bytes, output.stream, image->width, image->height, 4,
                                       image->pixels) ||
                output_failed(&output, failure);
    else if (saved && text_ends_with(path, ".png"))
        saved = image_write_png(&output, image, failure);
    else if (saved)
        saved = stbi_write_jpg_to_func(put_bytes, output.stream, image->width, image->height, 4,
                                       image->pixels, quality) ||
                output_failed(&output, failure);
    saved = saved && output_commit(&output, failure);
    output_close(&output);
    return saved;
}

int main(int argc, char **argv)
{
    const char *path = argc >= 2 ? argv[1] : "";
    /* The page's first download has the water and the stand-ins. 60 goes into a picture's sides,
     * whose ratio sets its grid. */
    const bool is_picture = text_ends_with(path, "pond.jpg") || text_ends_with(path, "lake.jpg");
    const int shrinking = is_picture ? 60 : 64;
    struct failure failure;
    struct image image = {0}, small = {0};
    bool done = paint(path, &image, &failure) && save(path, &image, is_picture ? 92 : 84, &failure);
    if (done && argc > 2)
        done = image_scale(&image, image.width / shrinking, image.height / shrinking, &small,
                           &failure) &&
               save(argv[2], &small, AS_TGA, &failure);
    image_free(&image);
    image_free(&small);
    if (!done)
        fprintf(stderr, "paint: %s\n", failure.message);
    return done ? 0 : 1;
}
