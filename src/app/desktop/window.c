/* Opens the window, and runs its main loop. */
#include "app/desktop/window.h"

#include "app/desktop/desktop.h"
#include "io/os/clock.h"
#include "io/os/signals.h"
#include "io/os/thread.h"

static void handle_requests(struct desktop *desktop)
{
    struct viewer *viewer = &desktop->viewer;
    const struct viewer_requests requests = viewer->requests;
    viewer->requests = (struct viewer_requests){.quit = requests.quit};
    if (requests.full_screen)
        display_toggle_full_screen(&desktop->display);
    if (requests.screenshot)
        save_screenshot(viewer);
    if (requests.recording && !viewer_has_ended(viewer))
        toggle_recording(viewer);
}

/* Handles events until it is time for a frame. An idle window sleeps, waking only to see Ctrl-C. */
static void wait_for_frame(const struct viewer *viewer, double due)
{
    glfwPollEvents();
    if (viewer->idle && !viewer->dirty)
        glfwWaitEventsTimeout(0.25);
    /* Where swapping doesn't wait for the display, frames would otherwise use a whole core. */
    for (double left; (left = due - clock_seconds()) > 0.001;)
        glfwWaitEventsTimeout(left);
}

static bool loop(struct desktop *desktop, double *frame_ms, struct failure *failure)
{
    struct viewer *viewer = &desktop->viewer;
    const double shortest_frame = display_frame_interval(&desktop->display);
    for (double drawing = 0, frames = 0;;) {
        const double now = clock_seconds(), stepped = viewer->session->stepping_seconds;
        const struct extent size = display_pixels(&desktop->display);
        if (events_overlay_is_live(desktop) && size.width > 0)
            events_update_overlay(desktop); /* to learn whether the cursor is over it now */
        events_poll_gamepad(desktop);
        handle_requests(desktop);
        enum viewer_outcome outcome;
        if (!viewer_frame(viewer, now, size, &outcome, failure))
            return false;
        if (outcome == VIEWER_DRAWN) {
            events_update_overlay(desktop);
            overlay_draw(desktop->overlay);
            glfwSwapBuffers(desktop->display.window);
            const double elapsed =
                clock_seconds() - now - (viewer->session->stepping_seconds - stepped);
            desktop->seconds_per_frame += (elapsed - desktop->seconds_per_frame) / 8;
            drawing += elapsed;
            *frame_ms = drawing * 1000 / ++frames;
        }
        if (!viewer_has_ended(viewer))
            wait_for_frame(viewer, now + shortest_frame);
        if (viewer_has_ended(viewer) || glfwWindowShouldClose(desktop->display.window) ||
            signals_interrupted())
            return true;
    }
}

/* Opening a window takes as long as making a scene, so the two go on side by side. */
struct preparation {
    struct thread_job job;
    struct run *run;
    struct extent size;
    bool ready;
    struct failure failure;
};

static void prepare(struct thread_job *self)
{
    struct preparation *preparation = (struct preparation *)self;
    struct frame frame; /* describing a frame loads its images and models */
    preparation->ready =
        run_prepare(preparation->run, &preparation->failure) &&
        session_describe(&preparation->run->session, (struct view){preparation->size, 1}, &frame,
                         &preparation->failure);
}

static bool open_while_preparing(struct run *run, struct display *display, struct failure *failure)
{
    const struct extent size = run->options->size.width ? run->options->size : DEFAULT_SIZE;
    struct preparation preparation = {{prepare}, run, size};
    thread_start(&preparation.job);
    bool opened = display_open(display, size, false, failure);
    thread_join(&preparation.job);
    if (!preparation.ready) {
        *failure = preparation.failure;
        return false;
    }
    if (opened && camera_wants_quad_buffer(run->session.scene)) {
        display_close(display);
        opened = display_open(display, size, true, failure);
    }
    if (opened)
        display_show(display, !run->options->given[OPTION_SIZE]);
    else
        failure_append(failure, "\nPictures need no window: tarn render --steps 90 -o water.png");
    return opened;
}

static const char *key_label(int key)
{
    return glfwGetKeyName(key, 0);
}

static bool show(struct run *run, struct desktop *desktop, struct failure *failure)
{
    struct viewer *viewer = &desktop->viewer;
    const struct options *options = run->options;
    if (!session_begin(&run->session, options->record, failure))
        return false;
    viewer_open(viewer, &(struct viewer_def){.session = &run->session,
                                             .renderer = desktop->display.renderer,
                                             .layout = key_label,
                                             .last_step = run->steps,
                                             .has_panel = overlay_has_panel()});
    if (options->probe_count > 0)
        probe_move(&viewer->probe, run->session.scene,
                   (vec2s){{options->probes[0].x, options->probes[0].z}});
    events_attach(desktop);
    if (!loop(desktop, &run->frame_ms, failure) || !viewer_close(viewer, failure))
        return false;
    run->export_job.capture.renderer = desktop->display.renderer;
    const bool written = export_job_write(&run->export_job, &run->session, true, failure);
    capture_close(&run->export_job.capture);
    return written && (!display_is_lost(&desktop->display) ||
                       fail(failure, "the connection to the display was lost"));
}

bool window_run(struct run *run, struct failure *failure)
{
    struct desktop desktop = {0};
    bool done = open_while_preparing(run, &desktop.display, failure);
    if (done) {
        desktop.overlay = overlay_create(desktop.display.window);
        done = desktop.overlay ? show(run, &desktop, failure)
                               : fail(failure, "cannot draw text in the window");
        overlay_destroy(desktop.overlay);
    }
    display_close(&desktop.display);
    return done;
}
