#include "app/batch/product.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *layer_of(const struct options *options)
{
    return options->layer ? options->layer : "heights";
}

static bool suits_mode(const struct format *format, enum mode mode)
{
    if (mode == MODE_WINDOW)
        return !format->layer || format->medium != MEDIUM_IMAGES;
    return (mode == MODE_EXPORT) == (format->layer != NULL);
}

/* Goes through both tables, from null to null. */
static const struct format *next_format(const struct format *format)
{
    if (!format)
        return picture_formats;
    return format[1].extension ? format + 1 : format->layer ? NULL : layer_formats;
}

static bool refuse_extension(const struct options *options, struct failure *failure)
{
    char choices[128] = "";
    const struct format *elsewhere = NULL;
    for (const struct format *format = NULL; (format = next_format(format));) {
        if (!suits_mode(format, options->mode))
            elsewhere = text_ends_with(options->output, format->extension) ? format : elsewhere;
        else if (!strstr(choices, format->extension))
            text_append(choices, sizeof choices, "%s%s", *choices ? " or " : "", format->extension);
    }
    failure_set(failure, BLAME_REQUEST, "cannot write %s; the name must end in %s", options->output,
                choices);
    if (elsewhere)
        failure_append(failure, " (tarn %s writes %s)", elsewhere->layer ? "export" : "render",
                       elsewhere->extension);
    return false;
}

/* Stands for the format of a layer that no table has. */
static const struct format of_the_scene = {"", "", MEDIUM_FILE, .options = ~0U};

/* That is left for product_open to find in the scene. */
static bool choose_format(struct product *product, struct failure *failure)
{
    const struct options *options = product->options;
    char extensions[64] = "";
    bool known = false;
    for (const struct format *format = NULL; (format = next_format(format));) {
        if (!suits_mode(format, options->mode))
            continue;
        const bool named = format->layer && text_is(layer_of(options), format->layer);
        const bool fits = text_ends_with(options->output, format->extension);
        if (fits && (named || !format->layer || !options->layer)) {
            product->format = format;
            return true;
        }
        known |= fits;
        if (named)
            text_append(extensions, sizeof extensions, "%s%s", *extensions ? " or " : "",
                        format->extension);
    }
    if (!known)
        return refuse_extension(options, failure);
    product->format = &of_the_scene;
    return !*extensions ||
           refuse(failure, "the layer %s is written as %s; choose another with --layer",
                  options->layer, extensions);
}

static bool check_options(const struct product *product, struct failure *failure)
{
    static const char *const uses[OPTION_COUNT] = {
        [OPTION_FPS] = "--fps is for video: .mp4, .webm or .gif",
        [OPTION_ATLAS] = "--atlas is for a .png or an .exr",
        [OPTION_SCALE] = "--scale is for the layers heights and displacement, as a .png",
        [OPTION_RELIEF] = "--relief is for the layers normals and surface",
        [OPTION_GREEN] = "--green is for the layer normals",
        [OPTION_PROBE] = "--probe is for the layer probes, as a .csv",
    };
    const struct options *options = product->options;
    const unsigned taken = (product->format ? product->format->options : 0) |
                           (options->mode == MODE_WINDOW ? 1U << OPTION_PROBE : 0);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (uses[id] && options->given[id] && !(taken >> id & 1))
            return refuse(failure, "%s", uses[id]);
    return true;
}

bool product_choose(struct product *product, const struct options *options, struct failure *failure)
{
    *product = (struct product){.options = options};
    if ((options->output && !choose_format(product, failure)) || !check_options(product, failure))
        return false;
    if (!product->format)
        return true;
    const enum medium medium = product->format->medium;
    const bool numbered = sequence_is_pattern(options->output),
               whole_run =
                   medium == MEDIUM_VIDEO || medium == MEDIUM_TABLE || options->atlas.width > 0;
    product->period = numbered || whole_run;
    if (product->period && options->mode == MODE_WINDOW)
        return refuse(failure, "the window writes only its last state; --record the run, then "
                               "give the recording to tarn render or tarn export");
    if (numbered && whole_run)
        return refuse(failure,
                      "all the steps go in one file, so leave the frame's number out of %s",
                      options->output);
    return options->fps <= GIF_FPS_LIMIT || product->format->video != VIDEO_GIF ||
           refuse(failure, "--fps: a GIF plays at no more than %d frames a second", GIF_FPS_LIMIT);
}

