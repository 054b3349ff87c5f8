#include "app/output/reel.h"

#include <string.h>

static bool write_png(struct encoder *encoder, const struct image *image, struct failure *failure)
{
    const struct reel *reel = encoder->reel;
    char name[PATH_LIMIT];
    sequence_name(reel->request.name, encoder->number, name);
    struct output *output = &encoder->output;
    const bool written =
        (output->stream || output_open(output, name, failure)) &&
        (reel->request.deep_grey
             ? image_write_grey_png(output, image, "height_scale", reel->scale, failure)
             : image_write_png(output, image, failure)) &&
        output_publish(output, failure);
    output_close(output);
    return written;
}

/* Frames run along each row in turn, from the top left. */
static bool add_to_sheet(struct encoder *encoder, const struct image *image,
                         struct failure *failure)
{
    struct reel *reel = encoder->reel;
    const struct extent atlas = reel->request.atlas;
    struct image *sheet = &reel->sheet;
    if (encoder->number == 1) {
        if (!image_create(sheet, (int64_t)image->width * atlas.width,
                          (int64_t)image->height * atlas.height, failure)) {
            failure_prefix(failure, "cannot make the atlas: ");
            return false;
        }
        image_fill(sheet, reel->request.blank);
    }
    if (image->width * atlas.width != sheet->width || image->height * atlas.height != sheet->height)
        return refuse(failure, "an atlas's frames must all be one size, but the run changes it");
    const int left = (int)(encoder->number - 1) % atlas.width * image->width,
              top = (int)(encoder->number - 1) / atlas.width * image->height;
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(sheet, top + y) + 4 * left, image_row(image, y), 4 * (size_t)image->width);
    return true;
}

static void encode(struct errand *self)
{
    struct encoder *encoder = (struct encoder *)self;
    struct reel *reel = encoder->reel;
    struct failure *failure = &encoder->failure;
    if (reel->request.is_video)
        encoder->failed =
            (encoder->number == 1 && !video_start(&reel->video, &reel->request.video,
                                                  &encoder->output, &encoder->image, failure)) ||
            !video_add(&reel->video, &encoder->image, failure);
    else
        encoder->failed = !(reel->request.atlas.width ? add_to_sheet : write_png)(
            encoder, &encoder->image, failure);
}

static bool await_encoder(struct encoder *encoder, struct failure *failure)
{
    platform_await_errand(&encoder->errand);
    if (encoder->failed)
        *failure = encoder->failure;
    return !encoder->failed;
}

bool reel_open(struct reel *reel, const struct reel_request *request, struct failure *failure)
{
    *reel = (struct reel){.request = *request};
    int *threads = &reel->request.threads;
    *threads = request->is_video || request->atlas.width || *threads < 1 ? 1
               : *threads < MOST_ENCODERS                                ? *threads
                                                                         : MOST_ENCODERS;
    for (int i = 0; i < *threads; i++)
        reel->encoders[i] = (struct encoder){{encode}, reel};
    char name[PATH_LIMIT];
    sequence_name(request->name, 1, name);
    return output_open(&reel->encoders[0].output, name, failure);
}

void reel_close(struct reel *reel)
{
    for (int i = 0; i < MOST_ENCODERS; i++)
        platform_await_errand(&reel->encoders[i].errand);
    video_abandon(&reel->video);
    for (int i = 0; i < MOST_ENCODERS; i++) {
        output_close(&reel->encoders[i].output);
        image_free(&reel->encoders[i].image);
    }
    image_free(&reel->next);
    image_free(&reel->sheet);
}

bool reel_prepare(struct reel *reel, struct extent size, struct failure *failure)
{
    if (reel->next.width == size.width && reel->next.height == size.height)
        return true;
    image_free(&reel->next);
    return image_create(&reel->next, size.width, size.height, failure);
}

bool reel_add(struct reel *reel, struct failure *failure)
{
    struct encoder *encoder = &reel->encoders[reel->count % (uint64_t)reel->request.threads];
    if (!await_encoder(encoder, failure))
        return false;
    const struct image spare = encoder->image;
    encoder->image = reel->next;
    reel->next = spare;
    encoder->number = ++reel->count;
    platform_start_errand(&encoder->errand);
    return true;
}

bool reel_finish(struct reel *reel, struct failure *failure)
{
    for (int i = 0; i < reel->request.threads; i++)
        if (!await_encoder(&reel->encoders[i], failure))
            return false;
    if (reel->request.is_video)
        return video_finish(&reel->video, failure);
    return !reel->sheet.pixels || write_png(&reel->encoders[0], &reel->sheet, failure);
}
