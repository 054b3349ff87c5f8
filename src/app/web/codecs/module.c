#include "app/web/codecs/relay.h"

#include <stdlib.h>
#include <string.h>

/* Exported by Emscripten. `detail` is an enum pixel_meaning when decoding, and the image's width
 * when encoding. The caller frees the reply. */
__attribute__((used)) struct codec_reply *codecs_run(enum codec_job job, int detail, uint8_t *data,
                                                     size_t size);

static bool encode(const struct image *image, char **file, size_t *size, struct failure *failure)
{
    struct output output = {open_memstream(file, size), "the picture"};
    if (!output.stream)
        return fail_memory(failure);
    const bool written = image_write_png(&output, image, failure);
    return (fclose(output.stream) == 0 || fail_memory(failure)) && written;
}

/* The request is a struct elevation, already filled from any sidecars, followed by the file. */
static struct codec_reply *decode_map(const uint8_t *data, size_t size)
{
    struct elevation map;
    struct failure failure = {0};
    memcpy(&map, data, sizeof map);
    const bool done =
        decode_geotiff(&map, (struct bytes){data + sizeof map, size - sizeof map}, &failure);
    const size_t length = done ? (size_t)map.width * (size_t)map.height * sizeof *map.values : 0;
    struct codec_reply *reply = malloc(sizeof *reply + sizeof map + length);
    if (reply) {
        *reply = (struct codec_reply){sizeof *reply + sizeof map + length, done, failure};
        memcpy(reply->data, &map, sizeof map);
    }
    if (reply && done)
        memcpy(reply->data + sizeof map, map.values, length);
    free(map.values);
    return reply;
}

struct codec_reply *codecs_run(enum codec_job job, int detail, uint8_t *data, size_t size)
{
    if (job == DECODE_GEOTIFF)
        return decode_map(data, size);
    const struct bytes bytes = {data, size};
    struct failure failure = {0};
    struct image image = {0};
    char *file = NULL;
    size_t length = 0;
    bool done;
    if (job == ENCODE_PNG)
        done = encode(&(struct image){detail, (int)(size / 4) / detail, data}, &file, &length,
                      &failure);
    else if (job == DECODE_PNG_GREY)
        done = decode_png_grey(&image, bytes, &failure);
    else
        done = (job == DECODE_PNG ? decode_png : decode_jpeg)(&image, bytes,
                                                              (enum pixel_meaning)detail, &failure);
    length = !done ? 0 : file ? length : 4 * image_pixel_count(&image);
    struct codec_reply *reply = malloc(sizeof *reply + length);
    if (reply)
        *reply =
            (struct codec_reply){sizeof *reply + length, done, failure, image.width, image.height};
    if (reply && done && (file || image.pixels))
        memcpy(reply->data, file ? (uint8_t *)file : image.pixels, length);
    image_free(&image);
    free(file);
    return reply;
}
