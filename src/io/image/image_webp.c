/* WebP, through libwebp. An animation gives its first frame. */
#include "io/image/colour.h"
#include "io/image/image_formats.h"

#include <string.h>
#include <webp/demux.h>

static bool read_first_frame(WebPAnimDecoder *decoder, struct image *image,
                             enum pixel_meaning meaning, struct failure *failure)
{
    uint8_t *pixels;
    int time;
    WebPAnimInfo info; /* the pixels are of its canvas's size, whatever the first header said */
    if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info) ||
        info.canvas_width != (uint32_t)image->width ||
        info.canvas_height != (uint32_t)image->height ||
        !WebPAnimDecoderGetNext(decoder, &pixels, &time))
        return fail(failure, "the WebP is damaged or cut short");
    memcpy(image->pixels, pixels, image_pixel_count(image) * 4);

    WebPChunkIterator chunk;
    if (meaning == AS_COLOURS &&
        WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder), "ICCP", 1, &chunk)) {
        colour_from_profile(image, (struct bytes){chunk.chunk.bytes, chunk.chunk.size});
        WebPDemuxReleaseChunkIterator(&chunk);
    }
    if (!WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder), "EXIF", 1, &chunk))
        return true;
    const bool turned =
        turn_upright(image, (struct bytes){chunk.chunk.bytes, chunk.chunk.size}, failure);
    WebPDemuxReleaseChunkIterator(&chunk);
    return turned;
}

bool decode_webp(struct image *image, struct bytes bytes, enum pixel_meaning meaning,
                 struct failure *failure)
{
    int width, height;
    if (!WebPGetInfo(bytes.data, bytes.size, &width, &height))
        return fail(failure, "the WebP is damaged or cut short");
    if (!image_create(image, width, height, failure))
        return false;
    const WebPData data = {bytes.data, bytes.size};
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    const bool read = read_first_frame(decoder, image, meaning, failure);
    WebPAnimDecoderDelete(decoder);
    return read;
}
