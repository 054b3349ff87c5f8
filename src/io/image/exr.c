#include "io/image/exr.h"

#include <stdlib.h>

#include <tinyexr.h>

bool exr_write(struct output *output, struct floats floats, struct failure *failure)
{
    const size_t count = (size_t)floats.width * (size_t)floats.height;
    float *planes = calloc(count, 3 * sizeof *planes), *next = planes;
    if (!planes)
        return fail_memory(failure);
    /* OpenEXR stores channels in alphabetical order. */
    EXRChannelInfo channels[3] = {{.name = "B"}, {.name = "G"}, {.name = "R"}};
    int types[3] = {TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
    unsigned char *starts[3];
    for (int i = 0; i < 3; i++) {
        starts[i] = (unsigned char *)next;
        for (ptrdiff_t y = 0; y < floats.height; y++)
            for (ptrdiff_t x = 0; x < floats.width; x++)
                *next++ = floats.values[y * floats.stride + x * floats.channels +
                                        (2 - i) % floats.channels];
    }
    const EXRImage image = {
        .images = starts, .width = floats.width, .height = floats.height, .num_channels = 3};
    const EXRHeader header = {.channels = channels,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .num_channels = 3,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    unsigned char *bytes = NULL;
    const size_t size = SaveEXRImageToMemory(&image, &header, &bytes, NULL);
    const bool written =
        (size > 0 || fail_memory(failure)) &&
        (fwrite(bytes, 1, size, output->stream) == size || output_failed(output, failure));
    free(bytes);
    free(planes);
    return written;
}
