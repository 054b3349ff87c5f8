/* Describes the scene's parameters and actions to the page's controls. site/state.d.ts has the
 * types.
 */
#include "app/web/web.h"

#include "io/os/path.h"
#include "io/text/json.h"
#include "kit/controls/slider.h"
#include "viewer/input.h"

#include <inttypes.h>
#include <string.h>

void web_write_text(FILE *stream, const char *key, const char *text)
{
    fprintf(stream, "\"%s\":", key);
    json_write_string(stream, text);
    fputc(',', stream);
}

const char *web_json_bool(bool value)
{
    return value ? "true" : "false";
}

static void write_words(FILE *stream, const struct param *param)
{
    fputs("\"words\":[", stream);
    for (int i = 0; param->words && param->words[i]; i++) {
        fputs(i ? ",[" : "[", stream);
        json_write_string(stream, param->words[i]);
        fputc(',', stream);
        json_write_string(stream, param_word_label(param, i));
        fputc(']', stream);
    }
    fputs("],", stream);
}

static float fraction_of(const struct scene *scene, size_t index)
{
    const enum param_type type = scene->type->params[index].type;
    const struct value *value = &scene->settings->values[index];
    if (type != PARAM_NUMBER && type != PARAM_INTEGER && type != PARAM_SIZE)
        return 0;
    const struct slider slider = slider_for(scene, index);
    if (type == PARAM_SIZE)
        return slider_fraction(&slider, fmax(scene->grid.width, scene->grid.height));
    return value->word == NO_WORD ? slider_fraction(&slider, value->number) : 0;
}

static void write_param(FILE *stream, const struct scene *scene, size_t index)
{
    static const char *const types[] = {"choice",  "number", "number", "size",
                                        "lengths", "file",   "flags"};
    const struct param *param = &scene->type->params[index];
    const struct value *value = &scene->settings->values[index];
    char shown[PATH_LIMIT] = "", initial[256] = "", range[256] = "";
    param_append_value(shown, sizeof shown, param, value);
    param_append_initial(initial, sizeof initial, param);
    param_append_range(range, sizeof range, param);
    fputc('{', stream);
    web_write_text(stream, "name", param->name);
    web_write_text(stream, "type", types[param->type]);
    web_write_text(stream, "label", param->label);
    web_write_text(stream, "unit", param->unit);
    web_write_text(stream, "help", param->help);
    web_write_text(stream, "range", range);
    web_write_text(stream, "group", param_group_titles[param->group]);
    web_write_text(stream, "initial", initial);
    web_write_text(stream, "value", value->path ? path_base_name(value->path) : shown);
    write_words(stream, param);
    fprintf(stream, "\"order\":%d,\"featured\":%d,\"applies\":%s,\"share\":%g}", (int)param->group,
            scene_featured_rank(scene->type, index), web_json_bool(param_applies(param, scene)),
            fraction_of(scene, index));
}

/* Writes a button's label and, for a choice, its current value. */
static void write_label(FILE *stream, const struct scene *scene, const struct binding *binding)
{
    const struct param *param = &scene->type->params[binding->param];
    const struct value *value = &scene->settings->values[binding->param];
    char label[128] = "";
    if (binding->label)
        text_append(label, sizeof label, "%s", binding->label);
    else if (binding->action == ACTION_FLAG)
        text_append(label, sizeof label, "%s", param->words[(int)binding->amount]);
    else if (binding->action == ACTION_INCREMENT)
        text_append(label, sizeof label, "%s %s", param->label,
                    binding->amount < 0 ? "\xE2\x88\x92" : "+");
    else
        text_append(label, sizeof label, "%s%s", param->label, binding->amount < 0 ? " back" : "");
    web_write_text(stream, "label", label);
    const bool cycles = binding->action == ACTION_CYCLE && binding->amount >= 0;
    char state[64] = "";
    size_t widest =
        binding->append_state ? 6 : 0; /* in letters, so that its button keeps its size */
    if (binding->append_state)
        binding->append_state(scene, state, sizeof state);
    else if (cycles)
        text_append(state, sizeof state, "%s",
                    value->word == NO_WORD ? "file" : param_word_label(param, value->word));
    for (int i = 0; cycles && param->words[i]; i++)
        if (strlen(param_word_label(param, i)) > widest)
            widest = strlen(param_word_label(param, i));
    const enum binding_switch position = binding_switch(binding, scene);
    web_write_text(stream, "value", state);
    fprintf(stream, "\"widest\":%zu,\"pressed\":%s", widest,
            position == BINDING_NO_SWITCH ? "null" : web_json_bool(position == BINDING_ON));
}

