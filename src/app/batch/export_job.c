#include "app/batch/export_job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *layer_of(const struct options *options)
{
    return options->layer ? options->layer : "heights";
}

static bool supports_mode(const struct format *format, enum mode mode)
{
    if (mode == MODE_WINDOW)
        return !format->layer || format->medium != MEDIUM_IMAGES;
    return (mode == MODE_EXPORT) == (format->layer != NULL);
}

/* Iterates over picture_formats, then layer_formats. Start with null; returns null at the end. */
static const struct format *next_format(const struct format *format)
{
    if (!format)
        return picture_formats;
    return format[1].extension ? format + 1 : format->layer ? NULL : layer_formats;
}

static bool fail_extension(const struct options *options, struct failure *failure)
{
    char choices[128] = "";
    const struct format *other_mode_format = NULL;
    for (const struct format *format = NULL; (format = next_format(format));) {
        if (!supports_mode(format, options->mode))
            other_mode_format =
                text_ends_with(options->output, format->extension) ? format : other_mode_format;
        else if (!strstr(choices, format->extension))
            text_append(choices, sizeof choices, "%s%s", *choices ? " or " : "", format->extension);
    }
    failure_set(failure, ERROR_USAGE, "cannot write %s; the name must end in %s", options->output,
                choices);
    if (other_mode_format)
        failure_append(failure, " (tarn %s writes %s)",
                       other_mode_format->layer ? "export" : "render",
                       other_mode_format->extension);
    return false;
}

/* Stands in for the format of a scene-specific layer, until the scene is known. */
static const struct format scene_layer_placeholder = {"", "", MEDIUM_FILE, .options = ~0U};

/* Looks the format up in the tables. export_job_open resolves a scene-specific layer later. */
static bool choose_format(struct export_job *export_job, struct failure *failure)
{
    const struct options *options = export_job->options;
    char extensions[64] = "";
    bool known = false;
    for (const struct format *format = NULL; (format = next_format(format));) {
        if (!supports_mode(format, options->mode))
            continue;
        const bool named = format->layer && text_is(layer_of(options), format->layer);
        const bool fits = text_ends_with(options->output, format->extension);
        if (fits && (named || !format->layer || !options->layer)) {
            export_job->format = format;
            return true;
        }
        known |= fits;
        if (named)
            text_append(extensions, sizeof extensions, "%s%s", *extensions ? " or " : "",
                        format->extension);
    }
    if (!known)
        return fail_extension(options, failure);
    export_job->format = &scene_layer_placeholder;
    return !*extensions ||
           fail_usage(failure, "the layer %s is written as %s; choose another with --layer",
                      options->layer, extensions);
}

static bool check_options(const struct export_job *export_job, struct failure *failure)
{
    static const char *const uses[OPTION_COUNT] = {
        [OPTION_FPS] = "--fps is for video: .mp4, .webm or .gif",
        [OPTION_ATLAS] = "--atlas is for a .png or an .exr",
        [OPTION_SCALE] = "--scale is for the layers heights and displacement, as a .png",
        [OPTION_RELIEF] = "--relief is for the layers normals and surface",
        [OPTION_GREEN] = "--green is for the layer normals",
        [OPTION_PROBE] = "--probe is for the layer probes, as a .csv",
    };
    const struct options *options = export_job->options;
    const unsigned accepted = (export_job->format ? export_job->format->options : 0) |
                              (options->mode == MODE_WINDOW ? 1U << OPTION_PROBE : 0);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (uses[id] && options->given[id] && !(accepted >> id & 1))
            return fail_usage(failure, "%s", uses[id]);
    return true;
}

bool export_job_choose(struct export_job *export_job, const struct options *options,
                       struct failure *failure)
{
    *export_job = (struct export_job){.options = options};
    if ((options->output && !choose_format(export_job, failure)) ||
        !check_options(export_job, failure))
        return false;
    if (!export_job->format)
        return true;
    const enum medium medium = export_job->format->medium;
    const bool numbered = sequence_is_pattern(options->output),
               whole_run =
                   medium == MEDIUM_VIDEO || medium == MEDIUM_TABLE || options->atlas.width > 0;
    export_job->period = numbered || whole_run;
    if (export_job->period && options->mode == MODE_WINDOW)
        return fail_usage(failure, "the window writes only its last state; --record the run, then "
                                   "give the recording to tarn render or tarn export");
    if (numbered && whole_run)
        return fail_usage(failure,
                          "all the steps go in one file, so leave the frame's number out of %s",
                          options->output);
    return options->fps <= GIF_FPS_LIMIT || export_job->format->video != VIDEO_GIF ||
           fail_usage(failure, "--fps: a GIF plays at no more than %d frames a second",
                      GIF_FPS_LIMIT);
}

