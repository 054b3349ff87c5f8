/* The toolbar above the picture. Its height is the same whatever is selected, or the water would
 * shift under the pointer. */
#include "app/desktop/desktop.h"
#include "app/desktop/widgets.h"

static void choose(struct viewer *viewer, const struct tool *tool)
{
    if (tool->layer)
        save_layer(viewer, tool->layer);
    else
        viewer_choose_tool(viewer, tool);
}

/* Returns the tool after the menu's last. */
static const struct tool *lay_out_menu(const struct scene *scene, const struct tool *first,
                                       const struct tool **chosen)
{
    const struct tool *end = first, *held = NULL;
    for (; end->menu && text_is(end->menu, first->menu); end++)
        held = tool_is_held(end) && tool_is_on(end, scene) ? end : held;
    if (widget_begin_menu(first->menu, held ? held->label : first->menu, held != NULL)) {
        for (const struct tool *tool = first; tool < end; tool++)
            if (tool_applies(tool, scene) &&
                widget_option(tool->label, tool->help, tool_is_on(tool, scene)))
                *chosen = tool;
        widget_end_menu();
    }
    return end;
}

static void lay_out_knobs(struct viewer *viewer, const struct toolbox *toolbox)
{
    struct knob knobs[MAX_KNOBS];
    const size_t count = toolbox->knobs(viewer->session->scene, knobs);
    struct command_lines lines = {0};
    for (size_t i = 0; i < count; i++) {
        const struct knob *knob = &knobs[i];
        char text[96] = "";
        text_append(text, sizeof text, "%s: %.4g %s", knob->label, knob_reading(knob),
                    knob->unit ? knob->unit : "");
        float fraction = (float)((knob->value - knob->low) / (knob->high - knob->low));
        const enum slider_state state = widget_knob(knob->command, text, &fraction, count);
        if (state != SLIDER_STILL)
            knob_turn(knob, knob->low + fraction * (knob->high - knob->low), state == SLIDER_MOVED,
                      &lines);
    }
    widget_end_line(count < 4 ? toolbox->tools[viewer->session->scene->tool_state.tool].help : "");
    viewer_run(viewer, &lines);
}

void toolbar_lay_out(struct desktop *desktop)
{
    struct viewer *viewer = &desktop->viewer;
    const struct scene *scene = viewer->session->scene;
    const struct toolbox *toolbox = toolbox_of(scene);
    const struct tool *chosen = NULL;
    if (!toolbox)
        return;
    if (toolbox->caption && *toolbox->caption(scene))
        widget_paragraph(toolbox->caption(scene));
    for (const struct tool *tool = toolbox->tools; tool->label;) {
        if (tool->menu) {
            tool = lay_out_menu(scene, tool, &chosen);
            continue;
        }
        const bool applies = tool_applies(tool, scene);
        if ((applies || !tool->occasional) &&
            widget_switch(tool->label, tool->help, tool_is_on(tool, scene), applies))
            chosen = tool;
        tool++;
    }
    widget_end_line("");
    lay_out_knobs(viewer, toolbox);
    if (chosen && toolbox_of(scene) == toolbox)
        choose(viewer, chosen);
}
