/* Where images go: a PNG, numbered PNGs, an atlas or a video. Each is encoded on another thread
 * while the next is being made. */
#ifndef TARN_APP_OUTPUT_REEL_H
#define TARN_APP_OUTPUT_REEL_H

#include "frame/world.h"
#include "io/video.h"

struct reel_request {
    const char *name;
    int threads; /* how many numbered PNGs may be encoded at once */
    bool is_video;
    struct video_request video;
    struct extent atlas; /* columns and rows; zero for none */
    uint8_t blank[4];    /* an atlas's colour where it has no frame */
    bool deep_grey;      /* as for image_write_grey_png */
};

/* It has all but `errand` to itself while it runs. */
struct encoder {
    struct errand errand;
    struct reel *reel;
    struct image image;
    uint64_t number; /* from 1 */
    struct output output;
    bool failed;
    struct failure failure;
};

enum { MOST_ENCODERS = 4 };

struct reel {
    struct reel_request request;
    char scale[32];    /* stated in each grey image */
    struct image next; /* the caller's, to fill in */
    uint64_t count;
    struct encoder encoders[MOST_ENCODERS]; /* an atlas or a video has only the first */
    struct image sheet;
    struct video video;
};

/* Opens the first file, so that a bad name fails before the work. Call reel_close afterwards either
 * way. */
bool reel_open(struct reel *reel, const struct reel_request *request, struct failure *failure);
void reel_close(struct reel *reel);

/* Gives `next` a size. */
bool reel_prepare(struct reel *reel, struct extent size, struct failure *failure);

/* Hands `next` over. A failure may be that of the image before. */
bool reel_add(struct reel *reel, struct failure *failure);
bool reel_finish(struct reel *reel, struct failure *failure);

#endif
