#include "app/product.h"

#include "io/npy.h"

static const struct format {
    const char *extension;
    enum mode mode;
    enum product_kind kind;
    enum video_format video;
} formats[] = {
    {".png", MODE_RENDER, PRODUCT_PICTURE},
    {".mp4", MODE_RENDER, PRODUCT_VIDEO, VIDEO_MP4},
    {".webm", MODE_RENDER, PRODUCT_VIDEO, VIDEO_WEBM},
    {".gif", MODE_RENDER, PRODUCT_VIDEO, VIDEO_GIF},
    {".npy", MODE_EXPORT, PRODUCT_LAYER},
    {".obj", MODE_EXPORT, PRODUCT_LAYER},
};

static bool refuse_extension(const struct options *options, struct failure *failure)
{
    failure_set(failure, BLAME_REQUEST, "cannot write %s; the name must end in", options->output);
    const struct format *elsewhere = NULL;
    const char *comma = "";
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (format->mode == options->mode || options->mode == MODE_WINDOW) {
            failure_append(failure, "%s %s", comma, format->extension);
            comma = " or";
        } else if (text_ends_with(options->output, format->extension)) {
            elsewhere = format;
        }
    }
    if (elsewhere)
        failure_append(failure, " (tarn %s writes %s)",
                       elsewhere->mode == MODE_RENDER ? "render" : "export", elsewhere->extension);
    return false;
}

static bool choose_format(struct product *product, const struct options *options,
                          struct failure *failure)
{
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        if ((format->mode == options->mode || options->mode == MODE_WINDOW) &&
            text_ends_with(options->output, format->extension)) {
            product->kind = format->kind;
            product->video_request =
                (struct video_request){.format = format->video, .fps = options->fps};
            product->every_step =
                format->kind == PRODUCT_VIDEO || sequence_is_pattern(options->output);
            return true;
        }
    }
    return refuse_extension(options, failure);
}

bool product_choose(struct product *product, const struct options *options, struct failure *failure)
{
    *product = (struct product){.name = options->output,
                                .layer = options->layer ? options->layer : "heights",
                                .size = options->size};
    if (options->output && !choose_format(product, options, failure))
        return false;
    if (product->every_step && options->mode == MODE_WINDOW)
        return refuse(failure, "the window writes only its last state; --record the run, then "
                               "give the recording to tarn render or tarn export");
    if (product->kind == PRODUCT_VIDEO && sequence_is_pattern(options->output))
        return refuse(failure, "a video is one file, so leave the frame's number out of %s",
                      options->output);
    if (options->fps > 0 && product->kind != PRODUCT_VIDEO)
        return refuse(failure, "--fps is for video: .mp4, .webm or .gif");
    if (options->fps > GIF_FPS_LIMIT && product->video_request.format == VIDEO_GIF)
        return refuse(failure, "--fps: a GIF plays at no more than %d frames a second",
                      GIF_FPS_LIMIT);
    return true;
}

static bool write_heights(const struct scene *scene, struct output *output, struct failure *failure)
{
    return npy_write(output, scene->type->heights(scene), failure);
}

/* Null on failure. */
static const struct layer *find_layer(const struct product *product, const struct scene_type *type,
                                      struct failure *failure)
{
    static const struct layer heights = {"heights", ".npy", write_heights};
    struct suggestion suggestion = {.typed = product->layer};
    for (const struct layer *layer = &heights; layer && layer->name;
         layer = layer == &heights ? type->layers : layer + 1) {
        suggestion_offer(&suggestion, layer->name);
        if (!text_is(product->layer, layer->name))
            continue;
        if (product->kind != PRODUCT_LAYER || text_ends_with(product->name, layer->extension))
            return layer;
        failure_set(failure, BLAME_REQUEST,
                    "the layer %s is written as %s; choose another with --layer", layer->name,
                    layer->extension);
        return NULL;
    }
    failure_set(failure, BLAME_REQUEST, "the scene %s has no layer '%.80s'", type->name,
                product->layer);
    suggestion_advise(&suggestion, failure);
    return NULL;
}

static bool open_file(struct product *product, uint64_t number, struct failure *failure)
{
    char name[PATH_LIMIT];
    sequence_name(product->name, number, name);
    return product->output.stream || output_open(&product->output, name, failure);
}

bool product_open(struct product *product, const struct session *session, uint64_t steps,
                  struct failure *failure)
{
    if (!find_layer(product, session->scene->type, failure))
        return false;
    if (product->kind != PRODUCT_VIDEO)
        return product->kind == PRODUCT_NONE || open_file(product, 1, failure);
    struct video_request *request = &product->video_request;
    const double rate = session->scene->type->steps_per_second;
    if (request->fps == 0)
        request->fps = request->format == VIDEO_GIF && rate > GIF_FPS_LIMIT ? rate / 2 : rate;
    request->frames = (double)steps / rate * request->fps;
    return output_open(&product->output, product->name, failure);
}

enum showing product_showing(const struct product *product, const struct session *session)
{
    if (!product->every_step || product->kind == PRODUCT_LAYER)
        return SHOW_NOTHING;
    const bool resampled = product->kind == PRODUCT_VIDEO &&
                           product->video_request.fps != session->scene->type->steps_per_second;
    return resampled ? SHOW_BLEND : SHOW_NEWEST;
}

/* Frame k, counting from 1, shows the moment k / fps. The last may be up to half a frame early. */
static bool write_video(struct product *product, struct session *session, bool last,
                        struct failure *failure)
{
    const struct image *image = &product->capture.image;
    const double fps = product->video_request.fps, now = session_seconds(session);
    const double due = last ? fmax(round(now * fps), 1) : now * fps + 1e-6;
    while ((double)product->capture.frames + 1 <= due && !platform_interrupted()) {
        const double ago = now - ((double)product->capture.frames + 1) / fps;
        const double blend = 1 - ago * session->scene->type->steps_per_second;
        const struct view view = {.size = product->size,
                                  .blend = blend > 0.9999 ? 1 : (float)fmax(blend, 0)};
        if (!capture_frame(&product->capture, session, view, failure))
            return false;
        product->size = (struct extent){image->width, image->height}; /* a video keeps its size */
        if (product->capture.frames == 1 && !video_start(&product->video, &product->video_request,
                                                         &product->output, image, failure))
            return false;
        if (!video_add(&product->video, &product->capture.image, failure))
            return false;
    }
    return !last || video_finish(&product->video, failure);
}

static bool write_content(struct product *product, struct session *session, struct failure *failure)
{
    if (product->kind == PRODUCT_LAYER) {
        const struct layer *layer = find_layer(product, session->scene->type, failure);
        return layer && layer->write(session->scene, &product->output, failure);
    }
    const struct view view = {.size = product->size, .blend = 1};
    return capture_frame(&product->capture, session, view, failure) &&
           image_write_png(&product->output, &product->capture.image, failure);
}

bool product_write(struct product *product, struct session *session, bool last,
                   struct failure *failure)
{
    if (product->kind == PRODUCT_NONE || !(last || product->every_step))
        return true;
    if (product->kind == PRODUCT_VIDEO)
        return write_video(product, session, last, failure);
    const bool written = open_file(product, session->steps, failure) &&
                         write_content(product, session, failure) &&
                         output_publish(&product->output, failure);
    output_close(&product->output);
    return written;
}

void product_close(struct product *product)
{
    video_abandon(&product->video);
    output_close(&product->output);
    capture_close(&product->capture);
}
