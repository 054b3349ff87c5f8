#include "io/image/video.h"

#include "io/os/signals.h"
#include "io/os/stream.h"

#include <errno.h>
#include <string.h>

/* A global GIF palette doesn't flicker, but ffmpeg buffers every frame to compute it. */
static const double max_buffered_bytes = 1.5e9;

/* From version 7.1, ffmpeg takes the tags from the frames and passes over the encoder's options. */
#define TO_VIDEO_COLOURS \
    "scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=%s," \
    "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
#define COLOUR_TAGS \
    "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1", \
        "-color_range", "tv"

static const char *const *const encoders[] = {
    [VIDEO_MP4] = (const char *const[]){"-c:v", "libx264", "-preset", "fast", "-crf", "18",
                                        COLOUR_TAGS, "-movflags", "+faststart", "-f", "mp4", NULL},
    [VIDEO_WEBM] =
        (const char *const[]){"-c:v", "libvpx-vp9", "-crf", "28", "-b:v", "0", "-cpu-used", "5",
                              "-row-mt", "1", COLOUR_TAGS, "-f", "webm", NULL},
    [VIDEO_GIF] = (const char *const[]){"-loop", "0", "-f", "gif", NULL},
};

static void choose_filters(const struct video_request *request, const struct image *first,
                           bool keeps_alpha, char *filters, size_t size)
{
    if (request->format == VIDEO_GIF) {
        const bool global_palette =
            request->frames * (double)image_pixel_count(first) * 4 < max_buffered_bytes;
        text_append(filters, size,
                    "split[a][b];[a]palettegen=stats_mode=%s[p];[b][p]paletteuse=new=%d:dither="
                    "bayer:bayer_scale=4",
                    global_palette ? "full" : "single", !global_palette);
        return;
    }
    /* Players need H.264 with even dimensions, so pad by repeating the last row or column. */
    const int pad_x = first->width % 2, pad_y = first->height % 2;
    if (request->format == VIDEO_MP4 && (pad_x || pad_y))
        text_append(filters, size,
                    "format=gbrp,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,", pad_x,
                    pad_y, pad_x, pad_y);
    text_append(filters, size, TO_VIDEO_COLOURS, keeps_alpha ? "yuva420p" : "yuv420p");
}

bool video_start(struct video *video, const struct video_request *request, struct output *output,
                 const struct image *first, struct failure *failure)
{
    char size[32] = "", rate[32] = "", filters[512] = "", target[PATH_LIMIT + 128] = "file:";
    text_append(size, sizeof size, "%dx%d", first->width, first->height);
    text_append_number(rate, sizeof rate, request->fps);
    video->keeps_alpha = request->format == VIDEO_WEBM && !image_is_opaque(first);
    choose_filters(request, first, video->keeps_alpha, filters, sizeof filters);
    text_append(target, sizeof target, "%s", staged_path(&output->staged));

    const char *arguments[64] = {
        "ffmpeg",   "-nostdin",      "-y",   "-loglevel",   "error", "-xerror",    "-f",
        "rawvideo", "-pixel_format", "rgba", "-video_size", size,    "-framerate", rate,
        "-i",       "pipe:0",        "-vf",  filters};
    size_t count = 0;
    while (arguments[count])
        count++;
    for (const char *const *next = encoders[request->format]; *next; next++)
        arguments[count++] = *next;
    arguments[count] = target;

    video->output = output;
    video->format = request->format;
    return process_spawn(&video->ffmpeg, arguments) ||
           fail(failure,
                "cannot write %s: ffmpeg did not start (%s). Install it (Debian: apt install "
                "ffmpeg), "
                "or write pictures with -o frame%%04d.png",
                output->name, strerror(errno));
}

/* An ffmpeg without the encoder says so, or first rejects one of that encoder's options. */
static bool lacks_encoder(const char *messages)
{
    return strstr(messages, "Unknown encoder") || strstr(messages, "Encoder not found") ||
           strstr(messages, "Unrecognized option");
}

/* ffmpeg can exit with 0 after failing to write a file's trailer, so check its messages too. */
static bool wait_for_ffmpeg(struct video *video, bool all_frames_written, struct failure *failure)
{
    char messages[600] = "";
    const bool exited_ok =
        video->ffmpeg.process && process_wait(&video->ffmpeg, false, messages, sizeof messages);
    if (signals_interrupted())
        return fail(failure, "interrupted; the video was not written");
    if (all_frames_written && exited_ok && !strstr(messages, "rror"))
        return true;
    if (video->format != VIDEO_GIF && lacks_encoder(messages))
        return fail(
            failure,
            "cannot write %s: this ffmpeg was built without the encoder %s. Write a %s or a "
            ".gif instead, or pictures with -o frame%%04d.png, or install a full ffmpeg "
            "(on Fedora, RPM Fusion's)",
            video->output->name, encoders[video->format][1],
            video->format == VIDEO_MP4 ? ".webm" : ".mp4");
    for (size_t end = strlen(messages); end > 0 && messages[end - 1] == '\n';)
        messages[--end] = '\0';
    return fail(failure, "cannot write %s: ffmpeg failed: %s", video->output->name,
                messages[0] ? messages : "it stopped without saying why");
}

bool video_add(struct video *video, struct image *image, struct failure *failure)
{
    const size_t bytes = image_pixel_count(image) * 4;
    for (uint8_t *pixel = image->pixels; !video->keeps_alpha && pixel < image->pixels + bytes;
         pixel += 4) {
        if (pixel[3] == 255)
            continue;
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
    return process_write(&video->ffmpeg, image->pixels, bytes) ||
           wait_for_ffmpeg(video, false, failure);
}

bool video_finish(struct video *video, struct failure *failure)
{
    if (!wait_for_ffmpeg(video, true, failure))
        return false;
    struct output *output = video->output;
    if (!output->staged.direct && stream_size(output->stream) == 0)
        return fail(failure, "cannot write %s: ffmpeg wrote nothing", output->name);
    return output_commit(output, failure);
}

void video_abandon(struct video *video)
{
    char ignored[1];
    if (video->ffmpeg.process)
        process_wait(&video->ffmpeg, true, ignored, sizeof ignored);
}