static bool check_layer(struct product *product, const struct scene_type *type,
                        struct failure *failure)
{
    const char *name = layer_of(product->options);
    const struct layer *own = scene_layer(type, name);
    if (own && product->format == &of_the_scene) {
        product->values = own->values;
        product->format = scene_layer_format(own, product->options->output);
        return product->format
                   ? check_options(product, failure)
                   : refuse(failure, "the layer %s is written as %s; choose another with --layer",
                            own->name, own->extension ? own->extension : ".npy or .png or .exr");
    }
    if (own)
        return true;
    struct suggestion suggestion = {.typed = name};
    for (const struct format *format = layer_formats; format->extension; format++) {
        if (text_is(name, format->layer))
            return true;
        if (!strstr(suggestion.offered, format->layer))
            suggestion_offer(&suggestion, format->layer);
    }
    for (own = type->layers; own && own->name; own++)
        suggestion_offer(&suggestion, own->name);
    failure_set(failure, BLAME_REQUEST, "the scene %s has no layer '%.80s'", type->name, name);
    suggestion_advise(&suggestion, failure);
    return false;
}

static bool space_atlas(struct product *product, uint64_t steps, struct failure *failure)
{
    const uint64_t frames =
        (uint64_t)product->options->atlas.width * (uint64_t)product->options->atlas.height;
    if (frames == 0 || steps <= frames)
        return true;
    product->period = steps / frames;
    return steps % frames == 0 ||
           refuse(failure,
                  "the atlas has %" PRIu64 " frames, which can't be spread evenly over %" PRIu64
                  " steps; choose --steps %" PRIu64 " or %" PRIu64,
                  frames, steps, steps - steps % frames, steps - steps % frames + frames);
}

static struct video_request plan_video(const struct product *product, double rate, uint64_t steps)
{
    const double seconds = (double)steps / rate;
    struct video_request request = {product->format->video, product->options->fps};
    if (request.fps == 0)
        request.fps = request.format == VIDEO_GIF && rate > GIF_FPS_LIMIT ? rate / 2 : rate;
    request.frames = seconds * request.fps;
    if (product->options->given[OPTION_LOOP] && fabs(request.frames - round(request.frames)) > 1e-6)
        request.fps = fmax(floor(request.frames), 1) / seconds; /* a loop must be whole frames */
    return request;
}

static bool has_file_for_each_state(const struct product *product)
{
    return product->format->medium == MEDIUM_FILE && product->options->atlas.width == 0;
}

bool product_open(struct product *product, const struct session *session, uint64_t steps,
                  struct failure *failure)
{
    const struct options *options = product->options;
    if (!check_layer(product, session->scene->type, failure) ||
        !check_probes(options, session->scene->grid, failure) ||
        !space_atlas(product, steps, failure))
        return false;
    const struct format *format = product->format;
    if (!format)
        return true;
    if (text_is(format->extension, ".tif") && !check_map_output(session->scene->type, failure))
        return false;
    if (format->medium == MEDIUM_FILE || format->medium == MEDIUM_TABLE) {
        char name[PATH_LIMIT];
        sequence_name(options->output, 1, name);
        return (has_file_for_each_state(product) ? output_try : output_open)(&product->output, name,
                                                                             failure);
    }
    struct image_sink_request request = {options->output,
                                         options->request.host.runtime.tasks.workers,
                                         format->medium == MEDIUM_VIDEO, .atlas = options->atlas,
                                         .deep_channels = format->deep_channels};
    memcpy(request.blank, format->blank, sizeof request.blank);
    if (request.is_video)
        request.video = plan_video(product, session->scene->type->steps_per_second, steps);
    return image_sink_open(&product->sink, &request, failure);
}

enum showing product_showing(const struct product *product, const struct session *session)
{
    if (!product->period || product->format->layer)
        return SHOW_NOTHING;
    const struct image_sink_request *request = &product->sink.request;
    return request->is_video && request->video.fps != session->scene->type->steps_per_second
               ? SHOW_BLEND
               : SHOW_NEWEST;
}

bool product_write(struct product *product, struct session *session, bool last,
                   struct failure *failure)
{
    const struct format *format = product->format;
    if (!format || !(last || (product->period && session->steps % product->period == 0)))
        return true;
    if (!has_file_for_each_state(product))
        return format->write(product, session, last, failure);
    char name[PATH_LIMIT];
    sequence_name(product->options->output, session->steps, name);
    const bool written = (product->output.stream || output_open(&product->output, name, failure)) &&
                         format->write(product, session, last, failure) &&
                         output_publish(&product->output, failure);
    output_close(&product->output);
    return written;
}

void product_close(struct product *product)
{
    image_sink_close(&product->sink);
    output_close(&product->output);
    capture_close(&product->capture);
    free(product->sheet_values);
    if (product->spool)
        fclose(product->spool);
}
