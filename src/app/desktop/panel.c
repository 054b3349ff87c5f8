/* The panel that F2 opens. Like keys, it acts only through commands. */
#include "app/desktop/desktop.h"
#include "app/desktop/widgets.h"
#include "io/text/words.h"

#include <string.h>

static void run(struct viewer *viewer, const char *verb, const char *name)
{
    struct command_lines lines = {0};
    command_lines_add(&lines, "%s %s", verb, name);
    viewer_run(viewer, &lines);
}

/* A null name resets the current scene to its defaults. */
static void play_preset(struct viewer *viewer, const char *name)
{
    char line[64] = "";
    text_append(line, sizeof line, "scene %s", viewer->session->scene->type->name);
    struct script script;
    struct failure failure;
    if (!(name ? preset_load(&script, name, &failure)
               : script_parse(&script, "defaults",
                              (struct bytes){(const uint8_t *)line, strlen(line)}, &failure)) ||
        !session_play(viewer->session, &script, &failure))
        viewer_show_failure(viewer, &failure);
    script_free(&script);
    viewer->dirty = true;
}

static void lay_out_pickers(struct viewer *viewer)
{
    const struct scene_type *type = viewer->session->scene->type;
    widget_begin_row("Scene", NULL);
    if (widget_begin_list(type->name, 1)) {
        for (size_t i = 0; i < SCENE_COUNT; i++)
            if (widget_option(scene_types[i]->name, scene_types[i]->help, scene_types[i] == type) &&
                scene_types[i] != type)
                run(viewer, "scene", scene_types[i]->name);
        widget_end_list();
    }
    widget_end_row(false);

    widget_begin_row("Preset", NULL);
    if (widget_begin_list("choose...", 1)) {
        if (widget_option("defaults", "start again, with every setting at its default", false))
            play_preset(viewer, NULL);
        struct preset preset;
        for (size_t i = 0; preset_at(i, &preset); i++)
            if (text_is(preset.scene, type->name) && widget_option(preset.name, preset.help, false))
                play_preset(viewer, preset.name);
        widget_end_list();
    }
    widget_end_row(false);
}

static void lay_out_buttons(struct viewer *viewer)
{
    if (widget_button(viewer->paused ? "Go on" : "Pause", NULL, 0.2f))
        viewer->paused = !viewer->paused;
    if (widget_button("Step", "pause, and take one step", 0.25f)) {
        viewer->paused = true;
        viewer->single_steps++;
    }
    if (widget_button("Restart", "calm the water, keeping what you have built (Backspace)", 0.39f))
        run(viewer, "reset", "");
    if (widget_button("Undo", "take back the last thing built, or a fresh start (Ctrl-Z)", 0.5f))
        run(viewer, "undo", "");
    if (widget_button("Redo", "make it again (Ctrl-Y)", 1))
        run(viewer, "redo", "");

    if (widget_button("Save", "write a script of the settings, walls, sources and camera", 0.25f))
        save_settings(viewer);
    viewer->requests.screenshot |=
        widget_button("Screenshot", "save the picture, without the panel (F12)", 0.58f);
    viewer->requests.recording |=
        viewer->session->recording.stream
            ? widget_button("Stop", "end the recording", 1)
            : widget_button(
                  "Record",
                  "start from calm water and keep all that you do as a script, which tarn "
                  "render turns into video",
                  1);
}

static void lay_out_caption(struct viewer *viewer)
{
    const struct scene *scene = viewer->session->scene;
    const struct toolbox *toolbox = toolbox_of(scene);
    if (!toolbox || !toolbox->caption)
        return;
    char text[LINE_LIMIT / 3] = "", quoted[LINE_LIMIT] = "";
    text_append(text, sizeof text, "%s", toolbox->caption(scene));
    widget_begin_row("Caption", "What to look for, and what to try. Save keeps it.");
    if (widget_field(text, sizeof text)) {
        words_append_quoted(quoted, sizeof quoted, text);
        run(viewer, "recaption", quoted);
    }
    widget_end_row(false);
}

static void lay_out_probe(struct viewer *viewer)
{
    const struct probe *probe = &viewer->probe;
    const vec2s cell = probe_cell(probe, viewer->session->scene);
    float highest = 0;
    for (int i = 0; i < probe->count; i++)
        highest = fmaxf(highest, fabsf(probe->heights[i]));
    char caption[128] = "";
    if (probe->count > 0)
        text_append(caption, sizeof caption, "At %.0f, %.0f: %+.3g (peak %.3g)", cell.x, cell.y,
                    probe->heights[probe->count - 1], highest);
    widget_plot(probe->heights, probe->count, PROBE_STEPS, fmaxf(highest * 1.05f, 1e-9f), caption,
                "The height at the cross, step by step. Ctrl-click on the water moves it.");

    vec2s position;
    if (viewer->frame_scene == viewer->session->scene->type &&
        frame_show(&viewer->frame, cell, &position))
        widget_crosshairs(position.x * viewer->frame_fraction.x,
                          1 - (1 - position.y) * viewer->frame_fraction.y);
}

void panel_lay_out(struct desktop *desktop)
{
    struct viewer *viewer = &desktop->viewer;
    lay_out_pickers(viewer);
    widget_rule();
    panel_featured_params(desktop);
    widget_rule();
    lay_out_buttons(viewer);
    if (widget_section("Probe", true))
        lay_out_probe(viewer);
    lay_out_caption(viewer);
    panel_other_params(desktop);
    char times[96] = "";
    text_append(times, sizeof times, "A step takes %.2f ms, and a frame %.1f ms",
                viewer->pace.seconds_per_step * 1000, desktop->seconds_per_frame * 1000);
    widget_note(times);
}
