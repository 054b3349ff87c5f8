/* Video, through the ffmpeg program. */
#ifndef TARN_IO_IMAGE_VIDEO_H
#define TARN_IO_IMAGE_VIDEO_H

#include "io/image/image.h"
#include "io/os/process.h"

enum video_format { VIDEO_MP4, VIDEO_WEBM, VIDEO_GIF };

/* A GIF's delays are hundredths of a second, and browsers stretch any below two. */
enum { GIF_FPS_LIMIT = 50 };

struct video_request {
    enum video_format format;
    double fps;
    double frames; /* about how many there will be */
};

struct video {
    struct child ffmpeg;
    struct output *output;
    enum video_format format;
    bool keeps_alpha; /* a WebM does, if its first frame has any */
};

/* All frames must be the size of `first`, which this doesn't add. */
bool video_start(struct video *video, const struct video_request *request, struct output *output,
                 const struct image *first, struct failure *failure);

/* Unless the video keeps alpha, the image is first laid over black, in place. */
bool video_add(struct video *video, struct image *image, struct failure *failure);

/* Waits for ffmpeg and publishes the output. */
bool video_finish(struct video *video, struct failure *failure);

/* Stops ffmpeg, if it is running. Safe on a zeroed struct. */
void video_abandon(struct video *video);

#endif
