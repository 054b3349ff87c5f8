/* The window's loop: wait, step, draw. */
#include "app/window.h"

#include "app/viewer.h"

#include <time.h>

static bool save_screenshot(struct viewer *viewer, struct view view, struct failure *failure)
{
    char stamp[32], name[64];
    const time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "tarn-%Y%m%d-%H%M%S", localtime(&now));
    snprintf(name, sizeof name, "%s.png", stamp);
    for (int number = 2; platform_file_exists(name); number++)
        snprintf(name, sizeof name, "%s-%d.png", stamp, number);

    struct capture capture = {.renderer = viewer->display.renderer};
    struct output output;
    view.interactive = false;
    const bool saved = output_open(&output, name, failure) &&
                       capture_frame(&capture, viewer->session, view, failure) &&
                       image_write_png(&output, &capture.image, failure) &&
                       output_publish(&output, failure);
    output_close(&output);
    capture_close(&capture);
    if (saved)
        viewer_notify(viewer, "Saved %s", name);
    return saved;
}

static bool wants_quad_buffer(const struct scene *scene)
{
    return scene->type->has_camera &&
           setting_word(scene->settings, VIEW_STEREO) == STEREO_QUAD_BUFFER;
}

static void do_without_quad_buffer(struct viewer *viewer)
{
    struct failure failure;
    if (viewer->display.quad_buffer || !wants_quad_buffer(viewer->session->scene))
        return;
    if (session_run_line(viewer->session, "set stereo off", &failure))
        failure_set(&failure, BLAME_RUN,
                    "this window has no quad buffer, which needs a stereo display and "
                    "stereo=quad-buffer from the start; F4 gives side-by-side or anaglyph");
    viewer_complain(viewer, &failure);
}

static bool draw(struct viewer *viewer, struct extent size, struct failure *failure)
{
    const struct view view = {size, viewer->paused ? 1 : (float)viewer->pace.owed, true};
    do_without_quad_buffer(viewer);
    if (viewer->wants_screenshot && !save_screenshot(viewer, view, failure))
        viewer_complain(viewer, failure);
    viewer->wants_screenshot = false;

    if (!session_describe(viewer->session, view, &viewer->frame, failure) ||
        !draw_frame(viewer->display.renderer, &viewer->frame, TO_WINDOW, failure))
        return false;
    viewer->frame_scene = viewer->session->scene->type;
    status_draw(viewer);
    glfwSwapBuffers(viewer->display.window);
    viewer->dirty = false;
    return true;
}

static void advance(struct viewer *viewer, double seconds, uint64_t last_step)
{
    struct session *session = viewer->session;
    uint64_t steps = (uint64_t)viewer->single_steps;
    viewer->single_steps = 0;
    if (!viewer->paused)
        steps += pace_steps_due(&viewer->pace, seconds, session->scene->type->steps_per_second);
    if (steps > last_step - session->steps)
        steps = last_step - session->steps;

    /* A script's line can fail here if the user has since changed what it relied on. */
    const double start = platform_seconds();
    struct failure failure;
    if (!session_advance(session, steps, SHOW_BLEND, &failure))
        viewer_complain(viewer, &failure);
    pace_note_steps(&viewer->pace, steps, platform_seconds() - start);
}

/* Handles events until it is time for a frame. An idle window sleeps, waking only to see Ctrl-C. */
static void wait_for_frame(struct viewer *viewer, double due, bool idle)
{
    glfwPollEvents();
    if (idle && !viewer->dirty)
        glfwWaitEventsTimeout(0.25);
    /* Where swapping doesn't wait for the display, frames would otherwise use a whole core. */
    for (double left; (left = due - platform_seconds()) > 0.001;)
        glfwWaitEventsTimeout(left);
}

static bool loop(struct viewer *viewer, uint64_t last_step, double *frame_ms,
                 struct failure *failure)
{
    const double shortest_frame = 0.8 / display_refresh_rate(&viewer->display);
    double before = platform_seconds(), drawing = 0, frames = 0;

    /* The first step comes before any input, because a script's step 0 is kept for its set-up. */
    viewer->single_steps = 1;
    advance(viewer, 0, last_step);
    for (bool idle = false;;) {
        const double now = platform_seconds(), seconds = idle ? 0 : now - before;
        before = now;
        const struct extent size = display_pixels(&viewer->display);
        const bool moving = size.width > 0 && (input_update(viewer, seconds) || !viewer->paused);
        if (viewer->notice[0] && now > viewer->notice_until) {
            viewer->notice[0] = '\0';
            viewer->dirty = true;
        }
        if (size.width == 0) {
            viewer->dirty = false;
        } else if (moving || viewer->dirty) {
            advance(viewer, seconds, last_step);
            const double start = platform_seconds();
            if (!draw(viewer, size, failure))
                return false;
            drawing += platform_seconds() - start;
            *frame_ms = drawing * 1000 / ++frames;
            if (!idle)
                pace_note_frame(&viewer->pace, seconds);
        }
        if (viewer->session->steps == last_step)
            return true;
        idle = !moving;
        wait_for_frame(viewer, now + shortest_frame, idle);
        if (glfwWindowShouldClose(viewer->display.window) || platform_interrupted())
            return true;
    }
}

bool window_run(struct session *session, const struct options *options, struct product *product,
                double *frame_ms, struct failure *failure)
{
    struct viewer viewer = {.session = session};
    bool done = display_open(&viewer.display, options->size.width ? options->size : DEFAULT_SIZE,
                             true, wants_quad_buffer(session->scene), failure);
    if (done) {
        input_attach(&viewer);
        viewer.overlay = overlay_create(viewer.display.window);
        product->capture.renderer = viewer.display.renderer;
        done = session_begin(session, options->record, failure) &&
               loop(&viewer, options->has_steps ? options->steps : UINT64_MAX, frame_ms, failure) &&
               session_finish(session, failure) && product_write(product, session, true, failure);
        product->capture.renderer = NULL;
        overlay_destroy(viewer.overlay);
    } else {
        failure_append(failure, "\nPictures need no window: tarn render --steps 90 -o water.png");
    }
    display_close(&viewer.display);
    return done;
}
