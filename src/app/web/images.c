/* These take the place of io/image/image_png.c, io/image/image_jpeg.c and
 * io/elevation/elevation_tiff.c, and ask the codecs' module. */
#include "app/web/codecs/relay.h"

#include <stdlib.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
// clang-format off
EM_JS(struct codec_reply *, run_codec, (enum codec_job job, int detail, const uint8_t *data, size_t size), {
    return Module.runCodec(job, detail, data, size);
})
// clang-format on
#else /* for the linter */
struct codec_reply *run_codec(enum codec_job job, int detail, const uint8_t *data, size_t size);
#endif

/* Returns a reply to free(), or null. */
static struct codec_reply *ask(enum codec_job job, int detail, struct bytes bytes,
                               struct failure *failure)
{
    struct codec_reply *reply = run_codec(job, detail, bytes.data, bytes.size);
    if (reply && reply->done)
        return reply;
    if (reply)
        *failure = reply->failure;
    else
        (void)fail_memory(failure);
    free(reply);
    return NULL;
}

static bool decode(enum codec_job job, struct image *image, struct bytes bytes,
                   enum pixel_meaning meaning, struct failure *failure)
{
    struct codec_reply *reply = ask(job, (int)meaning, bytes, failure);
    if (!reply)
        return false;
    *image = (struct image){reply->width, reply->height, (uint8_t *)reply};
    memmove(image->pixels, reply->data, 4 * image_pixel_count(image));
    return true;
}

bool decode_png(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                struct failure *failure)
{
    return decode(DECODE_PNG, image, bytes, meaning, failure);
}

bool decode_png_grey(struct image *image, struct bytes bytes, struct failure *failure)
{
    return decode(DECODE_PNG_GREY, image, bytes, AS_NUMBERS, failure);
}

bool decode_jpeg(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    return decode(DECODE_JPEG, image, bytes, meaning, failure);
}

bool decode_geotiff(struct elevation *map, struct bytes bytes, struct failure *failure)
{
    uint8_t *request = malloc(sizeof *map + bytes.size);
    if (!request)
        return fail_memory(failure);
    memcpy(request, map, sizeof *map);
    memcpy(request + sizeof *map, bytes.data, bytes.size);
    struct codec_reply *reply =
        ask(DECODE_GEOTIFF, 0, (struct bytes){request, sizeof *map + bytes.size}, failure);
    free(request);
    if (!reply)
        return false;
    memcpy(map, reply->data, sizeof *map);
    map->values =
        memmove(reply, reply->data + sizeof *map, reply->size - sizeof *reply - sizeof *map);
    return true;
}

bool image_write_png(struct output *output, const struct image *image, struct failure *failure)
{
    struct codec_reply *reply =
        ask(ENCODE_PNG, image->width, (struct bytes){image->pixels, 4 * image_pixel_count(image)},
            failure);
    const bool written =
        reply && (fwrite(reply->data, reply->size - sizeof *reply, 1, output->stream) == 1 ||
                  output_failed(output, failure));
    free(reply);
    return written;
}
