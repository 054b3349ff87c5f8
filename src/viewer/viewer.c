#include "viewer/input.h"

#include "io/os/clock.h"

#include <assert.h>

static void advance(struct viewer *viewer, double seconds)
{
    struct session *session = viewer->session;
    uint64_t steps = (uint64_t)viewer->single_steps;
    viewer->single_steps = 0;
    if (!viewer->paused)
        steps += pace_steps_due(&viewer->pace, seconds, session->scene->type->steps_per_second);
    if (steps > viewer->last_step - session->steps)
        steps = viewer->last_step - session->steps;

    /* Run one step at a time for the probe, which samples each, and for a moving mouse, whose path
     * would otherwise jump when frames are slow. */
    const double start = clock_seconds();
    const uint64_t stride = viewer->panel || input_mouse_has_moved(viewer) ? 1 : steps;
    if (steps == 0)
        input_follow_mouse(viewer, 1, 0);
    for (uint64_t remaining = steps; remaining > 0; remaining -= stride) {
        input_follow_mouse(viewer, (float)stride / (float)remaining, (int)stride);
        /* A script's line can fail here if the user has since changed what it relied on. */
        struct failure failure;
        if (!session_advance(session, stride, remaining == stride ? SHOW_BLEND : SHOW_NOTHING,
                             &failure))
            viewer_show_failure(viewer, &failure);
        if (viewer->panel)
            probe_record(&viewer->probe, session->scene);
    }
    pace_record_steps(&viewer->pace, steps, clock_seconds() - start);
}

void viewer_open(struct viewer *viewer, const struct viewer_def *def)
{
    assert(def->session->steps == 0);
    *viewer = (struct viewer){.session = def->session,
                              .renderer = def->renderer,
                              .layout = def->layout,
                              .last_step = def->last_step,
                              .has_panel = def->has_panel,
                              .by_shader = def->by_shader,
                              .max_quality = QUALITY_HIGH,
                              .paused = def->paused,
                              .dirty = true,
                              .size = DEFAULT_SIZE,
                              .frame_fraction = {{1, 1}},
                              .point = 1,
                              .reach = 12,
                              .idle = true,
                              .probe.position = {{0.5f, 0.5f}},
                              .single_steps = !def->paused};
    advance(viewer, 0);
}

bool viewer_close(struct viewer *viewer, struct failure *failure)
{
    return session_finish(viewer->session, failure);
}

struct view viewer_view(const struct viewer *viewer)
{
    const struct tool_state *state = &viewer->session->scene->tool_state;
    return (struct view){.size = viewer->size,
                         .blend = viewer->paused ? 1 : (float)viewer->pace.accumulator,
                         .interactive = true,
                         .hides_tools = viewer->hides_tools,
                         .by_shader = viewer->by_shader,
                         .point = viewer->point,
                         .shows_walls = !viewer->hides_tools &&
                                        (viewer->paints_walls || viewer->input.held[KEY_SHIFT] ||
                                         (state->down && state->user->needs_shift))};
}

static void disable_unsupported_stereo(struct viewer *viewer)
{
    struct failure failure;
    if (renderer_has_quad_buffer(viewer->renderer) ||
        !camera_wants_quad_buffer(viewer->session->scene))
        return;
    if (session_run_line(viewer->session, "set stereo off", &failure))
        failure_set(&failure, ERROR_RUNTIME,
                    "this window has no quad buffer, which needs a stereo display and "
                    "stereo=quad-buffer from the start; F4 gives side-by-side or anaglyph");
    viewer_show_failure(viewer, &failure);
}

/* Where there is time, the default quality steps up. A page multisamples the mesh until it proves
 * slow. */
static void suit_device(struct viewer *viewer)
{
    struct frame *frame = &viewer->frame;
    const bool is_limited = viewer->max_quality < QUALITY_HIGH;
    if (viewer->frame_scene != viewer->session->scene->type || is_limited)
        viewer->headroom = (struct headroom){.failures = is_limited};
    viewer->quality_is_chosen |=
        frame->look == LOOK_REALISTIC && frame->world.quality != QUALITY_MEDIUM;
    if (viewer->headroom.level == HEADROOM_HIGH_QUALITY && !viewer->quality_is_chosen)
        frame->world.quality = QUALITY_HIGH;
    if (frame->world.quality > viewer->max_quality)
        frame->world.quality = viewer->max_quality;
    const bool has_time = viewer->headroom.level >= HEADROOM_ANTIALIASING;
    frame->antialiasing = has_time && !viewer->paused                      ? ANTIALIAS_TEMPORAL
                          : has_time || (viewer->by_shader && !is_limited) ? ANTIALIAS_EDGES
                                                                           : ANTIALIAS_PLAIN;
}

bool viewer_draw(struct viewer *viewer, struct failure *failure)
{
    disable_unsupported_stereo(viewer);
    struct view view = viewer_view(viewer);
    assert(viewer->panel_width < view.size.width);
    view.size.width -= viewer->panel ? viewer->panel_width : 0;
    if (toolbox_of(viewer->session->scene) && viewer->bar_height < view.size.height)
        view.size.height -= viewer->bar_height;
    viewer->frame_fraction = xy((float)view.size.width / (float)viewer->size.width,
                                (float)view.size.height / (float)viewer->size.height);
    viewer->dirty = false;
    if (!session_describe(viewer->session, view, &viewer->frame, failure))
        return false;
    suit_device(viewer);
    viewer->frame_scene = viewer->session->scene->type;
    struct render_error error;
    return renderer_draw(viewer->renderer, &viewer->frame, TO_WINDOW, &error) ||
           fail(failure, "%s", error.message);
}

bool viewer_frame(struct viewer *viewer, double now, struct extent size,
                  enum viewer_outcome *outcome, struct failure *failure)
{
    const double seconds = viewer->idle ? 0 : now - viewer->frame_time;
    viewer->frame_time = now;
    *outcome = VIEWER_UNCHANGED;
    if (viewer->notice[0] && clock_seconds() > viewer->notice_until) {
        viewer->notice[0] = '\0';
        viewer->dirty = true;
    }
    if (size.width == 0) {
        viewer->idle = true;
        viewer->dirty = false;
        return true;
    }
    viewer->size = size;
    viewer->idle = !input_update(viewer, seconds) && viewer->paused;
    /* The simulation pauses while the renderer has postponed drawing. */
    const bool is_waiting = renderer_has_postponed(viewer->renderer);
    if (viewer->idle && !viewer->dirty && !is_waiting) {
        input_follow_mouse(viewer, 1, 0);
        return true;
    }
    if (!is_waiting)
        advance(viewer, seconds);
    if (seconds > 0 && !is_waiting)
        pace_count_frame(&viewer->pace, seconds);
    if (seconds > 0 && !is_waiting && !viewer->paused)
        headroom_note(&viewer->headroom, seconds);
    const bool drawn = viewer_draw(viewer, failure);
    *outcome = renderer_has_postponed(viewer->renderer) ? VIEWER_POSTPONED : VIEWER_DRAWN;
    return drawn;
}
