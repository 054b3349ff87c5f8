#include "app/output/reel.h"

#include <string.h>

static bool write_png(struct reel *reel, const struct image *image, struct failure *failure)
{
    char name[PATH_LIMIT];
    sequence_name(reel->request.name, reel->count, name);
    struct output *output = &reel->output;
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
static bool add_to_sheet(struct reel *reel, const struct image *image, struct failure *failure)
{
    const struct extent atlas = reel->request.atlas;
    struct image *sheet = &reel->sheet;
    if (reel->count == 1) {
        if (!image_create(sheet, (int64_t)image->width * atlas.width,
                          (int64_t)image->height * atlas.height, failure)) {
            failure_prefix(failure, "cannot make the atlas: ");
            return false;
        }
        image_fill(sheet, reel->request.blank);
    }
    if (image->width * atlas.width != sheet->width || image->height * atlas.height != sheet->height)
        return refuse(failure, "an atlas's frames must all be one size, but the run changes it");
    const int left = (int)(reel->count - 1) % atlas.width * image->width,
              top = (int)(reel->count - 1) / atlas.width * image->height;
    for (int y = 0; y < image->height; y++)
        memcpy(image_row(sheet, top + y) + 4 * left, image_row(image, y), 4 * (size_t)image->width);
    return true;
}

static void encode(struct errand *self)
{
    struct reel *reel = (struct reel *)self;
    struct failure *failure = &reel->failure;
    if (reel->request.is_video)
        reel->failed = (reel->count == 1 && !video_start(&reel->video, &reel->request.video,
                                                         &reel->output, &reel->held, failure)) ||
                       !video_add(&reel->video, &reel->held, failure);
    else
        reel->failed =
            !(reel->request.atlas.width ? add_to_sheet : write_png)(reel, &reel->held, failure);
}

static bool await_encoder(struct reel *reel, struct failure *failure)
{
    platform_await_errand(&reel->encoder);
    if (reel->failed)
        *failure = reel->failure;
    return !reel->failed;
}

bool reel_open(struct reel *reel, const struct reel_request *request, struct failure *failure)
{
    *reel = (struct reel){.encoder = {encode}, .request = *request};
    char name[PATH_LIMIT];
    sequence_name(request->name, 1, name);
    return output_open(&reel->output, name, failure);
}

void reel_close(struct reel *reel)
{
    platform_await_errand(&reel->encoder);
    video_abandon(&reel->video);
    output_close(&reel->output);
    image_free(&reel->next);
    image_free(&reel->held);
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
    if (!await_encoder(reel, failure))
        return false;
    const struct image spare = reel->held;
    reel->held = reel->next;
    reel->next = spare;
    reel->count++;
    platform_start_errand(&reel->encoder);
    return true;
}

bool reel_finish(struct reel *reel, struct failure *failure)
{
    if (!await_encoder(reel, failure))
        return false;
    if (reel->request.is_video)
        return video_finish(&reel->video, failure);
    return !reel->sheet.pixels || write_png(reel, &reel->sheet, failure);
}
