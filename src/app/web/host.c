/* Hosts the viewer in a page: its WebGL context, frames and events. */
#include "app/web/web.h"

#include "viewer/input.h"

#include <stdlib.h>

struct web web = {.viewer.max_quality = QUALITY_HIGH};

static char printed_keys[KEYMAP_PHYSICAL_KEYS][8];

const char *web_message(void)
{
    return web.failure.message;
}

FILE *web_begin_text(void)
{
    free(web.text);
    web.text = NULL;
    return open_memstream(&web.text, &web.length);
}

const char *web_end_text(FILE *stream)
{
    return stream && fclose(stream) == 0 ? web.text : NULL;
}

static const char *printed_on(int position)
{
    return printed_keys[position][0] ? printed_keys[position] : NULL;
}

void web_name_key(int position, const char *printed)
{
    if (position >= 0 && position < KEYMAP_PHYSICAL_KEYS)
        snprintf(printed_keys[position], sizeof *printed_keys, "%s", printed);
}

void web_adopt(struct session *session)
{
    struct viewer *viewer = &web.viewer;
    const enum frame_quality max_quality = viewer->max_quality;
    const bool hides_tools = viewer->hides_tools;
    if (viewer->session)
        session_close(viewer->session);
    free(viewer->session);
    viewer_open(viewer, &(struct viewer_def){session, viewer->renderer, printed_on, NO_END,
                                             .paused = true, .by_shader = true});
    viewer->max_quality = max_quality;
    viewer->hides_tools = hides_tools;
}

bool web_set_context(bool present)
{
    renderer_destroy(web.viewer.renderer);
    web.viewer.renderer = present ? renderer_create_in_context() : NULL;
    web.viewer.dirty = true;
    return !present || web.viewer.renderer || fail_memory(&web.failure);
}

void web_supply_shaders(const char *names_and_texts)
{
    renderer_supply_shaders(names_and_texts);
}

int web_frame(double now, int width, int height, bool may_postpone)
{
    struct viewer *viewer = &web.viewer;
    if (viewer->renderer)
        renderer_allow_postponing(viewer->renderer, may_postpone);
    const bool dirty = viewer->dirty;
    const struct extent size = {viewer->renderer ? width : 0, height};
    viewer->dirty |= !extent_equal(size, viewer->size);
    enum viewer_outcome outcome;
    if (!viewer_frame(viewer, now, size, &outcome, &web.failure))
        return WEB_FAILED;
    if (size.width == 0)
        viewer->dirty = dirty;
    return (outcome == VIEWER_DRAWN ? WEB_DRAWN : 0) |
           (outcome == VIEWER_POSTPONED ? WEB_POSTPONED
            : viewer->idle              ? WEB_IDLE
                                        : 0) |
           (viewer->paused ? WEB_PAUSED : 0);
}

bool web_draw_capture(int width, int height)
{
    struct viewer *viewer = &web.viewer;
    if (!viewer->renderer)
        return fail(&web.failure, "the browser has taken the graphics away; try again");
    const bool paused = viewer->paused, hides_tools = viewer->hides_tools;
    viewer->size = (struct extent){width, height};
    viewer->paused = viewer->hides_tools = true;
    renderer_allow_postponing(viewer->renderer, false);
    const bool drawn = viewer_draw(viewer, &web.failure);
    viewer->paused = paused;
    viewer->hides_tools = hides_tools;
    viewer->dirty = true;
    return drawn;
}

void web_hide_tools(bool hidden)
{
    web.viewer.hides_tools = hidden;
}

void web_paint_walls(bool chosen)
{
    web.viewer.dirty |= chosen != web.viewer.paints_walls;
    web.viewer.paints_walls = chosen;
}

void web_expose(void)
{
    web.viewer.dirty = true;
}

void web_pause(bool paused)
{
    /* As on the desktop, step 0 is only for setting up. */
    if (!paused && web.viewer.session->steps == 0)
        web.viewer.single_steps = 1;
    web.viewer.paused = paused;
    web.viewer.dirty = true;
}

void web_limit_quality(int maximum)
{
    web.viewer.max_quality = (enum frame_quality)maximum;
}

void web_set_scale(float point, float reach)
{
    web.viewer.point = point;
    web.viewer.reach = reach;
}

double web_shape(void)
{
    const struct frame *frame = &web.viewer.frame;
    const struct extent size = frame->picture.size;
    return frame->picture.pixels && !frame_is_canvas(frame) ? (double)size.width / size.height : 0;
}

const char *web_scene(void)
{
    return web.viewer.session->scene->type->name;
}

double web_stepping_seconds(void)
{
    return web.viewer.session->stepping_seconds;
}

const char *web_missing_art(void)
{
    struct scene_host *host = &web.viewer.session->host;
    const char *wanted = host->missing_art;
    host->missing_art = NULL;
    return wanted;
}

void web_move(float x, float y)
{
    viewer_event(&web.viewer, (struct event){EVENT_MOVE, .position = {{x, y}}});
}

void web_leave(void)
{
    viewer_event(&web.viewer, (struct event){EVENT_LEAVE});
    /* A finger may come down somewhere else before the next frame. */
    input_follow_mouse(&web.viewer, 1, 0);
}

void web_button(int button, bool down, bool shift)
{
    viewer_event(&web.viewer, (struct event){EVENT_BUTTON, .button = (enum mouse_button)button,
                                             .down = down, .shift = shift});
}

void web_wheel(float notches)
{
    viewer_event(&web.viewer, (struct event){EVENT_WHEEL, .notches = notches});
}

void web_key(int key, bool down, bool repeated, bool shift, bool control)
{
    if (key >= 0 && key < KEY_COUNT)
        viewer_event(&web.viewer,
                     (struct event){EVENT_KEY, .key = key, .down = down, .repeated = repeated,
                                    .shift = shift, .control = control});
}

void web_gamepad(float right, float ahead, float up, unsigned buttons)
{
    struct gamepad gamepad = {{{right, ahead, up}}};
    for (int i = 0; i < GAMEPAD_BUTTONS; i++)
        gamepad.buttons[i] = buttons >> i & 1;
    viewer_event(&web.viewer, (struct event){EVENT_GAMEPAD, .gamepad = gamepad});
}
