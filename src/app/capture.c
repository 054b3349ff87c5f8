#include "app/capture.h"

#include <string.h>

bool draw_frame(struct renderer *renderer, const struct frame *frame, enum destination destination,
                struct failure *failure)
{
    struct render_error error;
    return renderer_draw(renderer, frame, destination, &error) ||
           fail(failure, "%s", error.message);
}

static bool fit_image(struct image *image, struct extent size, struct failure *failure)
{
    if (image->width == size.width && image->height == size.height)
        return true;
    image_free(image);
    return image_create(image, size.width, size.height, failure);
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

bool capture_frame(struct capture *capture, struct session *session, struct view view,
                   struct failure *failure)
{
    const double start = platform_seconds();
    struct frame frame;
    struct image *image = &capture->image;
    if (!session_describe(session, view, &frame, failure) || !fit_image(image, frame.size, failure))
        return false;
    if (frame.stereo.mode == STEREO_QUAD_BUFFER && (capture->offscreen || !capture->renderer))
        return refuse(failure,
                      "a file has no quad buffer; choose stereo=side-by-side or stereo=anaglyph");
    if (frame.stereo.mode == STEREO_QUAD_BUFFER) /* a window's screenshot */
        frame.stereo.mode = STEREO_SIDE_BY_SIDE;
    if (frame.picture.pixels)
        memcpy(image->pixels, frame.picture.pixels, image_pixel_count(image) * 4);
    else if (find_renderer(capture, failure) &&
             draw_frame(capture->renderer, &frame, TO_MEMORY, failure))
        renderer_read(capture->renderer, image->pixels);
    else
        return false;
    capture->seconds += platform_seconds() - start;
    capture->frames++;
    return true;
}

void capture_close(struct capture *capture)
{
    offscreen_destroy(capture->offscreen);
    image_free(&capture->image);
    *capture = (struct capture){0};
}
