/* Where images go: a PNG, numbered PNGs, an atlas or a video. Each is encoded on another thread
 * while the next is being made. */
#ifndef TARN_APP_BATCH_IMAGE_SINK_H
#define TARN_APP_BATCH_IMAGE_SINK_H

#include "frame/world.h"
#include "io/image/video.h"
#include "io/os/thread.h"

struct image_sink_request {
    const char *name;
    int threads; /* how many numbered PNGs may be encoded at once */
    bool is_video;
    struct video_request video;
    struct extent atlas; /* columns and rows; zero for none */
    uint8_t blank[4];    /* an atlas's colour where it has no frame */
    int deep_channels;   /* as for image_write_deep_png; 0 for 8 bits */
};

/* While its thread runs, that thread owns every field but `job`. */
struct encoder {
    struct thread_job job;
    struct image_sink *sink;
    struct image image;
    uint64_t number; /* from 1 */
    struct output output;
    bool failed;
    struct failure failure;
};

enum { MAX_ENCODERS = 4 };

struct image_sink {
    struct image_sink_request request;
    char scale[32];    /* stated in each 16-bit image */
    struct image next; /* the caller's, to fill in */
    uint64_t count;
    struct encoder encoders[MAX_ENCODERS]; /* an atlas or a video has only the first */
    struct image sheet;
    struct video video;
};

/* Opens the first file, so that a bad name fails before the work. Call image_sink_close afterwards
 * either way. */
bool image_sink_open(struct image_sink *sink, const struct image_sink_request *request,
                     struct failure *failure);
void image_sink_close(struct image_sink *sink);

/* Allocates `next` at this size, for the caller to fill. */
bool image_sink_prepare(struct image_sink *sink, struct extent size, struct failure *failure);

/* Submits `next` for encoding. A reported failure may belong to an earlier image. */
bool image_sink_add(struct image_sink *sink, struct failure *failure);
bool image_sink_finish(struct image_sink *sink, struct failure *failure);

#endif
