#include "app/batch/capture.h"

#include "io/os/clock.h"

#include <string.h>

bool draw_frame(struct renderer *renderer, const struct frame *frame, enum destination destination,
                struct failure *failure)
{
    struct render_error error;
    return renderer_draw(renderer, frame, destination, &error) ||
           fail(failure, "%s", error.message);
}

static bool ensure_renderer(struct capture *capture, struct failure *failure)
{
    if (!capture->renderer) {
        const double start = clock_seconds();
        capture->offscreen = offscreen_create(failure);
        capture->renderer = capture->offscreen ? offscreen_renderer(capture->offscreen) : NULL;
        capture->seconds -= clock_seconds() - start; /* not part of a frame */
    }
    return capture->renderer != NULL;
}

/* Time spent waiting for the encoder is not counted as frame time. */
static bool submit_image(struct capture *capture, struct image_sink *sink, struct failure *failure)
{
    const double start = clock_seconds();
    const bool added = image_sink_add(sink, failure);
    capture->seconds -= clock_seconds() - start;
    return added;
}

/* Reads back the frame in flight and submits it to the sink. The readback overlaps with drawing
 * `next`, unless that is null. */
static bool advance_pipeline(struct capture *capture, const struct frame *next,
                             struct image_sink *sink, struct failure *failure)
{
    const bool was_drawing = capture->drawing;
    if (was_drawing)
        readback_start(&capture->readback, capture->renderer, capture->size);
    capture->drawing = next != NULL;
    if (next && !(ensure_renderer(capture, failure) &&
                  draw_frame(capture->renderer, next, TO_MEMORY, failure)))
        return false;
    return !was_drawing || (image_sink_prepare(sink, capture->size, failure) &&
                            readback_collect(&capture->readback, sink->next.pixels, failure) &&
                            submit_image(capture, sink, failure));
}

bool capture_frame(struct capture *capture, struct session *session, struct view view,
                   struct image_sink *sink, struct failure *failure)
{
    const double start = clock_seconds();
    struct frame frame;
    if (!session_describe(session, view, &frame, failure))
        return false;
    if (frame.stereo.mode == STEREO_QUAD_BUFFER && (capture->offscreen || !capture->renderer))
        return fail_usage(
            failure, "a file has no quad buffer; choose stereo=side-by-side or stereo=anaglyph");
    if (frame.stereo.mode == STEREO_QUAD_BUFFER) /* a window's screenshot */
        frame.stereo.mode = STEREO_SIDE_BY_SIDE;

    frame.antialiasing = capture->supersamples ? ANTIALIAS_OFFLINE : ANTIALIAS_PLAIN;

    if (!advance_pipeline(capture, frame_is_canvas(&frame) ? NULL : &frame, sink, failure))
        return false;
    if (frame_is_canvas(&frame)) {
        if (!image_sink_prepare(sink, frame.size, failure))
            return false;
        memcpy(sink->next.pixels, frame.picture.pixels, image_pixel_count(&sink->next) * 4);
        sketch_paint(&frame.sketch, &sink->next);
        if (!submit_image(capture, sink, failure))
            return false;
    }
    capture->size = frame.size;
    capture->seconds += clock_seconds() - start;
    capture->frames++;
    return true;
}

bool capture_flush(struct capture *capture, struct image_sink *sink, struct failure *failure)
{
    const double start = clock_seconds();
    const bool passed = advance_pipeline(capture, NULL, sink, failure);
    capture->seconds += clock_seconds() - start;
    return passed;
}

void capture_close(struct capture *capture)
{
    readback_destroy(&capture->readback);
    offscreen_destroy(capture->offscreen);
    *capture = (struct capture){0};
}
