#include "app/capture.h"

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

bool capture_frame(struct capture *capture, struct session *session, struct view view,
                   struct failure *failure)
{
    if (!capture->renderer) {
        capture->offscreen = offscreen_create(failure);
        if (!capture->offscreen)
            return false;
        capture->renderer = offscreen_renderer(capture->offscreen);
    }
    const double start = platform_seconds();
    struct frame frame;
    if (!session_describe(session, view, &frame, failure) ||
        !draw_frame(capture->renderer, &frame, TO_MEMORY, failure) ||
        !fit_image(&capture->image, frame.size, failure))
        return false;
    renderer_read(capture->renderer, capture->image.pixels);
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