static bool check_layer(struct export_job *export_job, const struct scene_type *type,
                        struct failure *failure)
{
    const char *name = layer_of(export_job->options);
    const struct layer *own = scene_layer(type, name);
    if (own && export_job->format == &scene_layer_placeholder) {
        export_job->values = own->values;
        export_job->format = scene_layer_format(own, export_job->options->output);
        return export_job->format
                   ? check_options(export_job, failure)
                   : fail_usage(
                         failure, "the layer %s is written as %s; choose another with --layer",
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
    failure_set(failure, ERROR_USAGE, "the scene %s has no layer '%.80s'", type->name, name);
    suggestion_advise(&suggestion, failure);
    return false;
}

static bool choose_atlas_period(struct export_job *export_job, uint64_t steps,
                                struct failure *failure)
{
    const uint64_t frames =
        (uint64_t)export_job->options->atlas.width * (uint64_t)export_job->options->atlas.height;
    if (frames == 0 || steps <= frames)
        return true;
    export_job->period = steps / frames;
    return steps % frames == 0 ||
           fail_usage(failure,
                      "the atlas has %" PRIu64 " frames, which can't be spread evenly over %" PRIu64
                      " steps; choose --steps %" PRIu64 " or %" PRIu64,
                      frames, steps, steps - steps % frames, steps - steps % frames + frames);
}

static struct video_request plan_video(const struct export_job *export_job, double rate,
                                       uint64_t steps)
{
    const double seconds = (double)steps / rate;
    struct video_request request = {export_job->format->video, export_job->options->fps};
    if (request.fps == 0)
        request.fps = request.format == VIDEO_GIF && rate > GIF_FPS_LIMIT ? rate / 2 : rate;
    request.frames = seconds * request.fps;
    if (export_job->options->given[OPTION_LOOP] &&
        fabs(request.frames - round(request.frames)) > 1e-6)
        request.fps = fmax(floor(request.frames), 1) / seconds; /* a loop must be whole frames */
    return request;
}

static bool has_file_for_each_state(const struct export_job *export_job)
{
    return export_job->format->medium == MEDIUM_FILE && export_job->options->atlas.width == 0;
}

bool export_job_open(struct export_job *export_job, const struct session *session, uint64_t steps,
                     struct failure *failure)
{
    const struct options *options = export_job->options;
    if (!check_layer(export_job, session->scene->type, failure) ||
        !check_probes(options, session->scene->grid, failure) ||
        !choose_atlas_period(export_job, steps, failure))
        return false;
    const struct format *format = export_job->format;
    if (!format)
        return true;
    if (text_is(format->extension, ".tif") && !check_map_output(session->scene->type, failure))
        return false;
    if (format->medium == MEDIUM_FILE || format->medium == MEDIUM_TABLE) {
        char name[PATH_LIMIT];
        sequence_name(options->output, 1, name);
        return (has_file_for_each_state(export_job) ? output_try : output_open)(&export_job->output,
                                                                                name, failure);
    }
    struct image_sink_request request = {options->output,
                                         options->request.host.runtime.tasks.workers,
                                         format->medium == MEDIUM_VIDEO, .atlas = options->atlas,
                                         .deep_channels = format->deep_channels};
    memcpy(request.blank, format->blank, sizeof request.blank);
    if (request.is_video)
        request.video = plan_video(export_job, session->scene->type->steps_per_second, steps);
    return image_sink_open(&export_job->sink, &request, failure);
}

enum showing export_job_showing(const struct export_job *export_job, const struct session *session)
{
    if (!export_job->period || export_job->format->layer)
        return SHOW_NOTHING;
    const struct image_sink_request *request = &export_job->sink.request;
    return request->is_video && request->video.fps != session->scene->type->steps_per_second
               ? SHOW_BLEND
               : SHOW_NEWEST;
}

bool export_job_write(struct export_job *export_job, struct session *session, bool last,
                      struct failure *failure)
{
    const struct format *format = export_job->format;
    if (!format || !(last || (export_job->period && session->steps % export_job->period == 0)))
        return true;
    if (!has_file_for_each_state(export_job))
        return format->write(export_job, session, last, failure);
    char name[PATH_LIMIT];
    sequence_name(export_job->options->output, session->steps, name);
    const bool written =
        (export_job->output.stream || output_open(&export_job->output, name, failure)) &&
        format->write(export_job, session, last, failure) &&
        output_commit(&export_job->output, failure);
    output_close(&export_job->output);
    return written;
}

void export_job_close(struct export_job *export_job)
{
    image_sink_close(&export_job->sink);
    output_close(&export_job->output);
    capture_close(&export_job->capture);
    free(export_job->atlas_values);
    if (export_job->spool)
        fclose(export_job->spool);
}
