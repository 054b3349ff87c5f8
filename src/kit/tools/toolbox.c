#include "kit/tools/toolbox.h"

#include "kit/scene.h"

const struct toolbox *toolbox_for_press(const struct scene *scene, bool shift)
{
    for (const struct toolbox *const *box = scene->type->toolboxes; box && *box; box++)
        if ((*box)->needs_shift == shift && (!(*box)->shown || (*box)->shown(scene)))
            return *box;
    return NULL;
}

const struct toolbox *toolbox_of(const struct scene *scene)
{
    const struct toolbox *toolbox = toolbox_for_press(scene, false);
    return toolbox && toolbox->tools ? toolbox : NULL;
}

bool tool_applies(const struct tool *tool, const struct scene *scene)
{
    return !tool->applies || tool->applies(scene);
}

bool tool_is_on(const struct tool *tool, const struct scene *scene)
{
    return tool_is_held(tool) ? tool == toolbox_of(scene)->tools + scene->tool_state.tool
                              : tool->is_on && tool->is_on(scene);
}

void tool_choose(const struct tool *tool, struct scene *scene, struct command_lines *lines)
{
    const struct toolbox *toolbox = toolbox_of(scene);
    if (tool_is_held(tool) && toolbox->deselect)
        toolbox->deselect(scene, lines);
    if (tool_is_held(tool))
        scene->tool_state = (struct tool_state){.tool = (size_t)(tool - toolbox->tools)};
    else if (tool->text)
        command_lines_add_all(lines, tool->text);
    else if (tool->call)
        tool->call(scene, lines);
}

struct knob knob_for_param(const struct scene *scene, size_t param, double low, double high,
                           double step)
{
    const struct param *row = &scene->type->params[param];
    struct knob knob = {row->label, row->unit, .value = setting(scene->settings, param),
                        low,        high,      step};
    text_append(knob.command, sizeof knob.command, "set %s", row->name);
    return knob;
}

void knob_turn(const struct knob *knob, double value, bool held, struct command_lines *lines)
{
    value = fmin(fmax(round(value / knob->step) * knob->step, knob->low), knob->high);
    command_lines_add(lines, "%s %g%s", knob->command, value + 0,
                      held && knob->coalesces ? " again" : "");
}