static void write_bindings(FILE *stream, const struct scene *scene)
{
    const struct keymap keymap = keyboard_map(&web.viewer);
    const char *comma = "";
    for (size_t i = 0; scene->type->bindings[i]; i++) {
        for (const struct binding *binding = scene->type->bindings[i]; !binding_is_end(binding);
             binding++) {
            /* A scene's own buttons stay in the layout while they are disabled. */
            const bool applies = binding_applies(binding, scene->type, scene);
            if (!applies && !(binding->featured && i == 0))
                continue;
            char keys[128] = "";
            if (binding->shown)
                keymap_append_keys(&keymap, binding, keys, sizeof keys);
            fprintf(stream, "%s{\"own\":%s,\"applies\":%s,\"featured\":%s,\"steers\":%s,", comma,
                    web_json_bool(i == 0), web_json_bool(applies), web_json_bool(binding->featured),
                    web_json_bool(binding->action == ACTION_STEER));
            comma = ",";
            web_write_text(stream, "shown", binding->shown ? keys : NULL);
            web_write_text(stream, "help", binding->help);
            const bool is_key =
                binding->key && (strlen(binding->key) < 3 || text_is(binding->key, "space"));
            web_write_text(stream, "key", is_key ? binding->key : NULL);
            if (is_key && (binding->label || binding->action != ACTION_CALL))
                write_label(stream, scene, binding);
            else
                fputs("\"label\":null", stream);
            fputc('}', stream);
        }
    }
}

static void write_presets(FILE *stream, const struct scene_type *type)
{
    struct preset preset;
    const char *comma = "";
    for (size_t i = 0; preset_at(i, &preset); i++) {
        if (!text_is(preset.scene, type->name))
            continue;
        fprintf(stream, "%s\"%s\":", comma, preset.name);
        json_write_string(stream, preset.help);
        comma = ",";
    }
}

const char *web_state(void)
{
    const struct viewer *viewer = &web.viewer;
    const struct scene *scene = viewer->session->scene;
    const struct scene_type *type = scene->type;
    FILE *stream = web_begin_text();
    if (!stream)
        return NULL;
    char status[1024] = "";
    type->status(scene, status, sizeof status);
    fprintf(stream,
            "{\"canUndo\":%s,\"canRedo\":%s,\"loopSteps\":%" PRIu64 ",\"stepsPerSecond\":%d,",
            web_json_bool(scene_can_undo(scene)), web_json_bool(scene_can_redo(scene)),
            type->period ? type->period(scene) : 0, type->steps_per_second);
    web_write_text(stream, "scene", type->name);
    web_write_text(stream, "help", type->help);
    web_write_text(stream, "status", status);
    fprintf(stream,
            "\"paused\":%s,\"recording\":%s,\"paints\":%s,\"orbits\":%s,\"rate\":%g,\"scenes\":[",
            web_json_bool(viewer->paused), web_json_bool(viewer->session->recording.stream),
            web_json_bool(toolbox_for_press(scene, true)),
            web_json_bool(type->has_camera && camera_is_used(scene)),
            viewer->pace.frames_per_second);
    for (size_t i = 0; i < SCENE_COUNT; i++)
        fprintf(stream, "%s\"%s\"", i ? "," : "", scene_types[i]->name);
    fputs("],\"presets\":{", stream);
    write_presets(stream, type);
    fputs("},\"params\":[", stream);
    for (size_t i = 0; i < type->param_count; i++) {
        fputs(i ? "," : "", stream);
        write_param(stream, scene, i);
    }
    fputs("],\"bindings\":[", stream);
    write_bindings(stream, scene);
    fputs("],\"toolbox\":", stream);
    web_write_toolbox(stream, scene);
    fputc('}', stream);
    return web_end_text(stream);
}

const char *web_slider_value(int param, float fraction)
{
    static char text[64];
    const struct scene *scene = web.viewer.session->scene;
    const struct value value = slider_value(scene, (size_t)param, fraction, scene->grid);
    text[0] = '\0';
    param_append_value(text, sizeof text, &scene->type->params[param], &value);
    return text;
}
