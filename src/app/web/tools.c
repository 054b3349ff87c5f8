/* The scene's toolbox, for the page's bar. */
#include "app/web/web.h"

#include "io/text/json.h"
#include "io/text/words.h"

static void write_tools(FILE *stream, const struct scene *scene, const struct toolbox *toolbox)
{
    for (const struct tool *tool = toolbox->tools; tool->label; tool++) {
        fputs(tool == toolbox->tools ? "{" : ",{", stream);
        web_write_text(stream, "label", tool->label);
        web_write_text(stream, "help", tool->help);
        web_write_text(stream, "menu", tool->menu);
        web_write_text(stream, "saves",
                       tool->layer ? scene_layer(scene->type, tool->layer)->extension : NULL);
        fprintf(stream, "\"held\":%s,\"occasional\":%s,\"applies\":%s,\"on\":%s}",
                web_json_bool(tool_is_held(tool)), web_json_bool(tool->occasional),
                web_json_bool(tool_applies(tool, scene)),
                tool_is_held(tool) || tool->is_on ? web_json_bool(tool_is_on(tool, scene))
                                                  : "null");
    }
}

void web_write_toolbox(FILE *stream, const struct scene *scene)
{
    const struct toolbox *toolbox = toolbox_of(scene);
    if (!toolbox) {
        fputs("null", stream);
        return;
    }
    fputc('{', stream);
    web_write_text(stream, "caption", toolbox->caption ? toolbox->caption(scene) : NULL);
    fputs("\"tools\":[", stream);
    write_tools(stream, scene, toolbox);
    fputs("],\"knobs\":[", stream);
    struct knob knobs[MAX_KNOBS];
    for (size_t i = 0, count = toolbox->knobs(scene, knobs); i < count; i++) {
        const struct knob *knob = &knobs[i];
        fputs(i ? ",{" : "{", stream);
        web_write_text(stream, "label", knob->label);
        web_write_text(stream, "unit", knob->unit);
        fprintf(stream, "\"reading\":%.4g,\"value\":%g,\"low\":%g,\"high\":%g,\"step\":%g}",
                knob_reading(knob), knob->value, knob->low, knob->high, knob->step);
    }
    fputs("]}", stream);
}

bool web_choose_tool(int index)
{
    const struct scene *scene = web.viewer.session->scene;
    const struct toolbox *toolbox = toolbox_of(scene);
    const struct tool *tool = toolbox ? toolbox->tools : NULL;
    for (; tool && tool->label && index > 0; index--)
        tool++;
    if (!tool || !tool->label)
        return fail_usage(&web.failure, "that tool has been put away");
    if (!tool->layer) {
        viewer_choose_tool(&web.viewer, tool);
        return true;
    }
    struct output output = {0};
    const bool saved = output_open(&output, WEB_SAVED, &web.failure) &&
                       scene_layer(scene->type, tool->layer)->write(scene, &output, &web.failure) &&
                       output_commit(&output, &web.failure);
    output_close(&output);
    return saved;
}

void web_turn_knob(int index, double value, bool held)
{
    const struct scene *scene = web.viewer.session->scene;
    const struct toolbox *toolbox = toolbox_of(scene);
    struct knob knobs[MAX_KNOBS];
    struct command_lines lines = {0};
    if (toolbox && (size_t)index < toolbox->knobs(scene, knobs))
        knob_turn(&knobs[index], value, held, &lines);
    viewer_run(&web.viewer, &lines);
}

bool web_set_caption(const char *text)
{
    char line[LINE_LIMIT] = "recaption ";
    words_append_quoted(line, sizeof line, text);
    return web_do(line);
}
