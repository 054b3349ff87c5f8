/* A build tool: `paint FILE` paints the image that the file's name asks for. */
#include "art.h"

static const struct {
    const char *name;
    painter *paint;
} paintings[] = {{"water.png", paint_water}};

static bool paint(const char *path, struct image *image, struct failure *failure)
{
    for (size_t i = 0; i < COUNT_OF(paintings); i++)
        if (text_ends_with(path, paintings[i].name))
            return paintings[i].paint(image, failure);
    return refuse(failure, "no painting is named '%s'", path);
}

int main(int argc, char **argv)
{
    const char *path = argc == 2 ? argv[1] : "";
    struct failure failure;
    struct image image = {0};
    struct output output = {0};
    const bool done = paint(path, &image, &failure) && output_open(&output, path, &failure) &&
                      image_write_png(&output, &image, &failure) &&
                      output_publish(&output, &failure);
    output_close(&output);
    image_free(&image);
    if (!done)
        fprintf(stderr, "paint: %s\n", failure.message);
    return done ? 0 : 1;
}
