/* Turns a session's present state into an image. While the graphics driver draws one frame, the one
 * before is read back and the next is simulated. */
#ifndef TARN_APP_BATCH_CAPTURE_H
#define TARN_APP_BATCH_CAPTURE_H

#include "app/batch/image_sink.h"
#include "app/batch/offscreen.h"
#include "app/batch/readback.h"
#include "session/session.h"

struct capture {
    struct renderer *renderer; /* a window's; if null, one is made when first needed */
    bool supersamples;
    struct offscreen *offscreen;
    struct readback readback;
    struct extent size; /* of the last frame */
    bool drawing;       /* the last frame is still in flight on the GPU */
    double seconds;     /* wall time, over all frames */
    uint64_t frames;
};

/* Starts on a frame. It reaches the sink during the next call, or else in capture_flush. */
bool capture_frame(struct capture *capture, struct session *session, struct view view,
                   struct image_sink *sink, struct failure *failure);
bool capture_flush(struct capture *capture, struct image_sink *sink, struct failure *failure);
void capture_close(struct capture *capture);

/* Draws a frame, passing on the renderer's error. */
bool draw_frame(struct renderer *renderer, const struct frame *frame, enum destination destination,
                struct failure *failure);

#endif
