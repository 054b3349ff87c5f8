#include "app/output/capture.h"

#include <string.h>

bool draw_frame(struct renderer *renderer, const struct frame *frame, enum destination destination,
                struct failure *failure)
{
    struct render_error error;
    return renderer_draw(renderer, frame, destination, &error) ||
           fail(failure, "%s", error.message);
}

static bool find_renderer(struct capture *capture, struct failure *failure)
{
    if (!capture->renderer) {
        const double start = platform_seconds();
        capture->offscreen = offscreen_create(failure);
        capture->renderer = capture->offscreen ? offscreen_renderer(capture->offscreen) : NULL;
        capture->seconds -= platform_seconds() - start; /* not part of a frame */
    }
    return capture->renderer != NULL;
}

/* Waiting for the encoder is no part of a frame. */
static bool hand_over(struct capture *capture, struct reel *reel, struct failure *failure)
{
    const double start = platform_seconds();
    const bool added = reel_add(reel, failure);
    capture->seconds -= platform_seconds() - start;
    return added;
}

/* Sends the frame that is being drawn to the reel, with `next` drawn meanwhile unless it is null.
 */
static bool pass_on(struct capture *capture, const struct frame *next, struct reel *reel,
                    struct failure *failure)
{
    const bool was_drawing = capture->drawing;
    struct render_error error;
    if (was_drawing)
        renderer_start_reading(capture->renderer);
    capture->drawing = next != NULL;
    if (next && !(find_renderer(capture, failure) &&
                  draw_frame(capture->renderer, next, TO_MEMORY, failure)))
        return false;
    return !was_drawing || (reel_prepare(reel, capture->size, failure) &&
                            (renderer_collect(capture->renderer, reel->next.pixels, &error) ||
                             fail(failure, "%s", error.message)) &&
                            hand_over(capture, reel, failure));
}

bool capture_frame(struct capture *capture, struct session *session, struct view view,
                   struct reel *reel, struct failure *failure)
{
    const double start = platform_seconds();
    struct frame frame;
    if (!session_describe(session, view, &frame, failure))
        return false;
    if (frame.stereo.mode == STEREO_QUAD_BUFFER && (capture->offscreen || !capture->renderer))
        return refuse(failure,
                      "a file has no quad buffer; choose stereo=side-by-side or stereo=anaglyph");
    if (frame.stereo.mode == STEREO_QUAD_BUFFER) /* a window's screenshot */
        frame.stereo.mode = STEREO_SIDE_BY_SIDE;

    if (!pass_on(capture, frame.picture.pixels ? NULL : &frame, reel, failure))
        return false;
    if (frame.picture.pixels) {
        if (!reel_prepare(reel, frame.size, failure))
            return false;
        memcpy(reel->next.pixels, frame.picture.pixels, image_pixel_count(&reel->next) * 4);
        if (!hand_over(capture, reel, failure))
            return false;
    }
    capture->size = frame.size;
    capture->seconds += platform_seconds() - start;
    capture->frames++;
    return true;
}

bool capture_flush(struct capture *capture, struct reel *reel, struct failure *failure)
{
    const double start = platform_seconds();
    const bool passed = pass_on(capture, NULL, reel, failure);
    capture->seconds += platform_seconds() - start;
    return passed;
}

void capture_close(struct capture *capture)
{
    offscreen_destroy(capture->offscreen);
    *capture = (struct capture){0};
}
