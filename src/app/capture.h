/* Turns a session's present state into an image in memory. */
#ifndef TARN_APP_CAPTURE_H
#define TARN_APP_CAPTURE_H

#include "app/offscreen.h"
#include "io/image.h"
#include "scenes/session.h"

struct capture {
    struct renderer *renderer; /* a window's; if null, one is made when first needed */
    struct offscreen *offscreen;
    struct image image;
    double seconds; /* wall time, over all frames */
    uint64_t frames;
};

/* Leaves the picture in capture->image. */
bool capture_frame(struct capture *capture, struct session *session, struct view view,
                   struct failure *failure);
void capture_close(struct capture *capture);

/* Draws a frame, passing on the renderer's error. */
bool draw_frame(struct renderer *renderer, const struct frame *frame, enum destination destination,
                struct failure *failure);

#endif
