#include "app/batch/image_sink.h"

#include "io/os/thread.h"

#include <string.h>

static bool write_png(struct encoder *encoder, const struct image *image, struct failure *failure)
{
    const struct image_sink *sink = encoder->sink;
    char name[PATH_LIMIT];
    sequence_name(sink->request.name, encoder->number, name);
    struct output *output = &encoder->output;
    const bool written = (output->stream || output_open(output, name, failure)) &&
                         (sink->request.deep_channels
                              ? image_write_deep_png(output, image, sink->request.deep_channels,
                                                     "height_scale", sink->scale, failure)
                              : image_write_png(output, image, failure)) &&
                         output_commit(output, failure);
    output_close(output);
    return written;
}

/* Frames run along each row in turn, from the top left. */
static bool add_to_atlas(struct encoder *encoder, const struct image *image,
                         struct failure *failure)
{
    struct image_sink *sink = encoder->sink;
    const struct extent atlas = sink->request.atlas;
    struct image *sheet = &sink->sheet;
    if (encoder->number == 1) {
        if (!image_create(sheet, (int64_t)image->width * atlas.width,
                          (int64_t)image->height * atlas.height, failure)) {
            failure_prefix(failure, "cannot make the atlas: ");
            return false;
        }
        image_fill(sheet, sink->request.blank);
    }
    if (image->width * atlas.width != sheet->width || image->height * atlas.height != sheet->height)
        return fail_usage(failure,
                          "an atlas's frames must all be one size, but the run changes it");
    const int left = (int)(encoder->number - 1) % atlas.width * image->width,
              top = (int)(encoder->number - 1) / atlas.width * image->height;
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(sheet, top + y) + 4 * left, image_row(image, y), 4 * (size_t)image->width);
    return true;
}

static void encode(struct thread_job *self)
{
    struct encoder *encoder = (struct encoder *)self;
    struct image_sink *sink = encoder->sink;
    struct failure *failure = &encoder->failure;
    if (sink->request.is_video)
        encoder->failed =
            (encoder->number == 1 && !video_start(&sink->video, &sink->request.video,
                                                  &encoder->output, &encoder->image, failure)) ||
            !video_add(&sink->video, &encoder->image, failure);
    else
        encoder->failed = !(sink->request.atlas.width ? add_to_atlas : write_png)(
            encoder, &encoder->image, failure);
}

static bool await_encoder(struct encoder *encoder, struct failure *failure)
{
    thread_join(&encoder->job);
    if (encoder->failed)
        *failure = encoder->failure;
    return !encoder->failed;
}

bool image_sink_open(struct image_sink *sink, const struct image_sink_request *request,
                     struct failure *failure)
{
    *sink = (struct image_sink){.request = *request};
    int *threads = &sink->request.threads;
    *threads = request->is_video || request->atlas.width || *threads < 1 ? 1
               : *threads < MAX_ENCODERS                                 ? *threads
                                                                         : MAX_ENCODERS;
    for (int i = 0; i < *threads; i++)
        sink->encoders[i] = (struct encoder){{encode}, sink};
    char name[PATH_LIMIT];
    sequence_name(request->name, 1, name);
    return (request->is_video || request->atlas.width ? output_open : output_try)(
        &sink->encoders[0].output, name, failure);
}

void image_sink_close(struct image_sink *sink)
{
    for (int i = 0; i < MAX_ENCODERS; i++)
        thread_join(&sink->encoders[i].job);
    video_abandon(&sink->video);
    for (int i = 0; i < MAX_ENCODERS; i++) {
        output_close(&sink->encoders[i].output);
        image_free(&sink->encoders[i].image);
    }
    image_free(&sink->next);
    image_free(&sink->sheet);
}

bool image_sink_prepare(struct image_sink *sink, struct extent size, struct failure *failure)
{
    if (sink->next.width == size.width && sink->next.height == size.height)
        return true;
    image_free(&sink->next);
    return image_create(&sink->next, size.width, size.height, failure);
}

bool image_sink_add(struct image_sink *sink, struct failure *failure)
{
    struct encoder *encoder = &sink->encoders[sink->count % (uint64_t)sink->request.threads];
    if (!await_encoder(encoder, failure))
        return false;
    const struct image spare = encoder->image;
    encoder->image = sink->next;
    sink->next = spare;
    encoder->number = ++sink->count;
    thread_start(&encoder->job);
    return true;
}

bool image_sink_finish(struct image_sink *sink, struct failure *failure)
{
    for (int i = 0; i < sink->request.threads; i++)
        if (!await_encoder(&sink->encoders[i], failure))
            return false;
    if (sink->request.is_video)
        return video_finish(&sink->video, failure);
    return !sink->sheet.pixels || write_png(&sink->encoders[0], &sink->sheet, failure);
}
